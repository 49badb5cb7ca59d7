#include "tests/support/hive.h"

#include <fmt/format.h>

namespace hearsay::test {
namespace {

struct Bee {
  BeeId partner;
  EventId paired_by;
  EventId last_watched;
};

class Hive final : public State {
 public:
  Table<BeeId, Bee> bees;
  Table<BeeId, std::uint32_t> dances_seen;

  explicit Hive(const FoldContext& context) : State(context) {
    Ledger& ledger = context.ledger;
    Fold& world = handlers(Part::world);
    world.on<Hatching>([this, &ledger, name = context.catalog.find_attribute("name"),
                        age = context.catalog.find_attribute("age")](const Hatching& hatching, const Event& event) {
      bees.grow_to(hatching.bee);
      ledger.set(name, {hatching.bee}, hatching.name);
      ledger.set(age, {hatching.bee}, event.time.date);
    });
    world.on<Dance>([this](const Dance& dance, const Event& event) {
      for (const BeeId watcher : dance.audience.members()) {
        bees[watcher].last_watched = event.id;
      }
    });
    const auto pair = [this, &ledger, paired = context.catalog.find_fact("paired")](BeeId bee, BeeId partner,
                                                                                    EventId by) {
      bees[bee].partner = partner;
      bees[bee].paired_by = by;
      ledger.set(paired, {bee}, partner);
    };
    world.on<Pairing>([pair](const Pairing& pairing, const Event& event) {
      pair(pairing.bees[0], pairing.bees[1], event.id);
      pair(pairing.bees[1], pairing.bees[0], event.id);
    });
    world.on<Split>([pair](const Split& split, const Event& /*event*/) {
      pair(split.bees[0], {}, {});
      pair(split.bees[1], {}, {});
    });
    handlers(Part::minds).on<Dance>([this](const Dance& dance, const Event& /*event*/) {
      for (const BeeId watcher : dance.audience.members()) {
        ++dances_seen.grow_to(watcher);
      }
    });
  }

  void save(Part part, SnapshotWriter& out) const override { part == Part::world ? out(bees) : out(dances_seen); }
  void load(Part part, SnapshotReader& in) override { part == Part::world ? in(bees) : in(dances_seen); }
};

class HiveRules final : public Rules {
 public:
  HiveRules(const Content& content, const Hive& hive)
      : hive_(&hive), size_(content["hive"]["bees"].whole(2)), fondness_(content["hive"]["fondness"].probability()) {}

  std::optional<Time> next_timestep(std::optional<Time> last) override {
    return last ? Time{last->date.plus_days(1), last->step + 1} : Time{Date::of(2000), 0};
  }
  [[nodiscard]] Time default_end() const override { return Time::end_of(Date::of(2000, 12, 31)); }

  void run(Recorder& log) override {
    while (hive_->bees.size() < size_) {
      const BeeId bee = hive_->bees.next_id();
      log.record(Hatching{bee, log.symbols().intern(fmt::format("Bée {}", bee.number))});
    }
    for (const BeeId bee : hive_->bees.ids()) {
      dance(log, bee);
    }
  }

 private:
  void dance(Recorder& log, BeeId bee) const {
    Dice dice = log.dice(Key{bee.number}, "dance");
    Dance dance{.dancer = bee, .vigour = dice.unit()};
    for (int watchers = dice.between(0, 3); watchers > 0; --watchers) {
      dance.audience.push_back(BeeId::from_index(dice.below(size_)));
    }
    const Bee self = hive_->bees[bee];
    const EventId danced = log.record(dance, {motive(self.last_watched)});
    if (!dice.chance(fondness_)) {
      return;
    }
    const BeeId other = dance.audience.empty() ? bee : dance.audience[0];
    if (self.partner) {
      log.record(Split{{bee, self.partner}}, {enabler(self.paired_by)});
    } else if (other != bee && !hive_->bees[other].partner && log.allows<Pairing>({bee, other})) {
      log.record(Pairing{{bee, other}}, {trigger(danced)});
    }
  }

  const Hive* hive_;
  std::size_t size_;
  double fondness_;
};

class HiveSetting final : public Setting {
 public:
  explicit HiveSetting(std::uint32_t version) : version_(version) {}

  [[nodiscard]] std::string_view name() const override { return "hive"; }
  [[nodiscard]] std::uint32_t rules_version() const override { return version_; }
  [[nodiscard]] std::vector<SourceFile> default_content() const override {
    return {{"hive.toml",
             "hive = {bees = 20, fondness = 0.1}\nkinds.dance = {tags = ['routine'], sentence = '{dancer} danced.'}"}};
  }

  void declare(Catalog& catalog, const Content& /*content*/) const override {
    catalog.add_entity_type<BeeTag>();
    declare_kinds<Hatching, Dance, Pairing, Split>(catalog);
    catalog.add_fact({"name", FactShape::attribute, {parameter<BeeId>("bee"), parameter<Symbol>("name")}});
    catalog.add_fact({"age", FactShape::age, {parameter<BeeId>("bee"), parameter<int>("age")}});
    catalog.add_fact({"paired", FactShape::valued, {parameter<BeeId>("bee"), parameter<BeeId>("partner")}});
  }
  [[nodiscard]] std::unique_ptr<State> new_state(const FoldContext& context) const override {
    return std::make_unique<Hive>(context);
  }
  [[nodiscard]] std::unique_ptr<Rules> new_rules(const Content& content, const State& state, Recorder& /*log*/,
                                                 std::optional<Time> /*last*/) const override {
    return std::make_unique<HiveRules>(content, dynamic_cast<const Hive&>(state));
  }

 private:
  std::uint32_t version_;
};

}  // namespace

const Setting& hive_setting() {
  static const HiveSetting setting{1};
  return setting;
}

const Setting& later_hive_setting() {
  static const HiveSetting setting{2};
  return setting;
}

}  // namespace hearsay::test
