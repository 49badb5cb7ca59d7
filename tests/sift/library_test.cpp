#include <fmt/format.h>

#include "tests/sift/harbor.h"
#include "tests/support/catch.h"

namespace hearsay::test {
namespace {

using Lines = std::vector<std::string>;

}  // namespace

TEST_CASE("definitions stay defined, and a faulty one changes nothing") {
  sift::Library library{harbor().facts};
  CHECK(library.define({"", "pattern one(?p) { land(actor: ?p) } pattern two(?p) { one(?p) }"}) == Lines{"one", "two"});
  CHECK_THROWS(library.define({"", "pattern one(?p) { lnad(actor: ?p) }"}));
  CHECK(rows_of(library.prepare_pattern("two")) == Lines{"person:1"});
  library.define({"", "pattern one(?p) { shove(actor: ?p) }"});
  CHECK(rows_of(library.prepare_pattern("two")) == Lines{"person:2"});
}

TEST_CASE("a pattern is listed with its comment and source") {
  const std::vector<sift::Definition> patterns = harbor().library.patterns();
  const auto feud = std::ranges::find(patterns, "feud", &sift::Definition::name);
  REQUIRE(feud != patterns.end());
  CHECK(feud->comment == "Each has wronged the other.");
  CHECK(feud->parameters == Lines{"a", "b"});
  CHECK((feud->source.starts_with("pattern feud(") && feud->source.ends_with('}')));
  CHECK(names_in(harbor().library.defined_facts()) == Lines{"aboard"});
}

TEST_CASE("text is complete, unfinished or malformed") {
  using enum sift::Completeness;
  CHECK(sift::completeness("find ?e where ?e: land();") == query);
  CHECK(sift::completeness("find ?e where ?e: land(),") == unfinished);
  CHECK(sift::completeness("pattern p(?e) { ?e: land() # more\n") == unfinished);
  CHECK(sift::completeness("pattern p(?e) { ?e: land() }") == definitions);
  CHECK(sift::completeness("find ?e where )") == malformed);
  CHECK(sift::spelled("pay off") + sift::spelled("next") + sift::spelled("zoë") == "`pay off``next`zoë");
}

TEST_CASE("a match is the row of that number") {
  sift::Query query = harbor().library.prepare_pattern("big_loan");
  const Lines rows = rows_of(harbor().library.prepare_pattern("big_loan"));
  CHECK(query.count() == rows.size());
  CHECK(cells_of(query, query.match(3)) == rows[2]);
  CHECK(contains(error_of([&] { std::ignore = query.match(5); }), "1 to 4"));
}

TEST_CASE("a limit gives the first of the rows that there would be without it") {
  const std::string text =
      "find ?a, ?b, ?c, ?d where ?a: any(), ?b: any(), ?c: any(), ?d: any(), ?e: loan(amount: ?n) "
      "order by (?a.id * ?b.id + ?c.id * ?n) % 17 desc";
  Lines all = rows_of(harbor().library.prepare({"", text}));
  CHECK(all.size() == 12 * 12 * 12 * 12);
  all.resize(100);
  CHECK(rows_of(harbor().library.prepare({"", text}, {.limit = 100})) == all);
}

TEST_CASE("a limit without an order stops the search") {
  std::string text = "find ?e0";
  std::string clauses = "?e0: any()";
  for (int n = 1; n < 16; ++n) {
    text += fmt::format(", ?e{}", n);
    clauses += fmt::format(", ?e{}: any()", n);
  }
  CHECK(rows_of(harbor().library.prepare({"", text + " where " + clauses + " limit 10"})).size() == 10);
}

TEST_CASE("lines may end as on any system") {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const std::string text = fmt::format("# Who landed?{0}find ?p where # anyone{0}land(actor: ?p){0}", end);
    CHECK(rows_of(harbor().library.prepare({"", text})) == Lines{"person:1"});
    CHECK(contains(refusal_of(text + "oops"), "4:1"));
  }
}

TEST_CASE("a tell that is wrapped has one space at each break") {
  sift::Query query = harbor().library.prepare({"", "find ?p where land(actor: ?p) tell \"One  \n  two\r\nthree\""});
  CHECK(query.match(1).text == "One two three");
}

TEST_CASE("a tell covers the columns that it names, and not those that it only reads") {
  const sift::Query query = harbor().library.prepare(
      {"",
       R"(find ?a, ?b, ?n where ?e: loan(actor: ?a, target: ?b, amount: ?n) tell "{?a.name at ?e} lent {?b:them} {?n}")"});
  CHECK((query.tells_of(0) && !query.tells_of(1) && query.tells_of(2)));
}

TEST_CASE("a plan can be had as data") {
  sift::Query query = harbor().library.prepare({"", "explain analyze find ?p where land(actor: ?p)"});
  const std::vector<sift::PlanLine> plan = query.plan(query.wish());
  CHECK(plan.front().step + ": " + plan.front().clauses == "scan: land(actor: ?p)");
  CHECK(plan.back().rows == 1U);
}

TEST_CASE("a history that has only dates refuses a window in steps") {
  const SiftedLog log{{"log.csv", "date,kind\n1900-01-01,on\n1900-01-02,off\n"}, {}, 4};
  CHECK(contains(
      error_of([&] { rows_of(log.library.prepare({"", "find ?e where on() then ?e: off() within 3 steps"})); }),
      "no steps"));
}

TEST_CASE("a history that counts steps takes steps as times") {
  const SiftedLog log{{"log.jsonl", R"({"step": 1, "kind": "on", "lamp": "lamp:1"}
                         {"step": 5, "kind": "off", "lamp": "lamp:1"})"},
                      {},
                      4};
  const auto rows = [&](const std::string& find) {
    return rows_of(log.library.prepare({"", "fact lit(?l) from on(lamp: ?l) until off(lamp: ?l) " + find}));
  };
  CHECK(rows("find ?l, ?s.steps where lit(?l) at 4, not { lit(?l) at 5 }, ?s: lit(?l)") == Lines{"lamp:1 4"});
  CHECK(rows("find ?e where on() then ?e: off() within 3 steps").empty());
  CHECK(contains(error_of([&] { rows("find ?e where on() then ?e: off() within 3 days"); }), "counts steps"));
}

}  // namespace hearsay::test
