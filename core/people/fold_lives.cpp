#include "core/people/events.h"
#include "core/people/folds.h"
#include "core/people/kinship.h"

namespace hearsay::people {
namespace {

/// Births, deaths, names, looks and unions.
class LifeFolder {
 public:
  LifeFolder(People& people, const FoldContext& context)
      : people_(people), catalog_(context.catalog), symbols_(context.symbols), ledger_(context.ledger) {}

  void apply(const Entrance& entrance, const Event& event) {
    invariant(entrance.person == people_.persons.next_id(), "people enter in the order of their ids");
    const PersonId id = people_.persons.add(person_from(entrance, event.id));
    people_.ties.admit(id);
    ++people_.population;
    for (const PersonId parent : {entrance.mother, entrance.father}) {
      if (parent) {
        people_.persons[parent].children.push_back(id);
        ledger_.begin(parent_, {parent, id});
      }
    }
    if (!people_.families.has(entrance.family)) {
      people_.families.grow_to(entrance.family) = entrance.birth_name;
      show(entrance.family, "name", entrance.birth_name);
      show(entrance.family, "origin", Value::of_number(static_cast<double>(entrance.origin)));
    }
    report(people_[id]);
  }

  void apply(const Birth& birth, const Event& /*event*/) { people_.persons[birth.mother].pregnancy = {}; }
  void apply(const Stillbirth& loss, const Event& /*event*/) { people_.persons[loss.mother].pregnancy = {}; }
  void apply(const Pregnancy& pregnancy, const Event& event) {
    people_.persons[pregnancy.mother].pregnancy = {pregnancy.father, event.id, event.time.date};
  }

  void apply(const Death& death, const Event& event) {
    end_marriage(death.person, event);
    leave(death.person, Presence::dead, event);
  }
  void apply(const Departure& departure, const Event& event) { leave(departure.person, Presence::departed, event); }

  void apply(const Renaming& renaming, const Event& /*event*/) {
    Name& name = people_.persons[renaming.person].name;
    name = {.full = renaming.name, .first = name.first, .middle = name.middle, .last = renaming.last_name};
    show(renaming.person, "name", name.full);
    show(renaming.person, "surname", name.last);
  }

  void apply(const Appearance& appearance, const Event& /*event*/) {
    Person& person = people_.persons[appearance.person];
    for (std::size_t n = 0; n < appearance.facet.size(); ++n) {
      const std::string_view facet = symbols_[appearance.facet[n]];
      if (const auto feature = enum_named<Feature>(facet)) {
        person.looks.set(*feature, appearance.value[n]);
        show(appearance.person, facet, appearance.value[n]);
      }
    }
  }

  void apply(const Courtship& courtship, const Event& event) {
    unite(&Person::courtship, courting_, courtship.person, courtship.other, event);
  }
  void apply(const Engagement& engagement, const Event& event) {
    people_.persons[engagement.person].engagement = people_.persons[engagement.other].engagement = event.id;
  }
  void apply(const Breakup& breakup, const Event& /*event*/) { end_courtship(breakup.person); }
  void apply(const Marriage& marriage, const Event& event) {
    end_courtship(marriage.spouses[0]);
    end_courtship(marriage.spouses[1]);
    unite(&Person::marriage, married_, marriage.spouses[0], marriage.spouses[1], event);
  }
  void apply(const Divorce& divorce, const Event& event) { end_marriage(divorce.spouses[0], event); }

 private:
  [[nodiscard]] Person person_from(const Entrance& entrance, EventId event) const {
    const auto small = [](int number) { return static_cast<std::int8_t>(number); };
    const auto line_of = [&](PersonId parent) { return parent ? people_[parent].ancestry : Ancestry{}; };
    const Ancestry mothers = line_of(entrance.mother);
    const Ancestry fathers = line_of(entrance.father);
    return {.key = Key{entrance.origin},
            .born = entrance.born,
            .sex = entrance.sex,
            .attraction = entrance.attraction,
            .personality = {{small(entrance.openness), small(entrance.conscientiousness), small(entrance.extroversion),
                             small(entrance.agreeableness), small(entrance.neuroticism)}},
            .memory = small(entrance.memory),
            .fertile = entrance.fertile,
            .entrance = event,
            .ancestry = {entrance.person, mothers[0], fathers[0], mothers[1], mothers[2], fathers[1], fathers[2]},
            .family = entrance.family,
            .name = {entrance.name, entrance.first_name, entrance.middle_name, entrance.last_name, entrance.suffix},
            .ethnicity = entrance.ethnicity};
  }

  void report(const Person& person) {
    const PersonId id = person.id();
    ledger_.begin(resident_, {id});
    ledger_.begin(family_, {id, person.family});
    show(id, "name", person.name.full);
    show(id, "short_name", person.name.first);
    show(id, "surname", person.name.last);
    show(id, "sex", symbols_.find(name_of(person.sex)).value_or(Symbol{}));
    show(id, "age", person.born);
    show(id, "born", person.born);
    show(id, "origin", Value::of_number(static_cast<double>(person.key.bits)));
    for (std::size_t factor = 0; factor < factor_count; ++factor) {
      show(id, names_of(Factor{})[factor], Value::of_number(person.personality.hundredths[factor]));
    }
    if (ledger_.keeps(kin_) || ledger_.keeps(sibling_)) {
      for (const Relative relative : relatives(people_, id)) {
        begin_both_ways(kin_, id, relative.person);
        if (relative.relation == Relation::sibling) {
          begin_both_ways(sibling_, id, relative.person);
        }
      }
    }
  }

  void leave(PersonId id, Presence presence, const Event& event) {
    end_courtship(id);
    Person& person = people_.persons[id];
    invariant(person.is_here(), "a person leaves the history once");
    person.presence = presence;
    person.exit = event.id;
    person.left = event.time.date;
    person.pregnancy = {};
    --people_.population;
    ledger_.end(resident_, {id});
    show(id, "age", Value::of_number(whole_years_between(person.born, person.left)));
  }

  void unite(Union Person::* standing, FactId fact, PersonId one, PersonId other, const Event& event) {
    people_.persons[one].*standing = {other, event.id, event.time.date};
    people_.persons[other].*standing = {one, event.id, event.time.date};
    begin_both_ways(fact, one, other);
  }

  void end_courtship(PersonId one) {
    if (const PersonId other = people_[one].courtship.with) {
      for (const auto& [person, partner] : {std::pair{one, other}, std::pair{other, one}}) {
        people_.persons[person].courtship = {};
        people_.persons[person].engagement = {};
        ledger_.end(courting_, {person, partner});
      }
    }
  }

  void end_marriage(PersonId one, const Event& event) {
    if (const PersonId other = people_[one].spouse()) {
      for (const auto& [person, spouse] : {std::pair{one, other}, std::pair{other, one}}) {
        people_.persons[person].marriage = {};
        people_.persons[person].last_marriage = {spouse, event.id, event.time.date};
        ledger_.end(married_, {person, spouse});
      }
    }
  }

  void begin_both_ways(FactId fact, PersonId one, PersonId other) {
    ledger_.begin(fact, {one, other});
    ledger_.begin(fact, {other, one});
  }
  void show(Entity entity, std::string_view attribute, Value value) {
    ledger_.set(catalog_.find_attribute(attribute), {entity}, value);
  }

  People& people_;
  const Catalog& catalog_;
  const Symbols& symbols_;
  Ledger& ledger_;
  FactId resident_ = catalog_.find_fact("resident");
  FactId family_ = catalog_.find_fact("family");
  FactId parent_ = catalog_.find_fact("parent");
  FactId sibling_ = catalog_.find_fact("sibling");
  FactId kin_ = catalog_.find_fact("kin");
  FactId married_ = catalog_.find_fact("married");
  FactId courting_ = catalog_.find_fact("courting");
};

}  // namespace

void fold_lives(Fold& fold, People& people, const FoldContext& context) {
  route<Entrance, Birth, Stillbirth, Pregnancy, Death, Departure, Renaming, Appearance, Courtship, Engagement, Breakup,
        Marriage, Divorce>(fold, std::make_shared<LifeFolder>(people, context));
}

void fold_people(Fold& fold, People& people, const FoldContext& context) {
  fold_lives(fold, people, context);
  fold_ties(fold, people, context);
}

}  // namespace hearsay::people
