#include "core/people/ties.h"

#include "core/log/portable_math.h"
#include "core/people/search.h"

namespace hearsay::people {

int faded(int feeling, int days, int half_life_days) {
  if (feeling == 0 || days == 0) {
    return feeling;
  }
  return nearest_whole(feeling * portable::decay(days, half_life_days));
}

std::size_t Ties::Circle::place_for(PersonId other) const {
  return count_leading(std::span{others}, [=](PersonId one) { return one.number < other.number; });
}

const Tie* Ties::Circle::search(PersonId other) const {
  const std::size_t place = place_for(other);
  return place < others.size() && others[place] == other ? &ties[place] : nullptr;
}

void Ties::Circle::note_places() { hints.note_all(std::span<const PersonId>{others}, &PersonId::number); }

void Ties::Circle::erase(PersonId other) {
  const auto place = static_cast<std::ptrdiff_t>(place_for(other));
  others.erase(others.begin() + place);
  ties.erase(ties.begin() + place);
  note_places();
}

void Ties::set_fading(const Fading& fading, EventId event) {
  constexpr int days_tabulated = 2'048;
  fading_ = fading;
  fading_set_ = event;
  remains_.clear();
  for (int days = 0; event && days < days_tabulated; ++days) {
    remains_.push_back({portable::decay(days, fading.charge_days), portable::decay(days, fading.spark_days)});
  }
}

void Ties::add(PersonId person, const Tie& tie) {
  Circle& circle = circles_[person];
  const auto place = static_cast<std::ptrdiff_t>(circle.place_for(tie.other));
  circle.others.insert(circle.others.begin() + place, tie.other);
  circle.ties.insert(circle.ties.begin() + place, tie);
  circle.note_places();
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

void Ties::save(SnapshotWriter& out) const { out(fading_, fading_set_, circles_); }

void Ties::load(SnapshotReader& in) {
  in(fading_, fading_set_, circles_);
  set_fading(fading_, fading_set_);
}

}  // namespace hearsay::people
