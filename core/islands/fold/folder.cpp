#include "core/islands/fold/folder.h"

#include <algorithm>

#include "core/islands/knowledge.h"

namespace hearsay::islands {

void Folder::relocate(PersonId person, Site to, const Event& event) {
  Islander& islander = world.islanders[person];
  const Site from = world.site_of(person);
  const Mark now = mark(event);
  if (from) {
    leave_site(person, event);
    if (islander.stays.size() == Islander::most_stays) {
      islander.stays.erase(islander.stays.begin() + 1);  // Nobody forgets their first home.
    }
    islander.stays.push_back({from, islander.came.event, now.year});
    company(to).last_arrival = now;
  }
  report_truth(person, minds::index_of(facets::whereabouts), from.value(), to.value());
  world.islanders.vitals(person).site = to;
  islander.came = now;
  company(to).people.push_back(person);
  for (const Tongue& tongue : islander.tongues) {
    count_at_site(to, tongue.language, tongue.is_spoken() ? 1 : 0);
  }
  if (const IslandId island = world.island_of(to)) {
    ++world.islands[island].population;
    world.islands[island].inhabited = true;
  }
  show_site(person, to);
}

void Folder::leave_site(PersonId person, const Event& event) {
  const Site site = world.site_of(person);
  const auto removed = std::erase(company(site).people, person);
  invariant(removed == 1, "everyone is in one place");
  company(site).last_loss = event.id;
  for (const Tongue& tongue : world[person].tongues) {
    count_at_site(site, tongue.language, tongue.is_spoken() ? -1 : 0);
  }
  if (const IslandId island = world.island_of(site)) {
    --world.islands[island].population;
    world.islands[island].last_loss = event.id;
  }
}

void Folder::rehouse(PersonId person, HouseId house) {
  if (const HouseId former = std::exchange(world.islanders[person].house, house)) {
    --world.houses[former].residents;
  }
  if (house) {
    ++world.houses[house].residents;
  }
  ledger.set(lives_at_, {person}, house);
}

void Folder::count_speaker(PersonId person, const Tongue& tongue, int change, const Event& event) {
  if (!tongue.is_spoken()) {
    return;
  }
  count_at_site(world.site_of(person), tongue.language, change);
  Language& language = world.languages[tongue.language];
  language.speakers += change;
  if (change > 0) {
    ledger.begin(speaks_, {person, tongue.language});
  } else {
    ledger.end(speaks_, {person, tongue.language});
    language.last_speaker = person;
    language.last_was_native = tongue.native;
    language.last_loss = event.id;
  }
}

void Folder::count_at_site(Site site, LanguageId language, int change) {
  std::vector<SpeakerCount>& counts = company(site).speakers;
  auto found = std::ranges::find(counts, language, &SpeakerCount::language);
  if (found == counts.end()) {
    found = counts.insert(found, {language, 0});
  }
  found->count += change;
  if (found->count == 0) {
    counts.erase(found);
  }
}

void Folder::show(Entity entity, std::string_view attribute, Value value) {
  ledger.set(catalog.find_attribute(attribute), {entity}, value);
}

void Folder::show_identity(Entity entity, Symbol name, Key origin) {
  show(entity, "name", name);
  show(entity, "origin", Value::of_number(static_cast<double>(origin.bits)));
}

void Folder::show_position(Entity entity, Point position) {
  if (world.ocean.distance_to(position) > 0) {
    take_off_map(entity);  // A ship may sail off the edge of the chart.
    return;
  }
  show(entity, "x", position.x);
  show(entity, "y", position.y);
}

void Folder::show_site(PersonId person, Site site) {
  ledger.set(located_, {person}, site.value());
  ledger.set(on_island_, {person}, world.island_of(site));
}

void Folder::take_off_map(Entity entity) {
  show(entity, "x", Value{});
  show(entity, "y", Value{});
}

void Folder::report_truth(PersonId person, std::size_t facet, Value before, Value now) {
  if (!ledger.keeps(truth_)) {
    return;
  }
  if (before.present()) {
    ledger.end(truth_, {person, word(facets::names[facet]), before});
  }
  ledger.begin(truth_, {person, word(facets::names[facet]), now});
}

}  // namespace hearsay::islands
