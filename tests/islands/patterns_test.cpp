#include <set>

#include "query/sift.h"
#include "tests/islands/worlds.h"
#include "tests/support/catch.h"

namespace hearsay::test {

TEST_CASE("each stock pattern finds a story in some small world", "[long]") {
  std::set<std::string> unfound{"old_friend_appears", "lone_mutineer", "castaway",    "blood_feud",
                                "ghost_ship",         "last_speaker",  "lost_colony", "waiting_for_the_dead"};
  for (std::uint64_t seed = 1; seed <= 15 && !unfound.empty(); ++seed) {
    const Scratch scratch;
    const History history = simulate(scratch / "world", eventful_islands("280", seed));
    const Facts facts{history, &islands::setting()};
    const sift::Library library{facts};
    std::erase_if(unfound, [&](const std::string& name) {
      sift::Query query = library.prepare_pattern(name);
      return query.count() > 0 && !query.match(1).text.empty();
    });
  }
  CAPTURE(unfound);
  CHECK(unfound.empty());
}

TEST_CASE("a belief of someone's whereabouts can outlast the truth, which is always one place") {
  const sift::Library library{SharedIslands::get().facts};
  const auto count = [&](std::string text) { return library.prepare({"query", std::move(text)}).count(); };
  CHECK(count(R"(find ?p, ?q where believes(?p, ?q, "status", "alive"), truth(?q, "status", "dead"))") > 0);
  CHECK(count(R"(find ?p where resident(?p), ?n = count { truth(?p, "whereabouts", ?where) }, ?n != 1)") == 0);
  CHECK(count(R"(find ?p where located(?p, ?where), not { truth(?p, "whereabouts", ?where) })") == 0);
}

}  // namespace hearsay::test
