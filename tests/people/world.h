#pragma once

#include <string_view>

#include "core/people/affinity.h"
#include "core/people/heredity.h"
#include "core/people/names.h"

namespace hearsay::test {

/// People with the default content, and a recorder that folds straight into them.
class Populace {
 public:
  Populace() { log.start_timestep({Date::of(1900), 0}); }

  /// Someone of that age arrives, with parents who may be none.
  people::PersonId add(people::Sex sex, int age, people::PersonId mother = {}, people::PersonId father = {}) {
    people::Entrance entrance = heredity.conceive(
        log, {Key{}.derive(everyone.persons.size()), log.today().plus_years(-age).plus_days(-5), sex, mother, father});
    if (mother) {
      names.name_child(log, entrance);
    } else {
      names.name_stranger(log, entrance);
    }
    log.record(people::Arrival{entrance});
    return entrance.person;
  }
  void pass_years(int years) { log.start_timestep({log.today().plus_years(years), log.now().step + 1}); }
  [[nodiscard]] const OwnedEvent& last_of(std::string_view kind) const {
    return *std::ranges::find(events | std::views::reverse, catalog.find_kind(kind), &OwnedEvent::kind);
  }
  [[nodiscard]] std::ptrdiff_t count(std::string_view kind) const {
    return std::ranges::count(events, catalog.find_kind(kind), &OwnedEvent::kind);
  }

  Content content{people_files()};
  Catalog catalog = declared();
  Symbols symbols;
  Ledger ledger{catalog};
  people::People everyone;
  Fold fold = folding();
  std::vector<OwnedEvent> events;
  Recorder log{catalog, symbols, 1, [this](const Event& event) {
                 events.emplace_back(event);
                 fold.apply(event);
               }};
  people::Heredity heredity{content, everyone};
  people::Names names{content, everyone};
  people::Affinity affinity{content, everyone};

 private:
  static Catalog declared() {
    Catalog declared;
    people::declare_people(declared);
    people::declare_appearance(declared);
    return declared;
  }
  Fold folding() {
    Fold handlers{{catalog, symbols, ledger}};
    people::fold_people(handlers, everyone, {catalog, symbols, ledger});
    return handlers;
  }
};

}  // namespace hearsay::test
