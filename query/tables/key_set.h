#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/log/value.h"
#include "query/tables/budget.h"

namespace hearsay::sift {

/// Numbers tuples of one width from 0, in the order that they are first met. It serves every index, group and
/// `distinct`, which no library's set does for a width known only at run time.
///
/// A key is anything that gives its values by `key(position)`, so that one can be read where it lies.
class KeySet {
 public:
  static constexpr std::uint32_t missing = UINT32_MAX;
  struct Entry {
    std::uint32_t number = 0;
    bool is_new = false;
  };

  KeySet(std::size_t width, Budget& budget) : width_(width), keys_(&budget), table_(&budget) { clear(); }

  template <class Key>
  [[nodiscard, gnu::always_inline]] std::uint32_t find(const Key& key) const {
    return table_[place_of(key)];
  }

  template <class Key>
  [[gnu::always_inline]] Entry insert(const Key& key) {
    const std::size_t place = place_of(key);
    return table_[place] != missing ? Entry{table_[place], false} : Entry{add(key, place), true};
  }

  /// Gives `take` the position and the number of each of some keys, or `missing`. `keys(n)` is the nth.
  template <class Keys, class Take>
  [[gnu::always_inline]] void find_each(std::size_t count, const Keys& keys, const Take& take) const {
    with_width([&](auto width) {
      const View view = this->view();
      for (std::size_t n = 0; n < count; ++n) {
        take(n, view.table[view.place_of(keys(n), width)]);
      }
    });
  }
  /// Inserts as many keys as there are places for their numbers.
  template <class Keys>
  [[gnu::always_inline]] void insert_each(const Keys& keys, std::span<std::uint32_t> numbers) {
    with_width([&](auto width) {
      View view = this->view();
      for (std::size_t n = 0; n < numbers.size(); ++n) {
        const std::size_t place = view.place_of(keys(n), width);
        numbers[n] = view.table[place];
        if (numbers[n] == missing) [[unlikely]] {
          numbers[n] = add(keys(n), place);
          view = this->view();
        }
      }
    });
  }

  [[nodiscard]] std::uint32_t size() const { return size_; }
  /// The view lasts until the next insertion.
  [[nodiscard]] std::span<const Value> operator[](std::uint32_t number) const {
    return {keys_.data() + number * width_, width_};
  }
  /// All the keys, end to end.
  [[nodiscard]] std::span<const Value> values() const { return keys_; }
  void clear();

 private:
  template <class Key>
  [[gnu::noinline]] std::uint32_t add(const Key& key, std::size_t place) {
    for (std::size_t n = 0; n < width_; ++n) {
      keys_.push_back(key(n));
    }
    table_[place] = size_++;
    if (size_ > most_) {
      grow();
    }
    return size_ - 1;
  }

  /// What a search reads, apart from the set, so that a loop can hold it in registers.
  struct View {
    const std::uint32_t* table;
    const Value* keys;
    std::size_t last_place;
    unsigned shift;

    template <class Key>
    [[nodiscard, gnu::always_inline]] std::size_t place_of(const Key& key, std::size_t width) const {
      std::uint64_t hash = 0;
#pragma GCC unroll 2
      for (std::size_t n = 0; n < width; ++n) {
        const std::uint64_t bits = key(n).bits();
        hash = (std::rotl(hash, 27) ^ bits ^ (bits >> 32U)) * 0x9E3779B97F4A7C15;
      }
      for (std::size_t place = hash >> shift;; place = (place + 1) & last_place) {
        if (table[place] == missing) {
          return place;
        }
        const Value* held = keys + table[place] * width;
        std::uint64_t difference = 0;
#pragma GCC unroll 2
        for (std::size_t n = 0; n < width; ++n) {
          difference |= held[n].bits() ^ key(n).bits();
        }
        if (difference == 0) [[likely]] {
          return place;
        }
      }
    }
  };

  [[nodiscard]] View view() const { return {table_.data(), keys_.data(), table_.size() - 1, shift_}; }

  /// The common widths are given as constants, and so get loops that the compiler can unroll.
  template <class Use>
  [[gnu::always_inline]] void with_width(const Use& use) const {
    if (width_ == 1) {
      return use(std::integral_constant<std::size_t, 1>{});
    }
    return width_ == 2 ? use(std::integral_constant<std::size_t, 2>{}) : use(width_);
  }

  template <class Key>
  [[nodiscard, gnu::always_inline]] std::size_t place_of(const Key& key) const {
    if (width_ == 1) {
      return view().place_of(key, 1);
    }
    return width_ == 2 ? view().place_of(key, 2) : view().place_of(key, width_);
  }

  void resize(std::size_t places);
  void grow();

  std::size_t width_;
  Buffer<Value> keys_;
  Buffer<std::uint32_t> table_;
  unsigned shift_ = 0;
  std::uint32_t size_ = 0;
  std::uint32_t most_ = 0;
};

/// A key whose values lie together.
inline auto key_at(const Value* values) {
  return [values](std::size_t position) { return values[position]; };
}

/// Estimates from a sample how likely two rows are to have the same key.
class Census {
 public:
  Census(std::size_t width, Budget& budget) : width_(width), seen_(width, budget) {}

  template <class Key>
  void add(const Key& key) {
    const std::uint32_t number = seen_.insert(key).number;
    counts_.resize(seen_.size());
    equal_pairs_ += counts_[number]++;
    pairs_ += sampled_++;
  }
  [[nodiscard]] double chance_of_match() const;

  /// The step that takes a sample of a good size from so many rows.
  static constexpr std::size_t stride(std::size_t rows) { return rows / 2000 + 1; }

 private:
  std::size_t width_;
  KeySet seen_;
  std::vector<double> counts_;
  double sampled_ = 0;
  double pairs_ = 0;
  double equal_pairs_ = 0;
};

/// Where each group begins, for items sorted by their groups' numbers, and then where the last ends.
/// The counts come in one place late: `counts[group + 1]`.
void accumulate_starts(std::span<std::uint32_t> counts);
/// A counting sort. Turns each item's group into its place, and gives where each group begins, and the last ends.
Buffer<std::uint32_t> groups_to_places(std::span<std::uint32_t> groups, std::size_t group_count, Budget& budget);

/// Puts each value at its place.
template <class T>
void deal(std::span<const T> values, std::span<const std::uint32_t> places, std::span<T> sorted) {
  for (std::size_t item = 0; item < values.size(); ++item) {
    sorted[places[item]] = values[item];
  }
}

}  // namespace hearsay::sift
