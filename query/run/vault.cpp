#include "query/run/vault.h"

#include <absl/container/flat_hash_set.h>

#include <array>

namespace hearsay::sift {
namespace {

Value handle(Type type, std::size_t number) {
  return Value::from_parts(static_cast<std::uint32_t>(type), static_cast<std::uint32_t>(number));
}

}  // namespace

Value Vault::keep(Spell spell) {
  const Value packed = Value::from_parts(spell.start.number, spell.end.number);
  return handle(spell_type, spells_.insert(key_at(&packed)).number);
}

Spell Vault::spell(Value kept) const {
  const Value packed = spells_[kept.payload()][0];
  return {EventId{packed.tag()}, EventId{packed.payload()}};
}

Value Vault::extend(Value chain, Value stop) {
  const std::array link{chain, stop, Value::of_number(chain.present() ? length(chain).number() + 1 : 0)};
  return handle(chain_type, links_.insert(key_at(link.data())).number);
}

Chain Vault::stops(Value chain) const {
  Chain all;
  for (; chain.present(); chain = links_[chain.payload()][0]) {
    all.push_back(links_[chain.payload()][1]);
  }
  std::ranges::reverse(all);
  return all;
}

Value Vault::bundle(Value one, Value other) {
  if (!one.present() || !other.present()) {
    return one.present() ? one : other;
  }
  pairs_.emplace_back(one, other);
  return handle(bundle_type, pairs_.size() - 1);
}

std::vector<EventId> Vault::events_in(std::vector<Value> witnesses) const {
  std::vector<EventId> events;
  absl::flat_hash_set<Value> opened;
  while (!witnesses.empty()) {
    const Value witness = witnesses.back();
    witnesses.pop_back();
    if (witness.type() == Type::event) {
      events.push_back(witness.event());
    } else if (witness.type() == bundle_type && opened.insert(witness).second) {
      witnesses.insert(witnesses.end(), {pairs_[witness.payload()].first, pairs_[witness.payload()].second});
    }
  }
  std::ranges::sort(events);
  events.erase(std::unique(events.begin(), events.end()), events.end());
  return events;
}

}  // namespace hearsay::sift
