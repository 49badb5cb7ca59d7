#include "core/people/ties.h"

#include "core/log/portable_math.h"

namespace hearsay::people {

int faded(int feeling, int days, int half_life_days) {
  if (feeling == 0 || days == 0) {
    return feeling;
  }
  return nearest_whole(feeling * portable::decay(days, half_life_days));
}

void Ties::Circle::erase(PersonId other) {
  const auto place = static_cast<std::ptrdiff_t>(place_for(other));
  others.erase(others.begin() + place);
  ties.erase(ties.begin() + place);
}

void Ties::add(PersonId person, const Tie& tie) {
  Circle& circle = circles_[person];
  const auto place = static_cast<std::ptrdiff_t>(circle.place_for(tie.other));
  circle.others.insert(circle.others.begin() + place, tie.other);
  circle.ties.insert(circle.ties.begin() + place, tie);
}

void Ties::sever(PersonId person, PersonId other) {
  circles_[person].erase(other);
  circles_[other].erase(person);
}

void Ties::sever_all(PersonId person) {
  for (const PersonId other : circles_[person].others) {
    circles_[other].erase(person);
  }
  circles_[person] = Circle{};
}

}  // namespace hearsay::people
