#include "query/tables/decoder.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace hearsay::sift {
namespace {

bool accepts(const TableShape::Term& term, Value value) {
  if (term.constant.present()) {
    return value == term.constant;
  }
  if (term.among != nullptr && term.among->find(key_at(&value)) == KeySet::missing) {
    return false;
  }
  return term.selector.part == Selector::Part::any_entity ? value.type() == Type::entity : value.present();
}

bool has_any(const std::vector<std::uint8_t>& flags, int flag) {
  return std::memchr(flags.data(), flag, flags.size()) != nullptr;
}

template <class T>
void keep_flagged(Buffer<T>& values, const std::vector<std::uint8_t>& flags) {
  std::size_t kept = 0;
  for (std::size_t row = 0; row < flags.size(); ++row) {
    values[kept] = values[row];
    kept += flags[row];
  }
  values.resize(kept);
}

}  // namespace

void Rows::resize(std::size_t count) {
  ids.resize(count);
  for (Buffer<Value>& column : columns) {
    column.resize(count);
  }
}

void Rows::reserve(std::size_t count) {
  ids.reserve(count);
  for (Buffer<Value>& column : columns) {
    column.reserve(count);
  }
}

Decoder::Decoder(const History& history, const TableShape& shape, Symbols& symbols, Budget& budget)
    : history_(&history),
      shape_(&shape),
      symbols_(&symbols),
      budget_(&budget),
      current_(shape.column_count),
      ways_(shape.column_count, budget),
      part_(shape.column_count, budget),
      spare_(shape.column_count, budget) {}

void Decoder::read(const Segment& segment, Rows& rows) {
  budget_->check_time();
  std::size_t blocks = 0;
  const bool has_entities = mentions_entities(segment);
  for (const auto& [kind, count] : segment.kinds) {
    if (!has_entities || !std::ranges::binary_search(shape_->kinds, kind)) {
      continue;
    }
    read_block(history_->block(segment, kind), kind, ++blocks == 1 ? rows : part_);
    if (blocks > 1) {
      rows.append(part_.ids, [this](std::size_t column) { return part_.columns[column].data(); });
    }
  }
  if (blocks == 0) {
    rows.resize(0);
  } else if (blocks > 1) {
    merge_kinds(segment, rows);
  }
}

/// Whether the segment's index lists every entity that the shape names. Most lives cover only part of a history.
bool Decoder::mentions_entities(const Segment& segment) const {
  return std::ranges::all_of(shape_->terms, [&](const TableShape::Term& term) {
    return term.constant.type() != Type::entity ||
           std::ranges::binary_search(history_->entities(segment), term.constant.entity());
  });
}

void Decoder::read_block(const Block& block, KindId kind, Rows& rows) {
  cells_.resize(std::max(cells_.size(), history_->catalog()[kind].fields.size()));
  for (Cells& field : cells_) {
    field.is_decoded = false;
  }
  kept_.assign(block.rows(), 1);
  for (const TableShape::Term& term : shape_->terms) {
    if ((!term.column || term.among != nullptr) && has_any(kept_, 1)) {
      filter(block, kind, term);
    }
  }
  if (!has_any(kept_, 1)) {
    return rows.resize(0);
  }
  rows.resize(block.rows());
  block.ids().unpack(rows.ids);
  if (const IdRange range = shape_->range; rows.ids.front() < range.first || rows.ids.back() > range.last) {
    for (std::size_t row = 0; row < kept_.size(); ++row) {
      kept_[row] = rows.ids[row] >= range.first && rows.ids[row] <= range.last ? kept_[row] : 0;
    }
  }
  is_filled_.assign(shape_->column_count, false);
  spreads_.clear();
  for (const TableShape::Term& term : shape_->terms) {
    fill(block, kind, term, rows);
  }
  for (Spread& spread : spreads_) {
    spread.fills_column = spread.term->column && !is_filled_[*spread.term->column];
    if (spread.fills_column) {
      is_filled_[*spread.term->column] = true;
    }
  }
  return spreads_.empty() ? compact(rows) : expand(rows);
}

std::vector<std::size_t> Decoder::fields_of(const Selector& selector, KindId kind) const {
  const std::vector<Field>& fields = history_->catalog()[kind].fields;
  std::vector<std::size_t> positions;
  for (std::size_t n = 0; selector.part != Selector::Part::kind && n < fields.size(); ++n) {
    if (selector.part == Selector::Part::field ? fields[n].name == selector.field : fields[n].types.has(Type::entity)) {
      positions.push_back(n);
    }
  }
  return positions;
}

const Decoder::Cells& Decoder::cells(const Block& block, std::size_t field) {
  Cells& decoded = cells_[field];
  if (!std::exchange(decoded.is_decoded, true)) {
    const ColumnView column = block.column(field);
    decoded.values.resize(column.cell_count());
    column.decode(decoded.values);
    decoded.starts.assign(column.has_lists() ? block.rows() + 1 : 0, 0);
    if (column.has_lists()) {
      column.lengths().unpack(std::span{decoded.starts}.subspan(1));
      accumulate_starts(decoded.starts);
      if (!std::ranges::is_sorted(decoded.starts) || decoded.starts.back() != decoded.values.size()) {
        throw Damage{"a column's lists do not add up to its cells"};
      }
    }
  }
  return decoded;
}

/// Keeps the rows in which some value fits a term.
void Decoder::filter(const Block& block, KindId kind, const TableShape::Term& term) {
  const bool is_its_kind =
      term.selector.part == Selector::Part::kind && accepts(term, symbols_->intern(history_->catalog()[kind].name));
  hits_.assign(kept_.size(), is_its_kind ? 1 : 0);
  for (const std::size_t field : fields_of(term.selector, kind)) {
    mark_hits(block, field, term);
  }
  std::ranges::transform(kept_, hits_, kept_.begin(), std::bit_and<std::uint8_t>{});
}

void Decoder::mark_hits(const Block& block, std::size_t field, const TableShape::Term& term) {
  const ColumnView column = block.column(field);
  const std::optional<std::uint32_t> tag = column.uniform_tag();
  const Value wanted = term.constant;
  if (tag && wanted.present() && !wanted.is_number()) {
    // The payloads alone will do, and often their range is enough to pass over the block.
    const PackedView payloads = column.payloads();
    if (*tag != wanted.tag() || wanted.payload() < payloads.least() || wanted.payload() > payloads.greatest()) {
      return;
    }
    if (!column.has_lists()) {
      numbers_.resize(hits_.size());
      payloads.unpack(numbers_);
      std::ranges::transform(hits_, numbers_, hits_.begin(),
                             [payload = wanted.payload()](std::uint8_t hit, std::uint32_t number) {
                               return static_cast<std::uint8_t>(hit | (number == payload ? 1U : 0U));
                             });
      return;
    }
  }
  const Cells& decoded = cells(block, field);
  for (std::size_t row = 0; row < hits_.size(); ++row) {
    for (const Value value : decoded.of(row)) {
      hits_[row] = accepts(term, value) ? 1 : hits_[row];
    }
  }
}

/// Fills a term's column if it has one value in each event, and otherwise leaves it to `expand`.
void Decoder::fill(const Block& block, KindId kind, const TableShape::Term& term, Rows& rows) {
  const std::vector<std::size_t> fields = fields_of(term.selector, kind);
  const bool is_kind = term.selector.part == Selector::Part::kind;
  const bool is_single =
      is_kind || (term.selector.part == Selector::Part::field && !block.column(fields[0]).has_lists());
  if (!is_single) {
    return add_spread(block, kind, term);
  }
  if (!term.column) {
    return;
  }
  Buffer<Value>& column = rows.columns[*term.column];
  const Value kind_name = is_kind ? Value{symbols_->intern(history_->catalog()[kind].name)} : Value{};
  if (is_filled_[*term.column]) {
    for (std::size_t row = 0; row < kept_.size(); ++row) {
      kept_[row] = column[row] == (is_kind ? kind_name : cells(block, fields[0]).values[row]) ? kept_[row] : 0;
    }
    return;
  }
  is_filled_[*term.column] = true;
  if (is_kind) {
    std::ranges::fill(column, kind_name);
    return;
  }
  block.column(fields[0]).decode(column);
  if (block.column(fields[0]).uniform_tag().value_or(0) == 0) {
    std::ranges::transform(kept_, column, kept_.begin(),
                           [](std::uint8_t kept, Value value) { return value.present() ? kept : 0; });
  }
}

void Decoder::add_spread(const Block& block, KindId kind, const TableShape::Term& term) {
  const std::vector<std::size_t> fields = fields_of(term.selector, kind);
  Spread spread{.term = &term};
  spread.is_grouped =
      term.selector.part == Selector::Part::field && history_->catalog()[kind].fields[fields[0]].is_grouped;
  if (!term.column && !spread.is_grouped) {
    return;
  }
  for (const std::size_t field : fields) {
    spread.fields.push_back(&cells(block, field));
  }
  for (std::size_t n = 0; spread.is_grouped && !spread.leader && n < spreads_.size(); ++n) {
    if (spreads_[n].is_grouped && spreads_[n].term->selector.position == term.selector.position) {
      spread.leader = n;
    }
  }
  spreads_.push_back(std::move(spread));
}

void Decoder::compact(Rows& rows) const {
  if (has_any(kept_, 0)) {
    keep_flagged(rows.ids, kept_);
    for (Buffer<Value>& column : rows.columns) {
      keep_flagged(column, kept_);
    }
  }
}

void Decoder::expand(Rows& rows) {
  spare_.resize(0);
  for (std::size_t row = 0; row < kept_.size(); ++row) {
    if (kept_[row] != 0) {
      for (std::size_t n = 0; n < current_.size(); ++n) {
        current_[n] = rows.columns[n][row];
      }
      first_way_ = spare_.ids.size();
      expand_row(row, rows.ids[row], 0);
    }
  }
  std::swap(rows, spare_);
}

/// A list may repeat a member, and two fields may hold one entity. Most events have so few rows that it is quickest
/// to compare them all.
bool Decoder::is_new_way() {
  constexpr std::size_t most_compared = 12;
  budget_->check_time();
  const std::size_t count = spare_.ids.size() - first_way_;
  for (std::size_t row = first_way_; row < first_way_ + std::min(count, most_compared); ++row) {
    if (std::ranges::equal(current_, spare_.columns, {}, {},
                           [row](const Buffer<Value>& column) { return column[row]; })) {
      return false;
    }
  }
  if (count == most_compared) {
    ways_.clear();
  }
  return count < most_compared || ways_.insert(key_at(current_.data())).is_new;
}

void Decoder::expand_row(std::size_t row, std::uint32_t id, std::size_t level) {
  if (level == spreads_.size()) {
    if (is_new_way()) {
      spare_.ids.push_back(id);
      for (std::size_t n = 0; n < current_.size(); ++n) {
        spare_.columns[n].push_back(current_[n]);
      }
    }
    return;
  }
  Spread& spread = spreads_[level];
  const std::optional<std::size_t> column = spread.term->column;
  for (const Cells* field : spread.fields) {
    const std::span<const Value> members = field->of(row);
    const std::size_t first = spread.leader ? spreads_[*spread.leader].position : 0;
    const std::size_t end = spread.leader ? std::min(first + 1, members.size()) : members.size();
    for (spread.position = first; spread.position < end; ++spread.position) {
      const Value member = members[spread.position];
      if (spread.fills_column) {
        current_[*column] = member;
      }
      if (accepts(*spread.term, member) && (!column || current_[*column] == member)) {
        expand_row(row, id, level + 1);
      }
    }
  }
}

/// Puts the rows of several kinds, which lie one kind after another, in log order.
void Decoder::merge_kinds(const Segment& segment, Rows& rows) {
  constexpr std::size_t sorting_cost = 16;
  numbers_.resize(rows.ids.size());  // Each row's place.
  if (rows.ids.size() * sorting_cost < segment.event_count) {
    std::vector<std::uint32_t> order(rows.ids.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t row) { return rows.ids[row]; });
    for (std::uint32_t place = 0; place < order.size(); ++place) {
      numbers_[order[place]] = place;
    }
  } else {
    std::ranges::transform(rows.ids, numbers_.begin(),
                           [&](std::uint32_t id) { return std::min(id - segment.first.number, segment.event_count); });
    groups_to_places(numbers_, segment.event_count + std::size_t{1}, *budget_);
  }
  spare_.resize(numbers_.size());
  deal<std::uint32_t>(rows.ids, numbers_, spare_.ids);
  for (std::size_t n = 0; n < rows.columns.size(); ++n) {
    deal<Value>(rows.columns[n], numbers_, spare_.columns[n]);
  }
  std::swap(rows, spare_);
}

}  // namespace hearsay::sift
