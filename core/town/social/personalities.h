#pragma once

#include "core/social/gathering.h"
#include "core/town/social/progression.h"

// What joins `core/social/` to the town.
namespace hearsay::town {

void declare_personalities(Catalog& catalog, const Content& content);
void fold_personalities(Fold& fold, Town& town, const FoldContext& context);

/// The rules of character for one run of the town.
class Personalities final : public social::Surroundings {
 public:
  Personalities(const Content& content, const Town& town, const Rulebook& rules, Recorder& log);

  void begin_timestep(const Stage& stage) const;
  /// Opens a gathering, in which each meeting becomes an action.
  [[nodiscard]] social::Gathering gather(const Stage& stage, Shift shift, Entity place,
                                         std::span<const PersonId> company);
  /// How many times as much as most people someone likes going there.
  [[nodiscard]] double appeal(PersonId person, Entity place) const { return society_.appeal(person, venue_of(place)); }
  /// Adds what someone's traits, and the town's wishes, say of a life decision.
  void weigh(const Stage& stage, Decision decision, PersonId person, Weighing& weighing) const;
  void watch(Inspection& inspection) { society_.watch(inspection); }

  [[nodiscard]] std::vector<std::string> place_types() const override { return place_types_; }
  [[nodiscard]] std::vector<std::string> circumstances() const override;
  [[nodiscard]] social::Finding find(std::size_t circumstance, PersonId person, PersonId other,
                                     Entity place) const override;

 private:
  [[nodiscard]] social::VenueId venue_of(Entity place) const;

  const Town* town_;
  std::vector<std::string> place_types_;
  social::Society society_;
  Progression progression_;
  social::VenueId home_venue_;
  Table<Symbol, social::VenueId> venues_;  // By type of business.
  Table<Symbol, Leanings> leanings_;       // By trait.
  Shift shift_ = Shift::day;               // Of the gathering that is open.
};

}  // namespace hearsay::town
