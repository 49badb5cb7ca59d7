#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/log/catalog.h"
#include "core/log/event.h"
#include "core/log/ledger.h"
#include "core/log/symbols.h"
#include "store/block.h"
#include "store/manifest.h"
#include "store/segment.h"
#include "store/timeline.h"

namespace hearsay {

class Database;

/// Which events a scan wants.
struct Scan {
  std::optional<std::vector<KindId>> kinds;  ///< Exactly these, not those that extend them. By default, all.
  EventId first{1};
  EventId last = end_of_time;
  Entity about;             ///< If given, only events that have it in some field.
  bool with_causes = true;  ///< Leaving them out is faster.
};

/// A stored log, as it stood when it was opened. Reading changes nothing on disk, and any number of
/// threads may read at once. Damage that a read meets is thrown as an `Error`.
class History {
 public:
  static History open(const std::filesystem::path& folder);
  explicit History(std::shared_ptr<const Database> database);
  History(History&&) noexcept;
  History& operator=(History&&) noexcept;
  ~History();

  [[nodiscard]] const Manifest& manifest() const;
  [[nodiscard]] const Catalog& catalog() const;
  [[nodiscard]] const Head& head() const;
  [[nodiscard]] const std::vector<Segment>& segments() const;

  // Each of these is read when it is first asked for.
  [[nodiscard]] const Symbols& symbols() const;
  [[nodiscard]] const Timeline& timeline() const;
  [[nodiscard]] const std::vector<ContentLayer>& content() const;
  /// Every entity that an event or a stored fact mentions, sorted.
  [[nodiscard]] const std::vector<Entity>& entities() const;

  [[nodiscard]] EventId last_event() const { return head().last_event; }
  /// The events of exactly this kind.
  [[nodiscard]] std::uint64_t count(KindId kind) const;
  /// The last event, and the time that the history runs to.
  [[nodiscard]] Moment end() const;
  [[nodiscard]] Time time_of(EventId id) const;
  /// After everything up to and including `time`.
  [[nodiscard]] Moment moment_at(Time time) const;

  /// Visits events in log order, until `visit` gives false.
  void scan(const Scan& wanted, const std::function<bool(const Event&)>& visit) const;
  /// Throws if there is no such event.
  [[nodiscard]] OwnedEvent event(EventId id) const;
  /// In log order, once each. Far faster than one at a time, since each block is decoded once.
  [[nodiscard]] std::vector<OwnedEvent> events(std::span<const EventId> ids) const;

  // The columns beneath, for readers that want only some of them.
  [[nodiscard]] const Segment& segment_of(EventId id) const;
  /// For a kind that the segment has events of.
  [[nodiscard]] Block block(const Segment& segment, KindId kind) const;
  /// The kind of each of the segment's events, in order.
  [[nodiscard]] std::vector<KindId> kinds(const Segment& segment) const;
  [[nodiscard]] Links links(const Segment& segment) const;
  [[nodiscard]] Timeline timeline(const Segment& segment) const;
  /// Those that its events or its changes of facts mention, sorted.
  [[nodiscard]] std::vector<Entity> entities(const Segment& segment) const;
  /// All that the fold reported of a stored fact.
  [[nodiscard]] Changes changes(FactId fact) const;

  [[nodiscard]] const Database& database() const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace hearsay
