#include <algorithm>
#include <numeric>
#include <random>

#include "store/facts.h"
#include "tests/import/imported.h"

namespace hearsay::test {
namespace {

using Catch::Contains;

importing::Options with_pack(std::string toml) { return {.pack = {{"pack.toml", std::move(toml)}}}; }

TEST_CASE("events are sorted by date, then step, then place in the file") {
  const Imported log{R"({"kind": "d", "date": "1900-01-02", "step": 1}
                        {"kind": "b", "date": "1900-01", "step": 7, "id": 50, "causes": [{"event": "x", "role": "motive"}]}
                        {"kind": "c", "date": 1900, "step": 7, "causes": ["50", "x", 50]}
                        {"kind": "a", "date": "1900-01-01", "step": -2, "id": "x"}
                        {"kind": "old", "date": -44})"};
  const Lines lines = log.lines();
  CHECK(log.history.event(EventId{1}).time.date == Date::of(-44));
  CHECK(Lines(lines.begin() + 1, lines.end()) == Lines{R"(1900-01-01 a source_id="x")",
                                                       "1900-01-01 b source_id=50 <2:motive",
                                                       "1900-01-01 c <3:trigger <2:trigger", "1900-01-02 d"});
  CHECK(log.history.head().complete);
}

TEST_CASE("a log without dates counts steps") {
  CHECK(Imported{R"({"kind": "b", "step": 9} {"kind": "a", "step": 4})"}.lines() == Lines{"step 4 a", "step 9 b"});
  CHECK(Imported{"kind\nb\na\n"}.lines() == Lines{"step 1 b", "step 2 a"});
}

TEST_CASE("a time of day orders a date's events, and is kept") {
  CHECK(Imported{"kind,date\nb,2020-01-01T23:30:00-01:00\nc,2020-01-02 09:00\na,2020-01-02T00:00:01.5Z"}.lines() ==
        Lines{"2020-01-02 a seconds=1.5", "2020-01-02 b seconds=1800", "2020-01-02 c seconds=32400"});
}

TEST_CASE("a field's types are the union of what it holds") {
  const Imported log{R"({"kind": "a", "x": 1, "y": null, "pos": {"n": 2}, "big": 9007199254740993}
                        {"kind": "a", "x": ["person:0", null, "007", true, [1]], "due": "1923-07-04"})"};
  CHECK(log.lines() == Lines{R"(step 1 a x=1 pos_n=2 big="9007199254740993")",
                             R"(step 2 a x=person:0,,"007",true,"[1]" due=1923-07-04)"});
  CHECK(log.field("a", "x").is_list);
  CHECK(log.field("a", "x").types ==
        (Types::only(Type::number) | Types::only(Type::entity) | Types::only(Type::text) | Types::only(Type::truth)));
}

TEST_CASE("a log that Hearsay printed keeps its claims and its families of kinds") {
  const Imported log{
      R"({"id": 1, "kind": "insult", "_extends": ["slight", "interaction"], "barb": "x", "actor": "person:1"}
                        {"id": 2, "kind": "interaction", "actor": "ship:2", "source_id": 77}
                        {"id": 3, "kind": "statement", "facet": ["age", "job"], "value": [3, "baker"], "source": [null, 1]})"};
  const Catalog& catalog = log.history.catalog();
  CHECK(catalog.is_a(catalog.find_kind("insult"), catalog.find_kind("interaction")));
  CHECK(log.field("interaction", "actor").entity_types.size() == 2);
  CHECK(log.field("statement", "source").is_grouped);
  CHECK(log.lines() == Lines{R"(step 1 insult actor=person:1 barb="x")", "step 2 interaction actor=ship:2 source_id=77",
                             R"(step 3 statement facet="age","job" value=3,"baker" source=,#1)"});
}

TEST_CASE("beside a file's own source_id, its ids are kept unless the events get those very ones") {
  CHECK(Imported{"kind,id,source_id,causes\na,1,x,\nb,2,y,1"}.lines() ==
        Lines{R"(step 1 a source_id="x")", R"(step 2 b source_id="y" <1:trigger)"});
  CHECK(Imported{"kind,id,source_id\na,5,7"}.lines() == Lines{"step 1 a file_id=5 source_id=7"});
  CHECK(Imported{"kind,id,step,source_id\na,1,9,7\nb,2,8,7"}.lines() ==
        Lines{"step 8 b file_id=2 source_id=7", "step 9 a file_id=1 source_id=7"});
}

TEST_CASE("a reference whose number is too large is an entity, with a number that no other has") {
  const Imported log{R"({"kind": "a", "by": "player:76561198000000001", "on": 76561198000000002}
                        {"kind": "b", "by": "player:1", "on": 76561198000000001, "note": "at: 12345678901"}
                        {"kind": "c", "by": "player:4294967295", "on": 3}
                        {"entity": "player:76561198000000001", "name": "Ada"})",
                     with_pack("import.entities.on = 'player'")};
  CHECK(log.lines() == Lines{"step 1 a by=player:2 on=player:4",
                             R"(step 2 b by=player:1 on=player:2 note="at: 12345678901")",
                             "step 3 c by=player:4294967295 on=player:3"});
  const Facts facts{log.history, nullptr};
  CHECK(facts.resolve("player:76561198000000002").number == 4);
  CHECK(facts.name(facts.resolve("player:2"), {}) == "Ada");
  CHECK(log.history.symbols()[facts.attribute(facts.resolve("Ada"), "source_id", {}).text()] ==
        "player:76561198000000001");
}

TEST_CASE("lists of differing lengths are not grouped") {
  CHECK_FALSE(Imported{R"({"kind": "a", "facet": [1, 2], "value": [3]})"}.field("a", "facet").is_grouped);
}

TEST_CASE("an entity record gives attributes that hold from the beginning") {
  const Imported log{R"({"kind": "wave", "entity": "person:1"}
                        {"entity": "person:1", "name": "Ada", "height": 1, "titles": ["dame", "dr"]}
                        {"entity": "person:1", "height": 2})"};
  const Facts facts{log.history, nullptr};
  const Entity ada = facts.resolve("ada");
  CHECK(facts.attribute(ada, "height", Moment{}) == Value::of_number(2));
  CHECK(facts.spells({.fact = facts.catalog().find_fact("titles")})->spells.size() == 2);
  CHECK(log.lines() == Lines{"step 1 wave entity=person:1"});
}

TEST_CASE("a pack says which fields hold entities and events") {
  const Imported log{
      "kind,entity,name,id,who,re\n,person:4,Ada,,,\nwave,,,8,Ada,\nwave,,,9,Bo,8\nwave,,,,2,\nwave,,,,-1,\n",
      with_pack("[import]\nevents = ['re']\nentities.who = 'person'\n[kinds.wave]\ntags = ['polite']")};
  CHECK(log.lines() == Lines{"step 1 wave source_id=8 who=person:4", "step 2 wave source_id=9 who=person:5 re=#1",
                             "step 3 wave who=person:2", "step 4 wave"});
  CHECK(Facts{log.history, nullptr}.resolve("Bo").number == 5);
  CHECK(log.history.catalog()[KindId{1}].has_tag("polite"));
  CHECK_THAT(refusal_of("kind,actor\na,1", with_pack("import.entities.actr = 'person'")),
             Contains("pack.toml:1") && Contains("actor"));
  CHECK_THAT(refusal_of("kind,who\na,Bo\na,1", with_pack("import.entities.who = 'person'")), Contains("log:3"));
}

TEST_CASE("a renaming gives a column its meaning, or takes it away") {
  CHECK(Imported{"type,turn,id\na,3,1\na,3,1", {.renamings = {{"kind", "type"}, {"step", "turn"}, {"badge", "id"}}}}
            .lines() == Lines(2, "step 3 a badge=1"));
  CHECK_THAT(refusal_of(R"({"kind": "a", "turn": 1})", {.renamings = {{"step", "trun"}}}), Contains("'turn'"));
}

TEST_CASE("a faulty record is refused with its line") {
  const auto [text, place, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"{\"kind\": \"a\"}\r\n\r\n{\"kind\": a}", "log:3", "not valid JSON"},
      {"{\"kind\": \"a\"}\n{\"kind\": \"a\"\n{\"kind\": \"a\"}", "log:2", "never closed"},
      {"[{\"kind\":\n\"a\"},\n7]", "log:3", "expected a JSON object"},
      {"[{\"kind\": \"a\"}", "log:1", "never closed"},
      {R"({"actor": "person:1"})", "log:1", "no 'kind'"},
      {R"({"entity": "Ada"})", "log:1", "not an entity"},
      {R"({"kind": "a", "x": 1, "x": 2})", "log:1", "'x' twice"},
      {R"({"kind": "a", "causes": [{"event": 1, "role": "motiv"}]})", "log:1", "'motive'"},
      {"kind,id\na,7\na,8\na,7", "log:4", "line 2 has it too"},
      {"kind,id,causes\na,7,\na,8,9", "log:3", "missing"},
      {"kind,id,causes,date\na,7,,1901\na,8,7,1900", "log:3", "on line 2, comes later"},
      {"kind,id,causes\na,7,7", "log:2", "this very event"},
      {"kind,date\na,1900-02-30", "log:2", "not a date"},
      {"kind,date\na,01/02/1900", "log:2", "--date-format"},
      {"kind,date\na,01-02-03", "log:2", "--date-format"},
      {"kind,date\na,1900\na,8586", "log:3", "may be a year, or a spreadsheet's number for 1923-07-04"},
      {"kind,date\na,45000.5", "log:2", "--date-format serial"},
      {"kind,id\na,x\na,y\na,x", "log:4", "line 2 has it too"},
      {"kind,date\na,1900\nb,", "log:3", "no date"},
      {"kind,step\na,1.5", "log:2", "whole number"},
      {"kind,note\na,\"two\nlines\"\na,b,c", "log:4", "3 cells"},
      {"kind,note\na,\"open\na,b\n", "log:2", "never closed"},
      {"kind,note\na,caf\xE9", "log:2", "UTF-8"},
      {"kind;n\na;1,234", "log:2", "--decimal"},
      {"type,actor\na,b", "log:1", "--map kind="},
      {"", "log:1", "no records"},
  }));
  CHECK_THAT(refusal_of(text), Contains(place) && Contains(cause));
}

TEST_CASE("an import can be given up") {
  std::string text = "kind\n";
  for (int count = 0; count < 5000; ++count) {
    text += "a\n";
  }
  const auto give_up = [](importing::Stage stage, std::uint64_t, std::uint64_t) {
    if (stage == importing::Stage::writing) {
      throw Error{"given up"};
    }
  };
  CHECK_THAT(refusal_of(text, {.writer = {.segment_events = 1000}, .on_progress = give_up}), Contains("given up"));
}

TEST_CASE("any shuffle, sorted in any amount of memory, gives the history that a stable sort predicts") {
  const unsigned seed = GENERATE(range(1U, 7U));
  const std::size_t id_spacing = seed % 2 == 0 ? 1 : 1009;
  std::mt19937 dice{seed};
  std::vector<int> years(2000);
  std::ranges::generate(years, [&] { return 1900 + static_cast<int>(dice() % 40); });
  std::vector<std::size_t> sorted(years.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  std::ranges::sort(sorted, {}, [&](std::size_t row) { return std::pair{years[row], row}; });

  Lines rows(years.size());
  Lines expected;
  for (const std::size_t row : sorted) {
    const std::size_t cause = expected.empty() ? 0 : 1 + dice() % expected.size();
    const std::string note(1 + dice() % 300, 'x');
    rows[row] = fmt::format("e,{},{},{},{}", years[row], row * id_spacing, note,
                            cause == 0 ? "" : std::to_string(sorted[cause - 1] * id_spacing));
    expected.push_back(fmt::format(R"({}-01-01 e source_id={} note="{}"{})", years[row], row * id_spacing, note,
                                   cause == 0 ? "" : fmt::format(" <{}:trigger", cause)));
  }
  const Imported log{fmt::format("kind,date,id,note,causes\n{}", fmt::join(rows, "\n")),
                     {.sort_bytes = std::size_t{1} << (seed * 3 + 2), .writer = {.segment_events = 128}}};
  CHECK(log.lines() == expected);
  // Segments have ended in the middle of dates.
  for (int year = 1900; year < 1940; ++year) {
    const auto count = std::ranges::count_if(years, [&](int other) { return other <= year; });
    CHECK(log.history.moment_at(Time::end_of(Date::of(year))).last.number == count);
  }
}

}  // namespace
}  // namespace hearsay::test
