#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "core/town/place/streets.h"
#include "store/facts.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"
#include "tests/town/trials.h"

namespace hearsay::test {
namespace {

/// A run that is left open, so that its state can be read.
struct LiveTown {
  Scratch scratch;
  Simulation simulation;
  const town::Town& town = town::town_of(simulation.state());

  explicit LiveTown(const Trial& trial)
      : simulation(
            Simulation::start(scratch / "town", trial.setting, {trial.seed, trial.overlays}, {.until = trial.until})) {
    while (simulation.step()) {
    }
  }
  [[nodiscard]] std::string_view text(Symbol symbol) { return simulation.recorder().symbols()[symbol]; }
};

bool overlap(town::Box one, town::Box other) {
  return one.x < other.x + other.width && other.x < one.x + one.width && one.y < other.y + other.height &&
         other.y < one.y + one.height;
}

using Corner = std::pair<int, int>;

Corner corner_of(town::Box box) { return {(box.x + 8) / town::Box::block_size, (box.y + 8) / town::Box::block_size}; }

/// The blocks from one corner to each other, by a plain search of the streets.
std::map<Corner, int> walks_from(const town::Town& town, Corner start) {
  const auto is_paved = [&](Corner one, Corner other) {
    const town::Box middle{(one.first + other.first) * town::Box::block_size / 2,
                           (one.second + other.second) * town::Box::block_size / 2, 1, 1};
    return std::ranges::any_of(town.streets, [&](const town::Street& street) { return overlap(middle, street.box); });
  };
  std::map<Corner, int> walks{{start, 0}};
  for (std::deque<Corner> waiting{start}; !waiting.empty(); waiting.pop_front()) {
    const auto [x, y] = waiting.front();
    for (const Corner& next : {Corner{x + 1, y}, Corner{x - 1, y}, Corner{x, y + 1}, Corner{x, y - 1}}) {
      if (is_paved({x, y}, next) && walks.emplace(next, walks.at({x, y}) + 1).second) {
        waiting.push_back(next);
      }
    }
  }
  return walks;
}

}  // namespace

TEST_CASE("lots have their own land and addresses, and the streets join them all") {
  const LiveTown live{town_trial(GENERATE(1U, 2U, 3U), "1839-06-21")};
  const town::Town& town = live.town;
  const town::Streets streets{town};
  std::set<Symbol> addresses;
  int faults = 0;
  int detours = 0;
  for (const town::LotId id : town.lots.ids()) {
    const town::Box box = town[id].box;
    addresses.insert(town[id].address);
    faults +=
        std::ranges::any_of(town.streets, [&](const town::Street& street) { return overlap(box, street.box); }) ? 1 : 0;
    const Corner from = corner_of(box);
    const std::map<Corner, int> walks = walks_from(town, from);
    for (const town::LotId other : town.lots.ids()) {
      const Corner to = corner_of(town[other].box);
      const int walk = streets.distance(id, other);
      faults += (id != other && overlap(box, town[other].box)) || walk != walks.at(to) ? 1 : 0;
      detours += walk > std::abs(from.first - to.first) + std::abs(from.second - to.second) ? 1 : 0;
    }
  }
  CHECK(faults == 0);
  CHECK(detours > 0);  // Around the tracts.
  CHECK(addresses.size() == town.lots.size());
}

TEST_CASE("a plat that would be all tracts is drawn again") {
  const LiveTown live{town_trial(7, "1840", {"plat.tracts=1", "population.target=150"})};
  CHECK(live.town.homes.size() > 0);
}

TEST_CASE("a town with no land for its first home is stopped") {
  std::string offices = "[businesses]\n";
  for (int n = 0; n < 300; ++n) {
    offices += fmt::format("b{} = {{ serves = 9, weight = 1e6 }}\n", n);
  }
  Trial trial =
      town_trial(2, "1850",
                 {"population.target=50", "population.growth=1", "population.settlers=0.3", "enterprise.foundings=100",
                  "enterprise.company_town=0", "businesses.farm.weight=0", "businesses.cemetery.weight=0"});
  trial.overlays.push_back({"offices.toml", offices});
  CHECK(contains(error_of([&] { const LiveTown live{trial}; }), "a newcomer has nowhere to live"));
}

TEST_CASE("everyone has a home with an adult in it, the dead have stones, and rings are handed down") {
  LiveTown live{town_trial(2, "1910")};
  const town::Town& town = live.town;
  const Date today = live.simulation.recorder().today();
  town.living.for_each([&](people::PersonId person) {
    const town::HomeId home = town.residents[person].home;
    REQUIRE(home);
    CHECK(!town[home].demolition);
    CHECK(std::ranges::any_of(town[home].occupants, [&](people::PersonId one) { return town[one].is_adult(today); }));
    CHECK((!town[person].marriage || town[town.residents[person].ring].holder == person));
  });

  std::ptrdiff_t stones = 0;
  int heirlooms = 0;
  for (const town::Artifact& artifact : town.artifacts) {
    const people::Person& subject = town[artifact.subject];
    if (live.text(artifact.type) == "gravestone") {
      ++stones;
      CHECK(contains(live.text(artifact.inscription), fmt::format("{}-{}", subject.born.year(), subject.left.year())));
    } else {
      heirlooms += artifact.holder != artifact.subject && town.residents[artifact.holder].ring &&
                           &town[town.residents[artifact.holder].ring] == &artifact
                       ? 1
                       : 0;
    }
  }
  CHECK(stones == std::ranges::count(town.people.persons, people::Presence::dead, &people::Person::presence));
  CHECK(heirlooms > 0);
}

TEST_CASE("the charge that a reader sees is the one that the rules read") {
  LiveTown live{town_trial(2, "1850")};
  const Date today = live.simulation.recorder().today();
  const History history = live.simulation.history();
  const Facts facts{history, &town::town_setting()};
  const auto charges = facts.spells({.fact = history.catalog().find_fact("charge")});
  int open = 0;
  int wrong = 0;
  for (std::size_t row = 0; row < charges->spells.size(); ++row) {
    if (charges->spells[row].is_open()) {
      const std::span<const Value> cells = charges->arguments(row);
      const people::Feelings felt = live.town.people.ties.feelings(cells[0].entity().as<people::PersonTag>(),
                                                                   cells[1].entity().as<people::PersonTag>(), today);
      const Date since = history.timeline().time_of(charges->spells[row].start).date;
      wrong += charges->drift(cells[2], since, today).number() != felt.charge ? 1 : 0;
      ++open;
    }
  }
  CHECK(open > 500);
  CHECK(wrong == 0);
}

}  // namespace hearsay::test
