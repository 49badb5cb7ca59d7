#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "core/log/fields.h"

namespace hearsay::islands {

/// A way of speaking, as a bit for each abstract feature: an idiolect, a dialect or a language.
class Speech {
 public:
  static constexpr int feature_count = 256;

  [[nodiscard]] bool has(int feature) const { return (words_[feature / word_bits] >> (feature % word_bits) & 1U) != 0; }
  void flip(int feature) { words_[feature / word_bits] ^= std::uint64_t{1} << (feature % word_bits); }
  [[nodiscard]] Speech flipped(const List<int>& features) const {
    Speech changed = *this;
    for (const int feature : features.members()) {
      changed.flip(feature);
    }
    return changed;
  }

  /// Visits, in order, the features in which the two differ.
  template <class Visit>
  void for_each_difference(const Speech& other, Visit visit) const {
    for (std::size_t word = 0; word < words_.size(); ++word) {
      for (std::uint64_t bits = words_[word] ^ other.words_[word]; bits != 0; bits &= bits - 1) {
        visit(static_cast<int>(word) * word_bits + std::countr_zero(bits));
      }
    }
  }
  [[nodiscard]] List<int> differences(const Speech& other) const {
    List<int> features;
    for_each_difference(other, [&](int feature) { features.push_back(feature); });
    return features;
  }
  [[nodiscard]] int distance(const Speech& other) const {
    int count = 0;
    for (std::size_t word = 0; word < words_.size(); ++word) {
      count += std::popcount(words_[word] ^ other.words_[word]);
    }
    return count;
  }

 private:
  static constexpr int word_bits = 64;

  std::array<std::uint64_t, feature_count / word_bits> words_{};
};

}  // namespace hearsay::islands
