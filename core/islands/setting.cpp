#include "core/islands/setting.h"

#include <algorithm>

#include "core/islands/game.h"
#include "core/islands/rules/rules.h"
#include "core/minds/facts.h"
#include "core/people/mortality.h"
#include "core/people/population_limit.h"

namespace hearsay {
std::vector<SourceFile> islands_files();
}

namespace hearsay::islands {
namespace {

/// What is newest is always believed, since each claim says which year it is of.
minds::Awakening laws_of_mind(const Tuning& tuning, Symbols& symbols) {
  minds::Awakening laws{.half_life_days = tuning.mind.half_life_years * 365};
  for (const std::string_view facet : facets::names) {
    laws.facets.push_back(symbols.intern(facet));
  }
  laws.fleeting = laws.facets;
  return laws;
}

std::vector<Symbol> facet_symbols(const minds::Awakening& laws) {
  const auto members = laws.facets.members();
  return {members.begin(), members.end()};
}

/// Gives each person who is at the site a turn, if they are still there when it comes.
void take_turns(const Year& year, Site site, void (*turn)(const Year&, PersonId)) {
  for (const PersonId person : year.people_at(site)) {
    if (year.world.is_at(person, site)) {
      turn(year, person);
    }
  }
}

void live_a_year(const Year& year, PersonId person) {
  practise_speech(year, person);
  if (year.age(person) >= year.tuning.mind.first_memories) {
    live_inwardly(year, person);
  }
  const auto still = [&] { return year.world.people.is_here(person); };
  if (year.is_adult(person)) {
    pursue_romance(year, person);
    bear_children(year, person);
    if (still()) {
      consider_violence(year, person);
    }
  }
  if (still()) {
    risk_life(year, person);
  }
}

void move_about(const Year& year, IslandId island) {
  for (const Site site : year.world.peopled_sites(island)) {
    take_turns(year, site, consider_trek);
  }
  for (const SettlementId settlement : year.world[island].settlements) {
    if (year.world[settlement].port) {
      tend_harbor(year, settlement);
    }
  }
}

void for_inhabited_islands(const Year& year, void (*rule)(const Year&, IslandId)) {
  for (const IslandId island : year.world.islands.ids()) {
    if (year.world[island].inhabited) {
      rule(year, island);
    }
  }
}

class IslandRules final : public Rules {
 public:
  IslandRules(const Content& content, const IslandsState& state, Recorder& log)
      : world_(state.world()),
        minds_(state.minds()),
        tuning_(content),
        names_(content, world_.people),
        heredity_(content, world_.people),
        affinity_(content, world_.people),
        deaths_(content, world_.people),
        population_limit_(content),
        laws_(laws_of_mind(tuning_, log.symbols())),
        claims_(log, facet_symbols(laws_)) {
    intern_reported_words(log.symbols());
  }

  std::optional<Time> next_timestep(std::optional<Time> last) override {
    if (last && (world_.people.population == 0 || last->step == Date::last_year)) {
      return std::nullopt;
    }
    const int year = last ? static_cast<int>(last->step) + 1 : 0;
    return Time{Date::of(year), year};
  }

  [[nodiscard]] Time default_end() const override { return Time::end_of(Date::of(tuning_.years, 12, 31)); }

  void run(Recorder& log) override {
    const Year year{world_,
                    minds_,
                    tuning_,
                    names_,
                    heredity_,
                    affinity_,
                    log,
                    claims_,
                    Statuses{log.symbols()},
                    static_cast<int>(log.now().step)};
    population_limit_.check(world_.people, log.today());
    affinity_.publish_rates(log);
    if (!minds_.follows(laws_)) {
      log.record(laws_);
    }
    if (year.number == 0) {
      create_world(year);
      return;
    }
    carry_out_plan(year);
    live(year);
    travel(year);
    take_stock(year);
  }

 private:
  void live(const Year& year) {
    while (const PersonId person = deaths_.next_due(year.log, Date::of(year.number - 1))) {
      die_naturally(year, person);
    }
    for_inhabited_islands(year, risk_famine);
    for (const Site site : world_.peopled_sites()) {
      year.prefetch_people_at(site);
      spread_disease(year, site);
      mingle(year, site);
      take_turns(year, site, live_a_year);
    }
  }

  void travel(const Year& year) const {
    tend_whales(year);
    for_inhabited_islands(year, move_about);
    for (const ShipId ship : std::vector{world_.at_sea}) {
      sail(year, ship);
    }
    drift_flotsam(year);
  }

  /// It comes last, so that all of the year's arrivals have their news before anyone acts again.
  void take_stock(const Year& year) const {
    for_inhabited_islands(year, tend_settlements);
    for (const Site site : world_.peopled_sites()) {
      if (year.within(world_.company(site).last_arrival, 0)) {
        greet_newcomers(year, site);
      }
    }
    for_inhabited_islands(year, comb_beaches);
    for_inhabited_islands(year, survey_dialects);
    bury_languages(year);
    weather_artifacts(year);
  }

  const World& world_;
  const minds::Minds& minds_;
  Tuning tuning_;
  people::Names names_;
  people::Heredity heredity_;
  people::Affinity affinity_;
  people::DeathSchedule deaths_;
  people::PopulationLimit population_limit_;
  minds::Awakening laws_;
  minds::EvidenceRecorder claims_;
};

class Islands final : public Setting, public Playable {
 public:
  [[nodiscard]] std::string_view name() const override { return "islands"; }
  [[nodiscard]] std::uint32_t rules_version() const override { return 1; }

  /// Islanders have no looks, and of minds they use the evidence but not the town's talk.
  [[nodiscard]] std::vector<SourceFile> default_content() const override {
    std::vector<SourceFile> files = people_files();
    std::erase_if(files, [](const SourceFile& file) { return file.name == "appearance.toml"; });
    std::ranges::copy_if(minds_files(), std::back_inserter(files),
                         [](const SourceFile& file) { return file.name == "evidence.toml"; });
    std::ranges::move(islands_files(), std::back_inserter(files));
    return files;
  }

  void declare(Catalog& catalog, const Content& /*content*/) const override { declare_islands(catalog); }

  [[nodiscard]] std::unique_ptr<State> new_state(const FoldContext& context) const override {
    return std::make_unique<IslandsState>(context);
  }

  [[nodiscard]] std::unique_ptr<Rules> new_rules(const Content& content, const State& state, Recorder& log,
                                                 std::optional<Time> /*last*/) const override {
    return std::make_unique<IslandRules>(content, dynamic_cast<const IslandsState&>(state), log);
  }

  [[nodiscard]] SpellTable trace(const FactRequest& request, const Past& past) const override {
    if (std::optional<SpellTable> of_minds = minds::trace(request, past, mind_endings)) {
      return std::move(*of_minds);
    }
    SpellTable table = Setting::trace(request, past);
    people::add_fading(table, request.fact, past);
    return table;
  }

  [[nodiscard]] std::unique_ptr<Game> new_game(const State& state, Recorder& log, Entity character) const override {
    return new_life(dynamic_cast<const IslandsState&>(state), log, character.as<people::PersonTag>());
  }
};

}  // namespace

const Setting& setting() {
  static const Islands islands;
  return islands;
}

}  // namespace hearsay::islands
