#include "core/log/ledger.h"

#include <absl/container/flat_hash_set.h>
#include <absl/hash/hash.h>

#include <algorithm>
#include <utility>

#include "core/log/error.h"

namespace hearsay {
namespace {

std::size_t width_of(const Fact& fact) { return fact.parameters.size() + (fact.shape == FactShape::relation ? 1 : 0); }

// Hashes and compares changes by their keys, so that a set of their numbers needs no copy of them.
struct SameKeys {
  const Changes* changes;

  [[nodiscard]] std::span<const Value> keys(std::uint32_t change) const {
    return changes->row(change).first(changes->width - 1);
  }
  std::size_t operator()(std::uint32_t change) const {
    std::size_t hash = 0;
    for (const Value key : keys(change)) {
      hash = absl::HashOf(hash, key);
    }
    return hash;
  }
  bool operator()(std::uint32_t a, std::uint32_t b) const { return std::ranges::equal(keys(a), keys(b)); }
};

}  // namespace

Ledger::Ledger(const Catalog& catalog) {
  for (const Fact& fact : catalog.facts()) {
    books_.add({.changes = {.width = width_of(fact)}});
  }
}

void Ledger::keep_stored(const Catalog& catalog) {
  for (const FactId fact : catalog.facts().ids()) {
    if (!catalog[fact].on_demand) {
      keep(fact);
    }
  }
}

void Ledger::note(FactId fact, std::span<const Value> keys, Value value) {
  Changes& changes = books_[fact].changes;
  invariant(keys.size() + 1 == changes.width, "a fact is reported with all its arguments");
  changes.events.push_back(event_);
  changes.cells.insert(changes.cells.end(), keys.begin(), keys.end());
  changes.cells.push_back(value);
}

Changes Ledger::take(FactId fact) {
  Changes& changes = books_[fact].changes;
  return std::exchange(changes, {.width = changes.width});
}

SpellTable spells_from(const Fact& fact, const Changes& changes) {
  // When the spell that each change begins ends. A change that begins none ends at once.
  std::vector<EventId> ends = changes.events;
  absl::flat_hash_set<std::uint32_t, SameKeys, SameKeys> open{0, SameKeys{&changes}, SameKeys{&changes}};
  for (std::uint32_t change = 0; change < changes.events.size(); ++change) {
    const Value value = changes.row(change).back();
    if (const auto held = open.find(change); held != open.end()) {
      // A gauge that is set to the value it had starts drifting afresh.
      if (changes.row(*held).back() == value && fact.shape != FactShape::gauge) {
        continue;
      }
      ends[*held] = changes.events[change];
      open.erase(held);
    }
    if (value.present()) {
      ends[change] = end_of_time;
      open.insert(change);
    }
  }

  SpellTable table{.arity = fact.parameters.size()};
  for (std::size_t change = 0; change < ends.size(); ++change) {
    if (ends[change] != changes.events[change]) {
      const auto arguments = changes.row(change).first(table.arity);
      table.spells.push_back({changes.events[change], ends[change]});
      table.cells.insert(table.cells.end(), arguments.begin(), arguments.end());
    }
  }
  return table;
}

}  // namespace hearsay
