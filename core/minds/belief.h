#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/log/date.h"
#include "core/log/ids.h"
#include "core/log/value.h"

namespace hearsay::minds {

/// Something that can be believed of a person or a place, by its position in the setting's list.
enum class Facet : std::uint8_t {};
inline constexpr std::size_t most_facets = 64;

constexpr std::size_t index_of(Facet facet) { return static_cast<std::size_t>(facet); }

class FacetSet {
 public:
  constexpr FacetSet() = default;
  constexpr FacetSet(Facet facet) : bits_(std::uint64_t{1} << index_of(facet)) {}

  static constexpr FacetSet all() { return of(UINT64_MAX); }

  [[nodiscard]] constexpr bool has(Facet facet) const { return !(*this & facet).empty(); }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  /// Counted here, since `std::popcount` is a library call on the oldest processors that a build supports.
  [[nodiscard]] constexpr std::size_t size() const {
    std::uint64_t sums = bits_ - (bits_ >> 1U & 0x5555555555555555);
    sums = (sums & 0x3333333333333333) + (sums >> 2U & 0x3333333333333333);
    return ((sums + (sums >> 4U)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56U;
  }
  /// How many members come before this facet.
  [[nodiscard]] constexpr std::size_t rank(Facet facet) const { return of(bits_ & (FacetSet{facet}.bits_ - 1)).size(); }

  /// This set or an empty one, with no branch.
  [[nodiscard]] constexpr FacetSet only_if(bool holds) const { return of(bits_ & -static_cast<std::uint64_t>(holds)); }

  friend constexpr FacetSet operator|(FacetSet a, FacetSet b) { return of(a.bits_ | b.bits_); }
  friend constexpr FacetSet operator&(FacetSet a, FacetSet b) { return of(a.bits_ & b.bits_); }
  friend constexpr FacetSet operator-(FacetSet a, FacetSet b) { return of(a.bits_ & ~b.bits_); }
  constexpr FacetSet& operator|=(FacetSet more) { return *this = *this | more; }
  constexpr bool operator==(const FacetSet&) const = default;

  // A set is its own iterator: it gives up its first member at each step.
  [[nodiscard]] constexpr FacetSet begin() const { return *this; }
  [[nodiscard]] static constexpr FacetSet end() { return {}; }
  constexpr Facet operator*() const { return static_cast<Facet>(std::countr_zero(bits_)); }
  constexpr void operator++() { bits_ &= bits_ - 1; }

 private:
  static constexpr FacetSet of(std::uint64_t bits) {
    FacetSet set;
    set.bits_ = bits;
    return set;
  }

  std::uint64_t bits_ = 0;
};

/// The weight of a piece of evidence, or of all the evidence for a belief.
using Strength = std::uint8_t;
/// Evidence this strong overturns any belief.
inline constexpr Strength certain = UINT8_MAX;

constexpr Strength sum_of(Strength a, Strength b) { return static_cast<Strength>(std::min<int>(a + b, certain)); }
constexpr Strength as_strength(double weight) { return static_cast<Strength>(std::clamp<double>(weight, 1, certain)); }

/// A date, as coarsely as memory needs it. It wraps after 2,870 years, and only differences are used.
enum class Tick : std::uint16_t {};
inline constexpr int days_per_tick = 16;

constexpr Tick tick_of(Date date) {
  return static_cast<Tick>(static_cast<std::uint32_t>(date.days_since_1970) / days_per_tick);
}

/// The log holds the rest: every piece of evidence, and the beliefs that this one replaced.
struct Belief {
  Value value;
  EventId evidence;  ///< What it chiefly rests on.
  Tick weighed{};
  Strength strength = 0;  ///< When it was last weighed.
  Facet facet{};
};
static_assert(sizeof(Belief) == 16);

/// How evidence weakens with time.
class Fading {
 public:
  Fading() = default;
  explicit Fading(int half_life_days);

  [[nodiscard]] Strength strength(const Belief& belief, Tick now) const {
    const auto elapsed = static_cast<std::uint16_t>(static_cast<int>(now) - static_cast<int>(belief.weighed));
    const unsigned remains = remains_[std::min<std::size_t>(elapsed, remains_.size() - 1)];
    return static_cast<Strength>((belief.strength * remains + whole / 2) / whole);
  }

 private:
  static constexpr unsigned whole = 1U << 15U;

  std::vector<std::uint16_t> remains_{0};  // Out of `whole`, by ticks elapsed. The last is 0, for any longer.
};

}  // namespace hearsay::minds
