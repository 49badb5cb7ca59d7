#include "store/segment_reader.h"

#include <algorithm>

#include "store/block.h"
#include "store/compression.h"
#include "store/flat.h"
#include "store/keys.h"

namespace hearsay {
namespace {

void expect_sound(bool holds, std::string_view what) {
  if (!holds) {
    throw Damage{std::string{what} + " is malformed"};
  }
}

template <class Number>
std::vector<Number> read_numbers(const Database& database, const Segment& segment, keys::Item item) {
  const Bytes bytes = database.get(keys::of(segment.number, item));
  return PackedView{verified<fb::Numbers>(bytes).numbers()}.unpacked<Number>();
}

}  // namespace

std::uint32_t Segment::rows(KindId kind) const {
  const auto found = std::ranges::lower_bound(kinds, kind, {}, &KindRows::kind);
  return found != kinds.end() && found->kind == kind ? found->rows : 0;
}

Segment read_summary(const Database& database, std::uint32_t number, const Catalog& catalog) {
  const Bytes bytes = database.get(keys::of(number, keys::Item::summary));
  const auto& stored = verified<fb::Segment>(bytes);
  expect_sound(stored.kinds() != nullptr && stored.rows() != nullptr &&
                   stored.kinds()->size() == stored.rows()->size() && stored.facts() != nullptr &&
                   stored.snapshots() != nullptr && stored.last_time() != nullptr,
               "a segment's summary");
  Segment segment{.number = number,
                  .first = EventId{stored.first()},
                  .event_count = stored.event_count(),
                  .digest = Digest{stored.digest()},
                  .symbol_count = stored.symbol_count(),
                  .last_time = *from_stored(stored.last_time())};
  segment.kinds.reserve(stored.kinds()->size());
  for (flatbuffers::uoffset_t position = 0; position < stored.kinds()->size(); ++position) {
    segment.kinds.push_back({KindId{stored.kinds()->Get(position)}, stored.rows()->Get(position)});
    expect_sound(catalog.kinds().has(segment.kinds.back().kind), "a segment's list of kinds");
  }
  for (const std::uint32_t fact : *stored.facts()) {
    segment.facts.push_back(FactId{fact});
  }
  for (const std::uint8_t part : *stored.snapshots()) {
    segment.snapshots.push_back(static_cast<Part>(part));
  }
  return segment;
}

std::vector<KindId> read_kinds(const Database& database, const Segment& segment) {
  const auto numbers = read_numbers<std::uint32_t>(database, segment, keys::Item::kinds);
  expect_sound(numbers.size() == segment.event_count, "the order of a segment's events");
  std::vector<KindId> kinds(numbers.size());
  std::ranges::transform(numbers, kinds.begin(), [](std::uint32_t number) { return KindId{number}; });
  return kinds;
}

void Links::refuse_cause() { throw Damage{"a cause is malformed"}; }

void read_links(const Database& database, const Segment& segment, Links& links) {
  const Bytes bytes = database.get(keys::of(segment.number, keys::Item::links));
  const auto& stored = verified<fb::Links>(bytes);
  links.first = segment.first;
  links.starts.resize(segment.event_count + std::size_t{1});
  const std::uint64_t count = PackedView{stored.counts()}.unpack_starts(links.starts);
  expect_sound(count == PackedView{stored.distances()}.size(), "a segment's list of causes");
  links.distances.resize(count);
  links.roles.resize(count);
  PackedView{stored.distances()}.unpack(links.distances);
  PackedView{stored.roles()}.unpack(links.roles);
}

Timeline read_timeline(const Database& database, const Segment& segment) {
  const Bytes bytes = database.get(keys::of(segment.number, keys::Item::timeline));
  const auto& stored = verified<fb::Timeline>(bytes);
  const auto firsts = PackedView{stored.firsts()}.unpacked<std::uint32_t>();
  const auto days = PackedView{stored.days()}.unpacked<std::uint32_t>();
  const auto steps = PackedView{stored.steps()}.unpacked<std::int64_t>();
  expect_sound(
      days.size() == firsts.size() && steps.size() == firsts.size() && firsts.empty() == (segment.event_count == 0),
      "a segment's timeline");
  Timeline timeline{.firsts = std::vector<EventId>(firsts.size()),
                    .times = std::vector<Time>(firsts.size()),
                    .last_event = segment.last()};
  for (std::size_t timestep = 0; timestep < firsts.size(); ++timestep) {
    timeline.firsts[timestep] = EventId{firsts[timestep]};
    timeline.times[timestep] = {Date{static_cast<std::int32_t>(days[timestep])}, steps[timestep]};
  }
  return timeline;
}

std::vector<Entity> read_entities(const Database& database, const Segment& segment) {
  const auto numbers = read_numbers<std::int64_t>(database, segment, keys::Item::entities);
  std::vector<Entity> entities(numbers.size());
  std::ranges::transform(numbers, entities.begin(), entity_from_stored);
  return entities;
}

void read_symbols(const Database& database, const Segment& segment, Symbols& symbols) {
  if (segment.symbol_count == 0) {
    return;
  }
  const Bytes bytes = database.get(keys::of(segment.number, keys::Item::symbols));
  const auto& stored = verified<fb::Texts>(bytes);
  const auto letters = PackedView{stored.bytes()}.unpacked<std::uint32_t>();
  const std::string all(letters.begin(), letters.end());
  const std::size_t expected = symbols.size() + segment.symbol_count;
  std::string_view rest = all;
  for (const std::uint32_t length : PackedView{stored.lengths()}.unpacked<std::uint32_t>()) {
    expect_sound(length <= rest.size(), "a segment's text");
    symbols.intern(rest.substr(0, length));
    rest.remove_prefix(length);
  }
  expect_sound(symbols.size() == expected, "a segment's text");
}

void read_changes(const Database& database, const Segment& segment, FactId fact, Changes& changes) {
  if (!std::ranges::binary_search(segment.facts, fact)) {
    return;
  }
  const Block block{database.get(keys::of(segment.number, keys::Item::changes, fact.number))};
  const std::size_t first_row = changes.events.size();
  for (const std::uint32_t event : block.ids().unpacked<std::uint32_t>()) {
    changes.events.push_back(EventId{event});
  }
  changes.cells.resize(changes.events.size() * changes.width);
  std::vector<Value> column(block.rows());
  for (std::size_t field = 0; field < changes.width; ++field) {
    block.column(field).decode(column);
    for (std::size_t row = 0; row < column.size(); ++row) {
      changes.cells[(first_row + row) * changes.width + field] = column[row];
    }
  }
}

std::optional<Bytes> read_snapshot(const Database& database, const Segment& segment, Part part,
                                   std::uint32_t rules_version) {
  const Bytes bytes = database.get(keys::of(segment.number, keys::Item::snapshot, static_cast<std::uint32_t>(part)));
  const auto& stored = verified<fb::Snapshot>(bytes);
  expect_sound(stored.state() != nullptr, "a snapshot");
  if (stored.rules_version() != rules_version) {
    return std::nullopt;
  }
  const std::span frame{stored.state()->data(), stored.state()->size()};
  Bytes state(decompressed_size(frame), '\0');
  decompress(frame, {reinterpret_cast<std::uint8_t*>(state.data()), state.size()});
  return state;
}

}  // namespace hearsay
