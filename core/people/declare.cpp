#include <algorithm>
#include <string>
#include <utility>

#include "core/people/events.h"
#include "core/people/people.h"

namespace hearsay::people {
namespace {

void declare_relation(Catalog& catalog, std::string name, std::string_view first, std::string_view second) {
  catalog.add_fact({.name = std::move(name), .parameters = {parameter<PersonId>(first), parameter<PersonId>(second)}});
}

void declare_people_facts(Catalog& catalog) {
  catalog.add_fact({.name = "resident", .parameters = {parameter<PersonId>("p")}});
  catalog.add_fact({.name = "family", .parameters = {parameter<PersonId>("p"), parameter<FamilyId>("family")}});
  declare_relation(catalog, "parent", "parent", "child");
  for (const char* name : {"sibling", "kin", "married", "courting", "friend", "enemy", "loves", "resents"}) {
    declare_relation(catalog, name, "a", "b");
  }
  for (const char* name : {"charge", "spark"}) {
    catalog.add_fact({.name = name,
                      .shape = FactShape::gauge,
                      .parameters = {parameter<PersonId>("a"), parameter<PersonId>("b"), parameter<int>("value")},
                      .on_demand = true});
  }
}

void declare_people_attributes(Catalog& catalog) {
  for (const char* name : {"name", "short_name", "surname", "sex"}) {
    declare_attribute<PersonId, Symbol>(catalog, name);
  }
  declare_attribute(catalog, "age", parameter<PersonId>("entity"), parameter<int>("value"), FactShape::age);
  declare_attribute<PersonId, Date>(catalog, "born");
  declare_attribute<PersonId, double>(catalog, "origin");
  for (const std::string_view factor : names_of(Factor{})) {
    declare_attribute<PersonId, int>(catalog, factor);
  }
  declare_attribute<FamilyId, Symbol>(catalog, "name");
  declare_attribute<FamilyId, double>(catalog, "origin");
}

}  // namespace

FactId declare_attribute(Catalog& catalog, std::string_view name, Field owner, Field value, FactShape shape) {
  return catalog.add_fact(
      {.name = std::string{name}, .shape = shape, .parameters = {std::move(owner), std::move(value)}});
}

void declare_people(Catalog& catalog) {
  catalog.add_entity_type<PersonTag>();
  catalog.add_entity_type<FamilyTag>();
  declare_kinds<Entrance, Birth, Arrival, Death, Departure, Renaming, Courtship, Engagement, Breakup, Marriage, Divorce,
                Pregnancy, Stillbirth, Fading, Interaction, Grievance, Forgiveness, Friendship, FallingOut,
                DriftingApart, Enmity, EnmityEnd, Love, LoveEnd>(catalog);
  declare_people_facts(catalog);
  declare_people_attributes(catalog);
}

void declare_appearance(Catalog& catalog) {
  declare_kinds<Appearance>(catalog);
  for (const std::string_view feature : names_of(Feature{})) {
    declare_attribute<PersonId, Symbol>(catalog, feature);
  }
}

void add_fading(SpellTable& table, FactId fact, const Past& past) {
  const bool is_charge = fact == past.catalog().find_fact("charge");
  if (!is_charge && fact != past.catalog().find_fact("spark")) {
    return;
  }
  // A fork may change the rate, so the history can hold several.
  std::vector<std::pair<Date, int>> half_lives;
  Ledger ledger{past.catalog()};
  Fold rates{{past.catalog(), past.symbols(), ledger}};
  rates.on<Fading>([&](const Fading& fading, const Event& event) {
    half_lives.emplace_back(event.time.date, is_charge ? fading.charge_days : fading.spark_days);
  });
  past.replay(rates, EventId{}, end_of_time);

  table.drift = [half_lives = std::move(half_lives)](Value set, Date since, Date now) {
    const auto later = std::ranges::upper_bound(half_lives, now, {}, &std::pair<Date, int>::first);
    if (later == half_lives.begin()) {
      return set;
    }
    return Value::of_number(faded(static_cast<int>(set.number()), days_between(since, now), std::prev(later)->second));
  };
}

}  // namespace hearsay::people
