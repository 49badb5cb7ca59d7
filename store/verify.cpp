#include "store/verify.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "store/digest.h"
#include "store/folded_state.h"
#include "store/keys.h"
#include "store/packed_snapshot.h"
#include "store/replay.h"
#include "store/segment_builder.h"
#include "store/segment_reader.h"
#include "store/writer.h"

namespace hearsay {
namespace {

class Verifier {
 public:
  Verifier(const History& history, const Setting* setting, bool rebuild)
      : history_(&history), setting_(setting), rebuild_(rebuild) {}

  Verdict run(const std::function<void(double)>& on_progress) {
    try {
      std::ignore = history_->content();
      if (setting_ != nullptr) {
        folded_.emplace(*setting_, history_->catalog(), history_->symbols());
        folded_->ledger.keep_stored(history_->catalog());
      }
      for (const Segment& segment : history_->segments()) {
        check_events(segment);
        check_facts(segment);
        check_snapshots(segment);
        verdict_.sound_through = segment.last();
        if (on_progress) {
          on_progress(static_cast<double>(segment.number + 1) / history_->head().segment_count);
        }
      }
      if (digest_ != history_->head().digest) {
        throw Damage{"its digest is not that of its events"};
      }
    } catch (const Damage& damage) {
      verdict_.damage.push_back(damage.message());
    }
    if (writer_) {
      writer_->finish(writer_->head().last_timestep, writer_->head().complete);
    }
    return verdict_;
  }

 private:
  void check_events(const Segment& segment) {
    const Catalog& catalog = history_->catalog();
    const std::vector<KindId> kinds = history_->kinds(segment);
    std::ignore = history_->entities(segment);
    EventId expected = segment.first;
    history_->scan({.first = segment.first, .last = segment.last()}, [&](const Event& event) {
      if (event.id != expected || event.kind != kinds[event.id.number - segment.first.number] ||
          event.time < last_time_) {
        throw Damage{fmt::format("event {} is missing or out of order", expected.number)};
      }
      for (const Role role : catalog[event.kind].required_roles) {
        if (std::ranges::find(event.causes, role, &Cause::role) == event.causes.end()) {
          throw Damage{fmt::format("event {} lacks its {}", event.id.number, name_of(role))};
        }
      }
      digest_ = digester_.after(digest_, event, catalog, history_->symbols());
      if (folded_) {
        folded_->apply(event);
      }
      last_time_ = event.time;
      expected = expected.next();
      return true;
    });
    if (expected != segment.last().next() || digest_ != segment.digest) {
      throw Damage{
          fmt::format("events {} to {} do not match their digest", segment.first.number, segment.last().number)};
    }
  }

  void check_facts(const Segment& segment) {
    const Catalog& catalog = history_->catalog();
    // Other rules may report other facts, and without a setting they are the only copy.
    const bool can_refold = folded_ && setting_->rules_version() == history_->manifest().rules_version;
    for (const FactId fact : catalog.facts().ids()) {
      const Changes fresh = folded_ ? folded_->ledger.take(fact) : Ledger{catalog}.take(fact);
      Changes stored{.width = fresh.width};
      const auto matches = [&] {
        read_changes(history_->database(), segment, fact, stored);
        return !can_refold || (stored.events == fresh.events && stored.cells == fresh.cells);
      };
      if (!can_refold) {
        matches();
      } else if (!is_sound(matches)) {
        BlockBuilder block;
        block.add(fresh);
        Mentions unused;
        mend(fmt::format("the fact '{}' at event {}", catalog[fact].name, segment.last().number),
             keys::of(segment.number, keys::Item::changes, fact.number), block.finish(unused));
      }
    }
  }

  void check_snapshots(const Segment& segment) {
    if (!folded_) {
      return;
    }
    const std::uint32_t version = setting_->rules_version();
    for (const Part part : segment.snapshots) {
      const Bytes fresh = snapshot_of(*folded_->state, part);
      const auto matches = [&] {
        const std::optional<Bytes> stored = read_snapshot(history_->database(), segment, part, version);
        return stored ? *stored == fresh : !rebuild_;  // One from other rules is no fault, but is worth replacing.
      };
      ++verdict_.snapshots_checked;
      if (!is_sound(matches)) {
        mend(fmt::format("the snapshot of the {} at event {}", part == Part::world ? "world" : "minds",
                         segment.last().number),
             keys::of(segment.number, keys::Item::snapshot, static_cast<std::uint32_t>(part)),
             snapshot_to_bytes(version, packed_snapshot_of(*folded_->state, part).frames));
      }
    }
  }

  static bool is_sound(const std::function<bool()>& matches) {
    try {
      return matches();
    } catch (const Damage&) {
      return false;
    }
  }

  void mend(std::string what, std::string key, Bytes fresh) {
    if (!rebuild_) {
      verdict_.bad_caches.push_back(std::move(what));
      return;
    }
    if (!writer_) {
      writer_.emplace(Writer::reopen(history_->database().folder()));
    }
    writer_->restore_caches({{std::move(key), std::move(fresh)}});
    ++verdict_.caches_rebuilt;
  }

  const History* history_;
  const Setting* setting_;
  bool rebuild_;
  std::optional<FoldedState> folded_;
  std::optional<Writer> writer_;
  Digester digester_;
  Digest digest_{};
  std::optional<Time> last_time_;
  Verdict verdict_;
};

}  // namespace

Verdict verify(const History& history, const Setting* setting, const VerifyOptions& options) {
  return Verifier{history, setting, options.rebuild}.run(options.on_progress);
}

}  // namespace hearsay
