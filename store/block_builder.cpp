#include "store/block_builder.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "store/block.h"
#include "store/pack.h"
#include "store/vectorised.h"

namespace hearsay {
namespace {

using Packed = flatbuffers::Offset<fb::Packed>;

struct StoredCell {
  std::uint32_t tag;
  std::int64_t payload;
};

StoredCell stored_number(double number) {
  constexpr double largest_exact = 0x1p53;
  if (number >= -largest_exact && number <= largest_exact &&
      number == static_cast<double>(static_cast<std::int64_t>(number))) {
    return {whole_number_tag, static_cast<std::int64_t>(number)};
  }
  return {real_number_tag, std::bit_cast<std::int64_t>(number)};
}

StoredCell stored_cell(Value value) {
  return value.is_number() ? stored_number(value.number()) : StoredCell{value.tag(), value.payload()};
}

// Neighbouring claims mostly cite one event, so their steps are mostly zero.
Steps steps_for(std::uint32_t tag) { return tag == static_cast<std::uint32_t>(Type::event) ? Steps::yes : Steps::no; }

// Copies the cells' payloads, and says whether they all have one tag.
HEARSAY_VECTORISED bool take_payloads(std::span<const Value> cells, std::span<std::uint32_t> payloads) {
  const std::uint64_t first = cells.front().bits();
  std::uint64_t differences = 0;
  for (std::size_t position = 0; position < cells.size(); ++position) {
    const std::uint64_t bits = cells[position].bits();
    payloads[position] = static_cast<std::uint32_t>(bits);
    differences |= bits ^ first;
  }
  return Value::from_bits(differences).tag() == 0;
}

// Most columns hold one type other than numbers, and need no look at each cell.
std::optional<Packed> pack_if_uniform(Builder& builder, std::span<const Value> cells, Mentions& mentions) {
  const Value first = cells.front();
  thread_local std::vector<std::uint32_t> room;
  const std::span payloads = scratch(room, cells.size());
  if (first.is_number() || !take_payloads(cells, payloads)) {
    return std::nullopt;
  }
  if (first.type() == Type::entity) {
    mentions.add(cells);
  }
  return pack(builder, payloads, steps_for(first.tag()));
}

flatbuffers::Offset<fb::Column> encode_column(Builder& builder, std::span<const Value> cells, Packed lengths,
                                              Mentions& mentions) {
  if (cells.empty()) {
    return fb::CreateColumn(builder, 0, {}, {}, lengths);
  }
  if (const std::optional<Packed> payloads = pack_if_uniform(builder, cells, mentions)) {
    return fb::CreateColumn(builder, cells.front().tag(), {}, *payloads, lengths);
  }
  thread_local std::vector<std::uint32_t> tag_room;
  thread_local std::vector<std::int64_t> payload_room;
  const std::span tags = scratch(tag_room, cells.size());
  const std::span payloads = scratch(payload_room, cells.size());
  // An absent cell repeats the payload before it, which neither widens the range nor makes a step.
  const StoredCell first = stored_cell(*std::ranges::find_if(cells, [](Value cell) { return cell.present(); }));
  std::int64_t payload = first.payload;
  bool is_uniform = true;
  for (std::size_t position = 0; position < cells.size(); ++position) {
    const StoredCell cell = stored_cell(cells[position]);
    payload = cell.tag == 0 ? payload : cell.payload;
    tags[position] = cell.tag;
    payloads[position] = payload;
    is_uniform &= cell.tag == first.tag;
  }
  if (!is_uniform) {
    mentions.add(cells);
  }
  const Packed packed_tags = is_uniform ? Packed{} : pack(builder, tags);
  return fb::CreateColumn(builder, is_uniform ? first.tag : 0, packed_tags,
                          pack(builder, payloads, steps_for(first.tag)), lengths);
}

}  // namespace

void BlockBuilder::Column::start_lists() {
  has_lists = true;
  for (const Value earlier : cells) {
    lengths.push_back(earlier.present() ? 1 : 0);
  }
  std::erase(cells, Value{});
}

inline void BlockBuilder::Column::add_list(std::span<const Value> members) {
  if (!has_lists) [[unlikely]] {
    start_lists();
  }
  const auto length = static_cast<std::uint32_t>(members.size());
  lengths.push_back(length);
  for (const Value& member : members) {
    cells.push_back(member);
  }
}

void BlockBuilder::add(const Event& event, std::size_t field_count) {
  while (columns_.size() < field_count) [[unlikely]] {
    columns_.push_back({.cells = std::vector<Value>(rows())});
  }
  const std::span<const Value> cells = event.cells;
  Column* column = columns_.data();
  for (const Value& cell : cells.first(field_count)) {
    if (column->has_lists || cell.is_list()) {
      column->add_list(values_of(cell, cells));
    } else {
      column->cells.push_back(cell);
    }
    ++column;
  }
  ids_.push_back(event.id.number);
}

void BlockBuilder::add(const Changes& changes) {
  for (std::size_t change = 0; change < changes.events.size(); ++change) {
    add(Event{{changes.events[change]}, {}, changes.row(change)}, changes.width);
  }
}

Bytes BlockBuilder::finish(Mentions& mentions) {
  Builder builder;
  std::vector<flatbuffers::Offset<fb::Column>> columns;
  Packed lengths;
  for (std::size_t field = 0; field < columns_.size(); ++field) {
    // Grouped lists are as long as each other, and share their lengths.
    if (field == 0 || columns_[field].lengths != columns_[field - 1].lengths) {
      lengths = pack(builder, columns_[field].lengths);
    }
    columns.push_back(encode_column(builder, columns_[field].cells, lengths, mentions));
  }
  for (Column& column : columns_) {
    column.cells.clear();
    column.lengths.clear();
    column.has_lists = false;
  }
  const auto ids = pack(builder, ids_, Steps::yes);
  ids_.clear();
  return finished(builder, fb::CreateBlock(builder, ids, builder.CreateVector(columns)));
}

}  // namespace hearsay
