#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/islands/events/land.h"
#include "core/islands/events/language.h"
#include "core/islands/rules/year.h"

// The decisions of the islands, by the file that makes them. `setting.cpp` gives their order in a year.
namespace hearsay::islands {

// genesis.cpp
void create_world(const Year& year);

// coinage.cpp: no two places, ships, whales or languages get the same name.
Symbol coin_word(const Year& year, Dice dice);
Symbol coin_ship_name(const Year& year, Dice dice);
Symbol coin_whale_name(const Year& year, Dice dice);
Symbol coin_settlement_name(const Year& year, PersonId founder);
Symbol coin_language_name(const Year& year, IslandId island, Dice dice);
/// What a daughter language calls the world.
Symbol inherit_world_name(const Year& year, LanguageId parent, Dice dice);
/// `home` is the island that discoverers come from. Castaways give none, and choose a bleak name.
void name_island(const Year& year, IslandId island, PersonId namer, IslandId home, EventId occasion);

// births.cpp
void give_disposition(const Year& year, PersonId person);
void bear_children(const Year& year, PersonId person);
void maybe_conceive(const Year& year, PersonId one, PersonId other, EventId union_event);

// deaths.cpp
/// A death that those nearby have yet to take in.
struct Passing {
  struct Mourner {
    PersonId person;
    std::optional<Bond> bond;  ///< What the dead was to them.
  };
  PersonId person;
  EventId death;
  std::vector<Mourner> mourners;
};
[[nodiscard]] inline bool may_die(const Year& year, PersonId person) {
  return year.log.allows<people::Death>({person});
}
Passing pass_away(const Year& year, PersonId person, std::string_view manner, const Causes& causes);
/// Those who still live learn of it, and bury the dead. `killer` is given if they know who it was.
void mourn(const Year& year, const Passing& passing, PersonId killer = {});
/// Both at once, unless a fork forbids the death. Gives the death, or none.
EventId die(const Year& year, PersonId person, std::string_view manner, const Causes& causes);
/// Each of `people` starves with this chance.
std::vector<Passing> starve(const Year& year, std::span<const PersonId> people, double chance, EventId cause);
void die_naturally(const Year& year, PersonId person);
void risk_life(const Year& year, PersonId person);
void spread_disease(const Year& year, Site site);
void risk_famine(const Year& year, IslandId island);

// tidings.cpp
/// What `other` is to `person`, if they are dear.
std::optional<Bond> bond_with(const Year& year, PersonId person, PersonId other);
/// Parents, children, brothers and sisters, living or not. Some may be there twice.
std::vector<PersonId> immediate_family(const Year& year, PersonId person);
/// The living people at a site whom someone knows or is family to, or is in a feud with.
std::vector<PersonId> circle_at(const Year& year, PersonId person, Site site);
/// Records what someone sees for themselves, or reads on an artifact.
EventId take_note(const Year& year, PersonId observer, PersonId subject, const LastWord& word,
                  ArtifactId artifact = {});
/// Those who have just left a site, and those who stayed, note where they last saw whoever matters to them.
void take_leave(const Year& year, std::span<const PersonId> travellers, Site from, EventId departure);
/// Reunions, news and gravestones, at a site where people have arrived this year.
void greet_newcomers(const Year& year, Site site);
/// The speaker tells what they know of those whom the listener is waiting to hear of.
void pass_news(const Year& year, PersonId speaker, PersonId listener, EventId meeting);
/// What follows from coming to believe that someone who was elsewhere is dead.
void take_in_death(const Year& year, PersonId person, PersonId dead, const LastWord& word);

// inner_life.cpp
void live_inwardly(const Year& year, PersonId person);
/// Ends a marriage to someone who is not there to ask.
void divorce_the_absent(const Year& year, PersonId person, PersonId spouse, EventId reason);

// society.cpp
void mingle(const Year& year, Site site);
void meet(const Year& year, PersonId actor, PersonId target, const Causes& causes);
void pursue_romance(const Year& year, PersonId person);
void propose(const Year& year, PersonId suitor, PersonId other, EventId desire);
void divorce(const Year& year, PersonId person, const Causes& causes);

// feuds.cpp
void consider_violence(const Year& year, PersonId person);
void attack(const Year& year, PersonId attacker, PersonId victim, const Causes& causes);
/// Gives the killing, or none if a fork forbids it.
EventId slay(const Year& year, const Killing& killing, EventId occasion);
/// One of those who have just learned who killed someone may swear revenge.
void consider_vow(const Year& year, std::span<const Passing::Mourner> mourners, PersonId victim, PersonId killer);

// settlements.cpp
SettlementId found_settlement(const Year& year, PersonId founder, IslandId island, Point position,
                              const Causes& causes);
/// Moves someone, with their spouse and children, into an empty house or a new one.
void set_up_house(const Year& year, PersonId person, EventId reason);
void tend_settlements(const Year& year, IslandId island);

// treks.cpp
void consider_trek(const Year& year, PersonId person);
/// Their family may go too. Gives the trek, or none if a fork forbids it.
EventId walk(const Year& year, PersonId person, Site to, const Causes& causes);
void settle_here(const Year& year, PersonId camper, const Causes& causes);
/// Whether the spouse of someone who is leaving comes too.
bool spouse_follows(const Year& year, PersonId person);
/// What leaving does to a courtship, and to a spouse who stays. It comes before `take_leave`.
void leave_partner(const Year& year, PersonId person, std::span<const PersonId> party, EventId decision);

// harbors.cpp
void tend_harbor(const Year& year, SettlementId port);
void lay_keel(const Year& year, PersonId builder, const Causes& causes);
void call_voyage(const Year& year, PersonId booster, ShipId ship, Causes causes);
/// The adults among `voters` choose one of themselves. `hopeful` expected to be chosen.
void elect_captain(const Year& year, ShipId ship, std::span<const PersonId> voters, PersonId hopeful, EventId occasion);

// sailing.cpp
void sail(const Year& year, ShipId ship);
/// False if a fork forbids it.
bool wreck(const Year& year, Shipwreck shipwreck, const Causes& causes);
/// The nearest island within `km` of a point, or none.
IslandId island_near(const World& world, Point point, int km, bool only_empty = false);
void cast_ashore(const Year& year, std::span<const PersonId> people, IslandId island, PersonId marooner, EventId cause);
/// None if the ship has lost its captain.
PersonId captain_of(const Year& year, ShipId ship);

// mutiny.cpp
/// With some chance, one of the aggrieved rises against the captain.
void stir_mutiny(const Year& year, ShipId ship, std::span<const PersonId> aggrieved, double chance, EventId grievance);
void mutiny(const Year& year, PersonId leader, const Causes& causes);

// artifacts.cpp
void bury(const Year& year, const Passing& passing);
void write_manifest(const Year& year, ShipId ship, EventId embarkation);
/// Whether enough is left of one name on an artifact for this reader.
bool can_make_out(const Year& year, PersonId reader, ArtifactId artifact, PersonId named);
void weather_artifacts(const Year& year);
void drift_flotsam(const Year& year);
void comb_beaches(const Year& year, IslandId island);

// idiolects.cpp
bool can_converse(const Year& year, PersonId one, PersonId other);
void acquire(const Year& year, PersonId person, LanguageId language, int fluency, const Causes& causes);
void practise_speech(const Year& year, PersonId person);
void adopt_speech(const Year& year, PersonId person, PersonId model, EventId meeting);

// languages.cpp
/// Gives the language of the first people.
LanguageId create_languages(const Year& year, IslandId home);
void survey_dialects(const Year& year, IslandId island);
void consider_pidgin(const Year& year, SettlementId settlement);
void creolize(const Year& year, PersonId child, LanguageId pidgin, EventId acquisition);
void bury_languages(const Year& year);

// whales.cpp
void create_whales(const Year& year);
void tend_whales(const Year& year);
void meet_whales(const Year& year, ShipId ship, EventId passage);

// play.cpp
void carry_out_plan(const Year& year);

}  // namespace hearsay::islands
