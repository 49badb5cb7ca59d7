// What only a simulated history has: stored and on-demand facts, ages, grouped lists and kinds that extend others.
#include <fmt/format.h>

#include <sstream>

#include "core/settings.h"
#include "store/simulation.h"
#include "tests/sift/harbor.h"
#include "tests/support/catch.h"

namespace hearsay::test {
namespace {

History young_town(const std::filesystem::path& folder) {
  Simulation::start(folder, *find_setting("town"), {.overlays = {setting_as_file("knowledge.mode=always")}},
                    {.until = "1848", .writer = {.segment_events = 2000}})
      .run();
  return History::open(folder);
}

struct YoungTown {
  Scratch scratch;
  History history = young_town(scratch / "town");
  Facts facts{history, find_setting("town")};
  sift::Library library{facts};
};

const YoungTown& town() {
  static const YoungTown made;
  return made;
}

std::vector<std::string> town_rows(const std::string& text, const sift::Options& options = {}) {
  std::vector<std::string> rows = rows_of(town().library.prepare({"", text}, options));
  std::ranges::sort(rows);
  return rows;
}

}  // namespace

TEST_CASE("a fact at a date is what it is when the history ends there") {
  for (const std::string clause : {"married(?a, ?b)", "charge(?a, ?b, ?v), ?v > 0", "believes(?a, ?b, _, _)"}) {
    CAPTURE(clause);
    const std::string dated = std::string{clause}.insert(clause.find(')') + 1, " at 1845");
    const auto rows = town_rows("find ?a, ?b where " + dated);
    CHECK_FALSE(rows.empty());
    CHECK(rows == town_rows("find ?a, ?b where " + clause, {.at = Time::end_of(Date::of(1845, 12, 31))}));
  }
}

TEST_CASE("an on-demand fact gives one question the answer that it gives among many") {
  const std::string find = "find ?e, ?v where ?e: interaction(actor: ?a, target: ?b), charge(?a, ?b, ?v) at ?e";
  const std::vector<std::string> all = town_rows(find);
  REQUIRE(all.size() > 100);
  for (const std::string& row : {all[10], all[all.size() / 2]}) {
    CHECK(town_rows(fmt::format("{}, ?e = event:{}", find, row.substr(0, row.find(' ')))) == std::vector{row});
  }
}

TEST_CASE("an age is the whole years since birth") {
  const std::string pairs = "find ?p where ?b: birth(person: ?p) then ?e: interaction(with: ?p), ?age = ?p.age at ?e, ";
  CHECK_FALSE(town_rows(pairs + "?age = ?e.year - ?b.year - 1").empty());
  CHECK(town_rows(pairs + "not ?e.year - ?b.year - ?age in [0, 1]").empty());
}

TEST_CASE("grouped lists match by position, and a field named again starts another claim") {
  const auto count = [](const std::string& clauses) {
    return std::stoi(town_rows("find count where " + clauses).at(0));
  };
  const int claims = count("statement(facet: ?f, value: ?v)");
  CHECK(claims > 0);
  CHECK(claims <= count("statement(facet: ?f)"));
  CHECK(claims < count("?e: statement(facet: ?f), ?v = ?e.value"));
  CHECK(count("statement(facet: ?f, value: ?v, facet: ?g, value: ?w)") ==
        count("?e: statement(facet: ?f, value: ?v), ?e: statement(facet: ?g, value: ?w)"));
}

TEST_CASE("entities of unlike types cannot be compared") {
  for (const std::string clauses :
       {"hire(person: ?p), open(?p)", "hire(business: ?p, person: business:1)", "person(?p), ?p.founded > 3"}) {
    CAPTURE(clauses);
    CHECK(contains(error_of([&] { town_rows("find ?p where " + clauses); }), "a person"));
  }
}

TEST_CASE("a kind matches those that extend it") {
  const Catalog& catalog = town().history.catalog();
  std::uint64_t events = 0;
  for (const KindId kind : catalog.family_of(catalog.find_kind("interaction"))) {
    events += town().history.count(kind);
  }
  CHECK(town_rows("find count where interaction()") == std::vector{std::to_string(events)});
}

TEST_CASE("the stock patterns give the same rows on any number of threads", "[threads]") {
  for (const sift::Definition& pattern : town().library.patterns()) {
    CAPTURE(pattern.name);
    CHECK(json_rows_of(town().library.prepare_pattern(pattern.name, on_threads(3))) ==
          json_rows_of(town().library.prepare_pattern(pattern.name)));
  }
}

TEST_CASE("every example in the reference runs") {
  std::istringstream lines{read_file(source_path("docs/sift.md"))};
  sift::Library library{town().facts};
  std::optional<std::string> example;
  int examples = 0;
  for (std::string line; std::getline(lines, line);) {
    if (example && line == "```") {
      CAPTURE(*example);
      CHECK_NOTHROW(rows_of(library.prepare({"", *example})));
      library.define({"", *std::exchange(example, std::nullopt)});
      ++examples;
    } else if (example || line == "```sift") {
      example = example ? *example + line + "\n" : "";
    }
  }
  CHECK(examples > 5);
}

}  // namespace hearsay::test
