#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/islands/world.h"
#include "core/log/fold.h"
#include "core/people/folds.h"

namespace hearsay::islands {

/// The values of the attribute `type`.
// clang-format off
enum class Look : std::uint8_t {
  island, barren_island, port, village, ghost_town, ship, ghost_ship, gravestone, manifest,
  ancient_language, language, pidgin, creole, dead_language
};
constexpr auto names_of(Look /*unused*/) {
  return std::to_array<std::string_view>({
      "island", "barren_island", "port", "village", "ghost_town", "ship", "ghost_ship", "gravestone", "manifest",
      "ancient_language", "language", "pidgin", "creole", "dead_language"});
}
// clang-format on

/// What the folds of the islands share: moving people, counting speakers, and reporting facts.
class Folder {
 public:
  Folder(World& its_world, const FoldContext& context)
      : world(its_world), catalog(context.catalog), symbols(context.symbols), ledger(context.ledger) {}

 protected:
  static Mark mark(const Event& event) { return {event.id, event.time.date.year()}; }

  /// The only way that anyone comes to be anywhere, so that nobody is in two places.
  void relocate(PersonId person, Site to, const Event& event);
  void leave_site(PersonId person, const Event& event);
  void rehouse(PersonId person, HouseId house);
  /// Call it with 1 once someone speaks a language, and with -1 while they still do.
  void count_speaker(PersonId person, const Tongue& tongue, int change, const Event& event);

  [[nodiscard]] Symbol word(std::string_view text) const { return symbols.find(text).value_or(Symbol{}); }
  void show(Entity entity, std::string_view attribute, Value value);
  void show(Entity entity, std::string_view attribute, int number) {
    show(entity, attribute, Value::of_number(number));
  }
  void show(Entity entity, Look look) { show(entity, "type", word(name_of(look))); }
  void show_identity(Entity entity, Symbol name, Key origin);
  void show_position(Entity entity, Point position);
  /// None for someone who has died.
  void show_site(PersonId person, Site site);
  void take_off_map(Entity entity);
  /// Replaces what `truth` holds of one facet. Either value may be absent.
  void report_truth(PersonId person, std::size_t facet, Value before, Value now);

  World& world;
  const Catalog& catalog;
  const Symbols& symbols;
  Ledger& ledger;

 private:
  Company& company(Site site) { return const_cast<Company&>(world.company(site)); }
  void count_at_site(Site site, LanguageId language, int change);

  FactId located_ = catalog.find_fact("located");
  FactId on_island_ = catalog.find_fact("on_island");
  FactId lives_at_ = catalog.find_fact("lives_at");
  FactId speaks_ = catalog.find_fact("speaks");
  FactId truth_ = catalog.find_fact("truth");
};

// Each comes after `people::fold_people`.
void fold_islanders(Fold& fold, World& world, const FoldContext& context);
void fold_land(Fold& fold, World& world, const FoldContext& context);
void fold_sea(Fold& fold, World& world, const FoldContext& context);
void fold_speech(Fold& fold, World& world, const FoldContext& context);

}  // namespace hearsay::islands
