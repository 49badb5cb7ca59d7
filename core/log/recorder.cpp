#include "core/log/recorder.h"

#include <algorithm>

namespace hearsay {

void Causes::add(Cause cause) {
  if (cause.event && std::ranges::find(causes_, cause) == causes_.end()) {
    causes_.push_back(cause);
  }
}

void Causes::add(const Causes& more) {
  for (const Cause cause : more.causes_) {
    add(cause);
  }
}

Ban ban_of(const Catalog& catalog, const Event& event) {
  const Kind& kind = catalog[event.kind];
  Ban ban{.kind = event.kind};
  for (const std::string& party : kind.parties) {
    std::ranges::copy(event.values(kind.find_field(party).value()), std::back_inserter(ban.parties));
  }
  return ban;
}

Recorder::Recorder(const Catalog& catalog, Symbols& symbols, std::uint64_t seed, Sink sink)
    : catalog_(&catalog), symbols_(&symbols), seed_(seed), sink_(std::move(sink)) {}

bool Recorder::allows(KindId kind, std::span<const Value> parties) const {
  return std::ranges::none_of(bans_, [&](const Ban& ban) {
    if (ban.kind != kind) {
      return false;
    }
    std::vector<Value> present{parties.begin(), parties.end()};
    std::erase(present, Value{});
    return std::ranges::is_permutation(present, ban.parties);
  });
}

EventId Recorder::record(KindId kind, std::span<const Value> cells, std::span<const Cause> causes) {
  for (const Role role : (*catalog_)[kind].required_roles) {
    if (std::ranges::find(causes, role, &Cause::role) == causes.end()) [[unlikely]] {
      broken_invariant("every " + (*catalog_)[kind].name + " cites a cause as " + std::string{name_of(role)});
    }
  }
  last_ = last_.next();
  sink_(Event{{last_, now_}, kind, cells, causes});
  return last_;
}

}  // namespace hearsay
