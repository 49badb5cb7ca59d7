#include <nlohmann/json.hpp>

#include "tests/cli/run.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {
namespace {

constexpr std::string_view feud_log = R"({"entity":"person:1","name":"Ann \u001b[2J Lee"}
{"entity":"person:2","name":"Bo"}
{"id":1,"date":"1900-01-05","kind":"slight","actor":"person:1","target":"person:2"}
{"id":2,"date":"1900-03-01","kind":"rain"}
{"id":3,"date":"1901-07-04","kind":"duel","actor":"person:2","target":"person:1","causes":[{"event":1,"role":"motive"}]}
{"id":4,"date":"1902-02-02","kind":"exile","actor":"person:2","causes":[3]}
)";

/// A small imported history, to run one command after another on.
struct Feud {
  Feud() { hearsay_cli({"import", history, "-"}, std::string{feud_log}); }

  [[nodiscard]] Outcome run(std::vector<std::string> words) const {
    words.insert(words.begin() + 1, history);
    return hearsay_cli(words);
  }
  [[nodiscard]] nlohmann::json json(std::vector<std::string> words) const {
    words.insert(words.end(), {"--format", "json"});
    return nlohmann::json::parse(run(words).out);
  }

  Scratch scratch;
  std::string history = scratch / "feud";
};

std::vector<int> ids_among(const nlohmann::json& events) {
  std::vector<int> ids;
  for (const nlohmann::json& event : events) {
    ids.push_back(event["id"]);
  }
  return ids;
}

TEST_CASE("info and show give the documented keys") {
  const Feud feud;
  const nlohmann::json info = feud.json({"info"});
  for (const char* key : {"setting", "seed", "from", "until", "complete", "events", "kinds", "digest"}) {
    CHECK(info.contains(key));
  }
  CHECK(info["kinds"]["duel"] == 1);
  CHECK(feud.json({"show", "--at", "1901"})["date"] == "1901-12-31");
  CHECK(feud.json({"show", "--at", "1901"})["events"] == 3);
  CHECK(feud.json({"show", "bo"})["entity"] == "person:2");
}

TEST_CASE("log keeps what its options ask for") {
  const Feud feud;
  CHECK(ids_among(feud.json({"log", "--from", "1900-03", "--to", "1901"})) == std::vector{2, 3});
  CHECK(ids_among(feud.json({"log", "--about", "person:1"})) == std::vector{1, 3});
  CHECK(ids_among(feud.json({"log", "--kind", "rain", "--kind", "exile"})) == std::vector{2, 4});
  CHECK(ids_among(feud.json({"log", "--limit", "1"})) == std::vector{1});
  CHECK(feud.json({"log", "--from", "1950"}).empty());
}

TEST_CASE("why gives causes or effects, of an event or a match") {
  const Feud feud;
  CHECK(ids_among(feud.json({"why", "4"})["events"]) == std::vector{1, 3, 4});
  CHECK(ids_among(feud.json({"why", "4", "--depth", "1"})["events"]) == std::vector{3, 4});
  CHECK(ids_among(feud.json({"why", "1", "--effects"})["events"]) == std::vector{1, 3, 4});
  CHECK(ids_among(feud.json({"why", "-e", "find ?e where ?e: duel()", "--match", "1"})["events"]) == std::vector{1, 3});
  CHECK(contains(feud.run({"why", "4"}).out, "└─ motive: #1 1900-01-05"));
  CHECK(contains(feud.run({"why", "2"}).out, "no cause"));
}

TEST_CASE("tell maps each sentence to its events") {
  const nlohmann::json tale = Feud{}.json({"tell", "Bo"});
  REQUIRE(tale["sentences"].size() == 3);
  CHECK(tale["sentences"][1]["events"] == nlohmann::json::array({3}));
}

TEST_CASE("a map of any size is drawn, or refused by its limit") {
  const Feud feud;
  const auto map_of = [&](const std::string& width) {
    const std::string history = feud.scratch / width;
    hearsay_cli({"import", history, "-"},
                R"({"kind": "a"} {"entity": "place:1", "x": 0, "y": 0, "width": )" + width + "}");
    return hearsay_cli({"show", history, "--map"});
  };
  CHECK(contains(map_of("1e-320").out, "=place"));
  CHECK(contains(map_of("1e100").out, "=place"));
  CHECK(contains(map_of("1e308").err, "limit of 1e100"));
}

TEST_CASE("diff exits with 1 when there are differences") {
  const Feud feud;
  CHECK(feud.run({"diff", feud.history}).status == 0);
  CHECK(feud.run({"diff", "--from", "1901", "--to", "1901"}).status == 1);
  CHECK(feud.run({"diff", "--from", "1900-04", "--to", "1900-05"}).status == 0);
  const std::string other = feud.scratch / "other";
  hearsay_cli({"import", other, "-"}, std::string{feud_log.substr(0, feud_log.find(R"({"id":4)"))});
  CHECK(feud.run({"diff", other}).status == 1);
  CHECK(feud.json({"diff", other})["shared_events"] == 3);
  CHECK(feud.json({"diff", other, "--at", "1900"})["identical"] == true);
}

TEST_CASE("an export that is imported again answers a query alike") {
  const Feud feud;
  const std::string file = feud.scratch / "feud.jsonl";
  const std::string again = feud.scratch / "again";
  REQUIRE(feud.run({"export", "--as", "jsonl", "-o", file}).status == 0);
  REQUIRE(hearsay_cli({"import", again, file}).status == 0);
  const std::string query = R"(find ?a, ?b where ?a: slight(target: "Bo"), ?a leads to ?b)";
  const std::string answer = feud.run({"sift", "-e", query, "--format", "jsonl"}).out;
  CHECK(std::ranges::count(answer, '\n') == 2);
  CHECK(hearsay_cli({"sift", again, "-e", query, "--format", "jsonl"}).out == answer);
}

TEST_CASE("a name cannot command the terminal") {
  const Feud feud;
  for (const std::vector<std::string>& words :
       {std::vector<std::string>{"log"}, {"show", "person:1"}, {"why", "4"}, {"tell", "person:1"}}) {
    const std::string out = feud.run(words).out;
    CHECK(contains(out, "Ann "));
    CHECK_FALSE(contains(out, "\x1b"));
  }
}

TEST_CASE("a slip in a reading command is named, and exits with 2") {
  const Feud feud;
  const std::vector<std::pair<std::vector<std::string>, std::string>> slips{
      {{"log", "--kind", "dual"}, "'duel'"},
      {{"log", "--from", "1902", "--to", "1901"}, "later than"},
      {{"show", "--at", "1901-13"}, "1901-13"},
      {{"show", "Boo"}, "'Bo'"},
      {{"why"}, "which event"},
      {{"why", "5"}, "no event 5"},
      {{"why", "99999999999"}, "no event 99999999999"},
      {{"why", "4", "--match", "1"}, "goes with a query"},
      {{"why", "-e", "find ?e where ?e: duel()"}, "--match"},
      {{"diff"}, "second history"},
      {{"export", "--as", "grahpml"}, "'graphml'"},
      {{"export", "--as", "gedcom"}, "no family tree"},
      {{"export", "--as", "csv", "-o", feud.history + "/CURRENT"}, "inside the history"},
      {{"export", "--as", "csv", "-o", feud.scratch / "missing/x.csv"}, "cannot write"},
  };
  for (const auto& [words, message] : slips) {
    const Outcome outcome = feud.run(words);
    CAPTURE(words, outcome.err);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, message));
  }
  CHECK(feud.run({"verify"}).status == 0);
}

TEST_CASE("a row that no sentence tells is printed by its columns") {
  const Feud feud;
  const std::string query = R"(pattern fought(?p) { duel(actor: ?p) tell "{?p} fought." }
                               find ?p where { fought(?p) } or { ?p = 7 } order by ?p)";
  CHECK(feud.run({"sift", "-e", query}).out == "  1  p: 7\n  2  Bo fought.\n");
  CHECK(feud.run({"sift", "-e", R"(pattern wet() { rain() tell "" })"}).out == "  1  \n");
}

TEST_CASE("the source of a pattern cannot command the terminal") {
  const Feud feud;
  const std::string query = "find ?p where duel(actor: ?p), ?p.name = \"\x1b[2J\"";
  CHECK(contains(feud.run({"sift", "-e", query, "--explain"}).out, "\\x1b[2J"));
  for (const Outcome& outcome : {feud.run({"sift", "-e", query}), feud.run({"export", "-e", query, "--as", "csv"})}) {
    CHECK(contains(outcome.err, "nothing survived"));
    CHECK_FALSE(contains(outcome.err, "\x1b"));
  }
}

TEST_CASE("in CSV, a number with an exponent stays a number, and a formula stays text") {
  const std::string query = R"(find ?n, ?t where ?n = -1e-7, ?t = "-1+e1")";
  CHECK(contains(Feud{}.run({"sift", "-e", query, "--format", "csv"}).out, "\n-1e-07,'-1+e1,"));
}

}  // namespace
}  // namespace hearsay::test
