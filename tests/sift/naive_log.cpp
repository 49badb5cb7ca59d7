#include <fmt/format.h>

#include "core/log/date.h"
#include "tests/sift/naive.h"

namespace hearsay::test::naive {

Log random_log(Draws& draws) {
  constexpr int events = 60;
  Log log(1);
  for (int id = 1; id <= events; ++id) {
    // The first three have every field, so that each kind has them all.
    const bool is_full = id <= 3;
    Happening event{.day = log.back().day + draws.below(3),
                    .kind = static_cast<char>('a' + (is_full ? id - 1 : draws.below(3))),
                    .actor = 1 + (id <= people ? id - 1 : draws.below(people))};
    for (int n = is_full ? 1 : draws.below(event.kind == 'c' ? 4 : 2); n > 0; --n) {
      event.targets.push_back(1 + draws.below(people));
    }
    event.amount = is_full ? 1 : draws.below(4);
    for (int n = id == 1 ? 0 : draws.below(3); n > 0; --n) {
      event.causes.push_back(id - 1 - draws.below(std::min(id - 1, 20)));
    }
    log.push_back(event);
  }
  return log;
}

std::string json_lines(const Log& log) {
  std::string text;
  for (std::size_t id = 1; id < log.size(); ++id) {
    const Happening& event = log[id];
    text += fmt::format(R"({{"id":{},"date":"{}","kind":"{}","actor":"p:{}","causes":[{}])", id,
                        to_string(Date{event.day}), event.kind, event.actor, fmt::join(event.causes, ","));
    if (!event.targets.empty()) {
      const std::string targets = fmt::format(R"("p:{}")", fmt::join(event.targets, R"(","p:)"));
      text += R"(,"target":)" + (event.kind == 'c' ? "[" + targets + "]" : targets);
    }
    text += event.amount == 0 ? "}\n" : fmt::format(",\"amount\":{}}}\n", event.amount);
  }
  return text;
}

}  // namespace hearsay::test::naive
