#include "core/islands/state.h"

#include "core/islands/fold/folder.h"
#include "core/islands/knowledge.h"

namespace hearsay::islands {

IslandsState::IslandsState(const FoldContext& context) : State(context) {
  Fold& fold = handlers(Part::world);
  people::fold_people(fold, world_.people, context);
  fold_islanders(fold, world_, context);
  fold_land(fold, world_, context);
  fold_sea(fold, world_, context);
  fold_speech(fold, world_, context);
  minds_.fold_into(handlers(Part::minds), context.catalog, mind_endings);
}

void IslandsState::save(Part part, SnapshotWriter& out) const { part == Part::minds ? minds_.save(out) : out(world_); }
void IslandsState::load(Part part, SnapshotReader& in) { part == Part::minds ? minds_.load(in) : in(world_); }

void intern_reported_words(Symbols& symbols) {
  for (const std::string_view word : names_of(ShipState{})) {
    symbols.intern(word);
  }
  for (const std::string_view word : names_of(Look{})) {
    symbols.intern(word);
  }
  symbols.intern(facets::alive);
  symbols.intern(facets::dead);
}

}  // namespace hearsay::islands
