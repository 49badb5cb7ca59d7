#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/log/date.h"
#include "core/log/ids.h"
#include "core/log/value.h"

namespace hearsay {

enum class Role : std::uint8_t {
  trigger,  ///< Set it off.
  enabler,  ///< Made it possible.
  motive,   ///< Why they wanted it.
  evidence  ///< How they knew.
};
inline constexpr std::array<std::string_view, 4> role_names{"trigger", "enabler", "motive", "evidence"};

constexpr std::string_view name_of(Role role) { return role_names[static_cast<std::size_t>(role)]; }

struct Cause {
  EventId event;
  Role role = Role::trigger;

  constexpr bool operator==(const Cause&) const = default;
};

constexpr Cause trigger(EventId event) { return {event, Role::trigger}; }
constexpr Cause enabler(EventId event) { return {event, Role::enabler}; }
constexpr Cause motive(EventId event) { return {event, Role::motive}; }
constexpr Cause evidence(EventId event) { return {event, Role::evidence}; }

/// Which event, and when.
struct Stamp {
  EventId id;
  Time time;
};

/// What one of an event's cells holds. See `Event`.
inline std::span<const Value> values_of(const Value& cell, std::span<const Value> cells) {
  return cell.is_list() ? cells.subspan(cell.payload() + 1, cells[cell.payload()].payload())
                        : std::span{&cell, cell.present() ? 1U : 0U};
}

/// A view of one event of any kind. It lasts only for the call that it is passed to.
///
/// `cells` starts with one value per field of the kind. A list's cell points further along, to its
/// length followed by its members. An empty list is absent.
struct Event : Stamp {
  KindId kind;
  std::span<const Value> cells;
  std::span<const Cause> causes;

  /// What a field holds: nothing, one value, or the members of a list.
  [[nodiscard]] std::span<const Value> values(std::size_t field) const { return values_of(cells[field], cells); }
};

/// Lays out the cells of an `Event`. Reuse one, and it stops allocating.
class Cells {
 public:
  void reset(std::size_t field_count) {
    cells_.resize(field_count);
    std::ranges::fill(cells_, Value{});
  }
  void set(std::size_t field, Value value) { cells_[field] = value; }
  void set_list(std::size_t field, std::span<const Value> members) {
    if (!members.empty()) {
      cells_[field] = Value::list_at(static_cast<std::uint32_t>(cells_.size()));
      cells_.push_back(Value::list_at(static_cast<std::uint32_t>(members.size())));
      cells_.insert(cells_.end(), members.begin(), members.end());
    }
  }
  [[nodiscard]] std::span<const Value> view() const { return cells_; }

 private:
  std::vector<Value> cells_;
};

/// An event that owns its cells and causes.
struct OwnedEvent : Stamp {
  KindId kind;
  std::vector<Value> cells;
  std::vector<Cause> causes;

  OwnedEvent() = default;
  explicit OwnedEvent(const Event& event)
      : Stamp(event),
        kind(event.kind),
        cells(event.cells.begin(), event.cells.end()),
        causes(event.causes.begin(), event.causes.end()) {}

  [[nodiscard]] Event view() const { return {{id, time}, kind, cells, causes}; }
};

}  // namespace hearsay
