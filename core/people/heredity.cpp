#include "core/people/heredity.h"

#include <algorithm>

namespace hearsay::people {

Heredity::Heredity(const Content& content, const People& people)
    : people_(&people),
      spread_(content["heredity"]["spread"].number(0, 100)),
      heritability_(content["heredity"]["heritability"].probability()),
      mutation_(content["heredity"]["mutation"].number(0, 100)),
      infertile_(content["heredity"]["infertile"].probability()),
      same_sex_(content["heredity"]["drawn_to_same_sex"].probability()),
      both_sexes_(content["heredity"]["drawn_to_both"].probability()),
      neither_sex_(content["heredity"]["drawn_to_neither"].probability()),
      memory_(content["heredity"]["memory"].number(0, 100)),
      memory_spread_(content["heredity"]["memory_spread"].number(0, 100)) {}

Entrance Heredity::conceive(const Recorder& log, const Origin& origin) const {
  Dice dice = log.dice(origin.key, "heredity");
  const auto factor = [&](Factor which) {
    const auto index = static_cast<std::size_t>(which);
    return inherit(dice.of(Key{index}), origin, index);
  };
  const PersonId head = origin.father ? origin.father : origin.mother;
  return {.person = people_->persons.next_id(),
          .mother = origin.mother,
          .father = origin.father,
          .sex = origin.sex,
          .born = origin.born,
          .family = head ? (*people_)[head].family : people_->families.next_id(),
          .origin = origin.key.bits,
          .attraction = attraction(log.dice(origin.key, "attraction"), origin.sex),
          .fertile = !dice.chance(infertile_),
          .memory = std::clamp(nearest_whole(dice.normal(memory_, memory_spread_)), 10, 100),
          .openness = factor(Factor::openness),
          .conscientiousness = factor(Factor::conscientiousness),
          .extroversion = factor(Factor::extroversion),
          .agreeableness = factor(Factor::agreeableness),
          .neuroticism = factor(Factor::neuroticism)};
}

int Heredity::inherit(Dice dice, const Origin& origin, std::size_t factor) const {
  const PersonId parent = dice.chance(0.5) ? origin.mother : origin.father;
  const double value = parent && dice.chance(heritability_)
                           ? dice.normal((*people_)[parent].personality.hundredths[factor], mutation_)
                           : dice.normal(0, spread_);
  return std::clamp(nearest_whole(value), -100, 100);
}

Attraction Heredity::attraction(Dice dice, Sex sex) const {
  const double draw = dice.unit();
  if (draw < same_sex_) {
    return attraction_to(sex);
  }
  if (draw < same_sex_ + both_sexes_) {
    return Attraction::both;
  }
  return draw < same_sex_ + both_sexes_ + neither_sex_ ? Attraction::neither : attraction_to(opposite(sex));
}

}  // namespace hearsay::people
