#include <set>

#include "core/minds/minds.h"
#include "core/town/knowledge/lookalikes.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"
#include "tests/town/knowledge_audit.h"
#include "tests/town/trials.h"

namespace hearsay::test {
namespace {

Trial knowing_town(std::string until, std::string_view setting = "knowledge.mode=always") {
  return town_trial(1, std::move(until), {"knowledge.mode=always", setting});
}

double bytes_per_belief(const Facts& facts) {
  Ledger ledger{facts.catalog()};
  const auto state = town::town_setting().new_state({facts.catalog(), facts.history().symbols(), ledger});
  facts.past().restore(*state, Part::minds, facts.history().last_event());
  const minds::Minds& minds = town::minds_of(*state);
  std::size_t bytes = 0;
  std::size_t beliefs = 0;
  for (const Entity owner : minds.owners()) {
    bytes += minds[owner].bytes();
    for (const minds::Model& model : minds[owner].models()) {
      beliefs += model.beliefs().size();
    }
  }
  return static_cast<double>(bytes) / static_cast<double>(beliefs);
}

/// The kinds of the events that cite a piece of evidence or gossip as how someone knew.
std::set<std::string> decisions_on_evidence(const History& history) {
  const Catalog& catalog = history.catalog();
  std::vector<bool> is_knowledge;
  std::set<std::string> kinds;
  history.scan({}, [&](const Event& event) {
    const Kind& kind = catalog[event.kind];
    is_knowledge.push_back(kind.has_tag("evidence") || kind.has_tag("news"));
    for (const Cause cause : event.causes) {
      if (cause.role == Role::evidence && is_knowledge[cause.event.index()] && !is_knowledge.back()) {
        kinds.insert(kind.name);
      }
    }
    return true;
  });
  return kinds;
}

void check_figures(const Trial& trial) {
  const Scratch scratch;
  const History history = simulate(scratch / "town", trial);
  const Facts facts{history, &town::town_setting()};
  KnowledgeAudit found = audit_knowledge(history);
  CHECK_THAT(found.faults, Catch::Matchers::Equals(std::vector<std::string>{}));
  for (const std::string_view kind : names_of(minds::EvidenceKind{})) {
    CAPTURE(kind);
    CHECK(found.kinds[std::string{kind}] > 0);
  }
  CHECK(found.kinds["lie_exposed"] > 0);
  CHECK(found.evidence_per_resident >= 20);
  CHECK(found.claims_per_event >= 3);
  CHECK(found.about_others >= 0.5);
  const Errors errors = errors_of(facts);
  CHECK(errors.false_share >= 0.05);
  CHECK(errors.false_share <= 0.4);
  CHECK(errors.hearsay_share >= 0.2);
  CHECK(bytes_per_belief(facts) <= 32);
  CHECK(decisions_on_evidence(history).contains("hire"));
}

}  // namespace

TEST_CASE("every claim leads back to an origin, and nobody says what they do not believe but in a lie") {
  const Scratch scratch;
  const History history = simulate(scratch / "town", knowing_town("1850", "knowledge.talk.lie=0.5"));
  KnowledgeAudit found = audit_knowledge(history);
  CHECK_THAT(found.faults, Catch::Matchers::Equals(std::vector<std::string>{}));
  CHECK(found.kinds["lie"] > 0);
  CHECK(found.kinds["gossip"] > 0);
  CHECK(count_insincerities({history, &town::town_setting()}) == 0);
}

TEST_CASE("a young town has every kind of evidence, and is wrong about a fair share", "[long]") {
  check_figures(knowing_town("1890"));
}

TEST_CASE("so has the default town", "[.figures]") { check_figures(knowing_town("1979-08-19")); }

TEST_CASE("a spouse who is told of an affair acts on it, and cites the telling", "[long]") {
  const Scratch scratch;
  const History history = simulate(
      scratch / "town",
      town_trial(1, "1860",
                 {"knowledge.mode=always", "population.target=1000", "wedlock.straying=5", "wedlock.affair_found=0",
                  "gossip.secret_seen=1", "gossip.whisper=1", "gossip.tell_the_wronged=1"}));
  const Catalog& catalog = history.catalog();
  int told_spouses = 0;
  history.scan({.kinds = {{catalog.find_kind("discovery")}}}, [&](const Event& event) {
    const auto evidence = std::ranges::find(event.causes, Role::evidence, &Cause::role);
    const OwnedEvent how = history.event(evidence == event.causes.end() ? event.id : evidence->event);
    if (catalog[how.kind].name == "gossip") {
      const auto told = decode<minds::Gossip>(how.view(), history.symbols());
      CHECK(told.listener == decode<town::Discovery>(event, history.symbols()).person);
      CHECK(catalog[history.event(told.event).kind].name == "affair");
      ++told_spouses;
    }
    return true;
  });
  CHECK(told_spouses > 0);
}

TEST_CASE("a town with minds is the same when it is resumed, forked or replayed") {
  Trial trial = knowing_town("1844");
  trial.segment_events = 3000;
  check_determinism(trial, {"1839-06-21", "1841-03", "1843"});
}

TEST_CASE("what is so at a date is what its spells say, and what is observed is so") {
  const Scratch scratch;
  const History history = simulate(scratch / "town", knowing_town("1855"));
  const Facts facts{history, &town::town_setting()};
  const auto truths_after = [&](EventId moment, EventId first, EventId last) {
    const auto table = facts.spells({history.catalog().find_fact("truth"), {}, first, last});
    std::set<std::array<std::uint64_t, 3>> rows;
    for (std::size_t row = 0; row < table->spells.size(); ++row) {
      if (const std::span<const Value> cells = table->arguments(row); table->spells[row].holds_after(moment)) {
        rows.insert({cells[0].bits(), cells[1].bits(), cells[2].bits()});
      }
    }
    return rows;
  };
  std::vector<OwnedEvent> sample;
  history.scan({.kinds = {{history.catalog().find_kind("observation")}}}, [&, n = 0](const Event& event) mutable {
    if (++n % 4001 == 0) {
      sample.emplace_back(event);
    }
    return true;
  });
  REQUIRE(sample.size() > 5);

  std::vector<std::set<std::array<std::uint64_t, 3>>> at_each;
  for (const OwnedEvent& event : sample) {
    const auto& truths = at_each.emplace_back(truths_after(event.id, event.id, event.id));
    const Event view = event.view();
    const minds::EvidenceView seen{minds::EvidenceKind::observation, view};
    for (std::size_t n = 0; n < seen.facets().size(); ++n) {
      CHECK((history.symbols()[seen.facets()[n].text()] == "whereabouts" ||
             truths.contains({Value{seen.subject()}.bits(), seen.facets()[n].bits(), seen.values()[n].bits()})));
    }
  }
  for (std::size_t n = 0; n < sample.size(); ++n) {
    CHECK((truths_after(sample[n].id, {}, end_of_time) == at_each[n]));
  }
}

TEST_CASE("in the final week's mode, minds are implanted when it starts; with knowledge off there are none") {
  const Scratch scratch;
  const std::initializer_list<std::string_view> week{"knowledge.mode=final-week", "time.final_week_from=1850-03-01",
                                                     "time.final_week_to=1850-03-07"};
  const History late = simulate(scratch / "late", town_trial(1, "1850-03-07", week));
  const Catalog& catalog = late.catalog();
  late.scan({.kinds = {{catalog.find_kind("reflection"), catalog.find_kind("witnessing")}}}, [](const Event& first) {
    CHECK(first.time.date == Date::of(1850, 3, 1));
    return false;
  });
  CHECK(late.count(catalog.find_kind("implant")) > 100);
  CHECK_THAT(audit_knowledge(late).faults, Catch::Matchers::Equals(std::vector<std::string>{}));

  const History off = simulate(scratch / "off", town_trial(1, "1845"));
  for (const KindId kind : catalog.kinds().ids()) {
    CHECK((off.count(kind) == 0 || !(catalog[kind].has_tag("evidence") || catalog[kind].has_tag("news"))));
  }
}

TEST_CASE("a surname drifts to one that is spelled like it, of the same ethnicity") {
  const Content content{{{"names.toml", R"(
    given_names = {}
    surnames.english = ["Miller", "Milner", "Hiller", "Thompson"]
    surnames.german = ["Muller"])"}}};
  town::Lookalikes lookalikes{content};
  Symbols symbols;
  Dice dice{1, 0, Key{}, "surnames"};
  std::set<std::string_view> drifted;
  for (int n = 0; n < 30; ++n) {
    drifted.insert(symbols[lookalikes.surname(symbols.intern("Miller"), symbols, dice)]);
  }
  CHECK(drifted == std::set<std::string_view>{"Hiller", "Milner"});
}

}  // namespace hearsay::test
