#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <span>
#include <vector>

#include "core/log/catalog.h"
#include "core/log/date.h"
#include "core/log/ids.h"
#include "core/log/value.h"

namespace hearsay {

/// The changes to one fact, in log order. Each has the fact's keys and then a value, which is absent
/// where the fact stops holding. A relation's keys are all its arguments, and its value is true.
struct Changes {
  std::size_t width = 0;
  std::vector<EventId> events;
  std::vector<Value> cells;

  [[nodiscard]] std::span<const Value> row(std::size_t change) const {
    return std::span{cells}.subspan(change * width, width);
  }
};

/// Where a fold reports the facts that each event changes. Nothing in a fold reads it back.
class Ledger {
 public:
  /// Starts by keeping no fact.
  explicit Ledger(const Catalog& catalog);

  void keep(FactId fact) { books_[fact].kept = true; }
  /// Keeps every fact that is stored beside the log.
  void keep_stored(const Catalog& catalog);
  /// A fold asks before it does any work only to report an on-demand fact. "None", which is what an
  /// older history's catalog gives for a newer fact, is never kept.
  [[nodiscard]] bool keeps(FactId fact) const { return fact && books_[fact].kept; }

  /// The event that the changes from now on belong to.
  void turn_to(EventId event) { event_ = event; }

  // Beginning what holds, ending what does not, and setting the value that it has all change nothing.
  void begin(FactId relation, std::initializer_list<Value> arguments) {
    set(relation, arguments, Value::of_truth(true));
  }
  void end(FactId fact, std::initializer_list<Value> keys) { set(fact, keys, Value{}); }
  void set(FactId fact, std::initializer_list<Value> keys, Value value) {
    if (keeps(fact)) {
      note(fact, keys, value);
    }
  }

  /// Hands over the fact's changes since they were last taken.
  Changes take(FactId fact);

 private:
  struct Book {
    bool kept = false;
    Changes changes;
  };

  void note(FactId fact, std::span<const Value> keys, Value value);

  Table<FactId, Book> books_;
  EventId event_;
};

/// A stretch of the log. It holds once `start` has happened, and until `end` has.
struct Spell {
  EventId start;  ///< None for what holds from the beginning.
  EventId end = end_of_time;

  [[nodiscard]] constexpr bool holds_after(EventId event) const { return start <= event && event < end; }
  [[nodiscard]] constexpr bool is_open() const { return end == end_of_time; }
};

/// When a fact held, and of what: a row per spell, in the order of their starts.
struct SpellTable {
  std::size_t arity = 0;
  std::vector<Spell> spells;
  std::vector<Value> cells;
  /// For a gauge that moves by itself: its value `now`, given the one that was set at `since`.
  std::function<Value(Value set, Date since, Date now)> drift;

  [[nodiscard]] std::span<const Value> arguments(std::size_t row) const {
    return std::span{cells}.subspan(row * arity, arity);
  }
};

/// Pairs each beginning with its end. A spell that one event both begins and ends is left out.
SpellTable spells_from(const Fact& fact, const Changes& changes);

}  // namespace hearsay
