#include "core/town/folder.h"

namespace hearsay::town {
namespace {

class PlaceFolder : public Folder {
 public:
  using Folder::Folder;

  void apply(const Settlement& settlement, const Event& event) {
    town.key = Key{settlement.origin};
    town.name = settlement.name;
    town.settlement = milestone(event);
    town.blocks = settlement.blocks;
    introduce(settlement.town, settlement.name, {}, town.key);
  }

  void apply(const StreetSurvey& survey, const Event& /*event*/) {
    const Box box{survey.x, survey.y, survey.width, survey.height};
    town.streets.grow_to(survey.street) = {survey.name, box};
    introduce(survey.street, survey.name, survey.type, key_of(box));
    draw(survey.street, box);
  }

  void apply(const LotSurvey& survey, const Event& /*event*/) {
    const Box box{survey.x, survey.y, survey.width, survey.height};
    town.lots.grow_to(survey.lot) = {
        .key = key_of(box), .box = box, .street = survey.street, .address = survey.address};
    free_lot(survey.lot);
    introduce(survey.lot, {}, survey.type, key_of(box));
    draw(survey.lot, box);
  }

  void apply(const Construction& built, const Event& event) {
    const std::size_t unit = built.complex ? town[built.complex].apartments.size() : 0;
    const Key key = town[built.lot].key.derive(static_cast<std::uint64_t>(event.time.step)).derive(unit);
    town.homes.grow_to(built.home) = {
        .key = key, .lot = built.lot, .address = built.address, .complex = built.complex, .emptied = milestone(event)};
    town.vacant_homes.insert(built.home);
    introduce(built.home, built.address, built.type, key);
    if (built.complex) {
      town.businesses[built.complex].apartments.push_back(built.home);
    } else {
      build_on(built.lot, built.home);
      give(built.home, built.owner);
    }
    note_contractor(built.owner, built.architect);
  }

  void apply(const Purchase& purchase, const Event& /*event*/) {
    give(purchase.home, purchase.person);
    note_contractor(purchase.person, purchase.realtor);
  }
  void apply(const Inheritance& inheritance, const Event& /*event*/) { give(inheritance.home, inheritance.heir); }

  void apply(const Move& move, const Event& event) {
    for (const PersonId person : move.movers.members()) {
      move_out(person, event);
      move_in(person, move.home, event);
    }
  }
  void apply(const people::Birth& birth, const Event& event) {
    if (const HomeId home = town.residents[birth.mother].home) {
      move_in(birth.person, home, event);
    }
  }

  void apply(const Demolition& demolition, const Event& event) {
    if (const HomeId home = demolition.building.as<HomeTag>()) {
      pull_down(home, event.id);
    } else {
      for (const HomeId apartment : town[demolition.building.as<BusinessTag>()].apartments) {
        pull_down(apartment, event.id);
      }
    }
    free_lot(demolition.lot);
    for (const char* attribute : {"x", "y", "width", "height"}) {
      show(demolition.building, attribute, {});
    }
  }

  void apply(const people::Death& death, const Event& event) { leave(death.person, event); }
  void apply(const people::Departure& departure, const Event& event) { leave(departure.person, event); }

 private:
  [[nodiscard]] Key key_of(Box box) const { return town.key.derive(box.x).derive(box.y).derive(box.width); }

  void free_lot(LotId lot) { (town[lot].is_tract() ? town.vacant_tracts : town.vacant_lots).insert(lot); }

  void pull_down(HomeId home, EventId demolition) {
    invariant(town[home].occupants.empty(), "a home is empty when it is pulled down");
    town.homes[home].demolition = demolition;
    town.vacant_homes.erase(home);
  }

  void give(HomeId home, PersonId owner) {
    if (const PersonId former = std::exchange(town.homes[home].owner, owner)) {
      ledger.end(owns_home_, {former, home});
    }
    if (owner) {
      ledger.begin(owns_home_, {owner, home});
    }
  }

  void move_in(PersonId person, HomeId home, const Event& event) {
    town.residents[person].home = home;
    town.residents[person].moved = milestone(event);
    town.homes[home].occupants.push_back(person);
    town.homes[home].emptied = {};
    town.vacant_homes.erase(home);
    ledger.set(lives_at_, {person}, home);
  }

  void move_out(PersonId person, const Event& event) {
    const HomeId id = std::exchange(town.residents[person].home, HomeId{});
    if (!id) {
      return;
    }
    Home& home = town.homes[id];
    std::erase(home.occupants, person);
    if (home.owner == person) {
      give(id, {});
    }
    if (home.occupants.empty()) {
      home.emptied = milestone(event);
      town.vacant_homes.insert(id);
    }
  }

  void leave(PersonId person, const Event& event) {
    move_out(person, event);
    ledger.end(lives_at_, {person});
  }

  FactId lives_at_ = catalog.find_fact("lives_at");
  FactId owns_home_ = catalog.find_fact("owns_home");
};

}  // namespace

void fold_places(Fold& fold, Town& town, const FoldContext& context) {
  people::route<Settlement, StreetSurvey, LotSurvey, Construction, Purchase, Inheritance, Move, Demolition,
                people::Birth, people::Death, people::Departure>(fold, std::make_shared<PlaceFolder>(town, context));
}

}  // namespace hearsay::town
