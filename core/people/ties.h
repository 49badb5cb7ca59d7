#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/log/position_hints.h"
#include "core/log/snapshot.h"
#include "core/people/events.h"
#include "core/people/person.h"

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
  [[nodiscard]] const Fading& fading() const { return fading_; }
  /// Whether a `Fading` has been recorded.
  [[nodiscard]] bool has_fading() const { return static_cast<bool>(fading_set_); }

  /// In the order of the others' ids.
  [[nodiscard]] std::span<const Tie> of(PersonId person) const { return circles_[person].ties; }
  /// Null for a stranger.
  [[nodiscard]] const Tie* find(PersonId person, PersonId other) const {
    const Circle& circle = circles_[person];
    const std::size_t guess = circle.hints.guess(other.number);
    return guess < circle.others.size() && circle.ties[guess].other == other ? &circle.ties[guess]
                                                                             : circle.search(other);
  }
  [[nodiscard]] Feelings feelings(const Tie& tie, Date today) const {
    const int days = days_between(tie.felt, today);
    if (static_cast<std::size_t>(days) >= remains_.size()) [[unlikely]] {
      return {faded(tie.charge, days, fading_.charge_days), faded(tie.spark, days, fading_.spark_days)};
    }
    const Remains remains = remains_[days];
    return {nearest_whole(tie.charge * remains.charge), nearest_whole(tie.spark * remains.spark)};
  }
  [[nodiscard]] Feelings feelings(PersonId person, PersonId other, Date today) const {
    const Tie* tie = find(person, other);
    return tie != nullptr ? feelings(*tie, today) : Feelings{};
  }

  [[gnu::always_inline]] void prefetch(PersonId person) const {
    circles_[person].hints.prefetch();
    hearsay::prefetch(of(person));
  }

  // For the fold.
  void set_fading(const Fading& fading, EventId event);
  void admit(PersonId person) { circles_.grow_to(person); }
  [[nodiscard]] Tie* edit(PersonId person, PersonId other) {
    return const_cast<Tie*>(std::as_const(*this).find(person, other));
  }
  void add(PersonId person, const Tie& tie);
  /// Removes the ties both ways.
  void sever(PersonId person, PersonId other);
  void sever_all(PersonId person);

  void save(SnapshotWriter& out) const;
  void load(SnapshotReader& in);

 private:
  struct Circle {
    std::vector<PersonId> others;  // Repeats each tie's `other`, so that a search reads few cache lines.
    std::vector<Tie> ties;
    PositionHints hints;
    HEARSAY_FIELDS(others, ties)

    [[nodiscard]] std::size_t place_for(PersonId other) const;
    [[nodiscard]] const Tie* search(PersonId other) const;
    void erase(PersonId other);
    void note_places();
  };
  /// What is left of each feeling after some days.
  struct Remains {
    double charge = 1;
    double spark = 1;
  };

  Fading fading_;
  EventId fading_set_;
  std::vector<Remains> remains_;  // By days, for as long as most people go without meeting.
  Table<PersonId, Circle> circles_;
};

}  // namespace hearsay::people
