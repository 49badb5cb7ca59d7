// On a log that is large enough for indexes, full batches and helpers that have to wait.
#include <sstream>

#include "tests/sift/harbor.h"
#include "tests/support/catch.h"
#include "tests/support/sample_log.h"

namespace hearsay::test {
namespace {

const SiftedLog& neighbours() {
  static const SiftedLog log = [] {
    std::ostringstream text;
    write_sample_log(text, 40'000);
    return SiftedLog{{"log.csv", text.str()}, {}, 500};
  }();
  return log;
}

sift::Query asked(const std::string& text, const sift::Options& options = {}) {
  return neighbours().library.prepare({"", text}, options);
}

constexpr const char* every_triple = "find ?x, ?y, ?z where ?x: any() then ?y: any() then ?z: any()";

}  // namespace

TEST_CASE("a query gives the same rows in the same order on any number of threads", "[threads]") {
  for (const char* text : {
           "find ?e, ?a where ?e: gift(actor: ?a)",
           "find count where any(with: ?p), ?p != person:7",
           "find ?x, ?y where ?x: harm(actor: ?a, target: ?b) then ?y: harm(actor: ?b, target: ?a) within 90 days",
           "find count where insult(actor: ?a) then threaten(target: ?a) within 30 days then harm(actor: ?a) within 9 "
           "days",
           "find ?a, ?b where ?g: gift(actor: ?a, target: ?b), unless thank(actor: ?b) after ?g within 20 days",
           "find ?g where ?g: gift(target: ?b), unless thank(actor: ?b) after ?g within 60 days",
           "find ?a, ?c where flirt(actor: ?a, target: ?b) then flirt(actor: ?b, target: ?c) then flirt(target: ?a) "
           "within 9 days",
           "find ?in, ?h where ?in: enter(actor: ?g) then ?h: harm(target: ?g), unless leave(actor: ?g) between ?in "
           "and ?h",
           "find ?e, ?n where ?e: mock(target: ?p), ?n = count { ?m: joke(actor: ?p), ?m before ?e }, ?e.day < 9",
           "find ?e, ?f where ?e: lend(target: ?p), { ?f: repay(actor: ?p) } or { ?f: thank(actor: ?p) }, ?e before ?f "
           "within 5 days",
           "find ?x, ?y where ?x: insult(), ?y: harm(), ?x leads to ?y",
           "find ?y where ?x: any(actor: person:7), ?x leads to ?y",
           "find ?a, count as ?n where help(actor: ?a) then praise(target: ?a) within 1 month order by ?n desc limit "
           "20",
           "find ?x, ?y where ?x: greet(actor: ?a) then ?y: greet(actor: ?a) limit 3000",
           "find ?m, count where ?x: boast() then ?y: visit() within 99 days, ?m = ?y.month + ?x.month",
       }) {
    CAPTURE(text);
    const std::vector<std::string> alone = json_rows_of(asked(text));
    REQUIRE_FALSE(alone.empty());
    for (const unsigned threads : {2, 5}) {
      CHECK((json_rows_of(asked(text, on_threads(threads))) == alone));
    }
  }
}

TEST_CASE("threads count the rows that survive each step as one does", "[threads]") {
  const std::string text = "find ?x, ?y where ?x: harm(actor: ?a) then ?y: harm(target: ?a) within 9 days, ?y.day > 3";
  CHECK(asked(text, on_threads(3)).analyze() == asked(text).analyze());
}

TEST_CASE("a limit, a reader who has had enough and a cancellation all stop the helpers", "[threads]") {
  // No one could wait for all the rows of the segments that come after the first few.
  const std::string text = std::string{every_triple} + ", ?x.id > 1500";
  sift::Options options = on_threads(3);
  options.limit = 10;
  CHECK(json_rows_of(asked(text, options)) == json_rows_of(asked(text, {.limit = 10})));

  std::atomic<bool> cancel = false;
  options = on_threads(3);
  options.cancel = &cancel;
  sift::Query query = asked("find ?x, ?y where ?x: gift(actor: ?a) then ?y: any(target: ?a)", options);
  CHECK(query.run([](const sift::Row& row) { return row.number < 20'000; }) == 20'000);
  const auto cancel_later = [&](const sift::Row& row) {
    cancel = row.number > 20'000;
    return true;
  };
  CHECK(contains(error_of([&] { query.run(cancel_later); }), "stopped"));
}

}  // namespace hearsay::test
