#include "query/tables/decoder.h"

#include <algorithm>
#include <numeric>

#include "query/tables/gallop.h"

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

/// False if the range of a column's payloads is enough to show that it lacks the value.
bool may_hold(const ColumnView& column, Value wanted) {
  const PackedView payloads = column.payloads();
  return column.uniform_tag() != 0U &&
         (!wanted.present() || wanted.is_number() ||
          (column.uniform_tag().value_or(wanted.tag()) == wanted.tag() && wanted.payload() >= payloads.least() &&
           wanted.payload() <= payloads.greatest()));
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

Decoder::Decoder(const DecoderContext& context, const TableShape& shape)
    : context_(&context),
      shape_(&shape),
      current_(shape.column_count),
      ways_(shape.column_count, *context.budget),
      spare_(shape.column_count, *context.budget) {
  for (const Term& term : shape.terms) {
    if (term.among != nullptr) {
      filters_.insert(filters_.begin(), {&term, Sieve{term.among->values()}});  // It is likely to leave the fewest.
    } else if (term.constant.present()) {
      filters_.push_back({&term, Sieve{{&term.constant, 1}}});
    } else if (!term.column) {
      filters_.push_back({&term});
    }
  }
}

void Decoder::read(const Segment& segment, Rows& rows) {
  context_->budget->check_time();
  std::size_t blocks = 0;
  const bool has_entities = mentions_entities(segment);
  for (const auto& [kind, count] : segment.kinds) {
    if (!has_entities || !std::ranges::binary_search(shape_->kinds, kind)) {
      continue;
    }
    kind_ = kind;
    read_block(context_->history->block(segment, kind), ++blocks == 1 ? rows : spare_);
    if (blocks > 1) {
      rows.append(spare_.ids, [this](std::size_t column) { return spare_.columns[column].data(); });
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
  return std::ranges::all_of(shape_->terms, [&](const Term& term) {
    return term.constant.type() != Type::entity ||
           std::ranges::binary_search(context_->history->entities(segment), term.constant.entity());
  });
}

void Decoder::read_block(const Block& block, Rows& rows) {
  const std::size_t field_count = context_->history->catalog()[kind_].fields.size();
  cells_.resize(std::max(cells_.size(), field_count));
  for (std::size_t field = 0; field < field_count; ++field) {
    cells_[field].open(block.column(field));
  }
  pick_all(block.rows(), kept_);
  for (const Filter& filter : filters_) {
    apply(filter, block.rows());
    if (kept_.empty()) {
      return rows.resize(0);
    }
  }
  ids_.resize(block.rows());
  block.ids().unpack(ids_);
  if (const IdRange range = shape_->range; ids_.front() < range.first || ids_.back() > range.last) {
    keep_if(kept_, [&](std::uint32_t row) { return ids_[row] >= range.first && ids_[row] <= range.last; });
  }
  singles_.assign(shape_->column_count, {});
  spreads_.clear();
  for (const Term& term : shape_->terms) {
    assign(term);
  }
  return spreads_.empty() ? gather(rows) : expand(rows);
}

std::vector<FieldCells*> Decoder::fields_of(const Selector& selector) {
  const std::vector<Field>& fields = context_->history->catalog()[kind_].fields;
  std::vector<FieldCells*> found;
  for (std::size_t n = 0; selector.part != Selector::Part::kind && n < fields.size(); ++n) {
    if (selector.part == Selector::Part::field ? fields[n].name == selector.field : fields[n].types.has(Type::entity)) {
      found.push_back(&cells_[n]);
    }
  }
  return found;
}

Value Decoder::value_of(const Single& single, std::uint32_t row) const {
  return single.field != nullptr ? single.field->unpacked()[row] : Value{context_->kind_names[kind_]};
}

/// Keeps the rows in which some value fits a term.
void Decoder::apply(const Filter& filter, std::size_t rows) {
  constexpr std::size_t sparse = 8;
  const Term& term = *filter.term;
  if (term.selector.part == Selector::Part::kind) {
    return kept_.resize(accepts(term, context_->kind_names[kind_]) ? kept_.size() : 0);
  }
  std::vector<FieldCells*> fields = fields_of(term.selector);
  std::erase_if(fields, [&](const FieldCells* field) { return !may_hold(field->column(), term.constant); });
  if (fields.empty()) {
    return kept_.clear();
  }
  if (filter.sieve && kept_.size() * sparse > rows) {
    hits_.assign(rows, 0);
    for (FieldCells* field : fields) {
      mark_hits(filter, *field);
    }
    return keep_if(kept_, [hits = hits_.data()](std::uint32_t row) { return hits[row] != 0; });
  }
  const ColumnView& first = fields[0]->column();
  if (!filter.sieve && term.selector.part == Selector::Part::field && first.uniform_tag() && !first.has_lists()) {
    return;
  }
  keep_if(kept_, [&](std::uint32_t row) {
    for (FieldCells* field : fields) {
      for (auto [cell, end] = field->unpacked().of(row); cell < end; ++cell) {
        if (accepts(term, (*field)[cell])) {
          return true;
        }
      }
    }
    return false;
  });
}

void Decoder::mark_hits(const Filter& filter, FieldCells& field) {
  std::size_t row = 0;
  for (const std::uint32_t cell : filter.sieve->sift(field.words(), numbers_)) {
    if (accepts(*filter.term, field.unpacked()[cell])) {
      row = !field.has_lists() ? cell : gallop(row, hits_.size(), row, [&](std::size_t other) {
        return field.of(static_cast<std::uint32_t>(other)).end <= cell;
      });
      hits_[row] = 1;
    }
  }
}

/// Notes where a term's column is to come from, and keeps the rows that have a value there, and only one.
void Decoder::assign(const Term& term) {
  const std::vector<FieldCells*> fields = fields_of(term.selector);
  const bool is_kind = term.selector.part == Selector::Part::kind;
  if (!is_kind && (term.selector.part != Selector::Part::field || fields[0]->column().has_lists())) {
    return add_spread(term, fields);
  }
  if (!term.column) {
    return;
  }
  const Single single{true, is_kind ? nullptr : fields[0]};
  if (Single& earlier = singles_[*term.column]; earlier.is_found) {
    keep_if(kept_, [&](std::uint32_t row) { return value_of(earlier, row) == value_of(single, row); });
    return;
  }
  singles_[*term.column] = single;
  if (!is_kind && fields[0]->column().uniform_tag().value_or(0) == 0) {
    keep_if(kept_, [&cells = fields[0]->unpacked()](std::uint32_t row) { return cells[row].present(); });
  }
}

void Decoder::add_spread(const Term& term, const std::vector<FieldCells*>& fields) {
  Spread spread{.term = &term};
  spread.is_grouped = term.selector.part == Selector::Part::field &&
                      context_->history->catalog()[kind_].fields[fields[0] - cells_.data()].is_grouped;
  if (!term.column && !spread.is_grouped) {
    return;
  }
  for (FieldCells* field : fields) {
    spread.fields.push_back(&field->unpacked());
  }
  for (std::size_t n = 0; spread.is_grouped && !spread.leader && n < spreads_.size(); ++n) {
    if (spreads_[n].is_grouped && spreads_[n].term->selector.position == term.selector.position) {
      spread.leader = n;
    }
  }
  spreads_.push_back(std::move(spread));
}

/// For a block in which each event has at most one row.
void Decoder::gather(Rows& rows) {
  const bool is_whole = kept_.size() == ids_.size();
  rows.resize(kept_.size());
  if (is_whole) {
    std::ranges::copy(ids_, rows.ids.begin());
  } else {
    std::ranges::transform(kept_, rows.ids.begin(), [this](std::uint32_t row) { return ids_[row]; });
  }
  for (std::size_t n = 0; n < singles_.size(); ++n) {
    FieldCells* const field = singles_[n].field;
    if (field == nullptr) {
      std::ranges::fill(rows.columns[n], context_->kind_names[kind_]);
    } else if (is_whole) {
      field->decode(rows.columns[n]);
    } else {
      std::ranges::transform(kept_, rows.columns[n].begin(),
                             [&cells = field->unpacked()](std::uint32_t row) { return cells[row]; });
    }
  }
}

void Decoder::expand(Rows& rows) {
  for (auto spread = spreads_.begin(); spread != spreads_.end(); ++spread) {
    const std::optional<std::size_t> column = spread->term->column;
    spread->fills_column =
        column && !singles_[*column].is_found &&
        std::none_of(spreads_.begin(), spread, [&](const Spread& earlier) { return earlier.term->column == column; });
  }
  rows.resize(0);
  for (const std::uint32_t row : kept_) {
    for (std::size_t n = 0; n < current_.size(); ++n) {
      current_[n] = value_of(singles_[n], row);
    }
    first_way_ = rows.ids.size();
    expand_row(row, 0, rows);
  }
}

/// A list may repeat a member, and two fields may hold one entity. Most events have so few rows that it is quickest
/// to compare them all.
bool Decoder::is_new_way(const Rows& rows) {
  constexpr std::size_t most_compared = 12;
  context_->budget->check_time();
  const std::size_t count = rows.ids.size() - first_way_;
  for (std::size_t row = first_way_; row < first_way_ + std::min(count, most_compared); ++row) {
    if (std::ranges::equal(current_, rows.columns, {}, {},
                           [row](const Buffer<Value>& column) { return column[row]; })) {
      return false;
    }
  }
  if (count == most_compared) {
    ways_.clear();
  }
  return count < most_compared || ways_.insert(key_at(current_.data())).is_new;
}

void Decoder::expand_row(std::uint32_t row, std::size_t level, Rows& rows) {
  if (level == spreads_.size()) {
    if (is_new_way(rows)) {
      rows.ids.push_back(ids_[row]);
      for (std::size_t n = 0; n < current_.size(); ++n) {
        rows.columns[n].push_back(current_[n]);
      }
    }
    return;
  }
  Spread& spread = spreads_[level];
  const std::optional<std::size_t> column = spread.term->column;
  for (const FieldCells* field : spread.fields) {
    const auto [begin, end] = field->of(row);
    const std::uint32_t first = spread.leader ? spreads_[*spread.leader].position : 0;
    const std::uint32_t stop = spread.leader ? std::min(first + 1, end - begin) : end - begin;
    for (spread.position = first; spread.position < stop; ++spread.position) {
      const Value member = (*field)[begin + spread.position];
      if (spread.fills_column) {
        current_[*column] = member;
      }
      if (accepts(*spread.term, member) && (!column || current_[*column] == member)) {
        expand_row(row, level + 1, rows);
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
    groups_to_places(numbers_, segment.event_count + std::size_t{1}, *context_->budget);
  }
  spare_.resize(numbers_.size());
  deal<std::uint32_t>(rows.ids, numbers_, spare_.ids);
  for (std::size_t n = 0; n < rows.columns.size(); ++n) {
    deal<Value>(rows.columns[n], numbers_, spare_.columns[n]);
  }
  std::swap(rows, spare_);
}

}  // namespace hearsay::sift
