#include <atomic>
#include <fstream>
#include <thread>

#include "core/log/dice.h"
#include "store/database.h"
#include "store/facts.h"
#include "store/keys.h"
#include "store/records.h"
#include "store/verify.h"
#include "tests/support/catch.h"
#include "tests/support/hive.h"
#include "tests/support/scratch.h"
#include "tests/support/setting_checks.h"

namespace hearsay::test {
namespace {

namespace fs = std::filesystem;

Trial hive_spring() { return {.setting = hive_setting(), .until = "2000-04", .segment_events = 400}; }

// A hive whose writer stopped without finishing, so that its segments are still in RocksDB's write-ahead log.
Digest leave_unfinished(const fs::path& folder) {
  Simulation simulation =
      Simulation::start(folder, hive_setting(), {}, {.until = "2000-04", .writer = {.segment_events = 400}});
  while (simulation.step()) {
  }
  return simulation.history().head().digest;
}

std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension = {}) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator{folder}) {
    if (entry.file_size() > 0 && (extension.empty() || entry.path().extension() == extension)) {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

fs::path largest_file(const fs::path& folder, std::string_view extension) {
  return std::ranges::max(files_in(folder, extension), {}, [](const fs::path& file) { return fs::file_size(file); });
}

void flip_byte(const fs::path& file, std::size_t offset) {
  std::string bytes = read_file(file);
  bytes[offset] = static_cast<char>(~bytes[offset]);
  std::ofstream{file, std::ios::binary} << bytes;
}

void overwrite(const fs::path& folder, const std::string& key, const Bytes& value) {
  Database{folder, Database::Access::write}.write({{key, value}});
}

// Whether the damage showed. If it did not, the history must be whole.
bool is_noticed(const fs::path& folder, Digest digest) {
  try {
    const History history = History::open(folder);
    const Verdict verdict = verify(history, &hive_setting());
    CHECK(history.head().digest == digest);
    return !verdict.damage.empty() || !verdict.bad_caches.empty();
  } catch (const Error&) {
    return true;
  }
}

// Harms each file in turn, in a copy, and counts how often that shows.
int noticed_when(const std::function<void(const fs::path&)>& harm) {
  const Scratch scratch;
  const Digest finished = simulate(scratch / "finished", hive_spring()).head().digest;
  const Digest unfinished = leave_unfinished(scratch / "unfinished");
  int noticed = 0;
  for (const auto& [name, digest] : {std::pair{"finished", finished}, std::pair{"unfinished", unfinished}}) {
    for (const fs::path& file : files_in(scratch / name)) {
      CAPTURE(file);
      fs::copy(scratch / name, scratch / "copy");
      harm(scratch / "copy" / file.filename());
      noticed += is_noticed(scratch / "copy", digest) ? 1 : 0;
      fs::remove_all(scratch / "copy");
    }
  }
  return noticed;
}

}  // namespace

TEST_CASE("a missing file gives the right answer or an error") {
  CHECK(noticed_when([](const fs::path& file) { fs::remove(file); }) >= 6);
}

TEST_CASE("a truncated file gives the right answer or an error") {
  CHECK(noticed_when([](const fs::path& file) { fs::resize_file(file, fs::file_size(file) / 2); }) >= 6);
}

TEST_CASE("an altered file gives the right answer or an error") {
  Dice dice{1, 0, Key{}, "alter"};
  for (int round = 0; round < 3; ++round) {
    CHECK(noticed_when([&](const fs::path& file) { flip_byte(file, dice.below(fs::file_size(file))); }) >= 4);
  }
}

TEST_CASE("a damaged tail, which RocksDB drops in silence, is reported and is not written over") {
  const Scratch scratch;
  leave_unfinished(scratch / "hive");
  const fs::path log = largest_file(scratch / "hive", ".log");
  flip_byte(log, fs::file_size(log) * 3 / 4);
  const std::string damaged = read_file(log);
  CHECK(contains(error_of([&] { History::open(scratch / "hive"); }), "segments"));
  CHECK(contains(error_of([&] { Simulation::resume(scratch / "hive", hive_setting()); }), "damaged"));
  CHECK(read_file(log) == damaged);
}

TEST_CASE("a value that is well-formed but not the one written is noticed") {
  const Scratch scratch;
  Trial other = hive_spring();
  other.seed = 2;
  const History donor = simulate(scratch / "donor", other);
  simulate(scratch / "hive", hive_spring());
  overwrite(scratch / "hive", keys::of(1, keys::Item::links), donor.database().get(keys::of(1, keys::Item::links)));
  CHECK_FALSE(verify(History::open(scratch / "hive"), &hive_setting()).damage.empty());
}

TEST_CASE("a catalog that contradicts itself is damage") {
  Catalog catalog;
  catalog.add_kind({.name = "kind_a"});
  catalog.add_kind({.name = "kind_b"});
  catalog.add_fact({.name = "fact_a"});
  catalog.add_fact({.name = "fact_b", .parameters = {{.name = "who"}}});
  // Codes whose two bytes are letters can be found and altered as the names are.
  catalog.add_entity_type("bee", static_cast<EntityType>('Q' << 8U | 'Q'));
  catalog.add_entity_type("wasp", static_cast<EntityType>('W' << 8U | 'W'));
  Bytes bytes = to_bytes(catalog);
  REQUIRE(read_catalog(bytes).entity_types().size() == 2);

  const auto [sound, altered] =
      GENERATE(table<std::string, std::string>({{"kind_b", "kind_a"}, {"fact_b", "fact_a"}, {"WW", "QQ"}}));
  bytes.replace(bytes.find(sound), sound.size(), altered);
  CHECK_THROWS_AS(read_catalog(bytes), Damage);
}

TEST_CASE("damaged caches are ignored, reported and rebuilt") {
  const Scratch scratch;
  const fs::path folder = scratch / "hive";
  const auto answers = [&] {
    const History history = History::open(folder);
    return std::pair{state_digest(history, hive_setting(), Part::world, history.last_event()),
                     Facts{history, &hive_setting()}.spells({.fact = history.catalog().find_fact("paired")})->cells};
  };
  const History whole = simulate(folder, hive_spring());
  const auto expected = answers();
  const Segment& last_saved = *std::ranges::find_if(whole.segments() | std::views::reverse,
                                                    [](const Segment& segment) { return !segment.snapshots.empty(); });
  overwrite(folder, keys::of(last_saved.number, keys::Item::snapshot), "not a snapshot");
  overwrite(folder, keys::of(1, keys::Item::changes, whole.catalog().find_fact("paired").number), "not a block");

  CHECK(answers() == expected);
  CHECK(verify(History::open(folder), &hive_setting()).bad_caches.size() == 2);
  CHECK(verify(History::open(folder), &hive_setting(), {.rebuild = true}).caches_rebuilt == 2);
  CHECK(verify(History::open(folder), &hive_setting()).bad_caches.empty());
  CHECK(answers() == expected);
}

TEST_CASE("a newer format is refused by name") {
  const Scratch scratch;
  simulate(scratch / "hive", hive_spring());
  scratch.write("hive/HEARSAY", "format 2\nsomething new\n");
  CHECK(contains(error_of([&] { History::open(scratch / "hive"); }), "is in format 2"));
}

TEST_CASE("a second writer is refused, and the first goes on") {
  const Scratch scratch;
  Simulation first = Simulation::start(scratch / "hive", hive_setting(), {}, {.until = "2000-04"});
  CHECK(
      contains(error_of([&] { Simulation::resume(scratch / "hive", hive_setting()); }), "another process is writing"));
  CHECK(contains(error_of([&] { simulate(scratch / "hive", hive_spring()); }), "already holds a history"));
  first.run();
  CHECK(History::open(scratch / "hive").head().digest == simulate(scratch / "alone", hive_spring()).head().digest);
}

TEST_CASE("a reader beside a writer sees a sound, shorter history") {
  const Scratch scratch;
  simulate(scratch / "hive", {.setting = hive_setting(), .until = "2000-01"});
  std::atomic<bool> writing = true;
  const std::jthread writer{[&] {
    for (int year = 2000; year < 2004; ++year) {
      Simulation::resume(scratch / "hive", hive_setting(), {.until = std::to_string(year), .writer = {400, 2}}).run();
    }
    writing = false;
  }};
  EventId seen;
  for (bool again = true; again;) {
    again = writing;
    const History history = History::open(scratch / "hive");
    CHECK(verify(history, &hive_setting()).damage.empty());
    CHECK(history.last_event() >= std::exchange(seen, history.last_event()));
  }
}

TEST_CASE("reading changes nothing on disk") {
  const Scratch scratch;
  const Digest digest = leave_unfinished(scratch / "hive");
  const auto listing = [&] {
    std::map<fs::path, std::string> files;
    for (const auto& entry : fs::directory_iterator{scratch / "hive"}) {
      files[entry.path()] = read_file(entry.path());
    }
    return files;
  };
  const auto before = listing();
  CHECK_FALSE(is_noticed(scratch / "hive", digest));
  CHECK(listing() == before);
}

}  // namespace hearsay::test
