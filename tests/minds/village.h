#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/minds/facts.h"
#include "core/minds/gossip.h"
#include "core/minds/wits.h"

namespace hearsay::minds::testing {

inline constexpr EntityType villagers{1};
inline constexpr EntityType places{2};
inline constexpr Facet hair_length{0};
inline constexpr Facet hair_color{1};
inline constexpr Facet scar{2};
inline constexpr Facet home{3};
inline constexpr Facet whereabouts{4};
inline constexpr FacetSet looks = FacetSet{hair_length} | hair_color | scar;

constexpr Entity villager(std::uint32_t number) { return {villagers, number}; }
constexpr Entity place(std::uint32_t number) { return {places, number}; }

/// The smallest setting that has minds, with its log in memory. Everyone starts with long brown
/// hair, and knows themselves.
class Village final : public World, public Past {
 public:
  /// `settings` is TOML, laid over the defaults.
  explicit Village(std::uint32_t population, const std::string& settings = {});

  void pass_days(int days);
  Value word(std::string_view text) { return symbols_.intern(text); }
  [[nodiscard]] Dice dice(Entity who) const { return log.dice(key(who), "test").of(Key{log.last().number}); }
  /// Records an event of the world: "death", "affair", or one of the deeds of a bar fight.
  EventId act(std::string_view deed, Entity actor, Entity target, Entity where, std::vector<Cause> causes = {});
  /// Lets the witnesses of this timestep's events know.
  void publish();

  [[nodiscard]] Value belief(Entity owner, Entity subject, Facet facet) const;
  [[nodiscard]] std::vector<OwnedEvent> all(std::string_view kind) const;
  [[nodiscard]] SpellTable spells(std::string_view fact, std::vector<Value> arguments = {}, EventId first = {},
                                  EventId last = end_of_time) const;

  [[nodiscard]] Key key(Entity entity) const override { return Key{Value{entity}.bits()}; }
  [[nodiscard]] const Portrait& portrait(Entity subject) override { return truths[subject]; }
  [[nodiscard]] Temperament temperament(Entity person) const override;
  [[nodiscard]] double salience(Entity /*person*/, Entity /*subject*/) const override { return 0.5; }
  [[nodiscard]] double regard(Entity person, Entity other) const override;
  [[nodiscard]] Entity on_the_mind_of(Entity /*person*/, Dice& dice) const override { return anyone(dice); }
  [[nodiscard]] Entity anyone(Dice& dice) const override { return everyone[dice.below(everyone.size())]; }
  [[nodiscard]] Value lookalike(Facet /*facet*/, Value /*value*/, Dice& /*dice*/) override { return {}; }
  [[nodiscard]] Pretext pretext(Entity speaker, Entity listener, Dice& dice) const override;
  [[nodiscard]] std::vector<Entity> onlookers(const Happening& happening, bool is_secret, Dice& dice) const override;
  [[nodiscard]] double privy(Entity /*person*/, const Story& /*secret*/) const override { return 1; }

  [[nodiscard]] const Catalog& catalog() const override { return catalog_; }
  [[nodiscard]] const Symbols& symbols() const override { return symbols_; }
  void restore(State& state, Part part, EventId last) const override { replay(state.fold(part), {}, last); }
  void replay(const Fold& fold, EventId after, EventId last) const override;
  /// No fact of minds goes by dates.
  [[nodiscard]] std::optional<Stamp> first_from(Date /*date*/) const override { return std::nullopt; }

 private:
  Content content_;
  Catalog catalog_;
  Symbols symbols_;
  Ledger ledger_{catalog_};
  Fold fold_{{catalog_, symbols_, ledger_}};
  Lore lore_;

 public:
  std::vector<Entity> everyone;
  std::vector<Entity> bystanders;
  std::map<Entity, Portrait> truths;
  std::map<Entity, Temperament> temperaments;
  std::map<std::pair<Entity, Entity>, double> regards;
  std::map<Entity, Pretext> pretexts;

  std::vector<OwnedEvent> events;
  Minds minds;
  Scene scene;
  Recorder log;
  Wits wits{minds, lore_, *this, log};
};

}  // namespace hearsay::minds::testing
