#include <fmt/format.h>

#include "core/automata/influence.h"
#include "tests/automata/worlds.h"

namespace hearsay::automata {
namespace {

Lines problems_in(const SourceFile& file) {
  Symbols symbols;
  Lines lines;
  for (const auto& [severity, report] : check_world(file, symbols).problems) {
    lines.push_back(fmt::format("{}:{} {}{}", report.place().line, report.place().column,
                                severity == Severity::warning ? "warning: " : "", report.message()));
  }
  return lines;
}

std::string repeated(std::string_view pattern, int count) {
  std::string text;
  for (int n = 0; n < count; ++n) {
    text += fmt::format(fmt::runtime(pattern), n);
  }
  return text;
}

TEST_CASE("the examples have no problems") { CHECK(problems_in(example(GENERATE("crabs", "learner", "inn"))).empty()); }

TEST_CASE("every undefined, unused and mistyped thing is listed at once, and once") {
  CHECK(problems_in(world_of(R"(type crab { mood = "calm", legs = 8, shell = true }
entity a is a crab
entity b is a crab
type ghost
rule crab.legs = if mood = "clam" then "few" else legs + mood
rule a.mood = if hunger > 1 then "wild" else tide.level
rule b.speed = crab.legs)")) ==
        Lines{"1:38 warning: unused property 'shell'", "4:6 warning: unused type 'ghost'",
              "5:28 warning: no property ever holds \"clam\"", "5:40 this is text, where a number is needed",
              "5:58 this is text, where a number is needed", "6:18 undefined property 'a.hunger'",
              "6:46 unknown entity or type 'tide'", "7:8 undefined property 'b.speed'",
              "7:16 'crab' is a type, so it holds no values"});
}

TEST_CASE("each malformed statement is reported") {
  CHECK(problems_in(world_of("entity a { x = 1\nrule a.x =\nrule a.x = (x\nrule a.x = x\nrul a.x = 2")) ==
        Lines{"2:1 expected a property or '}', but found 'rule'", "3:1 expected a value, but found 'rule'",
              "4:1 expected ')', but found 'rule'",
              "5:1 expected 'entity', 'type', 'rule', 'choose' or 'tell', but found 'rul'"});
}

TEST_CASE("a slip gets a message that names it") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"entity a", "'a' is declared twice"},
      {"entity b is a c type c is a b", "inherits from itself"},
      {"entity b is an a { x = \"one\" }", "this is text, but 'x' is already a number"},
      {"entity b { y = 1, y = 2 }", "first value twice"},
      {"entity b { y = healthy }", "cannot depend on a property"},
      {"entity b { y = roll(1, 6) }", "only a rule may leave something to chance"},
      {"entity b { y = [[1]] }", "this is a list"},
      {"entity search { budget = 1 }", "is a key of the content"},
      {"entity b { origin = 1 }", "for its own use"},
      {"rule a.x = pick([1, \"two\"])", "this is text, where a number is needed"},
      {"rule a.x = roll(6)", "roll(LOWEST, HIGHEST)"},
      {"rule a.x = count(x > 1)", "names a type"},
      {"choose a.x { from [1, 2] }", "needs options and an aim"},
      {"choose a.x { from [\"up\"] maximize x }", "this is text, where a number is needed"},
      {"choose a.x { from [1] maximize roll(1, 2) }", "only a rule may leave something to chance"},
      {"choose a.x { from [1] maximize x depth 101 }", "from 1 to 100"},
      {"choose a.x { from [1] maximize x discount 1.5 }", "at most 1"},
      {"entity b { y = 1 } choose a.x { from [1] maximize b.y knows self }", "does not know 'b.y'"},
      {"tell x \"{onwer} grew.\"", "unknown field 'onwer'"},
      {"tell x \"{claims} grew.\"", "unknown field 'claims'"},
      {"tell x \"{owner.nmae} grew.\"", "unknown attribute 'nmae'"},
      {"tell x \"{owner:its} x grew.\"", "unknown form 'its'"},
      {"tell x \"It grew [to {value}.\"", "test.world:2:8: the sentence has a '[' that is never closed"},
      {"tell x true \"It grew.\"", "'x' is a number"},
      {"# caf\xE9", "not UTF-8"},
  }));
  Symbols symbols;
  const SourceFile file = world_of("entity a { x = 1 }\n" + text);
  const std::string report = test::error_of([&] { load_world(file, symbols); });
  INFO(report);
  CHECK(test::contains(report, message));
}

TEST_CASE("a sentence may hold attributes, forms and optional parts") {
  CHECK(problems_in(world_of(R"(entity a { x = 1 } rule a.x = x + 1
      tell x "{owner.name} took {owner:their} {property} to {owner.x}[, from {previous}].")"))
            .empty());
}

TEST_CASE("an error that is met again does not count toward the hundred") {
  const std::string crabs = "type crab { x = 0 }\n" + repeated("entity c{0} is a crab\n", 200);
  const Lines hundred = problems_in(world_of(crabs + repeated("rule c0.x = y{0}\n", 100)));
  CHECK(hundred.size() == 100);
  CHECK(hundred.back() == "301:13 undefined property 'c0.y99'");
  CHECK(problems_in(world_of(crabs + "rule c0.x = sum(crab.x + y + true)\nrule c1.x = z")) ==
        Lines{"202:26 undefined property 'c0.y'", "202:30 this is a truth value, where a number is needed",
              "203:13 undefined property 'c1.z'"});
}

TEST_CASE("a total in a first value is warned of, since it is 0") {
  const SourceFile file = world_of(
      "type crab { x = 2 } entity a is a crab\nentity pot { load = 1 + sum(crab.x) }\nrule pot.load = sum(crab.x)");
  CHECK(problems_in(file) == Lines{"2:25 warning: a total in a first value is always 0"});
  CHECK(Rehearsal{{file}}.text("pot.load") == "1");
}

TEST_CASE("a world past a limit is refused") {
  const std::string crabs = "type crab { x = 0 }\n" + repeated("entity c{0} is a crab\n", 200);
  const auto [text, message] = GENERATE_COPY(table<std::string, std::string>({
      {"entity " + std::string(101, 'a'), "at most 100 bytes"},
      {crabs + "rule c0.x = " + std::string(101, 'a'), "at most 100 bytes"},
      {"entity a { x = [" + repeated("{0},", 1'001) + "] }", "at most 1,000 members"},
      {std::string(1'000'001, ' '), "at most 1,000,000 bytes"},
      {crabs + "type wide {" + repeated(" p{0} = 0", 200) + "}" + repeated(" entity w{0} is a wide", 100),
       "past 20,000 properties"},
      {crabs + "rule c0.x = sum(crab.x + sum(crab.x + sum(crab.x)))", "past 2,000,000 parts"},
      {crabs + "rule c0.x = " + std::string(500, '('), "nested more than"},
      {crabs + repeated("rule c0.y{0} = 1\n", 150), "stopped after 100 errors"},
  }));
  CHECK(test::contains(problems_in(world_of(text)).back(), message));
}

TEST_CASE("a world at a limit runs") {
  const std::string text = GENERATE(
      "entity " + std::string(100, 'b'), "entity `" + std::string(100, 'b') + "`", std::string(1'000'000 - 19, ' '),
      "entity b {" + repeated(" p{0} = 0", 19'999) + "}", "entity b { y = [" + repeated("{0},", 1'000) + "] }",
      "rule a.x = " + std::string(127, '-') + "0", "entity b { y = [\"" + std::string(100'000 - 2, 'b') + "\"] }",
      "choose a.x { from [0, 1] maximize -x depth 100 }");
  Rehearsal world{{world_of("entity a { x = 0 }\n" + text)}};
  CHECK(course_of(world, "a.x", 1) == Lines{"0"});
}

TEST_CASE("a run whose lists pass a limit is stopped") {
  const std::string start = "entity a { n = 0, k = 0, l = [" + repeated("{0},", 999) + "] } rule a.n = n + 1 ";
  const auto error_in = [&](const std::string& text, const std::string& setting = "search.budget=1e5") {
    return test::error_of([&] { Rehearsal{{world_of(start + text), setting_as_file(setting)}}.run(100'000); });
  };
  CHECK(test::contains(error_in("rule a.l = with(l, n)"), "at most 1,000 members"));
  CHECK(test::contains(error_in("", "a.l=[" + repeated("{0},", 1'001) + "]"), "at most 1,000 members"));
  CHECK(test::contains(error_in("rule a.l = [\"" + std::string(99'999, 'b') + "\"]"), "more than 100,000 bytes"));
  // The 2,046 steps that it imagines are within the budget, until going through the list is counted.
  CHECK(test::contains(error_in("entity b { x = 0, y = 0 } rule b.y = y * 2 + x + length(without(a.l, -1)) "
                                "choose b.x { from [0, 1] maximize y depth 10 }",
                                "search.budget=20000"),
                       "more than the budget"));
}

TEST_CASE("lists that no property keeps count toward the memory limit", "[long]") {
  Rehearsal world{{world_of("entity a { n = 0, k = 0, l = [" + repeated("{0},", 999) +
                            "] } rule a.n = n + 1 rule a.k = length(with(l, n))")}};
  CHECK(test::contains(test::error_of([&] { world.run(100'000); }), "over 512 MB"));
}

TEST_CASE("a list may be set to members of any type") {
  Rehearsal world{{world_of(R"(entity a { l = [], same = false } rule a.same = l = [1, "b", true])"),
                   setting_as_file(R"(a.l=[1, "b", true])")}};
  CHECK(course_of(world, "a.same", 1) == Lines{"true"});
}

TEST_CASE("a file reads the same with a byte order mark, and any sort of line break") {
  const std::string line_break = GENERATE("\r\n", "\r");
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : example("inn").text) {
    saved += letter == '\n' ? line_break : std::string{letter};
  }
  Rehearsal clean{{example("inn")}};
  Rehearsal windows{{world_of(saved)}};
  CHECK(course_of(windows, "innkeeper.goodwill", 10) == course_of(clean, "innkeeper.goodwill", 10));
}

TEST_CASE("properties are ranked by how many others they reach") {
  Symbols symbols;
  const auto world = load_world(world_of(R"(
    entity sea { moon = 1, tide = 0 }
    entity `the "pool"` { crabs = 1, gulls = 1, litter = 0 }
    rule sea.tide = moon
    rule `the "pool"`.crabs = crabs + sea.tide - gulls
    rule `the "pool"`.gulls = crabs
    rule `the "pool"`.litter = gulls)"),
                                symbols);
  Lines ranking;
  for (const Influence& one : rank_by_influence(*world)) {
    ranking.push_back(
        fmt::format("{} {} {} {}", world->properties[one.property].name, one.reach, one.direct, one.has_rule));
  }
  CHECK(ranking == Lines{"moon 4 1 false", "tide 3 1 true", "gulls 2 2 true", "crabs 2 1 true", "litter 0 0 true"});
  CHECK(graph_as_text(*world).starts_with("sea.moon -> sea.tide\n"));
  CHECK(test::contains(graph_as_dot(*world), R"(label="the_\"pool\"")"));
  CHECK(test::contains(graph_as_dot(*world), "p1 -> p2\n"));
}

}  // namespace
}  // namespace hearsay::automata
