#include "store/block_builder.h"

#include <algorithm>
#include <bit>

#include "store/block.h"
#include "store/flat.h"

namespace hearsay {
namespace {

struct StoredCell {
  std::uint32_t tag;
  std::int64_t payload;
};

inline StoredCell stored_cell(Value value) {
  if (!value.is_number()) {
    return {value.tag(), value.payload()};
  }
  constexpr double largest_exact = 0x1p53;
  const double number = value.number();
  if (number >= -largest_exact && number <= largest_exact &&
      number == static_cast<double>(static_cast<std::int64_t>(number))) {
    return {whole_number_tag, static_cast<std::int64_t>(number)};
  }
  return {real_number_tag, std::bit_cast<std::int64_t>(number)};
}

flatbuffers::Offset<fb::Column> encode_column(Builder& builder, std::span<const Value> cells,
                                              flatbuffers::Offset<fb::Packed> lengths, Mentions& mentions) {
  thread_local std::vector<std::int64_t> tags;
  thread_local std::vector<std::int64_t> payloads;
  tags.resize(cells.size());
  payloads.resize(cells.size());
  // An absent cell repeats the payload before it, which neither widens the range nor makes a step.
  const auto first_present = std::ranges::find_if(cells, &Value::present);
  StoredCell last = stored_cell(first_present == cells.end() ? Value{} : *first_present);
  const std::uint32_t first_tag = last.tag;
  bool is_uniform = true;
  for (std::size_t position = 0; position < cells.size(); ++position) {
    const StoredCell cell = stored_cell(cells[position]);
    last.payload = cell.tag == 0 ? last.payload : cell.payload;
    tags[position] = cell.tag;
    payloads[position] = last.payload;
    is_uniform &= cell.tag == first_tag;
  }
  if (!is_uniform || first_tag >= Value::first_entity_tag) {
    for (const Value cell : cells) {
      mentions.add(cell);
    }
  }
  // Neighbouring claims mostly cite one event, so their steps are mostly zero.
  const Steps steps = first_tag == static_cast<std::uint32_t>(Type::event) ? Steps::yes : Steps::no;
  const auto packed_tags = is_uniform ? flatbuffers::Offset<fb::Packed>{} : pack(builder, tags);
  return fb::CreateColumn(builder, is_uniform ? first_tag : 0, packed_tags, pack(builder, payloads, steps), lengths);
}

}  // namespace

std::vector<Entity> Mentions::take() {
  std::ranges::sort(entities_);
  entities_.erase(std::unique(entities_.begin(), entities_.end()), entities_.end());
  recent_ = {};
  return std::exchange(entities_, {});
}

void BlockBuilder::add(const Event& event, std::size_t field_count) {
  while (columns_.size() < field_count) {
    columns_.push_back({.cells = std::vector<Value>(rows())});
  }
  for (std::size_t field = 0; field < field_count; ++field) {
    Column& column = columns_[field];
    const Value cell = event.cells[field];
    if (!column.has_lists) {
      if (cell.type() != Type::list) {
        column.cells.push_back(cell);
        continue;
      }
      column.has_lists = true;
      for (const Value earlier : column.cells) {
        column.lengths.push_back(earlier.present() ? 1 : 0);
      }
      std::erase(column.cells, Value{});
    }
    const std::span<const Value> members = event.values(field);
    column.lengths.push_back(static_cast<std::int64_t>(members.size()));
    for (const Value member : members) {
      column.cells.push_back(member);
    }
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
  flatbuffers::Offset<fb::Packed> lengths;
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
