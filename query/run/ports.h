#pragma once

#include <span>
#include <vector>

#include "query/run/step.h"

// How steps read and write the machine's slots.
namespace hearsay::sift {

/// Takes the values of a row into slots. Where a slot is already bound, the value must equal it.
class Ports {
 public:
  struct Port {
    Value* slot;
    std::size_t position;
    bool is_test;
  };

  explicit Ports(const Seat& seat) : machine_(&seat.machine), known_(seat.stage.known) {}

  Ports& add(std::size_t position, Slot slot) {
    ports_.push_back({&(*machine_)[slot], position, machine_->planner.is_known(slot, known_)});
    return assume(slot);
  }
  /// For a slot that the step sets by itself, first.
  Ports& assume(Slot slot) {
    known_.add(slot);
    return *this;
  }
  [[nodiscard]] std::span<const Port> all() const { return ports_; }
  [[nodiscard]] bool has_tests() const { return std::ranges::any_of(ports_, &Port::is_test); }

  template <class Row>
  [[nodiscard]] bool take(const Row& value_at) const {
    for (const Port& port : ports_) {
      if (!port.is_test) {
        *port.slot = value_at(port.position);
      } else if (*port.slot != value_at(port.position)) {
        return false;
      }
    }
    return true;
  }
  /// For one port. An absent value fails.
  [[nodiscard]] bool take_value(Value value) const { return value.present() && take(key_at(&value)); }

 private:
  Machine* machine_;
  Slots known_;
  std::vector<Port> ports_;
};

/// The values in some slots, as a key.
class SlotKey {
 public:
  SlotKey(Machine& machine, std::span<const Slot> slots) {
    for (const Slot slot : slots) {
      slots_.push_back(&machine[slot]);
    }
  }
  Value operator()(std::size_t position) const { return *slots_[position]; }
  [[nodiscard]] std::size_t size() const { return slots_.size(); }

  void save(Buffer<Value>& values) const {
    for (const Value* slot : slots_) {
      values.push_back(*slot);
    }
  }
  void restore(const Value* values) const {
    for (Value* slot : slots_) {
      *slot = *values++;
    }
  }

 private:
  friend class BatchKeys;

  std::vector<Value*> slots_;
};

/// The same key, in each row of a batch.
class BatchKeys {
 public:
  BatchKeys(const SlotKey& key, const Batch& batch) {
    for (const Value* slot : key.slots_) {
      lanes_.push_back(batch.lane(slot));
    }
  }
  auto operator[](std::size_t row) const {
    return [lanes = lanes_.data(), row](std::size_t position) { return lanes[position][row]; };
  }

 private:
  std::vector<Lane> lanes_;
};

/// The part of a range that a stage's limits leave, given the events in the slots.
class Bounds {
 public:
  Bounds(const Seat& seat, IdRange widest);

  [[nodiscard, gnu::always_inline]] IdRange operator()() const {
    IdRange range = widest_;
    for (const Side& side : sides_) {
      range = side.narrowed(range, *side.other);
    }
    return range;
  }
  /// The same, for some rows of a batch.
  void of_each(const Batch& batch, const Picks& rows, std::vector<IdRange>& ranges) const;

 private:
  struct Side {
    const Value* other;
    bool is_upper;
    std::uint32_t margin;
    Calendar::Reach* reach;

    [[nodiscard, gnu::always_inline]] IdRange narrowed(IdRange range, Value event) const {
      const std::uint32_t id = event.payload();
      const std::uint32_t limit = is_upper ? id - margin : id + margin;
      if (event.tag() != static_cast<std::uint32_t>(Type::event) || (is_upper ? limit > id : limit < id)) [[unlikely]] {
        return {1, 0};
      }
      if (is_upper) {
        return {reach != nullptr ? std::max(range.first, reach->from(id)) : range.first, std::min(range.last, limit)};
      }
      return {std::max(range.first, limit), reach != nullptr ? std::min(range.last, reach->from(id)) : range.last};
    }
  };

  IdRange widest_;
  std::vector<Side> sides_;
};

}  // namespace hearsay::sift
