// Each limit that docs/sift.md states, at it and just past it.
#include <fmt/format.h>

#include "tests/sift/harbor.h"
#include "tests/support/catch.h"

namespace hearsay::test {
namespace {

constexpr const char* endless = "pattern up(?n) { { ?n = 0 } or { up(?m), ?n = ?m + 1 } } find ?n where up(?n)";

/// So many copies, in which `{0}` is a number from 1, and `{1}` the one before it.
std::string numbered(std::string_view form, std::size_t count, std::string_view separator = "") {
  std::string text;
  for (std::size_t number = 1; number <= count; ++number) {
    text += number == 1 ? "" : separator;
    text += fmt::format(fmt::runtime(form), number, number - 1);
  }
  return text;
}

void check_limit(std::size_t most, const std::function<std::string(std::size_t)>& program, std::string_view refusal) {
  CAPTURE(program(1), refusal);
  CHECK(harbor().library.prepare({"", program(most)}).count() > 0);
  CHECK(contains(refusal_of(program(most + 1)), refusal));
}

}  // namespace

TEST_CASE("a program may be so long, and have so many definitions and parameters") {
  const std::string find = "find ?p where land(actor: ?p) #";
  check_limit(1 << 20, [&](std::size_t n) { return find + std::string(n - std::min(n, find.size()), '.'); }, "1 MiB");
  check_limit(
      1000, [](std::size_t n) { return numbered("pattern p{0}(?x) {{ land(actor: ?x) }}", n); }, "1000 definitions");
  check_limit(
      32,
      [](std::size_t n) {
        return fmt::format("pattern p({}) {{ {} }}", numbered("?x{0}", n, ","), numbered("?x{0} = 1", n, ","));
      },
      "32 parameters");
  check_limit(
      4,
      [](std::size_t n) {
        return fmt::format("pattern p({{{}}}) {{ {} }}", numbered("?x{0}", n, ","), numbered("?x{0} = {0}", n, ","));
      },
      "at most 4");
}

TEST_CASE("a query may have so many clauses") {
  check_limit(2000, [](std::size_t n) { return "find ?x1 where " + numbered("?x{0} = 1", n, ","); }, "2000 clauses");
  CHECK(contains(
      refusal_of("pattern p0(?x) { land(actor: ?x) }" + numbered("pattern p{0}(?x) {{ p{1}(?x), p{1}(?x) }}", 99)),
      "2000 clauses"));
}

TEST_CASE("a list in a query may be so long") {
  const std::string find = "find ?p where land(actor: ?p)";
  check_limit(
      1000, [](std::size_t n) { return "find " + numbered("?p as ?c{0}", n, ",") + " where land(actor: ?p)"; },
      "1000 columns");
  check_limit(1000, [&](std::size_t n) { return find + " order by " + numbered("?p", n, ","); }, "1000 sort keys");
  check_limit(1000, [&](std::size_t n) { return find + " notable " + numbered("?p", n, ","); }, "1000 notable values");
  check_limit(1000, [&](std::size_t n) { return find + " tell \"" + numbered("{{?p}}", n) + "\""; }, "1000 values");
  check_limit(
      1000, [&](std::size_t n) { return find + ", land(" + numbered("actor: ?p", n, ",") + ")"; }, "1000 arguments");
}

TEST_CASE("a query that would take too long to plan is refused", "[long]") {
  const auto chain = [](std::size_t n) { return "find ?p where " + numbered("any(actor: ?p)", n, " then "); };
  CHECK(harbor().library.prepare({"", chain(100)}).count() == 0);
  CHECK(harbor().library.prepare({"", "find ?p where " + numbered("land(actor: ?p)", 1000, ",")}).count() == 1);
  CHECK(contains(refusal_of(chain(1000)), "limit of what can be planned"));
}

TEST_CASE("expressions, groups and patterns may nest so deep") {
  check_limit(
      126, [](std::size_t n) { return "find ?x where ?x = " + numbered("(", n) + "1" + numbered(")", n); },
      "nested more than");
  check_limit(
      127, [](std::size_t n) { return "find ?p where " + numbered("{{", n) + "land(actor: ?p)" + numbered("}}", n); },
      "nested more than");
  check_limit(
      127,
      [](std::size_t n) {
        return "pattern p0(?x) { land(actor: ?x) }" + numbered("pattern p{0}(?x) {{ p{1}(?x) }}", n);
      },
      "nested more than");
  CHECK(contains(refusal_of("find ?x where " + numbered("not {{", 100'000)), "nested more than"));
  CHECK(contains(refusal_of("find ?x where ?x = " + numbered("sum ", 100'000)), "nested more than"));
}

TEST_CASE("a query stops at its memory budget, or when it is cancelled") {
  CHECK(contains(refusal_of(endless, {.memory_budget = 8 << 20}), "memory budget of 8 MB"));
  const std::atomic<bool> cancelled{true};
  CHECK(contains(refusal_of(endless, {.cancel = &cancelled}), "stopped"));
}

TEST_CASE("a recursion that never ends is stopped", "[long]") {
  CHECK(contains(refusal_of(endless), "'up' has passed the limit"));
}

}  // namespace hearsay::test
