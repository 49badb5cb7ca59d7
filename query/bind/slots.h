#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <vector>

namespace hearsay::sift {

/// A place in the one array of values that a query works on: a variable, or a constant that is there from the start.
enum class Slot : std::uint32_t {
  none,  ///< Stands for `_`, or for a result that nothing wants.
};

constexpr std::uint32_t index_of(Slot slot) { return static_cast<std::uint32_t>(slot); }

/// A small sorted set, which never holds `none`.
class Slots {
 public:
  Slots() = default;
  Slots(std::initializer_list<Slot> slots) { add_all(slots); }
  explicit Slots(std::span<const Slot> slots) { add_all(slots); }

  void add(Slot slot) {
    const auto place = std::ranges::lower_bound(slots_, slot);
    if (slot != Slot::none && (place == slots_.end() || *place != slot)) {
      slots_.insert(place, slot);
    }
  }
  void add_all(std::span<const Slot> slots) {
    for (const Slot slot : slots) {
      add(slot);
    }
  }

  [[nodiscard]] bool has(Slot slot) const { return std::ranges::binary_search(slots_, slot); }
  [[nodiscard]] bool covers(const Slots& other) const {
    return std::ranges::all_of(other, [&](Slot slot) { return has(slot); });
  }
  [[nodiscard]] bool empty() const { return slots_.empty(); }
  [[nodiscard]] std::size_t size() const { return slots_.size(); }
  [[nodiscard]] const Slot* begin() const { return slots_.data(); }
  [[nodiscard]] const Slot* end() const { return slots_.data() + slots_.size(); }

  Slots operator|(const Slots& other) const {
    Slots both;
    std::ranges::set_union(slots_, other.slots_, std::back_inserter(both.slots_));
    return both;
  }
  Slots operator&(const Slots& other) const { return filtered(other, true); }
  Slots operator-(const Slots& other) const { return filtered(other, false); }
  Slots& operator|=(const Slots& other) { return *this = *this | other; }
  auto operator<=>(const Slots&) const = default;

 private:
  [[nodiscard]] Slots filtered(const Slots& other, bool wanted) const {
    Slots kept;
    std::ranges::copy_if(slots_, std::back_inserter(kept.slots_), [&](Slot slot) { return other.has(slot) == wanted; });
    return kept;
  }

  std::vector<Slot> slots_;
};

}  // namespace hearsay::sift
