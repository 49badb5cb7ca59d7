#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "store/inspect.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"
#include "tests/town/trials.h"

namespace hearsay::test {
namespace {

using people::PersonId;

/// Visits the events of a kind, and of those that extend it.
void each_of_kind(const History& history, std::string_view kind, const std::function<void(const Event&)>& visit) {
  history.scan({.kinds = history.catalog().family_of(history.catalog().find_kind(kind))}, [&](const Event& event) {
    visit(event);
    return true;
  });
}

/// What a grown person is like, and the part of their actions that each kind makes up.
struct Conduct {
  std::set<std::string> traits;
  std::vector<double> shares;
};

std::vector<Conduct> conduct_of_adults(const Trial& trial) {
  constexpr double fewest_actions = 100;
  const Scratch scratch;
  const History history = simulate(scratch / "town", trial);
  std::map<PersonId, Conduct> adults;
  std::map<PersonId, EventId> grown;
  each_of_kind(history, "nature", [&](const Event& event) {
    if (const auto nature = decode<social::Nature>(event, history.symbols()); nature.grown) {
      grown[nature.person] = event.id;
      adults[nature.person].shares.resize(history.catalog().kinds().size());
      for (const Symbol trait : nature.traits.members()) {
        adults[nature.person].traits.emplace(history.symbols()[trait]);
      }
    }
  });
  each_of_kind(history, "action", [&](const Event& event) {
    const PersonId actor = decode<social::Action>(event, history.symbols()).actor;
    if (const auto since = grown.find(actor); since != grown.end() && since->second < event.id) {
      ++adults[actor].shares[event.kind.index()];
    }
  });
  std::vector<Conduct> all;
  for (auto& [person, conduct] : adults) {
    if (const double total = std::accumulate(conduct.shares.begin(), conduct.shares.end(), 0.0);
        total >= fewest_actions) {
      std::ranges::for_each(conduct.shares, [&](double& share) { share /= total; });
      all.push_back(std::move(conduct));
    }
  }
  return all;
}

/// Scores a trait from 0, for someone who acts as most people do, to 1, for one who acts as its holders do.
class TraitClassifier {
 public:
  explicit TraitClassifier(const std::vector<Conduct>& examples) : usual_(examples.at(0).shares.size()) {
    for (const Conduct& example : examples) {
      std::ranges::transform(usual_, example.shares, usual_.begin(), [&](double sum, double share) {
        return sum + share / static_cast<double>(examples.size());
      });
      for (const std::string& trait : example.traits) {
        ++holders_[trait];
        sums_[trait].resize(usual_.size());
        std::ranges::transform(sums_[trait], example.shares, sums_[trait].begin(), std::plus{});
      }
    }
  }

  [[nodiscard]] double score(const std::string& trait, const Conduct& conduct) const {
    constexpr double smoothing = 1e-3;
    double score = 0;
    double typical_score = 0;
    for (std::size_t kind = 0; kind < usual_.size(); ++kind) {
      const double excess = sums_.at(trait)[kind] / holders_.at(trait) - usual_[kind];
      const double weight = excess / (usual_[kind] + smoothing);
      score += weight * (conduct.shares[kind] - usual_[kind]);
      typical_score += weight * excess;
    }
    return score / typical_score;
  }
  [[nodiscard]] const std::map<std::string, int>& holders() const { return holders_; }

 private:
  std::vector<double> usual_;
  std::map<std::string, int> holders_;
  std::map<std::string, std::vector<double>> sums_;
};

/// The part of the three best guesses for each person that are right. Every adult has at least three traits.
double precision(const TraitClassifier& classifier, const std::vector<Conduct>& people,
                 const std::function<double(const std::string&, const Conduct&)>& score) {
  constexpr std::size_t guesses = 3;
  double right = 0;
  for (const Conduct& conduct : people) {
    std::vector<std::pair<double, std::string>> ranked;
    for (const auto& [trait, count] : classifier.holders()) {
      ranked.emplace_back(-score(trait, conduct), trait);
    }
    std::ranges::sort(ranked);
    for (std::size_t guess = 0; guess < guesses; ++guess) {
      right += conduct.traits.contains(ranked[guess].second) ? 1 : 0;
    }
  }
  return right / static_cast<double>(guesses * people.size());
}

Value field_of(const History& history, const Event& event, std::string_view field) {
  return event.cells[history.catalog()[event.kind].find_field(field).value()];
}

}  // namespace

TEST_CASE("traits can be guessed from actions alone, in a town that the classifier has not seen", "[long]") {
  const TraitClassifier classifier{conduct_of_adults(town_trial(1, "1930"))};
  const std::vector<Conduct> strangers = conduct_of_adults(town_trial(2, "1930"));
  const double informed = precision(classifier, strangers, [&](const std::string& trait, const Conduct& conduct) {
    return classifier.score(trait, conduct);
  });
  const double commonest = precision(classifier, strangers, [&](const std::string& trait, const Conduct& /*conduct*/) {
    return classifier.holders().at(trait);
  });
  CAPTURE(strangers.size(), informed, commonest);
  CHECK(classifier.holders().size() >= 40);
  CHECK(informed > 0.8);
  CHECK(commonest < 0.2);
}

TEST_CASE("in the town, a guest who is thrown out was first rude, and warned unless it came to blows", "[long]") {
  const Scratch scratch;
  const History history = simulate(scratch / "town", town_trial(1, "1920"));
  const Catalog& catalog = history.catalog();
  int warned = 0;
  each_of_kind(history, "ejection", [&](const Event& ejection) {
    const OwnedEvent offence = history.event(ejection.causes[0].event);
    CHECK(catalog[offence.kind].has_tag("rude"));
    CHECK(field_of(history, offence.view(), "actor") == field_of(history, ejection, "target"));
    const bool was_warned = std::ranges::any_of(
        ejection.causes, [&](Cause cause) { return catalog[history.event(cause.event).kind].name == "warning"; });
    CHECK((was_warned || catalog[offence.kind].has_tag("violence")));
    warned += was_warned ? 1 : 0;
  });
  CHECK(warned >= 3);
  CHECK(std::ranges::count_if(catalog.family_of(catalog.find_kind("action")),
                              [&](KindId kind) { return history.count(kind) > 0; }) >= 80);
}

TEST_CASE("children take no part in romance or drink") {
  const Scratch scratch;
  const History history = simulate(scratch / "town", town_trial(4, "1865"));
  std::map<std::uint64_t, Date> births;
  each_of_kind(history, "entrance", [&](const Event& event) {
    births[field_of(history, event, "person").bits()] = field_of(history, event, "born").date();
  });
  int youngest = INT32_MAX;
  each_of_kind(history, "action", [&](const Event& event) {
    const Kind& kind = history.catalog()[event.kind];
    if (kind.has_tag("romance") || kind.name == "drink_with" || kind.name == "brawl") {
      for (const char* side : {"actor", "target"}) {
        youngest =
            std::min(youngest, whole_years_between(births.at(field_of(history, event, side).bits()), event.time.date));
      }
    }
  });
  CHECK(youngest >= 18);
  CHECK(youngest < 25);
}

TEST_CASE("the inspector makes each logged choice again") {
  const Scratch scratch;
  const History history = simulate(scratch / "town", town_trial(5, "1848"));
  std::vector<OwnedEvent> actions;
  each_of_kind(history, "action", [&](const Event& event) { actions.emplace_back(event); });
  for (std::size_t n = 0; n < actions.size(); n += actions.size() / 6) {
    const Deliberation again = inspect(history, town::town_setting(), {actions[n].id}).actual.value();
    const auto fired = std::ranges::find(again.rules, true, &RuleTrial::fired);
    CHECK(std::ranges::find(again.prospects, true, &Prospect::taken)->action ==
          history.catalog()[actions[n].kind].name);
    CHECK((fired != again.rules.end() ? fired->outcome : "") ==
          history.symbols()[field_of(history, actions[n].view(), "outcome").text()]);
  }
  CHECK_THAT(error_of([&] { inspect(history, town::town_setting(), {EventId{5}}); }),
             Catch::Contains("is not an action"));
}

TEST_CASE("a town that wants more children has them, and says why") {
  const auto pregnancies = [](std::string_view wish) {
    const Scratch scratch;
    const History history =
        simulate(scratch / "town", town_trial(6, "1860", {wish, "population.births=1", "time.days_per_year=1"}));
    std::pair<int, int> all_and_steered;
    each_of_kind(history, "pregnancy", [&](const Event& event) {
      ++all_and_steered.first;
      all_and_steered.second += static_cast<int>(std::ranges::count_if(event.causes, [&](Cause cause) {
        return history.catalog()[history.event(cause.event).kind].name == "census";
      }));
    });
    return all_and_steered;
  };
  const auto [many, steered] = pregnancies("progression.desires.children.wanted=1");
  const auto [few, unsteered] = pregnancies("progression.desires.children.wanted=0");
  CHECK(many > few * 3 / 2);
  CHECK(few > many / 8);
  CHECK(steered == many);
  CHECK(unsteered == 0);
}

}  // namespace hearsay::test
