#include "store/history.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <thread>

#include "core/log/notation.h"
#include "store/database.h"
#include "store/folder.h"
#include "store/keys.h"
#include "store/records.h"
#include "store/segment_reader.h"

namespace hearsay {
namespace {

// A value that is made when some thread first asks for it.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(Make make) {
    if (!ready_.load(std::memory_order_acquire)) {
      const std::scoped_lock lock{mutex_};
      if (!ready_) {
        value_ = make();
        ready_ = true;
      }
    }
    return value_;
  }

 private:
  std::atomic<bool> ready_;
  std::mutex mutex_;
  T value_;
};

}  // namespace

struct History::Data {
  std::shared_ptr<const Database> database;
  Head head = read_head(database->get(keys::head));
  Manifest manifest = read_manifest(database->get(keys::manifest));
  Catalog catalog = read_catalog(database->get(keys::catalog));
  std::vector<Segment> segments;
  Table<KindId, std::uint64_t> counts;
  Lazy<Symbols> symbols;
  Lazy<Timeline> timeline;
  Lazy<std::vector<ContentLayer>> content;
  Lazy<std::vector<Entity>> entities;

  explicit Data(std::shared_ptr<const Database> opened) : database(std::move(opened)) {}
};

History History::open(const std::filesystem::path& folder) {
  // RocksDB can give a reader a state with holes, or none, while a writer flushes. Real damage lasts.
  constexpr int attempts = 6;
  for (int attempt = 1;; ++attempt) {
    const std::uint32_t committed = read_marker(folder);
    try {
      History history{std::make_shared<const Database>(folder, Database::Access::read)};
      if (history.head().segment_count < committed) {
        throw Damage{fmt::format("it has {} of its {} segments", history.head().segment_count, committed)};
      }
      return history;
    } catch (const Error&) {
      if (attempt == attempts) {
        throw;
      }
      std::this_thread::sleep_for(std::chrono::milliseconds{attempt * attempt});
    }
  }
}

History::History(std::shared_ptr<const Database> database) : data_(std::make_unique<Data>(std::move(database))) {
  EventId last;
  for (std::uint32_t number = 0; number < head().segment_count; ++number) {
    const Segment& segment = data_->segments.emplace_back(read_summary(*data_->database, number, catalog()));
    if (segment.first != last.next()) {
      throw Damage{"its segments do not follow one another"};
    }
    last = segment.last();
    for (const auto& [kind, rows] : segment.kinds) {
      data_->counts.grow_to(kind) += rows;
    }
  }
  if (last != last_event()) {
    throw Damage{"its segments do not reach its last event"};
  }
}

History::History(History&&) noexcept = default;
History& History::operator=(History&&) noexcept = default;
History::~History() = default;

const Manifest& History::manifest() const { return data_->manifest; }
const Catalog& History::catalog() const { return data_->catalog; }
const Head& History::head() const { return data_->head; }
const std::vector<Segment>& History::segments() const { return data_->segments; }
const Database& History::database() const { return *data_->database; }

const Symbols& History::symbols() const {
  return data_->symbols.get([this] {
    Symbols all;
    for (const Segment& segment : segments()) {
      read_symbols(database(), segment, all);
    }
    return all;
  });
}

const Timeline& History::timeline() const {
  return data_->timeline.get([this] {
    Timeline all{.last_event = last_event()};
    for (const Segment& segment : segments()) {
      const Timeline part = timeline(segment);
      // An import may cut a segment in the middle of a timestep.
      const int repeated = !part.times.empty() && !all.times.empty() && part.times.front() == all.times.back() ? 1 : 0;
      all.firsts.insert(all.firsts.end(), part.firsts.begin() + repeated, part.firsts.end());
      all.times.insert(all.times.end(), part.times.begin() + repeated, part.times.end());
    }
    return all;
  });
}

const std::vector<ContentLayer>& History::content() const {
  return data_->content.get([this] { return read_content(database().get(keys::content)); });
}

const std::vector<Entity>& History::entities() const {
  return data_->entities.get([this] {
    std::vector<Entity> all;
    std::size_t distinct = 0;
    for (const Segment& segment : segments()) {
      std::ranges::copy(entities(segment), std::back_inserter(all));
      // Weeding only when the list has doubled keeps both time and memory in step with the entities.
      if (all.size() > 2 * distinct || &segment == &segments().back()) {
        std::ranges::sort(all);
        all.erase(std::unique(all.begin(), all.end()), all.end());
        distinct = all.size();
      }
    }
    return all;
  });
}

std::uint64_t History::count(KindId kind) const { return data_->counts.has(kind) ? data_->counts[kind] : 0; }

Moment History::end() const {
  return {last_event(), head().complete ? head().until : head().last_timestep.value_or(Time{})};
}

Time History::time_of(EventId id) const { return timeline(segment_of(id)).time_of(id); }

Moment History::moment_at(Time time) const {
  const auto later = std::ranges::upper_bound(segments(), time, {}, &Segment::last_time);
  return {later == segments().end() ? last_event() : timeline(*later).last_by(time), time};
}

const Segment& History::segment_of(EventId id) const {
  if (!id || id > last_event()) {
    throw Error{fmt::format("there is no event {}", id.number),
                fmt::format("this history's events run from 1 to {}", last_event().number)};
  }
  return *std::ranges::lower_bound(segments(), id, {}, &Segment::last);
}

Block History::block(const Segment& segment, KindId kind) const {
  Block block{database().get(keys::of(segment.number, keys::Item::block, kind.number))};
  if (block.rows() != segment.rows(kind)) {
    throw Damage{"a block does not hold what its segment says"};
  }
  return block;
}

std::vector<KindId> History::kinds(const Segment& segment) const { return read_kinds(database(), segment); }
Timeline History::timeline(const Segment& segment) const { return read_timeline(database(), segment); }
std::vector<Entity> History::entities(const Segment& segment) const { return read_entities(database(), segment); }

Links History::links(const Segment& segment) const {
  Links links;
  read_links(database(), segment, links);
  return links;
}

Changes History::changes(FactId fact) const {
  Changes all = Ledger{catalog()}.take(fact);
  for (const Segment& segment : segments()) {
    read_changes(database(), segment, fact, all);
  }
  return all;
}

}  // namespace hearsay
