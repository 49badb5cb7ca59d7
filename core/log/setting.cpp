#include "core/log/setting.h"

namespace hearsay {

SpellTable Setting::trace(const FactRequest& request, const Past& past) const {
  Ledger ledger{past.catalog()};
  ledger.keep(request.fact);
  const std::unique_ptr<State> state = new_state({past.catalog(), past.symbols(), ledger});
  past.replay(state->fold(Part::world), EventId{}, request.last);
  return spells_from(past.catalog()[request.fact], ledger.take(request.fact));
}

}  // namespace hearsay
