#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "tests/cli/run.h"
#include "tests/cli/terminal.h"
#include "tests/support/catch.h"
#include "tests/support/shell.h"

namespace hearsay::test {
namespace {

using Catch::Contains;

/// An insult in 1900, its revenge in 1901, and then many toasts.
struct Tavern {
  Tavern() {
    std::string log = R"({"entity": "person:1", "name": "Zoë Quill"} {"entity": "person:2", "name": "Bram Oake"}
      {"id": 1, "date": 1900, "kind": "insult", "actor": "person:2", "target": "person:1"}
      {"date": 1901, "kind": "pay back", "actor": "person:1", "target": "person:2", "causes": [1]})";
    for (int cups = 1; cups <= 2000; ++cups) {
      log += fmt::format(R"({{"date": 1902, "kind": "toast", "cups": {}}})", cups);
    }
    scratch.write(
        "pack/kinds.toml",
        "[kinds.insult]\ntags = ['harm']\ndescription = 'Hard words.'\nsentence = '{actor} insulted {target}.'");
    scratch.write("pack/stories.sift",
                  "# Someone gets even.\npattern revenge(?a) {\n  insult(target: ?a) then `pay back`(actor: ?a)\n}\n");
    REQUIRE(hearsay_cli({"import", history, "-", "--pack", scratch / "pack"}, log).status == 0);
  }

  [[nodiscard]] Outcome piped(const std::string& script) const { return hearsay_cli({"repl", history}, script); }
  [[nodiscard]] Terminal at_terminal() const { return Terminal{{program_path(), "repl", history}, scratch.path()}; }

  Scratch scratch;
  std::string history = scratch / "tavern";
};

TEST_CASE_METHOD(Tavern, "repl: a match is a row of the last query, however and whenever that was asked") {
  const std::string follow_up = "at 1900\nwhy --match 1 --depth 0 --format csv";
  CHECK_THAT(piped("revenge\nsift -e 'find ?e where ?e: toast(cups: 7)'\n" + follow_up).out, Contains("\n9,1902"));
  CHECK_THAT(piped("at 1900\nfind ?e where ?e: any() order by ?e desc;\nat end\nwhy --match 1").out,
             Contains("insulted"));
  CHECK(piped("at 1901\nwhy 2\ntell Bram Oake\nexport 2 --as csv").status == 0);
}

TEST_CASE_METHOD(Tavern, "repl: a statement is run at its limits, and refused past them") {
  const auto of_lines = [&](std::size_t count) {
    return piped("find ?e" + std::string(count - 1, '\n') + "where ?e: insult()");
  };
  CHECK(of_lines(500).status == 0);
  CHECK_THAT(of_lines(501).err, Contains("500 lines"));
  const auto of_bytes = [&](std::size_t count) { return piped("info" + std::string(count - 4, ' ') + '\n'); };
  CHECK(of_bytes(131'072).status == 0);
  CHECK_THAT(of_bytes(131'073).err, Contains("128 KiB"));
}

TEST_CASE_METHOD(Tavern, "repl: a terminal completes, points at errors, and survives Ctrl-C") {
  Terminal terminal = at_terminal();
  const auto enter = [&](const std::string& keys) {
    terminal.type(keys + '\r');
    terminal.await("\n");
    return terminal.await_prompt();
  };
  terminal.await_prompt();

  CHECK_THAT(enter("fi\t?who where ins\ttar\t?w\t, ac\t\"bram\t)"), Contains("Zoë Quill"));
  CHECK_THAT(enter("find ?who where pay\t\"zo\t\x15show zoë\t"), Contains("person:1"));
  CHECK_THAT(enter("find ?a where insutl(actor: ?a)"),
             Contains("1:15") && Contains(std::string(14, ' ') + "^") && Contains("'insult'"));

  terminal.type("find ?a where\r");
  terminal.await_prompt("...> ");
  terminal.type("insu\x03");
  terminal.await_prompt();
  CHECK_THAT(enter("revenge"), Contains("Zoë Quill"));

  // Trillions of combinations, of which none matches.
  terminal.type(
      "find count as ?n where toast(cups: ?a), toast(cups: ?b), toast(cups: ?c), toast(cups: ?d), ?a * ?b + ?c * ?d < "
      "0\r");
  terminal.await("< 0\n");
  std::this_thread::sleep_for(std::chrono::milliseconds{300});
  terminal.type("\x03");
  CHECK_THAT(terminal.await_prompt(), Contains("error"));
  CHECK_THAT(enter("revenge"), Contains("Zoë Quill"));

  terminal.type("\x04");
  CHECK(terminal.exit_status() == 0);

  Terminal later = at_terminal();
  later.await_prompt();
  later.type("\x10\r");  // Ctrl-P recalls the last statement of the session before.
  CHECK_THAT(later.await("Quill"), Contains("revenge"));
}

TEST_CASE_METHOD(Tavern, "repl: a script's statements may break anywhere, and its patterns stay defined") {
  const Outcome outcome = piped(R"(format csv
# Who drank little.
pattern sober(?cups) {

  toast(cups: ?cups), ?cups < 4
}
find ?cups
where sober(?cups)
order by ?cups desc
limit 2
format text
describe sober;
quit
never reached
)");
  CHECK(outcome.err.empty());
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out,
             Contains("Defined sober.") && Contains("\n3") && Contains("\n2") && Contains("Who drank little."));
}

TEST_CASE_METHOD(Tavern, "repl: the current date reaches queries and commands") {
  const Outcome early = piped("at 1900\nlog\nfind ?e where ?e: any()\n");
  CHECK_THAT(early.out, Contains("At 1900-12-31.") && Contains("Bram Oake insulted Zoë Quill.") && !Contains("1901"));
  CHECK_THAT(piped("at 1900\nat end\nlog --limit 2\n").out, Contains("1901"));
}

TEST_CASE_METHOD(Tavern, "repl: a row of the last query can be followed up") {
  CHECK_THAT(piped("pattern mine(?a) { `pay back`(actor: ?a) }\nmine\nwhy --match 1\n").out, Contains("insulted"));
}

TEST_CASE_METHOD(Tavern, "repl: a large result shows its first rows and the total") {
  const std::string out = piped("rows 5\nfind ?cups where toast(cups: ?cups)").out;
  CHECK_THAT(out, Contains("2,000"));
  CHECK(std::ranges::count(out, '\n') < 10);
}

TEST_CASE_METHOD(Tavern, "repl: a script goes on after an error, and then fails") {
  const Outcome outcome = piped("shwo\nat soon\nstep\nshow O'Neil\nsimulate x\nshow Bram Oake\nhelp\nfind ?a where");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Contains("'show'") && Contains("soon") && Contains("counts steps") && Contains("quote") &&
                              Contains("'simulate'"));
  CHECK_THAT(outcome.out, Contains("person:2") && Contains("at [DATE]"));
}

TEST_CASE("repl: stepping a world gives the history that one run would") {
  const Scratch scratch;
  const std::string world = source_path("examples/automata/crabs.world");
  hearsay_cli({"simulate", scratch / "stepped", "--setting", world, "--steps", "2"});
  hearsay_cli({"simulate", scratch / "whole", "--setting", world, "--steps", "9"});
  const Outcome outcome = hearsay_cli({"repl", scratch / "stepped"}, "step\nstep 6\n");
  CHECK(outcome.err.empty());
  CHECK_THAT(outcome.out, Contains("step 8  Fisherman") && Contains("At step 9") && !Contains("step 2 "));
  CHECK(hearsay_cli({"log", scratch / "stepped"}).out == hearsay_cli({"log", scratch / "whole"}).out);
}

TEST_CASE_METHOD(Tavern, "describe lists what can be named, and explains each") {
  CHECK_THAT(hearsay_cli({"describe", history}).out,
             Contains("`pay back`") && Contains("2,000") && Contains("Hard words.") && Contains("Someone gets even."));
  CHECK_THAT(hearsay_cli({"describe", history, "@harm"}).out,
             Contains("insult(") && Contains("person") && Contains("Bram Oake insulted Zoë Quill."));
  CHECK_THAT(hearsay_cli({"describe", history, "revenge"}).out,
             Contains("pattern revenge(?a) {") && Contains("Zoë Quill"));
  CHECK_THAT(hearsay_cli({"describe", history, "name", "--format", "json"}).out, Contains(R"("category":"attribute")"));
  CHECK_THAT(hearsay_cli({"describe", history, "revnge"}).err, Contains("'revenge'"));
}

TEST_CASE_METHOD(Tavern, "describe explains a fact that has no parameters") {
  const Outcome outcome = piped("fact tense() from insult() until toast()\ndescribe tense");
  CHECK(outcome.err.empty());
  CHECK_THAT(outcome.out, Contains("find count where tense()"));
}

}  // namespace
}  // namespace hearsay::test
