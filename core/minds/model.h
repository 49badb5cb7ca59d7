#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/log/fields.h"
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
  /// Starts to fetch these beliefs into the processor's cache. All minds together are far larger than
  /// that, so a rule that will touch several models first asks for them all, and waits only once.
  /// Unless it is inlined, GCC takes it for a function with no effect.
  [[gnu::always_inline]] void prefetch(FacetSet facets) const {
    for (const Facet facet : facets) {
      __builtin_prefetch(beliefs_.data() + held_.rank(facet));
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

}  // namespace hearsay::minds
