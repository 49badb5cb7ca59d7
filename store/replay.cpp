#include "store/replay.h"

#include <algorithm>

#include "store/digest.h"
#include "store/folded_state.h"
#include "store/segment_reader.h"

namespace hearsay {
namespace {

std::optional<Bytes> usable_snapshot(const History& history, const Segment& segment, Part part,
                                     std::uint32_t rules_version) {
  if (std::ranges::find(segment.snapshots, part) == segment.snapshots.end()) {
    return std::nullopt;
  }
  try {
    return read_snapshot(history.database(), segment, part, rules_version);
  } catch (const Damage&) {
    return std::nullopt;  // An earlier snapshot, or the log itself, gives the same state.
  }
}

}  // namespace

void StoredPast::restore(State& state, Part part, EventId last) const {
  EventId restored;
  for (const Segment& segment : history_->segments() | std::views::reverse) {
    if (const auto snapshot =
            segment.last() <= last ? usable_snapshot(*history_, segment, part, rules_version_) : std::nullopt) {
      SnapshotReader in{*snapshot};
      state.load(part, in);
      restored = segment.last();
      break;
    }
  }
  replay(state.fold(part), restored, last);
}

void StoredPast::replay(const Fold& fold, EventId after, EventId last) const {
  std::vector<KindId> kinds;
  for (const KindId kind : catalog().kinds().ids()) {
    if (fold.reads(kind)) {
      kinds.push_back(kind);
    }
  }
  history_->scan({.kinds = std::move(kinds), .first = after.next(), .last = last, .with_causes = fold.reads_causes()},
                 [&](const Event& event) {
                   fold.apply(event);
                   return true;
                 });
}

std::optional<Stamp> StoredPast::first_from(Date date) const {
  const EventId first = history_->moment_at(Time::end_of(date.plus_days(-1))).last.next();
  return first <= history_->last_event() ? std::optional{Stamp{first, history_->time_of(first)}} : std::nullopt;
}

Bytes snapshot_of(const State& state, Part part) {
  SnapshotWriter out;
  state.save(part, out);
  return out.take();
}

Digest digest_of(const State& state, Part part) { return digest_of(snapshot_of(state, part)); }

Digest state_digest(const History& history, const Setting& setting, Part part, EventId last) {
  FoldedState folded{setting, history.catalog(), history.symbols()};
  StoredPast{history, setting.rules_version()}.restore(*folded.state, part, last);
  return digest_of(*folded.state, part);
}

}  // namespace hearsay
