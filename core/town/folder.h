#pragma once

#include <string_view>

#include "core/people/folds.h"
#include "core/town/town.h"

namespace hearsay::town {

/// What the three parts of `fold_town` share.
class Folder {
 public:
  Folder(Town& its_town, const FoldContext& context)
      : town(its_town), catalog(context.catalog), ledger(context.ledger) {}

 protected:
  static Milestone milestone(const Event& event) { return {event.id, event.time.date}; }

  void show(Entity entity, std::string_view attribute, Value value) {
    ledger.set(catalog.find_attribute(attribute), {entity}, value);
  }
  void introduce(Entity entity, Symbol name, Symbol type, Key key) {
    show(entity, "name", name);
    show(entity, "type", type);
    show(entity, "origin", Value::of_number(static_cast<double>(key.bits)));
  }
  /// Puts something on the map, `margin` inside the box.
  void draw(Entity entity, Box box, int margin = 0) {
    show(entity, "x", Value::of_number(box.x + margin));
    show(entity, "y", Value::of_number(box.y + margin));
    show(entity, "width", Value::of_number(box.width - 2 * margin));
    show(entity, "height", Value::of_number(box.height - 2 * margin));
  }
  /// Takes a lot off the market, and draws the building on it.
  void build_on(LotId lot, Entity building) {
    (town[lot].is_tract() ? town.vacant_tracts : town.vacant_lots).erase(lot);
    draw(building, town[lot].box, 1);
  }
  void note_contractor(PersonId client, PersonId contractor) {
    if (client && contractor) {
      town.residents[client].last_contractor = contractor;
    }
  }

  Town& town;
  const Catalog& catalog;
  Ledger& ledger;
};

void fold_lives(Fold& fold, Town& town, const FoldContext& context);
void fold_places(Fold& fold, Town& town, const FoldContext& context);
void fold_work(Fold& fold, Town& town, const FoldContext& context);

}  // namespace hearsay::town
