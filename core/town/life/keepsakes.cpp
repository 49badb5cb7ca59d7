#include <fmt/format.h>

#include <algorithm>

#include "core/town/life/life.h"
#include "core/town/place/place.h"

namespace hearsay::town {
namespace {

void give_ring(const Stage& stage, PersonId giver, PersonId receiver, EventId marriage, bool is_dated) {
  const Town& town = stage.town;
  // An heirloom is the ring of a parent or a grandparent.
  for (const ArtifactId ring : town.residents[giver].keepsakes) {
    const auto elders = std::span{town[giver].ancestry}.subspan(1);
    if (std::ranges::find(elders, town[ring].subject) != elders.end()) {
      stage.log.record(RingGiving{ring, giver, receiver}, {trigger(marriage), enabler(town[ring].acquired)});
      return;
    }
  }
  const std::string inscription =
      fmt::format("{} to {}{}", stage.text(town[giver].name.first), stage.text(town[receiver].name.first),
                  is_dated ? ", " + in_words(stage.today) : "");
  stage.log.record(
      Engraving{.person = receiver,
                .artifact = town.artifacts.next_id(),
                .type = stage.word("wedding_ring"),
                .name = stage.word(fmt::format("the wedding ring of {}", stage.text(town[receiver].name.full))),
                .inscription = stage.word(inscription)},
      {trigger(marriage)});
}

/// "Loving Wife and Mother", for those who leave such family in town.
std::string family_line(const Stage& stage, const Person& person) {
  const bool is_woman = person.sex == Sex::female;
  const auto any_here = [&](const Person& parent) {
    return std::ranges::any_of(parent.children, [&](PersonId child) { return stage.is_here(child); });
  };
  std::vector<std::string_view> parts;
  if (person.died_married()) {
    parts.emplace_back(is_woman ? "Wife" : "Husband");
  }
  if (any_here(person)) {
    parts.emplace_back(is_woman ? "Mother" : "Father");
  }
  if (std::ranges::any_of(person.children, [&](PersonId child) { return any_here(stage.town[child]); })) {
    parts.emplace_back(is_woman ? "Grandmother" : "Grandfather");
  }
  if (parts.empty()) {
    return person.is_adult(stage.today) ? "" : fmt::format("Our {}", is_woman ? "Daughter" : "Son");
  }
  return fmt::format("Loving {}", fmt::join(parts, parts.size() == 2 ? " and " : ", "));
}

std::string inscription_for(const Stage& stage, const Person& person, Symbol vocation, Dice& dice) {
  const Graves& graves = stage.rules.graves;
  const people::Name& name = person.name;
  std::vector<std::string> lines{graves.headers[dice.below(graves.headers.size())],
                                 fmt::format("{} {} {}{}{}", stage.text(name.first), stage.text(name.middle),
                                             stage.text(name.last), name.suffix ? " " : "", stage.text(name.suffix)),
                                 fmt::format("{}-{}", person.born.year(), stage.year),
                                 in_title_case(stage.text(vocation)),
                                 family_line(stage, person),
                                 graves.epitaphs[dice.below(graves.epitaphs.size())]};
  std::erase(lines, "");
  return fmt::format("{}", fmt::join(lines, " / "));
}

/// A ring goes down the generations: to a child who has yet to marry, if there is one.
PersonId heir_to_keepsakes(const Stage& stage, PersonId person) {
  for (const auto [relative, relation] : relatives(stage.town.people, person)) {
    if ((relation == people::Relation::child || relation == people::Relation::grandchild) && stage.is_here(relative) &&
        !stage.town[relative].marriage) {
      return relative;
    }
  }
  return next_of_kin(stage.town.people, person, stage.today);
}

}  // namespace

Graves::Graves(const Content& content)
    : headers(people::read_words(content["gravestones"]["headers"])),
      epitaphs(people::read_words(content["gravestones"]["epitaphs"])),
      gives_vocation(content["gravestones"]["gives_vocation"].probability()) {
  for (const Node& node : content["manners_of_death"].entries()) {
    manners.push_back({node.key(), people::Curve{node["by_age"]}, people::Curve{node["by_year"]}});
  }
}

void exchange_rings(const Stage& stage, PersonId one, PersonId other, EventId marriage, bool is_dated) {
  give_ring(stage, one, other, marriage, is_dated);
  give_ring(stage, other, one, marriage, is_dated);
}

void lay_to_rest(const Stage& stage, PersonId person, EventId death) {
  const Town& town = stage.town;
  const Trades::Roles& roles = stage.rules.trades.roles;
  const PersonId mourner = next_of_kin(town.people, person, stage.today);
  Dice dice = stage.dice(person, "gravestone");
  const Symbol vocation =
      dice.chance(stage.rules.graves.gives_vocation) ? town.residents[person].last_job.vocation : Symbol{};
  const LotId near = mourner && town.lot_of(mourner) ? town.lot_of(mourner) : LotId{1};
  stage.log.record(Burial{.person = person,
                          .artifact = town.artifacts.next_id(),
                          .type = stage.word("gravestone"),
                          .name = stage.word(fmt::format("the gravestone of {}", stage.text(town[person].name.full))),
                          .inscription = stage.word(inscription_for(stage, town[person], vocation, dice)),
                          .vocation = vocation,
                          .cemetery = nearest_of_type(stage, roles.cemetery, near),
                          .mortician = contract(stage, mourner, roles.mortician)},
                   {trigger(death)});

  const std::vector<ArtifactId> keepsakes = town.residents[person].keepsakes;
  if (const PersonId heir = keepsakes.empty() ? PersonId{} : heir_to_keepsakes(stage, person)) {
    for (const ArtifactId keepsake : keepsakes) {
      stage.log.record(Bequest{keepsake, person, heir}, {trigger(death), enabler(town[keepsake].acquired)});
    }
  }
}

}  // namespace hearsay::town
