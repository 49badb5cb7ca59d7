#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/log/prefetch.h"
#include "core/people/events.h"
#include "core/people/person.h"
#include "core/people/search.h"

namespace hearsay::people {

/// What one person feels for another. Charge is liking and spark is attraction, each from -100 to 100.
struct Feelings {
  static constexpr int limit = 100;

  int charge = 0;
  int spark = 0;
};

enum class Regard : std::uint8_t { acquaintance, friendly, hostile };

/// One person's side of an acquaintance.
struct Tie {
  PersonId other;
  std::int8_t charge = 0;  ///< As it was on the day `felt`, and so is `spark`.
  std::int8_t spark = 0;
  Relation relation = Relation::none;  ///< What the other is to them.
  Regard regard = Regard::acquaintance;
  Date felt;
  std::uint32_t meetings = 0;  ///< Those that moved them.
  EventId regarded;            ///< What began the friendship or enmity.
  EventId love;
  EventId grudge;

  [[nodiscard]] bool is_friend() const { return regard == Regard::friendly; }
  [[nodiscard]] bool is_enemy() const { return regard == Regard::hostile; }
  [[nodiscard]] bool has_bond() const { return regarded || love || grudge; }
};

/// What is left, after some days, of a feeling with this half-life.
int faded(int feeling, int days, int half_life_days);

/// Who knows whom. Whenever one person has a tie to another, the other has a tie back.
class Ties {
 public:
  Fading fading;
  EventId fading_set;  ///< None until a `Fading` is recorded.

  /// In the order of the others' ids.
  [[nodiscard]] std::span<const Tie> of(PersonId person) const { return circles_[person].ties; }
  /// Null for a stranger.
  [[nodiscard]] const Tie* find(PersonId person, PersonId other) const {
    const Circle& circle = circles_[person];
    const std::size_t place = circle.place_for(other);
    return place < circle.others.size() && circle.others[place] == other ? &circle.ties[place] : nullptr;
  }
  [[nodiscard]] Feelings feelings(const Tie& tie, Date today) const {
    const int days = days_between(tie.felt, today);
    return {faded(tie.charge, days, fading.charge_days), faded(tie.spark, days, fading.spark_days)};
  }
  [[nodiscard]] Feelings feelings(PersonId person, PersonId other, Date today) const {
    const Tie* tie = find(person, other);
    return tie != nullptr ? feelings(*tie, today) : Feelings{};
  }

  [[gnu::always_inline]] void prefetch(PersonId person) const {
    hearsay::prefetch(std::span{circles_[person].others});
    hearsay::prefetch(of(person));
  }

  // For the fold.
  void admit(PersonId person) { circles_.grow_to(person); }
  [[nodiscard]] Tie* edit(PersonId person, PersonId other) {
    return const_cast<Tie*>(std::as_const(*this).find(person, other));
  }
  void add(PersonId person, const Tie& tie);
  /// Removes the ties both ways.
  void sever(PersonId person, PersonId other);
  void sever_all(PersonId person);

  HEARSAY_FIELDS(fading, fading_set, circles_)

 private:
  struct Circle {
    std::vector<PersonId> others;  // Repeats each tie's `other`, so that a search reads few cache lines.
    std::vector<Tie> ties;
    HEARSAY_FIELDS(others, ties)

    [[nodiscard]] std::size_t place_for(PersonId other) const {
      return count_leading(std::span{others}, [=](PersonId one) { return one.number < other.number; });
    }
    void erase(PersonId other);
  };

  Table<PersonId, Circle> circles_;
};

}  // namespace hearsay::people
