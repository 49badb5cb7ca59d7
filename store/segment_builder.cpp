#include "store/segment_builder.h"

#include "store/keys.h"
#include "store/pack.h"

namespace hearsay {
namespace {

// Packs the numbers and clears them, keeping their room for the next segment.
template <class Number>
flatbuffers::Offset<fb::Packed> drain(Builder& builder, std::vector<Number>& numbers, Steps steps = Steps::no) {
  const auto packed = pack(builder, numbers, steps);
  numbers.clear();
  return packed;
}

template <class Number>
Bytes drained_numbers(std::vector<Number>& numbers, Steps steps) {
  Builder builder;
  return finished(builder, fb::CreateNumbers(builder, drain(builder, numbers, steps)));
}

}  // namespace

void SegmentBuilder::add(const Event& event, std::size_t field_count) {
  blocks_.grow_to(event.kind).add(event, field_count);
  cell_count_ += event.cells.size();
  kinds_.push_back(event.kind.number);
  cause_counts_.push_back(static_cast<std::uint32_t>(event.causes.size()));
  for (const Cause cause : event.causes) {
    invariant(cause.event && cause.event < event.id, "a cause comes before its effect");
    distances_.push_back(event.id.number - cause.event.number);
    roles_.push_back(static_cast<std::uint32_t>(cause.role));
  }
  if (firsts_.empty() || steps_.back() != event.time.step || days_.back() != event.time.date.days_since_1970) {
    firsts_.push_back(event.id.number);
    days_.push_back(event.time.date.days_since_1970);
    steps_.push_back(event.time.step);
  }
}

void SegmentBuilder::add(FactId fact, const Changes& changes) {
  changes_.grow_to(fact).add(changes);
  change_count_ += changes.events.size();
}

void SegmentBuilder::add_symbol(std::string_view text) {
  cell_count_ += text.size();
  symbol_lengths_.push_back(static_cast<std::uint32_t>(text.size()));
  for (const char byte : text) {
    symbol_bytes_.push_back(static_cast<unsigned char>(byte));
  }
}

void SegmentBuilder::add_snapshot(Part part, std::uint32_t rules_version, Bytes state) {
  snapshots_.push_back({part, rules_version, std::move(state)});
}

void SegmentBuilder::finish(Segment summary, Batch& batch) {
  summary.event_count = static_cast<std::uint32_t>(kinds_.size());
  summary.symbol_count = static_cast<std::uint32_t>(symbol_lengths_.size());
  finish_blocks(summary, batch);
  finish_log_order(summary, batch);
  if (summary.symbol_count > 0) {
    Builder builder;
    const auto lengths = drain(builder, symbol_lengths_);
    batch.emplace_back(keys::of(summary.number, keys::Item::symbols),
                       finished(builder, fb::CreateTexts(builder, lengths, drain(builder, symbol_bytes_))));
  }
  for (const Snapshot& snapshot : std::exchange(snapshots_, {})) {
    summary.snapshots.push_back(snapshot.part);
    batch.emplace_back(keys::of(summary.number, keys::Item::snapshot, static_cast<std::uint32_t>(snapshot.part)),
                       snapshot_to_bytes(snapshot.rules_version, snapshot.state));
  }
  batch.emplace_back(keys::of(summary.number, keys::Item::summary), to_bytes(summary));
  change_count_ = cell_count_ = 0;
}

void SegmentBuilder::finish_blocks(Segment& summary, Batch& batch) {
  for (const KindId kind : blocks_.ids()) {
    if (BlockBuilder& block = blocks_[kind]; block.rows() > 0) {
      summary.kinds.push_back({kind, static_cast<std::uint32_t>(block.rows())});
      batch.emplace_back(keys::of(summary.number, keys::Item::block, kind.number), block.finish(mentions_));
    }
  }
  for (const FactId fact : changes_.ids()) {
    if (changes_[fact].rows() > 0) {
      summary.facts.push_back(fact);
      batch.emplace_back(keys::of(summary.number, keys::Item::changes, fact.number), changes_[fact].finish(mentions_));
    }
  }
  std::vector<std::int64_t> entities;
  for (const Entity entity : mentions_.take()) {
    entities.push_back(static_cast<std::int64_t>(to_stored(entity)));
  }
  batch.emplace_back(keys::of(summary.number, keys::Item::entities), drained_numbers(entities, Steps::yes));
}

void SegmentBuilder::finish_log_order(const Segment& summary, Batch& batch) {
  batch.emplace_back(keys::of(summary.number, keys::Item::kinds), drained_numbers(kinds_, Steps::no));

  Builder builder;
  const auto counts = drain(builder, cause_counts_);
  const auto distances = drain(builder, distances_);
  batch.emplace_back(keys::of(summary.number, keys::Item::links),
                     finished(builder, fb::CreateLinks(builder, counts, distances, drain(builder, roles_))));

  builder.Clear();
  const auto firsts = drain(builder, firsts_, Steps::yes);
  const auto days = drain(builder, days_, Steps::yes);
  batch.emplace_back(keys::of(summary.number, keys::Item::timeline),
                     finished(builder, fb::CreateTimeline(builder, firsts, days, drain(builder, steps_, Steps::yes))));
}

Bytes to_bytes(const Segment& summary) {
  std::vector<std::uint32_t> kinds;
  std::vector<std::uint32_t> rows;
  for (const Segment::KindRows& one : summary.kinds) {
    kinds.push_back(one.kind.number);
    rows.push_back(one.rows);
  }
  std::vector<std::uint32_t> facts(summary.facts.size());
  std::ranges::transform(summary.facts, facts.begin(), &FactId::number);
  std::vector<std::uint8_t> parts(summary.snapshots.size());
  std::ranges::transform(summary.snapshots, parts.begin(), [](Part part) { return static_cast<std::uint8_t>(part); });
  const fb::Time last_time = to_stored(summary.last_time);
  Builder builder;
  return finished(builder, fb::CreateSegmentDirect(builder, summary.first.number, summary.event_count,
                                                   static_cast<std::uint64_t>(summary.digest), &kinds, &rows, &facts,
                                                   summary.symbol_count, &last_time, &parts));
}

Bytes snapshot_to_bytes(std::uint32_t rules_version, const Bytes& frames) {
  Builder builder{frames.size() + 64};
  const auto state = builder.CreateVector(reinterpret_cast<const std::uint8_t*>(frames.data()), frames.size());
  return finished(builder, fb::CreateSnapshot(builder, rules_version, state));
}

}  // namespace hearsay
