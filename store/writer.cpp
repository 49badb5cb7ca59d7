#include "store/writer.h"

#include <fmt/format.h>

#include <future>

#include "core/log/notation.h"
#include "store/database.h"
#include "store/digest.h"
#include "store/folder.h"
#include "store/keys.h"
#include "store/records.h"
#include "store/segment_builder.h"
#include "store/segment_reader.h"

namespace hearsay {
namespace {

constexpr Time before_all_time = Time::start_of(Date{INT32_MIN});

// The keys of everything that a segment holds.
std::vector<std::string> keys_in(const Segment& segment) {
  using keys::Item;
  std::vector<std::string> all;
  for (const Item item : {Item::summary, Item::entities, Item::kinds, Item::links, Item::timeline}) {
    all.push_back(keys::of(segment.number, item));
  }
  if (segment.symbol_count > 0) {
    all.push_back(keys::of(segment.number, Item::symbols));
  }
  for (const Segment::KindRows& held : segment.kinds) {
    all.push_back(keys::of(segment.number, Item::block, held.kind.number));
  }
  for (const FactId fact : segment.facts) {
    all.push_back(keys::of(segment.number, Item::changes, fact.number));
  }
  return all;
}

}  // namespace

struct Writer::Data {
  Workplace workplace;
  WriterOptions options;
  std::shared_ptr<Database> database;
  std::uint32_t rules_version = 0;
  Catalog catalog;
  Symbols symbols;
  Head head;  // Its last event and digest run ahead of the last commit.

  Digester digester;
  Time last_time = before_all_time;
  std::size_t symbols_gathered = 0;
  bool catalog_changed = false;
  SegmentBuilder gathering;
  SegmentBuilder encoding;
  std::future<void> committing;  // Last, so that it is waited for before anything that it uses goes.

  Data(const std::filesystem::path& folder, Workplace::For purpose, WriterOptions its_options)
      : workplace(folder, purpose), options(its_options) {}

  void wait() {
    if (committing.valid()) {
      committing.get();
    }
  }

  void gather_symbols() {
    for (; symbols_gathered < symbols.size(); ++symbols_gathered) {
      gathering.add_symbol(symbols[Symbol::from_index(symbols_gathered)]);
    }
  }

  void store(Batch batch, const Head& new_head) const {
    batch.emplace_back(keys::head, to_bytes(new_head));
    database->write(batch);
    if (workplace.is_published()) {
      write_marker(workplace.path(), new_head.segment_count);
    }
  }

  // Closes the database, with everything in it on disk, and gives the history its name if it has none yet.
  void close() {
    wait();
    database->flush();
    database.reset();
    if (!workplace.is_published()) {
      write_marker(workplace.path(), head.segment_count);
      workplace.publish();
    }
  }

  // Takes up the log after a segment that is already stored.
  void follow(const Segment& segment) {
    read_symbols(*database, segment, symbols);
    symbols_gathered = symbols.size();
    last_time = segment.last_time;
  }
};

Writer::Writer(std::unique_ptr<Data> data) : data_(std::move(data)) {}
Writer::Writer(Writer&&) noexcept = default;
Writer::~Writer() = default;

Writer Writer::create(const std::filesystem::path& folder, const Charter& charter, Publish publish,
                      WriterOptions options) {
  auto data = std::make_unique<Data>(folder, Workplace::For::new_history, options);
  data->database = std::make_shared<Database>(data->workplace.path(), Database::Access::create);
  data->rules_version = charter.manifest.rules_version;
  data->catalog = charter.catalog;
  data->head.until = charter.until;
  Batch batch;
  batch.emplace_back(keys::manifest, to_bytes(charter.manifest));
  batch.emplace_back(keys::catalog, to_bytes(charter.catalog));
  batch.emplace_back(keys::content, to_bytes(charter.content));
  data->store(std::move(batch), data->head);
  Writer writer{std::move(data)};
  if (publish == Publish::at_once) {
    writer.publish();
  }
  return writer;
}

Writer Writer::reopen(const std::filesystem::path& folder, WriterOptions options) {
  read_marker(folder);
  auto data = std::make_unique<Data>(folder, Workplace::For::existing_history, options);
  // Opening to write makes RocksDB discard a damaged tail, so the history is checked by reading first.
  const History history = History::open(folder);
  data->database = std::make_shared<Database>(folder, Database::Access::write);
  data->rules_version = history.manifest().rules_version;
  data->catalog = history.catalog();
  data->head = history.head();
  for (const Segment& segment : history.segments()) {
    data->follow(segment);
  }
  return Writer{std::move(data)};
}

Catalog& Writer::catalog() { return data_->catalog; }
Symbols& Writer::symbols() { return data_->symbols; }
const Head& Writer::head() const { return data_->head; }

History Writer::history() {
  data_->wait();
  return History{data_->database};
}

void Writer::append(const Event& event) {
  Head& head = data_->head;
  invariant(event.id == head.last_event.next() && event.time >= data_->last_time, "events are appended in order");
  if (event.id == end_of_time) [[unlikely]] {
    throw Error{fmt::format("a history holds at most {} events", with_commas(head.last_event.number))};
  }
  data_->gathering.add(event, data_->catalog[event.kind].fields.size());
  head.digest = data_->digester.after(head.digest, event, data_->catalog, data_->symbols);
  head.last_event = event.id;
  if (!head.first_timestep) [[unlikely]] {
    head.first_timestep = event.time;
  }
  data_->last_time = event.time;
}

void Writer::append(FactId fact, const Changes& changes) { data_->gathering.add(fact, changes); }

void Writer::copy_segments(const History& parent, EventId last) {
  Head& head = data_->head;
  invariant(head.segment_count == 0 && data_->symbols.size() == 0, "segments are copied into an empty history");
  for (const Segment& segment : parent.segments()) {
    if (segment.last() > last) {
      break;
    }
    Batch batch;
    for (const std::string& key : keys_in(segment)) {
      batch.emplace_back(key, parent.database().get(key));
    }
    for (const Part part : segment.snapshots) {
      std::string key = keys::of(segment.number, keys::Item::snapshot, static_cast<std::uint32_t>(part));
      try {
        batch.emplace_back(key, parent.database().get(key));
      } catch (const Damage&) {
        continue;  // A snapshot is only a cache.
      }
    }
    head.segment_count = segment.number + 1;
    head.last_event = segment.last();
    head.digest = segment.digest;
    head.first_timestep = head.last_event ? parent.head().first_timestep : std::nullopt;
    data_->store(std::move(batch), head);
    data_->follow(segment);
  }
}

void Writer::attach_snapshot(Part part, Bytes snapshot) {
  data_->gathering.add_snapshot(part, data_->rules_version, std::move(snapshot));
}

void Writer::restore_caches(Batch caches) { data_->store(std::move(caches), data_->head); }

void Writer::save_catalog() { data_->catalog_changed = true; }

void Writer::aim_for(Time until) {
  data_->head.until = until;
  data_->head.complete = false;
}

bool Writer::segment_is_full() {
  data_->gather_symbols();
  // Events with very many fields, or much new text, fill a segment sooner, which bounds the memory of writers and
  // readers alike.
  constexpr std::size_t cells_per_event = 64;
  const std::size_t limit = data_->options.segment_events;
  return data_->gathering.rows() >= limit || data_->gathering.cell_count() >= limit * cells_per_event;
}

void Writer::commit(std::optional<Time> last_timestep) {
  Data& data = *data_;
  data.wait();
  data.head.last_timestep = last_timestep;
  data.gather_symbols();
  Batch batch;
  if (std::exchange(data.catalog_changed, false)) {
    batch.emplace_back(keys::catalog, to_bytes(data.catalog));
  }
  const Segment summary{
      .number = data.head.segment_count,
      .first = EventId{data.head.last_event.number + 1 - static_cast<std::uint32_t>(data.gathering.event_count())},
      .digest = data.head.digest,
      .last_time = data.last_time};
  data.head.segment_count += data.gathering.empty() ? 0 : 1;

  const auto encode_and_store = [&data, summary, head = data.head](SegmentBuilder& builder, Batch values) {
    if (!builder.empty()) {
      builder.finish(summary, values);
    }
    data.store(std::move(values), head);
  };
  if (data.options.threads > 1) {
    std::swap(data.gathering, data.encoding);
    data.committing = std::async(std::launch::async, encode_and_store, std::ref(data.encoding), std::move(batch));
  } else {
    encode_and_store(data.gathering, std::move(batch));
  }
}

void Writer::publish() {
  data_->close();
  data_->database = std::make_shared<Database>(data_->workplace.path(), Database::Access::write);
}

void Writer::finish(std::optional<Time> last_timestep, bool complete) {
  data_->head.complete = complete;
  commit(last_timestep);
  data_->close();
  data_->workplace.release();
}

}  // namespace hearsay
