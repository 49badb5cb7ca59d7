#include "core/social/customs.h"

#include <algorithm>

#include "core/social/reading.h"

namespace hearsay::social {
namespace {

constexpr double longest_recovery = 10'000;

std::vector<double> recovery_curve(double half_life) {
  constexpr double half_lives_to_all = 8;
  std::vector<double> curve{0};
  for (int steps = 1; steps < half_lives_to_all * half_life; ++steps) {
    curve.push_back(1 - portable::decay(steps, half_life));
  }
  curve.push_back(1);
  return curve;
}

MotiveId add_motive(Reading& reading, const Node& node, int strength) {
  Table<MotiveId, Motive>& motives = reading.customs.motives;
  if (std::ranges::find(motives, node.key(), &Motive::name) != motives.end()) {
    throw node.error("has the name of another need, trait or motive", "choose another name");
  }
  if (const auto description = node.find("description")) {
    std::ignore = description->text();  // It is for whoever reads the content.
  }
  const Node recovery = node.find("recovery").value_or(reading.root["social"]["recovery"]);
  const Symbol symbol = reading.symbols.intern(node.key());
  reading.customs.motives_by_symbol.grow_to(symbol) = motives.next_id();
  return motives.add({.name = node.key(),
                      .symbol = symbol,
                      .strength = strength,
                      .recovery = recovery_curve(recovery.number(0.01, longest_recovery))});
}

void read_needs(Reading& reading) {
  const std::vector<Node> tiers = reading.root["social"]["tiers"].items();
  for (const Node& node : reading.root.entries("needs")) {
    const Node& tier = tiers[node["tier"].whole(1, static_cast<int>(tiers.size())) - 1];
    reading.customs.needs.push_back({add_motive(reading, node, tier.whole(0, highest_score)),
                                     node["by_day"].probability(), node["by_night"].probability(),
                                     node["spread"].probability()});
  }
}

void read_motives(Reading& reading) {
  for (const Node& node : reading.root.entries("motives")) {
    const MotiveId id = add_motive(reading, node, node["strength"].whole(0, highest_score));
    reading.customs.motives[id].condition = reading.vocabulary.condition_in(node);
    if (node.find("if")) {
      reading.customs.feelings.push_back(id);
    }
  }
}

void read_venues(Reading& reading, const Surroundings& surroundings) {
  const std::vector<std::string> types = surroundings.place_types();
  for (const Node& node : reading.root.entries("venues")) {
    Venue venue{.name = node.key(), .symbol = reading.symbols.intern(node.key())};
    for (const Node& type : node["types"].items()) {
      venue.types.push_back(types[type.one_of("type of place", types)]);
      if (const VenueId other = reading.customs.venue_of(venue.types.back())) {
        throw type.error("lists a type that the venue '" + reading.customs.venues[other].name + "' has",
                         "a type of place belongs to one venue");
      }
    }
    if (const auto lends = node.find("lends")) {
      venue.lends = id_named(*lends, "motive", reading.customs.motives);
    }
    reading.customs.venues.add(std::move(venue));
  }
}

Trait read_trait(Reading& reading, const Node& node) {
  const auto number = [&](std::string_view key, double otherwise, double least, double most) {
    const std::optional<Node> found = node.find(key);
    return found ? found->number(least, most) : otherwise;
  };
  const Node urge = node.find("strength").value_or(reading.root["social"]["trait_strength"]);
  const std::optional<Node> adults_only = node.find("adults_only");
  Trait trait{.name = node.key(),
              .symbol = reading.symbols.intern(node.key()),
              .motive = add_motive(reading, node, urge.whole(0, highest_score)),
              .adults_only = adults_only && adults_only->truth(),
              .commonness = number("commonness", 1, 0, 1e6),
              .manners = number("manners", 1, 0, 2),
              .mood = people::nearest_whole(number("mood", 0, -Character::mood_limit, Character::mood_limit))};
  const auto factors = names_of(people::Factor{});
  for (const Node& factor : node.entries("factors")) {
    trait.factors[factor.key_among("personality factor", std::vector<std::string>(factors.begin(), factors.end()))] =
        factor.number(-20, 20);
  }
  const std::vector<std::string> venues = keys_of(reading.root, "venues");
  for (std::size_t venue = 0; venue < venues.size(); ++venue) {
    trait.haunts.add(1);
  }
  for (const Node& haunt : node.entries("haunts")) {
    trait.haunts[VenueId::from_index(haunt.key_among("venue", venues))] = haunt.number(0, 100);
  }
  return trait;
}

void read_traits(Reading& reading) {
  Customs& customs = reading.customs;
  const std::vector<Node> nodes = reading.root.entries("traits");
  for (const Node& node : nodes) {
    const TraitId id = customs.traits.add(read_trait(reading, node));
    customs.traits_by_symbol.grow_to(customs.traits[id].symbol) = id;
  }
  for (const TraitId id : customs.traits.ids()) {
    for (const Node& item : nodes[id.index()].items("conflicts")) {
      const TraitId other = id_named(item, "trait", customs.traits);
      customs.traits[id].conflicts.push_back(other);
      customs.traits[other].conflicts.push_back(id);
    }
  }
}

// Every name comes first, since any condition may use any of them.
void fill_vocabulary(Reading& reading, const Surroundings& surroundings) {
  std::uint32_t position = 0;
  for (const std::string& name : surroundings.circumstances()) {
    invariant(reading.vocabulary.add_personal(name, Term::Sort::circumstance, position++),
              "a setting's circumstances have names of their own");
  }
  for (const Node& node : reading.root.entries("traits")) {
    reading.add_word(node, node.key(), Term::Sort::trait);
    reading.vocabulary.add("known." + node.key(),
                           {Term::Sort::known_trait, Side::actor, reading.symbols.intern(node.key()).number});
  }
  for (const Node& node : reading.root.entries("venues")) {
    reading.vocabulary.add("at." + node.key(), {Term::Sort::venue, {}, reading.symbols.intern(node.key()).number});
  }
  for (const Node& node : reading.root.entries("situations")) {
    for (const Node& role : node["roles"].items()) {
      reading.add_word(role["name"], role["name"].text(), Term::Sort::role);
    }
  }
}

std::vector<AgeGroup> age_groups_in(const Node& action, std::string_view key) {
  if (!action.find(key)) {
    return {AgeGroup::youth, AgeGroup::adult};
  }
  const auto names = names_of(AgeGroup{});
  std::vector<AgeGroup> groups;
  for (const Node& item : action.items(key)) {
    groups.push_back(AgeGroup(item.one_of("age group", std::vector<std::string>(names.begin(), names.end()))));
  }
  return groups;
}

void advertise(Reading& reading, ActionId action, const Node& node) {
  Customs& customs = reading.customs;
  const std::vector<AgeGroup> actors = age_groups_in(node, "by");
  const std::vector<AgeGroup> targets = age_groups_in(node, "to");
  const std::vector<std::string> motives = names_in(customs.motives);
  for (const Node& offer : node.entries("satisfies")) {
    Motive& motive = customs.motives[MotiveId::from_index(offer.key_among("need, trait or motive", motives))];
    const int score = offer.whole(0, highest_score);
    for (const AgeGroup actor : actors) {
      for (const AgeGroup target : targets) {
        Menu& menu = motive.menus[Motive::menu_index(actor, target)];
        motive.offered |= 1U << Motive::menu_index(actor, target);
        menu.actions.push_back(action);
        menu.scores.push_back(score);
        for (std::size_t band = 0; band < mood_band_count; ++band) {
          menu.lotteries[band].add(customs.tuning.odds[band][score]);
        }
      }
    }
  }
}

void read_actions(Reading& reading) {
  for (const Node& node : reading.root.entries("actions")) {
    const KindId kind = reading.catalog.find_kind(node.key());
    const std::optional<Node> offence = node.find("offence");
    const ActionId id = reading.customs.actions.add({.name = node.key(),
                                                     .kind = kind,
                                                     .is_routine = reading.catalog[kind].has_tag(Kind::routine_tag),
                                                     .is_romance = reading.catalog[kind].has_tag("romance"),
                                                     .offence = offence ? offence->text() : "a_slight",
                                                     .condition = reading.vocabulary.condition_in(node)});
    advertise(reading, id, node);
  }
}

}  // namespace

Tuning::Tuning(const Node& node)
    : ages{node["child_age"].number(0, people::Person::adult_age),
           node["youth_age"].number(0, people::Person::adult_age), people::Person::adult_age},
      cooling{node["mood"]["half_life_days"].whole(1, 10'000)},
      mood_from_neuroticism(node["mood"]["neuroticism"].number(-Character::mood_limit, Character::mood_limit)),
      mood_of_loss(node["mood"]["loss"].whole(-Character::mood_limit, Character::mood_limit)),
      mood_of_wedding(node["mood"]["wedding"].whole(-Character::mood_limit, Character::mood_limit)),
      impropriety(node["impropriety"].whole(0, highest_score)),
      longest_exchange(node["longest_exchange"].whole(1, 20)),
      notice_routine(node["notice_routine"].probability()),
      notice(node["notice"].probability()),
      childhood_traits(node["childhood_traits"].whole(0, Traits{}.size())),
      fewest_traits(node["fewest_traits"].whole(childhood_traits, Traits{}.size())) {
  const people::Curve temperature{node["temperature"], 1, 1000};
  for (std::size_t band = 0; band < mood_band_count; ++band) {
    const double middle = (static_cast<double>(band) + 0.5) / mood_band_count;
    temperatures[band] = temperature.at((2 * middle - 1) * Character::mood_limit);
    for (int score = 0; score <= highest_score; ++score) {
      odds[band][score] = portable::exp(score / temperatures[band]);
    }
  }
}

VenueId Customs::venue_of(std::string_view place_type) const {
  for (const VenueId venue : venues.ids()) {
    if (std::ranges::find(venues[venue].types, place_type) != venues[venue].types.end()) {
      return venue;
    }
  }
  return {};
}

Customs read_customs(const Content& content, const Catalog& catalog, Symbols& symbols,
                     const Surroundings& surroundings) {
  const Node root = content.root();
  Reading reading{root, catalog, symbols, Vocabulary{symbols}, ActionNames{root, catalog}, {Tuning{root["social"]}}};
  fill_vocabulary(reading, surroundings);
  read_needs(reading);
  read_traits(reading);
  read_motives(reading);
  read_venues(reading, surroundings);
  read_actions(reading);
  read_outcomes(reading);
  read_responses(reading);
  read_situations(reading);
  return std::move(reading.customs);
}

}  // namespace hearsay::social
