#include "core/town/setting.h"

#include "core/minds/facts.h"
#include "core/people/mortality.h"
#include "core/town/day/day.h"
#include "core/town/knowledge/facets.h"
#include "core/town/knowledge/knowledge.h"
#include "core/town/life/life.h"
#include "core/town/place/place.h"
#include "core/town/social/personalities.h"
#include "core/town/work/work.h"

namespace hearsay::town {
namespace {

class TownState final : public State {
 public:
  explicit TownState(const FoldContext& context) : State(context) {
    fold_town(handlers(Part::world), town, context);
    fold_personalities(handlers(Part::world), town, context);
    fold_gossip(handlers(Part::world), town, context);
    minds.fold_into(handlers(Part::minds), context.catalog, mind_endings);
    scene.fold_into(handlers(Part::minds), context.catalog, minds, people::PersonTag::type);
  }

  void save(Part part, SnapshotWriter& out) const override {
    if (part == Part::world) {
      out(town);
    } else {
      minds.save(out);
    }
  }
  void load(Part part, SnapshotReader& in) override {
    if (part == Part::world) {
      in(town);
    } else {
      minds.load(in);
    }
  }

  Town town;
  minds::Minds minds;
  minds::Scene scene;
};

/// Someone takes stock of their life. Any step may be the one by which they leave.
void take_turn(const Stage& stage, PersonId person) {
  constexpr int turns_a_year = 365 / Town::LifeRota::period_days;
  if (!stage.is_here(person)) {
    return;
  }
  const int turn = days_between(stage.town[person].born, stage.today) / Town::LifeRota::period_days;
  if (turn % turns_a_year == turns_a_year - 1) {
    stage.rules.portraits.age_a_year(stage.log, person);
    stage.rules.affinity.reflect(stage.log, person, turns_a_year * turn_years);
  }
  for (const auto think : {think_of_work, think_of_courting, think_of_straying, think_of_divorce, think_of_children,
                           think_of_leaving_home, think_of_leaving}) {
    if (stage.is_here(person) && stage.is_adult(person)) {
      think(stage, person);
    }
  }
}

class TownRules final : public Rules, public Inspectable {
 public:
  TownRules(const Content& content, const TownState& state, Recorder& log)
      : town_(state.town),
        minds_(state.minds),
        rules_(content, town_, log.symbols()),
        personalities_(content, town_, rules_, log),
        streets_(town_),
        deaths_(content, town_.people),
        knowledge_(content, town_, minds_, state.scene, log) {}

  /// Every day is a timestep, and so is the night of a detailed day.
  std::optional<Time> next_timestep(std::optional<Time> last) override {
    if (!last) {
      return Time{rules_.time.start, 0};
    }
    if (last->step % 2 == 0 && occasion_of(rules_.time, *last)) {
      return Time{last->date, last->step + 1};
    }
    return Time{last->date.plus_days(1), last->step / 2 * 2 + 2};
  }

  void run(Recorder& log) override {
    const Stage stage{
        town_, log, rules_, personalities_, streets_, minds_, knowledge_.tuning(), log.today(), log.today().year()};
    rules_.population_limit.check(town_.people, stage.today);
    knowledge_.begin_timestep(stage);
    rules_.affinity.publish_rates(log);
    personalities_.begin_timestep(stage);
    if (!town_.settlement) {
      lay_out_town(stage);
      found_first_businesses(stage);
    } else if (log.now().step % 2 == 0) {
      pass_day(stage);
    }
    if (const std::optional<Occasion> occasion = occasion_of(rules_.time, log.now())) {
      const Scene scene{stage, *occasion};
      live_through(stage, *occasion, scene);
      knowledge_.end_timestep(stage, occasion, scene.gatherings());
    } else {
      knowledge_.end_timestep(stage, {}, {});
    }
  }

  [[nodiscard]] Time default_end() const override { return Time::end_of(rules_.time.end); }

  void watch(Inspection& inspection) override { personalities_.watch(inspection); }

 private:
  void pass_day(const Stage& stage) {
    constexpr int days_between_clearances = 30;
    while (const PersonId person = deaths_.next_due(stage.log, stage.today.plus_days(-1))) {
      die(stage, person, natural_manner(stage, person));
    }
    // Copies, since a turn may change the rota.
    for (const PersonId person : std::vector{town_.living.due(stage.today)}) {
      take_turn(stage, person);
    }
    for (const BusinessId business : std::vector{town_.trading.due(stage.today)}) {
      reckon(stage, business);
    }
    attract_settlers(stage);
    found_businesses(stage);
    fill_vacancies(stage);
    if (stage.today.days_since_1970 % days_between_clearances == 0) {
      clear_derelicts(stage);
    }
  }

  const Town& town_;
  const minds::Minds& minds_;
  Rulebook rules_;
  Personalities personalities_;
  Streets streets_;
  people::DeathSchedule deaths_;
  Knowledge knowledge_;
};

class TownSetting final : public Setting {
 public:
  [[nodiscard]] std::string_view name() const override { return "town"; }
  [[nodiscard]] std::uint32_t rules_version() const override { return 1; }

  [[nodiscard]] std::vector<SourceFile> default_content() const override {
    std::vector<SourceFile> files;
    for (const auto part : {people_files, minds_files, social_files, town_files}) {
      std::ranges::move(part(), std::back_inserter(files));
    }
    return files;
  }

  void declare(Catalog& catalog, const Content& content) const override {
    declare_town(catalog);
    declare_personalities(catalog, content);
    minds::declare(catalog, people::PersonTag::type);
  }

  [[nodiscard]] std::unique_ptr<State> new_state(const FoldContext& context) const override {
    return std::make_unique<TownState>(context);
  }

  [[nodiscard]] std::unique_ptr<Rules> new_rules(const Content& content, const State& state, Recorder& log,
                                                 std::optional<Time> /*last*/) const override {
    return std::make_unique<TownRules>(content, dynamic_cast<const TownState&>(state), log);
  }

  [[nodiscard]] SpellTable trace(const FactRequest& request, const Past& past) const override {
    if (std::optional<SpellTable> known = trace_knowledge(request, past)) {
      return *std::move(known);
    }
    SpellTable table = Setting::trace(request, past);
    people::add_fading(table, request.fact, past);
    return table;
  }
};

}  // namespace

const Setting& town_setting() {
  static const TownSetting setting;
  return setting;
}

const minds::Minds& minds_of(const State& state) { return dynamic_cast<const TownState&>(state).minds; }

const Town& town_of(const State& state) { return dynamic_cast<const TownState&>(state).town; }

}  // namespace hearsay::town
