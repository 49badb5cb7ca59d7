#include "core/people/events.h"
#include "core/people/folds.h"
#include "core/people/kinship.h"

namespace hearsay::people {
namespace {

/// Feelings, and the bonds that they make.
class TieFolder {
 public:
  TieFolder(People& people, const FoldContext& context)
      : people_(people), ties_(people.ties), catalog_(context.catalog), ledger_(context.ledger) {}

  void apply(const Fading& fading, const Event& event) { ties_.set_fading(fading, event.id); }

  void apply(const Interaction& meeting, const Event& event) {
    if (meeting.actor_charge && meeting.target_charge) {
      const Date today = event.time.date;
      ++feel(meeting.actor, meeting.target, {*meeting.actor_charge, meeting.actor_spark.value_or(0)}, today).meetings;
      ++feel(meeting.target, meeting.actor, {*meeting.target_charge, meeting.target_spark.value_or(0)}, today).meetings;
    }
  }

  void apply(const Grievance& grievance, const Event& event) {
    feel(grievance.person, grievance.other, {grievance.charge, grievance.spark}, event.time.date).grudge = event.id;
    ledger_.begin(resents_, {grievance.person, grievance.other});
  }
  void apply(const Forgiveness& change, const Event& event) {
    tie_of(change, event).grudge = {};
    ledger_.end(resents_, {change.person, change.other});
  }

  void apply(const Friendship& change, const Event& event) { regard(change, Regard::friendly, event); }
  void apply(const Enmity& change, const Event& event) { regard(change, Regard::hostile, event); }
  void apply(const FallingOut& change, const Event& event) { regard(change, Regard::acquaintance, event); }
  void apply(const DriftingApart& change, const Event& event) { regard(change, Regard::acquaintance, event); }
  void apply(const EnmityEnd& change, const Event& event) { regard(change, Regard::acquaintance, event); }

  void apply(const Love& change, const Event& event) {
    tie_of(change, event).love = event.id;
    ledger_.begin(loves_, {change.person, change.other});
  }
  void apply(const LoveEnd& change, const Event& event) {
    tie_of(change, event).love = {};
    ledger_.end(loves_, {change.person, change.other});
  }

  void apply(const Death& death, const Event& /*event*/) { leave(death.person); }
  void apply(const Departure& departure, const Event& /*event*/) { leave(departure.person); }

 private:
  /// A circle is weeded each time that it grows to a multiple of this, so that it follows the life and not the log.
  static constexpr std::size_t weeding_size = 128;

  Tie& tie_between(PersonId person, PersonId other, Date today) {
    if (Tie* tie = ties_.edit(person, other)) {
      return *tie;
    }
    weed(person, today);
    weed(other, today);
    ties_.add(person, {.other = other, .relation = relation(people_[person], people_[other]), .felt = today});
    ties_.add(other, {.other = person, .relation = relation(people_[other], people_[person]), .felt = today});
    return *ties_.edit(person, other);
  }
  Tie& tie_of(const BondChange& change, const Event& event) {
    return tie_between(change.person, change.other, event.time.date);
  }

  Tie& feel(PersonId person, PersonId other, Feelings feelings, Date today) {
    Tie& tie = tie_between(person, other, today);
    tie.charge = static_cast<std::int8_t>(feelings.charge);
    tie.spark = static_cast<std::int8_t>(feelings.spark);
    tie.felt = today;
    ledger_.set(charge_, {person, other}, Value::of_number(feelings.charge));
    ledger_.set(spark_, {person, other}, Value::of_number(feelings.spark));
    return tie;
  }

  void regard(const BondChange& change, Regard regard, const Event& event) {
    Tie& tie = tie_of(change, event);
    if (tie.regarded) {
      ledger_.end(tie.is_friend() ? friend_ : enemy_, {change.person, change.other});
    }
    tie.regard = regard;
    tie.regarded = regard == Regard::acquaintance ? EventId{} : event.id;
    if (tie.regarded) {
      ledger_.begin(tie.is_friend() ? friend_ : enemy_, {change.person, change.other});
    }
  }

  /// Makes strangers again of those with no bond who have not met for a half-life.
  void weed(PersonId person, Date today) {
    const std::span<const Tie> ties = ties_.of(person);
    if (ties.empty() || ties.size() % weeding_size != 0) {
      return;
    }
    std::vector<PersonId> forgotten;
    for (const Tie& tie : ties) {
      if (!tie.has_bond() && days_between(tie.felt, today) > ties_.fading().charge_days &&
          !ties_.find(tie.other, person)->has_bond()) {
        forgotten.push_back(tie.other);
        report_end(person, tie);
      }
    }
    for (const PersonId other : forgotten) {
      ties_.sever(person, other);
    }
  }

  void leave(PersonId person) {
    for (const Tie& tie : ties_.of(person)) {
      report_end(person, tie);
    }
    ties_.sever_all(person);
  }

  void report_end(PersonId person, const Tie& tie) {
    report_side_end(person, tie);
    report_side_end(tie.other, *ties_.find(tie.other, person));
  }
  void report_side_end(PersonId person, const Tie& tie) {
    if (tie.regarded) {
      ledger_.end(tie.is_friend() ? friend_ : enemy_, {person, tie.other});
    }
    if (tie.love) {
      ledger_.end(loves_, {person, tie.other});
    }
    if (tie.grudge) {
      ledger_.end(resents_, {person, tie.other});
    }
    ledger_.end(charge_, {person, tie.other});
    ledger_.end(spark_, {person, tie.other});
  }

  const People& people_;
  Ties& ties_;
  const Catalog& catalog_;
  Ledger& ledger_;
  FactId friend_ = catalog_.find_fact("friend");
  FactId enemy_ = catalog_.find_fact("enemy");
  FactId loves_ = catalog_.find_fact("loves");
  FactId resents_ = catalog_.find_fact("resents");
  FactId charge_ = catalog_.find_fact("charge");
  FactId spark_ = catalog_.find_fact("spark");
};

}  // namespace

void fold_ties(Fold& fold, People& people, const FoldContext& context) {
  route<Fading, Interaction, Grievance, Forgiveness, Friendship, Enmity, FallingOut, DriftingApart, EnmityEnd, Love,
        LoveEnd, Death, Departure>(fold, std::make_shared<TieFolder>(people, context));
}

}  // namespace hearsay::people
