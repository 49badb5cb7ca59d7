#include "tests/support/sample_log.h"

#include <fmt/format.h>

#include <array>

#include "core/log/date.h"
#include "core/log/dice.h"

namespace hearsay::test {

void write_sample_log(std::ostream& out, std::uint32_t events) {
  constexpr auto kinds = std::to_array<std::string_view>(
      {"enter", "leave", "host", "harm",  "insult", "threaten", "gift",  "thank", "flirt",   "greet",
       "joke",  "boast", "lend", "repay", "praise", "mock",     "visit", "help",  "forgive", "ignore"});
  constexpr std::size_t people = 300;
  constexpr std::uint32_t events_per_day = 200;
  std::array<std::string, people> last_done_to;
  Dice dice{1, 0, Key{}, "sample log"};
  out << "id,date,kind,actor,target,causes\n";
  for (std::uint32_t id = 1; id <= events; ++id) {
    const std::size_t actor = dice.below(people);
    const std::size_t reach = 1 + dice.below(5);
    const std::size_t target = (dice.chance(0.5) ? actor + reach : actor + people - reach) % people;
    const std::string_view kind = kinds[dice.below(kinds.size())];
    out << fmt::format("{},{},{},person:{},person:{},{}\n", id,
                       to_string(Date::of(1840).plus_days(static_cast<int>(id / events_per_day))), kind, actor, target,
                       dice.chance(0.6) ? last_done_to[actor] : "");
    last_done_to[target] = std::to_string(id);
  }
}

}  // namespace hearsay::test
