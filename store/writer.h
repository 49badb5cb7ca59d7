#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "core/log/catalog.h"
#include "core/log/event.h"
#include "core/log/fold.h"
#include "core/log/ledger.h"
#include "core/log/symbols.h"
#include "store/database.h"
#include "store/history.h"
#include "store/manifest.h"

namespace hearsay {

struct WriterOptions {
  std::uint32_t segment_events = 65'536;
  /// With more than one, a segment is compressed and written beside the making of the next.
  unsigned threads = 1;
};

/// What a new history starts with.
struct Charter {
  Manifest manifest;
  Catalog catalog;
  std::vector<ContentLayer> content;
  Time until;
};

/// Appends to a history. Whatever has not been committed when it goes is lost, and nothing else is.
class Writer {
 public:
  /// When a new history takes its name. Until then it is built beside it, and a failure leaves nothing.
  enum class Publish : std::uint8_t { at_once, on_finish };

  /// Throws unless `folder` is missing or empty.
  static Writer create(const std::filesystem::path& folder, const Charter& charter, Publish publish,
                       WriterOptions options = {});
  /// Goes on from an existing history's last commit. Throws if another writer has it.
  static Writer reopen(const std::filesystem::path& folder, WriterOptions options = {});
  Writer(Writer&&) noexcept;
  ~Writer();

  /// It may gain kinds, fields, facts and entity types at any time. `save_catalog` stores it.
  [[nodiscard]] Catalog& catalog();
  [[nodiscard]] Symbols& symbols();
  [[nodiscard]] const Head& head() const;
  /// What has been committed so far.
  [[nodiscard]] History history();

  /// Ids count up from 1, times never go back, and causes are earlier events. `cells` starts with a
  /// value for every field that the kind has now.
  void append(const Event& event);
  /// Adds changes of a stored fact, in log order, to the segment that is being gathered.
  void append(FactId fact, const Changes& changes);
  /// Starts from another history's whole segments, through `last` at most, without decoding them.
  void copy_segments(const History& parent, EventId last);
  /// Keeps the frames of a `PackedSnapshot` of the state after the last event, with the next commit.
  void attach_snapshot(Part part, Bytes snapshot);
  void save_catalog();
  /// Stores caches that were made again, under their own keys.
  void restore_caches(Batch caches);
  /// Moves the end of a history that is being extended.
  void aim_for(Time until);

  /// Whether the segment is large enough to commit at the next timestep boundary.
  [[nodiscard]] bool segment_is_full();
  /// Stores everything since the last commit, atomically. `last_timestep` is the last that has run.
  void commit(std::optional<Time> last_timestep);
  /// Gives a history that was to be published on finishing its name now. No `history()` may be alive.
  void publish();
  /// Commits, marks whether the history is complete, and leaves it quick to open. Nothing may follow.
  void finish(std::optional<Time> last_timestep, bool complete);

 private:
  struct Data;
  explicit Writer(std::unique_ptr<Data> data);

  std::unique_ptr<Data> data_;
};

}  // namespace hearsay
