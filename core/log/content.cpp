#include "core/log/content.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "core/log/notation.h"

namespace hearsay {

// Counting both the parts of keys and brackets.
constexpr int deepest_value = 256;

/// One value of the merged tree. It remembers what was asked of it, which is how slips are found.
struct Node::Data {
  std::string key;
  const Data* parent = nullptr;
  const SourceFile* file = nullptr;
  std::shared_ptr<const toml::node> toml;  // Keeps the whole parsed file alive.
  std::map<std::string, std::unique_ptr<Data>, std::less<>> entries;
  std::vector<std::unique_ptr<Data>> items;
  mutable std::set<std::string, std::less<>> sought;
  mutable bool was_read = false;

  // `count` is of the values in all files so far.
  void overlay(const std::shared_ptr<const toml::node>& value, const SourceFile& source, std::size_t& count,
               int depth = 0) {
    constexpr std::size_t most_values = 1'000'000;
    if (depth > deepest_value) {
      throw Error{fmt::format("'{}' nests a value more than {} deep", source.name, deepest_value)};
    }
    if (++count > most_values) {
      throw Error{fmt::format("'{}' takes the content past {} values", source.name, with_commas(most_values))};
    }
    if (!value->is_table() || !toml || !toml->is_table()) {
      entries.clear();
      items.clear();
    }
    toml = value;
    file = &source;
    if (const toml::table* table = value->as_table()) {
      for (const auto& [name, member] : *table) {
        auto& entry = entries[std::string{name.str()}];
        if (!entry) {
          entry = std::make_unique<Data>(Data{.key = std::string{name.str()}, .parent = this});
        }
        entry->overlay({value, &member}, source, count, depth + 1);
      }
    } else if (const toml::array* array = value->as_array()) {
      for (const toml::node& member : *array) {
        items.push_back(std::make_unique<Data>(Data{.key = key, .parent = parent}));
        items.back()->overlay({value, &member}, source, count, depth + 1);
      }
    }
  }

  [[nodiscard]] std::string path() const {
    return parent == nullptr || parent->parent == nullptr ? key : parent->path() + "." + key;
  }

  [[nodiscard]] Node read() const {
    was_read = true;
    return Node{*this};
  }

  // An entry that nothing has read, and that looks like a slip for `name`.
  [[nodiscard]] const Data* slip_for(std::string_view name) const {
    std::vector<std::string> unread;
    for (const auto& [entry_key, entry] : entries) {
      if (!entry->was_read) {
        unread.push_back(entry_key);
      }
    }
    const auto nearest = nearest_name(name, unread);
    return nearest ? entries.at(*nearest).get() : nullptr;
  }

  void reject_unread() const {
    for (const auto& [name, entry] : entries) {
      if (!entry->was_read) {
        const Error unknown = unknown_name("key", name, std::vector<std::string>{sought.begin(), sought.end()});
        throw Error{fmt::format("unknown key '{}'", entry->path()), unknown.hint(), Node{*entry}.key_place()};
      }
      entry->reject_unread();
    }
    for (const auto& item : items) {
      item->reject_unread();
    }
  }
};

namespace {

constexpr std::string_view assignment_file_name = "--set";

Place place_of(const SourceFile& file, const toml::source_position& position) {
  std::size_t offset = 0;
  for (toml::source_index line = 1; line < position.line; ++line) {
    offset = file.text.find('\n', offset) + 1;
  }
  Place place = place_in(file.name, file.text, offset);
  place.column = position.column;
  return place;
}

// toml++ limits the nesting of brackets but not of dotted keys, which overflow its stack. No key holds a line break or
// two dots together, and none but a quoted one a comma.
void reject_deep_keys(const SourceFile& file) {
  int parts = 1;
  for (std::size_t at = 1; at < file.text.size(); ++at) {
    const char mark = file.text[at];
    parts = mark == '\n' || mark == ',' ? 1 : parts + (mark == '.' && file.text[at - 1] != '.' ? 1 : 0);
    if (parts > deepest_value) {
      throw Error{
          fmt::format("a key may have at most {} parts", deepest_value), {}, place_in(file.name, file.text, at)};
    }
  }
}

std::shared_ptr<const toml::node> parse_toml(const SourceFile& file) {
  reject_deep_keys(file);
  try {
    return std::make_shared<const toml::table>(toml::parse(file.text));
  } catch (const toml::parse_error& error) {
    throw Error{std::string{error.description()}, "content is written in TOML", place_of(file, error.source().begin)};
  }
}

bool is_toml_value(const std::string& text) {
  reject_deep_keys({std::string{assignment_file_name}, text});
  try {
    return toml::parse("value = " + text).size() == 1;
  } catch (const toml::parse_error&) {
    return false;
  }
}

bool is_toml(const SourceFile& file) { return file.name.ends_with(".toml") || file.name == assignment_file_name; }

}  // namespace

Node Node::operator[](std::string_view key) const {
  if (const auto found = find(key)) {
    return *found;
  }
  if (const Data* slip = data_->slip_for(key)) {
    throw Error{fmt::format("'{}' lacks the key '{}'", data_->path(), key),
                fmt::format("did you mean '{}' in place of '{}'?", key, slip->key), Node{*slip}.key_place()};
  }
  throw error(fmt::format("lacks the key '{}'", key));
}

std::optional<Node> Node::find(std::string_view key) const {
  if (!is_table()) {
    throw error("should be a table");
  }
  data_->sought.emplace(key);
  const auto found = data_->entries.find(key);
  return found == data_->entries.end() ? std::nullopt : std::optional{found->second->read()};
}

std::vector<Node> Node::entries() const {
  if (!is_table()) {
    throw error("should be a table");
  }
  std::vector<Node> nodes;
  for (const auto& [name, entry] : data_->entries) {
    nodes.push_back(entry->read());
  }
  return nodes;
}

std::vector<Node> Node::entries(std::string_view key) const {
  const auto table = find(key);
  return table ? table->entries() : std::vector<Node>{};
}

std::vector<Node> Node::items() const {
  if (!is_array()) {
    throw error("should be an array", "write it in square brackets");
  }
  std::vector<Node> nodes;
  nodes.reserve(data_->items.size());
  for (const auto& item : data_->items) {
    nodes.push_back(item->read());
  }
  return nodes;
}

std::vector<Node> Node::items(std::string_view key) const {
  const auto array = find(key);
  return array ? array->items() : std::vector<Node>{};
}

double Node::number(double least, double most) const {
  const auto number = data_->toml->is_number() ? data_->toml->value<double>() : std::nullopt;
  if (!number || !(*number >= -unbounded && *number <= unbounded)) {
    throw error("should be a number");
  }
  if (*number < least || *number > most) {
    throw error(most >= INT32_MAX ? fmt::format("should be at least {}", least)
                                  : fmt::format("should be from {} to {}", least, most));
  }
  return *number;
}

int Node::whole(int least, int most) const {
  const double exact = number(least, most);
  if (exact != static_cast<int>(exact)) {
    throw error("should be a whole number");
  }
  return static_cast<int>(exact);
}

bool Node::truth() const {
  if (const auto truth = data_->toml->value_exact<bool>()) {
    return *truth;
  }
  throw error("should be true or false");
}

std::string Node::text() const {
  if (const auto* text = data_->toml->as_string()) {
    return text->get();
  }
  throw error("should be text", "write it in double quotes");
}

Date Node::date() const {
  const auto day = data_->toml->value_exact<toml::date>();
  if (const auto date = day ? Date::checked({day->year, day->month, day->day}) : std::nullopt) {
    return *date;
  }
  throw error("should be a date", "write it as 1923-07-04, with no quotes");
}

std::size_t Node::one_of(std::string_view what, std::span<const std::string> names) const {
  const std::string name = text();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw unknown_name(what, name, names, place());
  }
  return static_cast<std::size_t>(found - names.begin());
}

std::size_t Node::key_among(std::string_view what, std::span<const std::string> names) const {
  const auto found = std::ranges::find(names, key());
  if (found == names.end()) {
    throw unknown_name(what, key(), names, key_place());
  }
  return static_cast<std::size_t>(found - names.begin());
}

bool Node::is_table() const { return !data_->toml || data_->toml->is_table(); }
bool Node::is_array() const { return data_->toml && data_->toml->is_array(); }
bool Node::is_text() const { return data_->toml && data_->toml->is_string(); }
bool Node::is_truth() const { return data_->toml && data_->toml->is_boolean(); }
const std::string& Node::key() const { return data_->key; }

Place Node::place() const {
  return data_->parent == nullptr ? Place{} : place_of(*data_->file, data_->toml->source().begin);
}

Place Node::key_place() const {
  Place where = place();
  const std::size_t found = where.source_line.find(key());
  where.column = found == std::string::npos ? where.column : place_in({}, where.source_line, found).column;
  return where;
}

Error Node::error(std::string_view problem, std::string hint) const {
  const std::string subject = data_->parent == nullptr ? "the content" : "'" + data_->path() + "'";
  return Error{fmt::format("{} {}", subject, problem), std::move(hint), place()};
}

Content::Content(std::vector<SourceFile> files) : files_(std::move(files)), root_(std::make_unique<Node::Data>()) {
  std::size_t count = 0;
  for (const SourceFile& file : files_) {
    if (is_toml(file)) {
      root_->overlay(parse_toml(file), file, count);
    }
  }
}

Content::Content(Content&&) noexcept = default;
Content::~Content() = default;

Node Content::root() const { return root_->read(); }

std::vector<SourceFile> Content::files(std::string_view extension) const {
  std::vector<SourceFile> chosen;
  for (const SourceFile& file : files_) {
    if (file.name.ends_with(extension)) {
      std::erase_if(chosen, [&](const SourceFile& earlier) { return !is_toml(file) && earlier.name == file.name; });
      chosen.push_back(file);
    }
  }
  return chosen;
}

void Content::reject_unread() const { root_->reject_unread(); }

SourceFile setting_as_file(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw Error{fmt::format("'{}' gives no value", assignment), "write a setting as KEY=VALUE"};
  }
  const std::string_view key = assignment.substr(0, equals);
  const std::string value{assignment.substr(equals + 1)};
  std::ostringstream spelled;
  if (is_toml_value(value)) {
    spelled << value;
  } else {
    spelled << toml::value{value};
  }
  return {std::string{assignment_file_name}, fmt::format("{} = {}", key, spelled.str())};
}

}  // namespace hearsay
