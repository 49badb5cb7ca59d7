#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/social/gathering.h"

namespace hearsay::test {

using people::PersonId;

/// One house and whoever is put in it, with the least content that has one of everything. Its first person is at home.
class Parlour final : public social::Surroundings {
 public:
  /// `pack` is TOML to lay over the content.
  explicit Parlour(const std::string& pack = {}, std::uint64_t seed = 1);

  PersonId admit(const std::vector<std::string>& traits, int age = 30, people::Sex sex = people::Sex::male,
                 PersonId mother = {});
  /// Someone of middling character apart from their extroversion, whose traits are yet to be drawn.
  PersonId admit_unformed(int extroversion, int age = 30, people::Sex sex = people::Sex::male, PersonId mother = {});

  /// Starts a timestep some days on, in which the actor approaches the target so many times.
  void gather(const std::vector<PersonId>& company, PersonId actor, PersonId target, int meetings, int days_on = 100);

  [[nodiscard]] std::vector<OwnedEvent> all(std::string_view kind) const;
  [[nodiscard]] std::string kind_of(EventId event) const { return catalog[events[event.index()].kind].name; }
  [[nodiscard]] std::string text_of(const OwnedEvent& event, std::string_view field) const;

  [[nodiscard]] std::vector<std::string> place_types() const override { return {"house"}; }
  [[nodiscard]] std::vector<std::string> circumstances() const override { return {"at_home"}; }
  [[nodiscard]] social::Finding find(std::size_t circumstance, PersonId person, PersonId other,
                                     Entity place) const override;

  Content content;
  Catalog catalog;
  Symbols symbols;
  Ledger ledger{catalog};
  Fold fold{{catalog, symbols, ledger}};
  people::People people;
  social::Characters characters;
  std::vector<OwnedEvent> events;
  Recorder log;
  people::Affinity affinity{content, people};
  social::Society society;
  bool indoors = false;     ///< Whether gatherings are at the venue where visits happen.
  bool leaves_mark = true;  ///< Whether meetings move feelings.
};

}  // namespace hearsay::test
