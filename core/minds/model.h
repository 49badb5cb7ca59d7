#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/log/fields.h"
#include "core/log/prefetch.h"
#include "core/minds/belief.h"

namespace hearsay::minds {

/// What one character believes of one person or place. A belief whose value is an entity links to
/// the model of that entity in the same mind.
class Model {
 public:
  static constexpr std::size_t most_rivals = 4;

  Model() = default;
  explicit Model(Entity subject) : subject_(subject) {}

  [[nodiscard]] Entity subject() const { return subject_.entity(); }
  [[nodiscard]] FacetSet facets() const { return held_; }
  /// For a facet that it has.
  [[nodiscard]] const Belief& operator[](Facet facet) const { return beliefs_[held_.rank(facet)]; }
  [[nodiscard]] const Belief* find(Facet facet) const { return held_.has(facet) ? &(*this)[facet] : nullptr; }
  [[nodiscard]] Value value(Facet facet) const { return held_.has(facet) ? (*this)[facet].value : Value{}; }
  /// In the order of their facets.
  [[nodiscard]] std::span<const Belief> beliefs() const { return std::span{beliefs_}.first(held_.size()); }
  /// The candidates that have some evidence, but less than what is believed.
  [[nodiscard]] std::span<const Belief> rivals() const { return std::span{beliefs_}.subspan(held_.size()); }
  /// How far the subject's word has earned trust or lost it, from -100 to 100.
  [[nodiscard]] int credit() const { return credit_; }
  [[nodiscard]] std::size_t heap_bytes() const { return beliefs_.capacity() * sizeof(Belief); }
  /// Like `hearsay::prefetch`, but for the same number of cache lines in every model, so that no branch depends on its
  /// size.
  [[gnu::always_inline]] void prefetch() const {
    constexpr std::size_t lines = 8;
    constexpr std::size_t in_a_line = cache_line_bytes / sizeof(Belief);
    const std::size_t last = std::max<std::size_t>(beliefs_.size(), 1) - 1;
#pragma GCC unroll 8
    for (std::size_t line = 0; line < lines; ++line) {
      __builtin_prefetch(beliefs_.data() + std::min(line * in_a_line, last));
    }
  }

  // Each of these two says whether the value believed has changed.
  /// Adds a piece of evidence to the belief or rival that it supports, and believes the strongest.
  bool weigh(const Belief& claim, bool first_hand, const Fading& fading);
  /// Believes it, whatever was believed before.
  bool overwrite(const Belief& belief);
  void forget(Facet facet);
  void add_credit(int change);

  HEARSAY_FIELDS(subject_, held_, credit_, beliefs_)

 private:
  bool contest(const Belief& claim, const Fading& fading);
  void insert(std::size_t position, const Belief& belief);

  Value subject_;
  FacetSet held_;
  std::vector<Belief> beliefs_;  // Those that are held, and then the rivals.
  std::int8_t credit_ = 0;
};

inline bool Model::weigh(const Belief& claim, bool first_hand, const Fading& fading) {
  if (!held_.has(claim.facet)) {
    return overwrite(claim);
  }
  Belief& held = beliefs_[held_.rank(claim.facet)];
  if (held.value != claim.value) {
    return contest(claim, fading);
  }
  const Strength remaining = fading.strength(held, claim.weighed);
  // Hearing again what one already knows does not change how one knows it.
  const int to_beat = first_hand ? -1 : remaining;
  held.evidence = claim.strength > to_beat ? claim.evidence : held.evidence;
  held.strength = sum_of(remaining, claim.strength);
  held.weighed = claim.weighed;
  return false;
}

}  // namespace hearsay::minds
