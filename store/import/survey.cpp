#include "store/import/survey.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/container/small_vector.hpp>

#include "core/log/notation.h"
#include "store/import/numerals.h"

namespace hearsay::importing {

Shape::Member& Shape::include(ColumnId column, std::size_t line) {
  std::uint16_t& position = positions_.grow_to(column);
  if (position == 0) {
    if (members_.size() == max_fields_of_kind) {
      throw error_at(line, fmt::format("records like this have more than the limit of {} fields between them",
                                       with_commas(max_fields_of_kind)));
    }
    members_.push_back({.column = column});
    position = static_cast<std::uint16_t>(members_.size());
  }
  return members_[position - 1];
}

void Shape::include(const Shape& other) {
  for (const Member& theirs : other.members_) {
    Member& ours = include(theirs.column, 0);
    ours.is_list |= theirs.is_list;
    ours.is_grouped |= theirs.is_grouped;
    ours.in_step &= theirs.in_step;
  }
}

void Shape::exclude(ColumnId column) {
  std::erase_if(members_, [&](const Member& member) { return member.column == column; });
  positions_ = {};
  for (std::size_t position = 0; position < members_.size(); ++position) {
    positions_.grow_to(members_[position].column) = static_cast<std::uint16_t>(position + 1);
  }
}

void Survey::Presence::note(bool present, std::size_t line) {
  std::size_t& first = present ? first_with : first_without;
  first = first == 0 ? line : first;
}

void Survey::Presence::require_all_or_none(std::string_view what) const {
  if (first_with != 0 && first_without != 0) {
    throw error_at(first_without,
                   fmt::format("this event has no {} to sort it by, though the one on line {} has", what, first_with),
                   fmt::format("give every event a {0}, or keep the file's order with --map when={0}", what));
  }
}

Survey::Survey(const Columns& columns, const Options& options, NumberStyle style, std::vector<std::string> grouped)
    : columns_(&columns), style_(style), date_reader_(options.date_format), grouped_(std::move(grouped)) {}

Heading Survey::note(const Record& record) {
  if (const Cell* kind = only(record, kind_column)) {
    return note_event(record, *kind);
  }
  if (only(record, entity_column) != nullptr) {
    return note_entity(record);
  }
  throw error_at(record.line, "this record has no 'kind'",
                 "an event needs one; if the file calls it something else, say so with --map kind=COLUMN");
}

const Cell* Survey::only(const Record& record, ColumnId column) const {
  const Cell* cell = record.find(column);
  if (cell != nullptr && (cell->in_list || cell->form == Form::truth)) {
    throw error_at(record.line, fmt::format("'{}' must be one number or piece of text", (*columns_)[column]));
  }
  // JSON that was made from a table has empty text where the table had empty cells.
  return cell != nullptr && cell->form == Form::text && cell->text.empty() ? nullptr : cell;
}

Heading Survey::note_event(const Record& record, const Cell& kind) {
  if (++event_count_ == end_of_time.number) {
    throw error_at(record.line, fmt::format("a history holds at most {} events", with_commas(event_count_ - 1)));
  }
  const Heading heading{rank_of(record),
                        kind.has_text() ? kind_of(record, kind.text) : kind_of(record, spelling(kind))};
  Shape& shape = kinds_[heading.kind].shape;
  note_id(record, heading.rank);
  bool has_lists = false;
  for (const Cell& cell : record.cells) {
    if (cell.column > step_column && cell.column != causes_column) {
      note_value(cell, shape, record.line);
      has_lists = has_lists || cell.in_list;
    }
  }
  if (has_lists) {
    note_group(record, shape);
  }
  return heading;
}

void Survey::note_id(const Record& record, Rank rank) {
  const Cell* cell = only(record, id_column);
  const std::optional<std::int64_t> id = cell != nullptr ? whole_number_in(*cell) : std::nullopt;
  if (id) {
    ids_.add(*id);
  }
  ids_are_places_ = ids_are_places_ && id == static_cast<std::int64_t>(event_count_) && !rank.precedes(last_rank_);
  last_rank_ = rank;
}

Heading Survey::note_entity(const Record& record) {
  ++entity_record_count_;
  for (const Cell& cell : record.cells) {
    if (cell.column == entity_column) {
      types_.grow_to(entity_column).note(cell, style_, record.line);
    } else if (cell.column != kind_column) {
      note_value(cell, attributes_, record.line);
    }
  }
  return {.rank = {.date = Date{INT32_MIN}}};
}

KindId Survey::kind_of(const Record& record, std::string_view name) {
  if (const auto known = kinds_by_name_.find(as_key(name)); known != kinds_by_name_.end()) {
    return known->second;
  }
  KindId parent;
  for (auto cell = record.cells.rbegin(); cell != record.cells.rend(); ++cell) {
    if (cell->column == extends_column && !cell->text.empty()) {
      parent = add_kind(cell->text, parent, record.line);
    }
  }
  return add_kind(name, parent, record.line);
}

KindId Survey::add_kind(std::string_view name, KindId parent, std::size_t line) {
  if (const auto known = kinds_by_name_.find(as_key(name)); known != kinds_by_name_.end()) {
    return known->second;
  }
  if (name.size() > max_name_bytes) {
    throw error_at(line, fmt::format("a kind's name takes at most {} bytes", with_commas(max_name_bytes)));
  }
  if (kinds_.size() == max_kinds) {
    throw error_at(line, fmt::format("the file has more than the limit of {} kinds", with_commas(max_kinds)),
                   "is 'kind' the right column? --map kind=COLUMN names another");
  }
  const std::size_t ancestors = parent ? kinds_[parent].ancestors + 1 : 0;
  if (ancestors > max_nesting) {
    throw error_at(line, fmt::format("the kind '{:.80}' extends more than the limit of {} others", name, max_nesting));
  }
  return kinds_by_name_[as_key(name)] =
             kinds_.add({.name = std::string{name}, .extends = parent, .ancestors = ancestors});
}

Rank Survey::rank_of(const Record& record) {
  Rank rank;
  const Cell* date = only(record, date_column);
  dates_.note(date != nullptr, record.line);
  if (date != nullptr) {
    const Timestamp time = date_reader_.read(*date, record.line);
    rank.date = time.date;
    rank.milliseconds = time.milliseconds;
    has_times_of_day_ = has_times_of_day_ || time.milliseconds != 0;
  }
  const Cell* step = only(record, step_column);
  steps_.note(step != nullptr, record.line);
  if (step != nullptr) {
    const std::optional<std::int64_t> number = whole_number_in(*step);
    if (!number) {
      throw error_at(record.line, fmt::format("the step '{:.80}' is not a whole number", spelling(*step)),
                     "to keep it as a field instead, use --map FIELD=step");
    }
    rank.step = *number;
  }
  return rank;
}

void Survey::note_value(const Cell& cell, Shape& shape, std::size_t line) {
  shape.include(cell.column, line).is_list |= cell.in_list;
  types_.grow_to(cell.column).note(cell, style_, line);
}

void Survey::note_group(const Record& record, Shape& shape) const {
  boost::container::small_vector<std::pair<ColumnId, std::size_t>, 4> lengths;
  for (const Cell& cell : record.cells) {
    if (!lengths.empty() && lengths.back().first == cell.column) {
      ++lengths.back().second;
    } else if (cell.in_list && cell.column > causes_column &&
               std::ranges::find(grouped_, (*columns_)[cell.column]) != grouped_.end()) {
      lengths.emplace_back(cell.column, 1);
    }
  }
  for (const auto& [column, length] : lengths) {
    Shape::Member& member = shape.include(column, record.line);
    member.is_grouped = member.is_grouped || lengths.size() > 1;
    member.in_step = member.in_step && length == lengths.front().second;
  }
}

bool Survey::keeps_ids() const { return !ids_are_places_ || !columns_->has(source_id_field); }

Reading Survey::reading(ColumnId column) const { return types_.has(column) ? types_[column].reading() : Reading::text; }

// A file does not say which of a kind's fields are its parent's, so the parent takes them all.
void Survey::share_fields_in_families() {
  for (KindId kind = kinds_.next_id().previous(); kind; kind = kind.previous()) {
    if (kinds_[kind].extends) {
      kinds_[kinds_[kind].extends].shape.include(kinds_[kind].shape);
    }
  }
  std::size_t fields = 0;
  for (KindShape& kind : kinds_) {
    if (kind.extends) {
      kind.shape = kinds_[kind.extends].shape;
    }
    fields += kind.shape.members().size();
    if (fields > max_fields_of_all_kinds) {
      throw Error{fmt::format("the file's kinds have more than the limit of {} fields between them",
                              with_commas(max_fields_of_all_kinds)),
                  "is 'kind' the right column? --map kind=COLUMN names another"};
    }
  }
}

void Survey::finish() {
  if (event_count_ + entity_record_count_ == 0) {
    throw error_at(1, "the file has no records");
  }
  columns_->check_renamings();
  dates_.require_all_or_none("date");
  if (clock() == Clock::steps) {
    steps_.require_all_or_none("step");
  }
  if (!keeps_ids()) {
    for (KindShape& kind : kinds_) {
      kind.shape.exclude(id_column);
    }
  }
  share_fields_in_families();
}

}  // namespace hearsay::importing
