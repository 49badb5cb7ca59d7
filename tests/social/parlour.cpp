#include "tests/social/parlour.h"

#include <algorithm>

namespace hearsay::test {
namespace {

constexpr std::string_view parlour_content = R"(
[needs]
hunger = { tier = 1, by_day = 0, by_night = 0, spread = 0 }
company = { tier = 3, by_day = 0.7, by_night = 0.7, spread = 0, recovery = 0.01 }

[traits]
witty = { factors = { extroversion = 4 }, conflicts = ["dour"] }
dour = { factors = { extroversion = -4 } }
boorish = { manners = 0, strength = 90, recovery = 0.01 }
sharp = {}
amorous = { adults_only = true }

[motives]
revenge = { strength = 120, if = "actor.resents" }
good_manners = { strength = 30 }

[actions]
chat = { sentence = "{actor} chatted.", tags = ["routine"], importance = 0, satisfies = { company = 50 } }
eat = { sentence = "{actor} ate.", tags = ["routine"], importance = 0, satisfies = { hunger = 50 } }
joke = { sentence = "{actor} joked.", tags = ["routine", "humor"], importance = 0, satisfies = { witty = 50, company = 36 } }
flirt = { sentence = "{actor} flirted.", tags = ["romance"], importance = 0.1, satisfies = { amorous = 50 } }
snoop = { sentence = "{actor} snooped.", tags = ["rude"], importance = 0.1, satisfies = { boorish = 50, company = 50 }, if = "actor.guest" }
insult = { sentence = "{actor} jeered.", tags = ["harm"], importance = 0.4, satisfies = { sharp = 50, revenge = 50 } }
admire = { sentence = "{actor} admired it.", tags = ["routine"], importance = 0, satisfies = { good_manners = 50 } }
visit = { sentence = "{actor} called.", tags = ["routine"], importance = 0 }
warning = { sentence = "{actor} warned {target}.", tags = ["conflict"], importance = 0.2 }
ejection = { sentence = "{actor} threw {target} out.", tags = ["conflict"], importance = 0.5 }

[responses]
laugh = { to = ["@humor"], outcome = "amused" }
frown = { to = ["@humor"], if = "target.dour", outcome = "unamused" }
thaw = { to = ["joke"], if = "target.dour and actor.amorous", outcome = "amused" }
resent = { to = ["insult"], outcome = "offended" }

[outcomes]
amused = { ending = "and {target} laughed", cheer = 10 }
unamused = { actor_cheer = -90 }
offended = { hurt = 30 }

[venues]
house = { types = ["house"] }

[situations.visit]
venues = ["house"]
roles = [{ name = "guest", if = "not actor.at_home" }, { name = "host", if = "actor.at_home" }]
first = "welcome"
lends = { guest = "good_manners" }
discourages = { guest = ["@rude"] }
states.welcome = { action = "visit", by = "guest", next = [{ by = "guest", on = ["@rude"], to = "warned" }] }
states.warned = { action = "warning", by = "host", next = [{ by = "guest", on = ["@rude"], to = "out" }] }
states.out = { action = "ejection", by = "host", leaves = "guest" }
)";

Content parlour_with(const std::string& pack) {
  std::vector<SourceFile> files = people_files();
  std::erase_if(files, [](const SourceFile& file) { return !file.name.ends_with("people.toml"); });
  std::ranges::move(social_files(), std::back_inserter(files));
  files.push_back({"parlour.toml", std::string{parlour_content}});
  files.push_back({"pack.toml", pack});
  return Content{std::move(files)};
}

Catalog parlour_catalog(const Content& content) {
  Catalog catalog;
  people::declare_people(catalog);
  social::declare_social(catalog, content);
  annotate(catalog, content);
  return catalog;
}

}  // namespace

Parlour::Parlour(const std::string& pack, std::uint64_t seed)
    : content(parlour_with(pack)),
      catalog(parlour_catalog(content)),
      log(catalog, symbols, seed,
          [this](const Event& event) {
            events.emplace_back(event);
            fold.apply(event);
          }),
      society(content, {people, characters, affinity, *this}, log) {
  people::fold_people(fold, people, {catalog, symbols, ledger});
  social::fold_characters(fold, characters, {catalog, symbols, ledger});
  log.start_timestep({Date::of(1900), 0});
  affinity.publish_rates(log);
  society.publish_rates(log);
}

PersonId Parlour::admit_unformed(int extroversion, int age, people::Sex sex, PersonId mother) {
  people::Arrival arrival;
  arrival.person = people.persons.next_id();
  arrival.mother = mother;
  arrival.sex = sex;
  arrival.born = log.today().plus_years(-age).plus_days(-10);
  arrival.family = people.families.next_id();
  arrival.origin = Key{}.derive(arrival.person.number).bits;
  arrival.attraction = people::Attraction::both;
  arrival.extroversion = extroversion;
  log.record(arrival);
  return arrival.person;
}

PersonId Parlour::admit(const std::vector<std::string>& traits, int age, people::Sex sex, PersonId mother) {
  social::Nature nature{.person = admit_unformed(0, age, sex, mother), .grown = true};
  for (const std::string& trait : traits) {
    nature.traits.push_back(symbols.intern(trait));
  }
  log.record(nature, {enabler(log.last())});
  return nature.person;
}

void Parlour::gather(const std::vector<PersonId>& company, PersonId actor, PersonId target, int meetings, int days_on) {
  log.start_timestep({log.today().plus_days(days_on), log.now().step + 1 + 2 * days_on});
  social::Gathering gathering{society, log, {.venue = society.customs.venue_of(indoors ? "house" : "")}, company};
  for (int meeting = 0; meeting < meetings; ++meeting) {
    gathering.meet(leaves_mark ? affinity.meeting(actor, target, {}, log.today()) : people::Interaction{actor, target});
  }
}

std::vector<OwnedEvent> Parlour::all(std::string_view kind) const {
  std::vector<OwnedEvent> found;
  std::ranges::copy_if(events, std::back_inserter(found),
                       [&](const OwnedEvent& event) { return catalog.is_a(event.kind, catalog.find_kind(kind)); });
  return found;
}

std::string Parlour::text_of(const OwnedEvent& event, std::string_view field) const {
  return std::string{symbols[event.cells[catalog[event.kind].find_field(field).value()].text()]};
}

social::Finding Parlour::find(std::size_t /*circumstance*/, PersonId person, PersonId /*other*/,
                              Entity /*place*/) const {
  return {person.number == 1};
}

}  // namespace hearsay::test
