#include <nlohmann/json.hpp>
#include <utility>

#include "tests/cli/run.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {
namespace {

/// A small town that lies and misremembers freely.
const std::string& talkative_town() {
  static const Scratch scratch;
  static const std::string town = [] {
    const std::string folder = scratch / "town";
    const Outcome made = hearsay_cli({"simulate", folder, "--until", "1856", "--set", "knowledge.talk.lie=0.4", "--set",
                                      "knowledge.memory.days_between_lapses=30", "--set", "gossip.newsworthy=0.3"});
    REQUIRE(made.status == 0);
    return folder;
  }();
  return town;
}

nlohmann::json answer_of(std::vector<std::string> words) {
  words.insert(words.begin() + 1, talkative_town());
  words.insert(words.end(), {"--format", "json"});
  const Outcome outcome = hearsay_cli(words);
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  return nlohmann::json::parse(outcome.out);
}

}  // namespace

TEST_CASE("show --mind lists what Sift says is believed, marks the false and gives each origin") {
  const std::string person = answer_of({"sift", "-e", "find ?p where resident(?p) at 1850, ?p.age > 30"})[0]["p"];
  const nlohmann::json beliefs = answer_of({"show", person, "--mind", "--at", "1850"})["beliefs"];
  const std::string believed = "find ?s, ?f, ?v where believes(" + person + ", ?s, ?f, ?v) at 1850";
  CHECK(beliefs.size() == answer_of({"sift", "-e", believed}).size());

  const auto marked =
      std::ranges::count_if(beliefs, [](const nlohmann::json& belief) { return belief["false"] == true; });
  CHECK(marked > 0);
  CHECK(std::cmp_equal(
      marked, answer_of({"sift", "-e", believed + ", ?f != whereabouts, not { truth(?s, ?f, ?v) at 1850 }"}).size()));

  const std::string text = hearsay_cli({"show", talkative_town(), person, "--mind", "--at", "1850"}).out;
  CHECK(contains(text, "(FALSE"));
  CHECK(contains(text, "statement from "));
  CHECK(contains(hearsay_cli({"show", talkative_town(), person, "--mind", "--at", "1838"}).out, "No beliefs"));
  CHECK(hearsay_cli({"show", talkative_town(), "--mind"}).status == 2);
}

TEST_CASE("tell --told-by gives an event only to those who knew of it, and says who told them") {
  const nlohmann::json told = answer_of({"sift", "-e", "find ?e, ?p where gossip(event: ?e, listener: ?p) limit 1"})[0];
  const std::string event = told["e"].dump();
  CHECK(contains(hearsay_cli({"tell", talkative_town(), event, "--told-by", told["p"]}).out, " had it from "));

  const nlohmann::json unheard = answer_of(
      {"sift", "-e", "find ?e, ?p where ?e: death(), ?b: birth(person: ?p), ?b.year > ?e.year + 2 limit 1"})[0];
  CHECK(contains(hearsay_cli({"tell", talkative_town(), unheard["e"].dump(), "--told-by", unheard["p"]}).out,
                 "never knew of it"));
  CHECK(answer_of({"tell", unheard["e"].dump(), "--told-by", unheard["p"]})["sentences"][0]["events"] ==
        nlohmann::json::array());
}

TEST_CASE("a rumour can be followed, claim by claim, to the falsehood that it came from") {
  const nlohmann::json rumour = answer_of({"sift", "rumour", "--limit", "1"}).at(0);
  const std::vector<std::uint32_t> steps = rumour["_events"];
  const nlohmann::json trail =
      answer_of({"why", std::to_string(std::ranges::max(steps)), "--facet", rumour["facet"]})["events"];
  CHECK(std::ranges::any_of(trail, [&](const nlohmann::json& event) { return event["id"] == rumour["origin"]; }));
}

}  // namespace hearsay::test
