#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/log/content.h"
#include "core/people/choice.h"

// The numbers of `content/islands.toml`, which says what each means.
namespace hearsay::islands {

using people::Curve;

/// A table of content, for the members of a struct to read as they are initialised. It is not used afterwards.
struct Section {
  Node node;

  [[nodiscard]] double chance(std::string_view key) const { return node[key].probability(); }
  [[nodiscard]] double weight(std::string_view key) const { return node[key].number(-100, 100); }
  [[nodiscard]] int count(std::string_view key, int least = 0, int most = 10'000) const {
    return node[key].whole(least, most);
  }
  [[nodiscard]] Curve chances(std::string_view key) const { return Curve{node[key], 0, 1}; }
  [[nodiscard]] Curve weights(std::string_view key) const { return Curve{node[key], -100, 100}; }
  [[nodiscard]] std::vector<std::string> words(std::string_view key) const { return people::read_words(node[key]); }
};

struct OceanTuning : Section {
  int width = count("width", 500, 20'000);
  int islands = count("islands", 1, 500);
  int islands_spread = count("islands_spread", 0, 100);
  double archipelago = chance("archipelago");
  int archipelago_size = count("archipelago_size", 1, 20);
  int archipelago_km = count("archipelago_km", 1);
  int island_km = count("island_km", 5, 200);
  int island_km_spread = count("island_km_spread", 0, 100);
  int km2_per_person = count("km2_per_person", 1);
  double barren = chance("barren");
  int barren_capacity = count("barren_capacity", 1);
  int first_households = count("first_households", 1, 1000);
  double first_couples = chance("first_couples");
};

struct LifeTuning : Section {
  double violent = chance("violent");
  double depressive = chance("depressive");
  Curve vigor_by_age = chances("vigor_by_age");
  int trauma_years = count("trauma_years");
  Curve conception_by_age = chances("conception_by_age");
  Curve conception_by_crowding = chances("conception_by_crowding");
  double conception_at_sea = chance("conception_at_sea");
  double stillbirth = chance("stillbirth");
  double death_in_childbirth = chance("death_in_childbirth");
  int old_age = count("old_age");
  double mishap = chance("mishap");
  double despair = chance("despair");
  double exposure = chance("exposure");
  Curve famine_by_crowding = chances("famine_by_crowding");
  Curve starving_by_crowding = chances("starving_by_crowding");
};

struct DiseaseTuning : Section {
  std::vector<std::string> names = words("names");
  double outbreak = chance("outbreak");
  double outbreak_at_sea = chance("outbreak_at_sea");
  int contacts = count("contacts", 0, 100);
  double contagion = chance("contagion");
  Curve fatality_by_age = chances("fatality_by_age");
  int immune_years = count("immune_years");
};

struct SocialTuning : Section {
  double meeting = chance("meeting");
  double stranger = chance("stranger");
  double seeking = chance("seeking");
  int age_spread = count("age_spread");
  double strength = node["strength"].number(0, 100);
  double language_barrier = chance("language_barrier");
  int least_spark = count("least_spark", 1, 100);
  Curve proposal_by_age = chances("proposal_by_age");
  Curve acceptance_by_spark = weights("acceptance_by_spark");
  double wedding = chance("wedding");
  double taking_a_name = chance("taking_a_name");
  double affair = chance("affair");
  double discovery = chance("discovery");
  int betrayal_hurt = count("betrayal_hurt", 0, 200);
  int rejection_hurt = count("rejection_hurt", 0, 200);
  double divorce = chance("divorce");
};

struct CrimeTuning : Section {
  Curve attack_by_age = chances("attack_by_age");
  double if_peaceable = chance("if_peaceable");
  double if_traumatized = node["if_traumatized"].number(0, 100);
  double enemy = weight("enemy");
  double grudge = weight("grudge");
  double kin = weight("kin");
  double kills = chance("kills");
  double is_killed = chance("is_killed");
  double seen = chance("seen");
  double confession = chance("confession");
  int hurt = count("hurt", 0, 200);
  int court_size = count("court_size");
  double hanging = chance("hanging");
  double banishment = chance("banishment");
  double leniency_for_revenge = chance("leniency_for_revenge");
  int exile_years = count("exile_years");
  double vow = weight("vow");
  double vow_if_male = weight("vow_if_male");
  double vow_if_violent = weight("vow_if_violent");
  double revenge = chance("revenge");
};

struct MindTuning : Section {
  int half_life_years = count("half_life_years", 1, 100);
  int first_memories = count("first_memories");
  Curve forgetting_by_age = chances("forgetting_by_age");
  double worry = chance("worry");
  double regret = chance("regret");
  int regret_years = count("regret_years");
  double reminiscence = chance("reminiscence");
  Curve giving_up_by_years = chances("giving_up_by_years");
};

struct SettlementTuning : Section {
  int plots = count("plots", 1);
  int spacing_km = count("spacing_km", 1);
  int plots_per_km = count("plots_per_km", 1);
  double annexation = chance("annexation");
  Curve leaving_by_age = chances("leaving_by_age");
  double leaving_if_unsettled = node["leaving_if_unsettled"].number(0, 100);
  double into_the_wilds = chance("into_the_wilds");
  double spouse_follows = chance("spouse_follows");
  int trek_km = count("trek_km", 1);
  double founding = chance("founding");
  double joining = chance("joining");
};

struct HarborTuning : Section {
  Curve building_by_crowding = chances("building_by_crowding");
  int building_years = count("building_years", 1);
  double giving_up = chance("giving_up");
  Curve voyage_by_crowding = chances("voyage_by_crowding");
  int rest_years = count("rest_years", 1);
  double seeking = weight("seeking");
  double exploring = node["exploring"].number(0, 1000);
  Curve enlisting_by_age = weights("enlisting_by_age");
  Curve enlisting_by_crowding = weights("enlisting_by_crowding");
  double experience = weight("experience");
  double lineage = weight("lineage");
  double tie = weight("tie");
  double hardship = weight("hardship");
  double absconding = chance("absconding");
  double election = chance("election");
  int slight_hurt = count("slight_hurt", 0, 200);
  int fewest_hands = count("fewest_hands", 1);
  int berths = count("berths", 1);
  int provisions = count("provisions", 1);
  double scrapping = chance("scrapping");
};

struct SailingTuning : Section {
  int km = count("km", 1);
  int km_spread = count("km_spread");
  int sight_km = count("sight_km");
  double turning = chance("turning");
  double losing_the_way = chance("losing_the_way");
  double turning_back = chance("turning_back");
  Curve storm_by_voyages = chances("storm_by_voyages");
  double reef = chance("reef");
  double surviving = chance("surviving");
  int swimming_km = count("swimming_km");
  double starving = chance("starving");
  Curve landing_by_provisions = weights("landing_by_provisions");
  double if_bound_for = weight("if_bound_for");
  double if_inhabited = weight("if_inhabited");
  double if_barren = weight("if_barren");
};

struct MutinyTuning : Section {
  double over_passing_by = chance("over_passing_by");
  double over_starvation = chance("over_starvation");
  double over_slight = chance("over_slight");
  double violent = weight("violent");
  double tie = weight("tie");
  double conspiring = weight("conspiring");
  Curve success_by_share = chances("success_by_share");
  double killing = chance("killing");
  double election = chance("election");
  int marooning_km = count("marooning_km");
};

struct ArtifactTuning : Section {
  int weathering_years = count("weathering_years", 1);
  int wear = count("wear", 1, 100);
  int drift_km = count("drift_km");
  int ashore_km = count("ashore_km");
  double sinking = chance("sinking");
  double finding = chance("finding");
};

struct LanguageTuning : Section {
  double density = chance("density");
  int first_words = count("first_words");
  int critical_age = count("critical_age");
  double home_language = chance("home_language");
  Curve learning_by_age = Curve{node["learning_by_age"], 0, 100};
  int attrition = count("attrition", 1, 100);
  double accent = chance("accent");
  Curve innovation_by_age = chances("innovation_by_age");
  double if_male = chance("if_male");
  double catching_on = chance("catching_on");
  int vogues = count("vogues");
  int vogue_years = count("vogue_years");
  int settled_age = count("settled_age");
  double adopting_a_vogue = chance("adopting_a_vogue");
  double conforming = chance("conforming");
  double straying = chance("straying");
  int survey_years = count("survey_years", 1);
  int fewest_speakers = count("fewest_speakers", 1);
  int intelligible = count("intelligible");
  double pidgin = chance("pidgin");
  double pidgin_share = chance("pidgin_share");
  double pidgin_speakers = chance("pidgin_speakers");
  double pidgin_loss = chance("pidgin_loss");
  int creole_features = count("creole_features", 0, 256);
};

struct WhaleTuning : Section {
  int most = count("most", 0, 1000);
  int maturity = count("maturity", 1);
  int calf_tonnes = count("calf_tonnes");
  int adult_tonnes = count("adult_tonnes");
  int fasting_tonnes = count("fasting_tonnes");
  int range_km = count("range_km");
  double calving = chance("calving");
  Curve death_by_age = chances("death_by_age");
  double beaching = chance("beaching");
  int sight_km = count("sight_km");
  Curve hunting_by_provisions = chances("hunting_by_provisions");
  double caught = chance("caught");
  double ramming = chance("ramming");
  double ramming_if_wounded = chance("ramming_if_wounded");
};

struct NameTuning : Section {
  std::vector<std::string> first_syllables = words("first_syllables");
  std::vector<std::string> middle_syllables = words("middle_syllables");
  std::vector<std::string> last_syllables = words("last_syllables");
  std::vector<std::string> landforms = words("landforms");
  std::vector<std::string> island_words = words("island_words");
  std::vector<std::string> bleak_words = words("bleak_words");
  std::vector<std::string> ship_epithets = words("ship_epithets");
  std::vector<std::string> ship_nouns = words("ship_nouns");
  std::vector<std::string> whale_epithets = words("whale_epithets");
  std::vector<std::string> whale_nouns = words("whale_nouns");
  std::vector<std::string> demonyms = words("demonyms");
  std::vector<std::string> sound_changes = words("sound_changes");
  double homage = chance("homage");
  double honor = chance("honor");
  double demonym = chance("demonym");
  double sound_change = chance("sound_change");
};

struct Tuning {
  explicit Tuning(const Content& content);

  int years;
  OceanTuning ocean;
  LifeTuning life;
  DiseaseTuning disease;
  SocialTuning social;
  CrimeTuning crime;
  MindTuning mind;
  SettlementTuning settlements;
  HarborTuning harbors;
  SailingTuning sailing;
  MutinyTuning mutiny;
  ArtifactTuning artifacts;
  LanguageTuning language;
  WhaleTuning whales;
  NameTuning names;
};

}  // namespace hearsay::islands
