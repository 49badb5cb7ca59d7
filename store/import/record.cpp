#include "store/import/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/log/notation.h"

namespace hearsay::importing {
namespace {

// In the order of their ids.
constexpr std::array<std::string_view, 7> reserved_names{"kind", "date", "_extends", "step", "id", "causes", "entity"};

}  // namespace

std::string spelling(const Cell& cell) {
  switch (cell.form) {
    case Form::null:
      return "null";
    case Form::truth:
      return cell.number != 0 ? "true" : "false";
    case Form::number:
      return fmt::format("{}", cell.number);
    default:
      return std::string{cell.text};
  }
}

std::optional<Role> role_named(std::string_view name) {
  const auto* const found = std::ranges::find(role_names, name);
  return found == role_names.end() ? std::nullopt : std::optional{static_cast<Role>(found - role_names.begin())};
}

const Cell* Record::find(ColumnId column) const {
  const auto found = std::ranges::find(cells, column, &Cell::column);
  return found == cells.end() ? nullptr : &*found;
}

Error error_at(std::size_t line, std::string message, std::string hint) {
  return Error{std::move(message), std::move(hint), {.line = line}};
}

Error record_too_large(std::size_t line, std::string hint) {
  return error_at(line, fmt::format("this record is over the limit of {} MiB", max_record_bytes >> 20U),
                  std::move(hint));
}

Columns::Columns(std::vector<Renaming> renamings) : renamings_(std::move(renamings)) {
  for (const std::string_view name : reserved_names) {
    named(name);
  }
}

ColumnId Columns::of_key(std::string_view key, std::size_t line) {
  if (const auto known = by_key_.find(as_key(key)); known != by_key_.end()) {
    return known->second;
  }
  if (key.empty() || key.size() > max_name_bytes) {
    throw error_at(line, fmt::format("a field's name must take from 1 to {} bytes", with_commas(max_name_bytes)));
  }
  if (by_key_.size() == max_columns) {
    throw error_at(line, fmt::format("the file has more than the limit of {} field names", with_commas(max_columns)),
                   "keep data in values, not in keys");
  }
  return by_key_[as_key(key)] = named(name_for(key));
}

ColumnId Columns::named(std::string_view name) {
  ColumnId& column = by_name_[as_key(name)];
  if (!column) {
    column = names_.add(std::string{name});
  }
  return column;
}

std::string Columns::name_for(std::string_view key) const {
  const auto renaming = std::ranges::find(renamings_, key, &Renaming::column);
  if (renaming != renamings_.end()) {
    return renaming->field;
  }
  const std::string folded = fold_case(key);
  return std::ranges::find(reserved_names, folded) != reserved_names.end() ? folded : std::string{key};
}

bool Columns::has(std::string_view name) const { return by_name_.contains(as_key(name)); }

void Columns::check_renamings() const {
  std::vector<std::string> keys;
  for (const auto& [key, column] : by_key_) {
    keys.push_back(key);
  }
  std::ranges::sort(keys);
  for (const Renaming& renaming : renamings_) {
    if (!by_key_.contains(renaming.column)) {
      throw unknown_name("column", renaming.column, keys);
    }
  }
}

}  // namespace hearsay::importing
