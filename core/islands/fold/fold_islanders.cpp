#include "core/islands/fold/folder.h"
#include "core/islands/knowledge.h"

namespace hearsay::islands {
namespace {

/// Health, violence, and who misses whom.
class IslanderFolder : public Folder {
 public:
  using Folder::Folder;

  void apply(const people::Entrance& entrance, const Event& /*event*/) {
    world.islanders.add(entrance.born.year());
    report_truth(entrance.person, minds::index_of(facets::status), {}, word(facets::alive));
  }
  void apply(const people::Birth& birth, const Event& event) {
    relocate(birth.person, world.site_of(birth.mother), event);
    rehouse(birth.person, world[birth.mother].house);
    world.islanders[birth.person].camp = world[birth.mother].camp;
  }
  void apply(const Disposition& disposition, const Event& /*event*/) {
    Islander& islander = world.islanders[disposition.person];
    islander.violent = disposition.violent;
    islander.depressive = disposition.depressive;
    islander.vigor = disposition.vigor;
    show(disposition.person, "violent", Value::of_truth(disposition.violent));
    show(disposition.person, "depressive", Value::of_truth(disposition.depressive));
    show(disposition.person, "vigor", disposition.vigor);
  }

  void apply(const people::Death& death, const Event& event) {
    Islander& islander = world.islanders[death.person];
    for (const Tongue& tongue : islander.tongues) {
      count_speaker(death.person, tongue, -1, event);
    }
    islander.tongues.clear();
    leave_site(death.person, event);
    rehouse(death.person, {});
    end_vow(death.person);
    for (const Absence& absence : islander.absences) {
      ledger.end(misses_, {death.person, absence.other});
    }
    world.islanders.let_go(death.person);
    show_site(death.person, {});
    report_truth(death.person, minds::index_of(facets::status), word(facets::alive), word(facets::dead));
  }

  void apply(const Illness& illness, const Event& event) {
    world.islanders[illness.person].illness = mark(event);
    world.islanders[illness.person].disease = illness.disease;
  }
  void apply(const Recovery& recovery, const Event& event) {
    world.islanders[recovery.person].illness = {};
    world.islanders[recovery.person].recovery = mark(event);
  }

  void apply(const Rejection& rejection, const Event& event) {
    world.islanders[rejection.suitor].rejection = mark(event);
  }
  void apply(const people::Divorce& divorce, const Event& event) {
    const PersonId left = divorce.spouses[1];
    if (world.is_with(divorce.spouses[0], left)) {  // One who is far away does not know of it.
      shake(left, event);
    }
  }

  void apply(const Attack& attack, const Event& event) {
    shake(attack.attacker, event);
    shake(attack.victim, event);
  }
  void apply(const Killing& killing, const Event& event) {
    shake(killing.killer, event);
    if (!killing.seen) {
      world.islanders[killing.killer].secret = {killing.victim, event.id};
    }
    if (world[killing.killer].vow.other == killing.victim) {
      end_vow(killing.killer);
    }
    report_truth(killing.victim, minds::index_of(facets::killer), {}, killing.killer);
  }
  void apply(const Confession& confession, const Event& /*event*/) { world.islanders[confession.killer].secret = {}; }
  void apply(const Sentencing& sentencing, const Event& event) {
    world.islanders[sentencing.person].banishment = mark(event);
  }
  void apply(const Vow& vow, const Event& event) {
    world.islanders[vow.avenger].vow = {vow.killer, event.id};
    world.islanders[vow.killer].hunters.push_back(vow.avenger);
    ledger.set(seeks_revenge_, {vow.avenger}, vow.killer);
  }
  void apply(const VowEnd& end, const Event& /*event*/) { end_vow(end.avenger); }

  void apply(const Parting& parting, const Event& event) {
    world.islanders.add_absence(parting.person, {parting.other, mark(event), parting.bond});
    ledger.begin(misses_, {parting.person, parting.other});
  }
  void apply(const Reunion& reunion, const Event& /*event*/) { stop_missing(reunion.person, reunion.other); }
  void apply(const GivingUp& giving_up, const Event& /*event*/) { stop_missing(giving_up.person, giving_up.other); }
  void apply(const Grief& grief, const Event& event) {
    stop_missing(grief.person, grief.other);
    shake(grief.person, event);
  }
  void forget(const minds::EvidenceView& lapse) {
    stop_missing(lapse.owner().as<people::PersonTag>(), lapse.subject().as<people::PersonTag>());
  }

  void apply(const Resolution& choice, const Event& event) {
    world.plan = {choice.person, choice.action, choice.target, mark(event)};
  }

 private:
  void shake(PersonId person, const Event& event) { world.islanders[person].trauma = mark(event); }

  void end_vow(PersonId avenger) {
    if (const Burden vow = std::exchange(world.islanders[avenger].vow, {})) {
      std::erase(world.islanders[vow.other].hunters, avenger);
      ledger.end(seeks_revenge_, {avenger});
    }
  }

  void stop_missing(PersonId person, PersonId other) {
    if (world.islanders.end_absence(person, other)) {
      ledger.end(misses_, {person, other});
    }
  }

  FactId misses_ = catalog.find_fact("misses");
  FactId seeks_revenge_ = catalog.find_fact("seeks_revenge");
};

}  // namespace

void fold_islanders(Fold& fold, World& world, const FoldContext& context) {
  const auto folder = std::make_shared<IslanderFolder>(world, context);
  people::route<people::Entrance, people::Birth, Disposition, people::Death, Illness, Recovery, Rejection,
                people::Divorce, Attack, Killing, Confession, Sentencing, Vow, VowEnd, Parting, Reunion, GivingUp,
                Grief, Resolution>(fold, folder);
  constexpr auto forgetting = minds::EvidenceKind::forgetting;
  fold.on(context.catalog.find_kind(name_of(forgetting)),
          [folder](const Event& event) { folder->forget({forgetting, event}); });
}

}  // namespace hearsay::islands
