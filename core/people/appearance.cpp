#include "core/people/appearance.h"

#include <algorithm>

namespace hearsay::people {
namespace {

void record_looks(Recorder& log, const Person& person, const Looks& looks, const Causes& causes) {
  Appearance appearance{.person = person.id()};
  for (std::size_t feature = 0; feature < feature_count; ++feature) {
    if (looks[feature] != person.looks.now()[feature]) {
      appearance.facet.push_back(log.symbols().intern(names_of(Feature{})[feature]));
      appearance.value.push_back(looks[feature]);
    }
  }
  if (!appearance.facet.empty()) {
    log.record(appearance, causes);
  }
}

}  // namespace

Portraits::Portraits(const Content& content, const People& people) : people_(&people) {
  for (std::size_t feature = 0; feature < feature_count; ++feature) {
    const Node node = content["features"][names_of(Feature{})[feature]];
    Trait& trait = traits_[feature];
    trait.heritability = node["heritability"].probability();
    trait.by_sex = {WordLottery{node["values"]}, WordLottery{node.find("male_values").value_or(node["values"])}};
    if (const auto scale = node.find("scale")) {
      trait.scale = read_words(*scale);
    }
  }
  for (const Node& node : content["ageing"].entries()) {
    const auto sex = node.find("sex");
    changes_.push_back({.feature = node["feature"].choice<Feature>(),
                        .sex = sex ? std::optional{sex->choice<Sex>()} : std::nullopt,
                        .from = read_words(node["from"]),
                        .to = WordLottery{node["to"]},
                        .chance = Curve{node["chance"], 0, 1}});
  }
}

std::string_view Portraits::inherited(const Recorder& log, const Person& person, std::size_t feature) const {
  const Trait& trait = traits_[feature];
  Dice dice = log.dice(person.key, "looks").of(Key{feature});
  if (!person.mother() || !person.father() || !dice.chance(trait.heritability)) {
    return trait.by_sex[static_cast<std::size_t>(person.sex)].draw(dice);
  }
  const std::string_view mothers = log.symbols()[(*people_)[person.mother()].looks.natural()[feature]];
  const std::string_view fathers = log.symbols()[(*people_)[person.father()].looks.natural()[feature]];
  const auto place = [&](std::string_view value) {
    return static_cast<std::size_t>(std::ranges::find(trait.scale, value) - trait.scale.begin());
  };
  if (std::max(place(mothers), place(fathers)) < trait.scale.size()) {
    return trait.scale[(place(mothers) + place(fathers) + dice.below(2)) / 2];
  }
  return dice.chance(0.5) ? mothers : fathers;
}

void Portraits::change(Recorder& log, const Person& person, int age, Looks& looks) const {
  Dice year = log.dice_at(age, person.key, "ageing");
  for (const Change& change : changes_) {
    Dice dice = year.of(Key{static_cast<std::uint64_t>(&change - changes_.data())});
    Symbol& look = looks[static_cast<std::size_t>(change.feature)];
    if (change.sex.value_or(person.sex) == person.sex && dice.chance(change.chance.at(age)) &&
        std::ranges::find(change.from, log.symbols()[look]) != change.from.end()) {
      look = log.symbols().intern(change.to.draw(dice));
    }
  }
}

void Portraits::describe(Recorder& log, PersonId person) const {
  const Person& self = (*people_)[person];
  Looks looks;
  for (std::size_t feature = 0; feature < feature_count; ++feature) {
    looks[feature] = log.symbols().intern(inherited(log, self, feature));
  }
  record_looks(log, self, looks, {trigger(self.entrance)});

  // What the years before an arrival did is a second event, so that no child inherits gray hair.
  for (int age = 1; age <= self.age(log.today()); ++age) {
    change(log, self, age, looks);
  }
  record_looks(log, self, looks, {trigger(self.entrance)});
}

void Portraits::age_a_year(Recorder& log, PersonId person) const {
  const Person& self = (*people_)[person];
  Looks looks = self.looks.now();
  change(log, self, static_cast<int>(self.age(log.today())), looks);
  record_looks(log, self, looks, {});
}

}  // namespace hearsay::people
