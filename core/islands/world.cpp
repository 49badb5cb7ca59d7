#include "core/islands/world.h"

#include <algorithm>

#include "core/islands/rows.h"

namespace hearsay::islands {

int Company::speakers_of(LanguageId language) const {
  const SpeakerCount* found = row_with(speakers, &SpeakerCount::language, language);
  return found == nullptr ? 0 : found->count;
}

LanguageId Company::commonest_language(LanguageId except) const {
  SpeakerCount most;
  for (const SpeakerCount one : speakers) {
    most = one.language != except && one.count > most.count ? one : most;
  }
  return most.language;
}

const Dialect* Island::dialect(LanguageId language) const { return row_with(dialects, &Dialect::language, language); }

const Company& World::company(Site site) const {
  if (const SettlementId settlement = site.settlement()) {
    return settlements[settlement].company;
  }
  return site.ship() ? ships[site.ship()].company : islands[site.wild_island()].wilds;
}

Key World::key_of(Site site) const {
  if (const SettlementId settlement = site.settlement()) {
    return settlements[settlement].key;
  }
  return site.ship() ? ships[site.ship()].key : islands[site.wild_island()].key;
}

IslandId World::island_of(Site site) const {
  return site.settlement() ? settlements[site.settlement()].island : site.wild_island();
}

Site World::successor_of(Site site) const {
  while (site.settlement() && settlements[site.settlement()].annexed_by) {
    site = settlements[site.settlement()].annexed_by;
  }
  return site;
}

std::vector<Site> World::peopled_sites(IslandId island) const {
  std::vector<Site> sites{islands[island].settlements.begin(), islands[island].settlements.end()};
  sites.emplace_back(wilds_of(island));
  std::erase_if(sites, [&](Site site) { return company(site).people.empty(); });
  return sites;
}

std::vector<Site> World::peopled_sites() const {
  std::vector<Site> sites;
  for (const IslandId island : islands.ids()) {
    if (islands[island].population > 0) {
      std::ranges::copy(peopled_sites(island), std::back_inserter(sites));
    }
  }
  sites.insert(sites.end(), at_sea.begin(), at_sea.end());
  return sites;
}

bool World::is_unattached(PersonId person) const {
  return !people[person].marriage && !people[person].courtship && islanders[person].absent_spouse() == nullptr;
}

ShipId World::ship_at(SettlementId settlement, ShipState state) const {
  const std::vector<ShipId>& here = settlements[settlement].ships;
  const auto found = std::ranges::find(here, state, [&](ShipId ship) { return ships[ship].state; });
  return found == here.end() ? ShipId{} : *found;
}

const Speech& World::local_speech(IslandId island, LanguageId language) const {
  const Dialect* dialect = island ? islands[island].dialect(language) : nullptr;
  return dialect != nullptr ? dialect->speech : languages[language].standard;
}

}  // namespace hearsay::islands
