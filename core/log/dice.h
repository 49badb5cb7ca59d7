#pragma once

#include <Random123/philox.h>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace hearsay {

/// A hash that the compiler can take, for names that are written in the source.
constexpr std::uint64_t name_hash(std::string_view name) {
  std::uint64_t hash = 0xCBF29CE484222325;  // FNV-1a
  for (const char letter : name) {
    hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
  }
  return hash;
}

/// Philox, at the fewest rounds that its authors found to pass BigCrush.
inline std::uint64_t scramble(std::uint64_t key, std::uint64_t first, std::uint64_t second) {
  return r123::Philox2x64_R<6>{}({{first, second}}, {{key}})[0];
}

/// Who a draw is for. It follows from the entity's origin, so it stays the same in a fork where
/// serial ids have shifted. It has 52 bits, to fit in a number.
struct Key {
  std::uint64_t bits = 0;

  /// A key that a name gives: of the town itself, say, or of an action in content.
  static constexpr Key named(std::string_view name) { return Key{name_hash(name) >> 12U}; }
  /// The key of something that comes from this: a child from its mother and the step of its birth.
  [[nodiscard]] Key derive(std::uint64_t detail) const { return Key{scramble(0, bits, detail) >> 12U}; }
  [[nodiscard]] Key derive(Key other) const { return derive(other.bits); }

  constexpr auto operator<=>(const Key&) const = default;
};

/// What a draw is for, so that two decisions of one entity in one timestep are independent.
struct Purpose {
  consteval Purpose(const char* name) : bits(name_hash(name)) {}
  std::uint64_t bits;
};

/// Draws that depend only on the seed, the timestep, who and the purpose.
class Dice {
 public:
  Dice(std::uint64_t seed, std::int64_t step, Key who, Purpose purpose)
      : key_(scramble(seed, who.bits, purpose.bits + static_cast<std::uint64_t>(step))) {}

  /// Dice for one candidate of a choice, so that one more candidate does not reshuffle the rest.
  [[nodiscard]] Dice of(Key candidate) const { return Dice{key_, candidate.bits + 1}; }

  std::uint64_t bits() { return scramble(key_, candidate_, draws_++); }
  /// In [0, 1).
  double unit() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11U)) * 0x1p-53; }
  bool chance(double probability) { return unit() < probability; }
  /// In [0, count), for a count under 2^32.
  std::size_t below(std::size_t count) { return (bits() >> 32U) * count >> 32U; }
  /// In [low, high].
  int between(int low, int high) { return low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1)); }
  double normal(double mean, double deviation);
  /// The wait for something that happens at random, once in `mean` on average.
  double exponential(double mean);

 private:
  Dice(std::uint64_t key, std::uint64_t candidate) : key_(key), candidate_(candidate) {}

  std::uint64_t key_;
  std::uint64_t candidate_ = 0;
  std::uint64_t draws_ = 0;
};

}  // namespace hearsay
