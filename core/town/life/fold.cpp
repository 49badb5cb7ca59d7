#include "core/town/folder.h"

namespace hearsay::town {
namespace {

class LifeFolder : public Folder {
 public:
  using Folder::Folder;

  void apply(const people::Entrance& entrance, const Event& event) {
    const Person& person = town[entrance.person];
    town.residents.grow_to(entrance.person).adulthood =
        person.is_adult(event.time.date) ? milestone(event) : Milestone{};
    town.living.add(entrance.person, person.key);
  }
  void apply(const people::Death& death, const Event& /*event*/) { leave(death.person); }
  void apply(const people::Departure& departure, const Event& /*event*/) { leave(departure.person); }

  void apply(const Rejection& rejection, const Event& event) {
    town.residents[rejection.suitor].heartbreak = {rejection.person, event.id, event.time.date};
  }
  void apply(const people::Breakup& breakup, const Event& event) {
    town.residents[breakup.other].heartbreak = {breakup.person, event.id, event.time.date};
  }

  void apply(const Affair& affair, const Event& event) {
    for (const auto& [person, lover] :
         {std::pair{affair.person, affair.lover}, std::pair{affair.lover, affair.person}}) {
      town.residents[person].affair = {lover, event.id, event.time.date};
      ledger.begin(lovers_, {person, lover});
    }
  }
  void apply(const AffairEnd& end, const Event& /*event*/) { end_affair(end.person); }
  /// Lovers who begin to court openly have no affair any more.
  void apply(const people::Courtship& courtship, const Event& /*event*/) {
    if (town.residents[courtship.person].affair.with == courtship.other) {
      end_affair(courtship.person);
    }
  }
  void apply(const Discovery& discovery, const Event& event) {
    if (town.residents[discovery.spouse].affair.with == discovery.lover) {
      town.residents[discovery.spouse].affair_discovery = event.id;
    }
  }

  void apply(const Burial& burial, const Event& event) {
    make(burial.artifact, burial.name,
         {.type = burial.type,
          .inscription = burial.inscription,
          .subject = burial.person,
          .vocation = burial.vocation,
          .cemetery = burial.cemetery,
          .made = event.id},
         event);
    town.graves_by_cemetery[burial.cemetery].push_back(burial.artifact);
  }
  void apply(const Engraving& engraving, const Event& event) {
    make(engraving.artifact, engraving.name,
         {.type = engraving.type, .inscription = engraving.inscription, .subject = engraving.person, .made = event.id},
         event);
    hand(engraving.artifact, engraving.person, event.id);
    town.residents[engraving.person].ring = engraving.artifact;
  }
  void apply(const Bequest& bequest, const Event& event) { hand(bequest.artifact, bequest.heir, event.id); }
  void apply(const RingGiving& giving, const Event& event) {
    hand(giving.artifact, giving.receiver, event.id);
    town.residents[giving.receiver].ring = giving.artifact;
  }

 private:
  void leave(PersonId person) {
    town.living.remove(person, town[person].key);
    end_affair(person);
    // They stay listed, for a bequest to take.
    for (const ArtifactId artifact : town.residents[person].keepsakes) {
      ledger.end(holds_, {person, artifact});
    }
  }

  void end_affair(PersonId one) {
    if (const PersonId other = town.residents[one].affair.with) {
      for (const auto& [person, lover] : {std::pair{one, other}, std::pair{other, one}}) {
        town.residents[person].affair = {};
        town.residents[person].last_lover = lover;
        town.residents[person].affair_discovery = {};
        ledger.end(lovers_, {person, lover});
      }
    }
  }

  void make(ArtifactId id, Symbol name, const Artifact& artifact, const Event& event) {
    town.artifacts.grow_to(id) = artifact;
    introduce(
        id, name, artifact.type,
        town[artifact.subject].key.derive(static_cast<std::uint64_t>(event.time.step)).derive(Key::named("artifact")));
    show(id, "inscription", artifact.inscription);
  }

  void hand(ArtifactId id, PersonId receiver, EventId event) {
    Artifact& artifact = town.artifacts[id];
    if (artifact.holder) {
      std::erase(town.residents[artifact.holder].keepsakes, id);
      ledger.end(holds_, {artifact.holder, id});
    }
    artifact.holder = receiver;
    artifact.acquired = event;
    town.residents[receiver].keepsakes.push_back(id);
    ledger.begin(holds_, {receiver, id});
  }

  FactId lovers_ = catalog.find_fact("lovers");
  FactId holds_ = catalog.find_fact("holds");
};

}  // namespace

void fold_lives(Fold& fold, Town& town, const FoldContext& context) {
  people::route<people::Entrance, people::Death, people::Departure, Rejection, people::Breakup, Affair, AffairEnd,
                people::Courtship, Discovery, Burial, Engraving, Bequest, RingGiving>(
      fold, std::make_shared<LifeFolder>(town, context));
}

}  // namespace hearsay::town
