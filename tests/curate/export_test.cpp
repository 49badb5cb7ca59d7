#include "query/curate/export.h"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "query/curate/lineage.h"
#include "query/curate/listing.h"
#include "store/import/import.h"
#include "tests/curate/family.h"
#include "tests/support/catch.h"

namespace hearsay::test {
namespace {

using curate::ExportFormat;

constexpr std::string_view awkward_name = R"(Ben "B" \N <script>&amp;</script> *x* `y` [[z]] (set: $a) | @é)";
constexpr std::string_view formula_name = "=1+1\n:: Start\r\n# \"x\",";

Family::Options awkward_names() {
  return {.full_names = {
              {"Ben", std::string{awkward_name}}, {"Bakery", std::string{formula_name}}, {"Ada", "Ada\n0 TRLR\x01"}}};
}

struct Found {
  std::vector<std::uint32_t> events;
  std::vector<std::array<std::uint32_t, 2>> links;
  std::vector<std::string> texts;

  [[nodiscard]] bool shows(std::string_view text) const {
    return std::ranges::any_of(texts, [&](const std::string& one) { return contains(one, text); });
  }
};

Found read_with_consumer(std::string_view format, const std::filesystem::path& path) {
  const std::string report = path.string() + ".found";
  // Debian's modules are installed for its own Python, which need not be the first on the path.
  const std::string command =
      fmt::format("/usr/bin/python3 '{}' {} '{}' >'{}'", source_path("tests/curate/consumers/read_export.py").string(),
                  format, path.string(), report);
  REQUIRE(std::system(command.c_str()) == 0);
  const auto json = nlohmann::json::parse(read_file(report));
  return {json["events"], json["links"], json["texts"]};
}

std::string exported(const Family& family, ExportFormat format,
                     std::optional<std::vector<curate::Story>> stories = {}) {
  std::ostringstream out;
  curate::export_history(family.reader(), std::move(stories), format, out);
  return out.str();
}

Found found_in_log(const curate::EventSource& events) {
  Found found;
  events([&](const Event& event) {
    found.events.push_back(event.id.number);
    for (const Cause cause : event.causes) {
      found.links.push_back({cause.event.number, event.id.number});
    }
    return true;
  });
  std::ranges::sort(found.links);
  return found;
}

TEST_CASE("GraphML has no character that XML forbids") {
  const Family family{{.full_names = {{"Ben", "Ben\uFFFE\uFFFF\x01 Hale"}}}};
  CHECK(contains(exported(family, ExportFormat::graphml), "Ben\uFFFD\uFFFD\uFFFD Hale"));
}

}  // namespace

TEST_CASE("each format's own reader finds the log's events and links, and names as they were", "[long]") {
  const ExportFormat format =
      GENERATE(ExportFormat::prov, ExportFormat::graphml, ExportFormat::dot, ExportFormat::jsonl, ExportFormat::csv,
               ExportFormat::twee, ExportFormat::md, ExportFormat::html);
  CAPTURE(name_of(format));
  const Scratch scratch;
  const Family family{awkward_names()};
  const std::vector roots{family.event("divorce"), family.event("closure")};
  const std::string text = exported(family, format, {{{"", {roots[0]}}, {std::string{formula_name}, {roots[1]}}}});
  const Found found =
      read_with_consumer(name_of(format), scratch.write(fmt::format("export.{}", name_of(format)), text));
  const Found logged =
      found_in_log(curate::events_of(family.history(), curate::events_within(family.history(), roots, {})));
  CHECK(found.events == logged.events);
  CHECK(found.links == logged.links);
  if (format == ExportFormat::csv) {
    CHECK(found.shows(fmt::format("'{}", formula_name)));
    CHECK(std::ranges::none_of(found.texts, [](const std::string& cell) { return cell.starts_with('='); }));
  } else {
    CHECK(found.shows(awkward_name));
    CHECK(found.shows("=1+1"));
    CHECK((format == ExportFormat::jsonl || found.shows(to_string(family.history().head().digest))));
  }
}

TEST_CASE("a whole history loads too", "[long]") {
  const ExportFormat format = GENERATE(ExportFormat::prov, ExportFormat::twee, ExportFormat::md);
  CAPTURE(name_of(format));
  const Scratch scratch;
  const Family family;
  const Found found = read_with_consumer(name_of(format), scratch.write("export", exported(family, format)));
  const Scan scan{.kinds = format == ExportFormat::md ? std::optional{curate::notable_kinds(family.history().catalog())}
                                                      : std::nullopt};
  const Found logged = found_in_log(curate::events_of(family.history(), scan));
  CHECK(found.events == logged.events);
  CHECK(found.links == logged.links);
}

TEST_CASE("a genealogy program finds the family tree", "[long]") {
  const Scratch scratch;
  const Family family{awkward_names()};
  const Found found = read_with_consumer("gedcom", scratch.write("tree.ged", exported(family, ExportFormat::gedcom)));
  Found logged;
  for (const Entity person : family.reader().kinship().members()) {
    logged.events.push_back(person.number);
    for (const curate::Tie& child : family.reader().kinship().children(person)) {
      logged.links.push_back({person.number, child.other.number});
    }
  }
  CHECK(found.events == logged.events);
  CHECK(found.links == logged.links);
  CHECK(found.shows(R"(Ben "B" \N <script>&amp;)"));
  CHECK(found.shows("Clara /Hale/"));
  CHECK(found.shows("10 OCT 1930"));
  CHECK(std::ranges::count_if(found.texts, [](const std::string& text) { return text.starts_with("divorced"); }) == 1);
  CHECK(found.shows(to_string(family.history().head().digest)));
}

TEST_CASE("the encyclopedia has a page for everything, and no broken link", "[long]") {
  const Scratch scratch;
  const Family family{awkward_names()};
  curate::export_encyclopedia(family.reader(), scratch / "pages");
  const Found found = read_with_consumer("encyclopedia", scratch / "pages");
  const Found logged = found_in_log(
      curate::events_of(family.history(), Scan{.kinds = curate::notable_kinds(family.history().catalog())}));
  CHECK(found.events == logged.events);
  CHECK(found.links == logged.links);
  CHECK(found.shows(awkward_name));
  CHECK(contains(read_file(scratch / "pages/blood-tree.html"), "Jon Hale"));
}

TEST_CASE("the encyclopedia leaves a folder that holds something alone") {
  const Scratch scratch;
  const Family family;
  scratch.write("pages/index.html", "mine");
  CHECK(contains(error_of([&] { curate::export_encyclopedia(family.reader(), scratch / "pages"); }), "already holds"));
  CHECK(read_file(scratch / "pages/index.html") == "mine");
  curate::export_encyclopedia(family.reader(), scratch / "new");
  CHECK(contains(read_file(scratch / "new/person-1.html"), "Ada Hale"));
}

TEST_CASE("every format can be written, of everything and of nothing") {
  const Family family{awkward_names()};
  for (const std::string_view name : names_of(ExportFormat{})) {
    const ExportFormat format = *enum_named<ExportFormat>(name);
    CHECK(exported(family, format).size() > exported(family, format, std::vector<curate::Story>{}).size());
  }
}

TEST_CASE("an event is one flat object") {
  CHECK(
      contains(exported(Family{}, ExportFormat::jsonl),
               R"({"id":15,"date":"1929-01-04","step":11,"kind":"statement","speaker":"person:6","subject":"person:7",)"
               R"("facet":["home","hair_color"],"value":["a barn","green"],"source":[null,14],)"
               R"("causes":[{"event":14,"role":"evidence"}]})"));
}

TEST_CASE("what is exported and imported again has the same events and causes") {
  const ExportFormat format = GENERATE(ExportFormat::jsonl, ExportFormat::csv);
  const Scratch scratch;
  const Family family;
  std::istringstream records{exported(family, format)};
  importing::import_log(scratch / "again", records, "records");
  const History again = History::open(scratch / "again");
  REQUIRE(again.last_event() == family.history().last_event());
  again.scan({}, [&](const Event& event) {
    const OwnedEvent original = family.history().event(event.id);
    CHECK(again.catalog()[event.kind].name == family.history().catalog()[original.kind].name);
    CHECK(event.time == original.time);
    CHECK(std::ranges::equal(event.causes, original.causes));
    return true;
  });
  if (format == ExportFormat::jsonl) {
    CHECK(Facts{again, nullptr}.name(Facts{again, nullptr}.resolve("person:2"), again.end()) == "Ben Hale");
  }
}

}  // namespace hearsay::test
