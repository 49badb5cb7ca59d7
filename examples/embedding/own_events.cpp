// Records a game's own events among the town's, with a cause, so that Sift, `why` and `tell` handle them too.
#include <iostream>

#include "core/settings.h"
#include "query/sift.h"
#include "store/simulation.h"

namespace {

using namespace hearsay;

struct Omen {
  static constexpr KindSpec kind{.name = "omen"};
  Symbol sign;
  HEARSAY_FIELDS(sign)
};

struct Prophecy {
  static constexpr KindSpec kind{.name = "prophecy", .required_roles = "trigger"};
  int years_of_plenty = 0;
  HEARSAY_FIELDS(years_of_plenty)
};

constexpr const char* words = R"(
  kinds.omen.sentence = "{sign:a} crossed the sky."
  kinds.prophecy.sentence = "The player foretold {years_of_plenty} years of plenty."
)";

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "give a directory for the new history\n";
    return 2;
  }
  const Recipe recipe{.overlays = {{"game.toml", words}}, .declare = declare_kinds<Omen, Prophecy>};
  Simulation town = Simulation::start(argv[1], *find_setting("town"), recipe, {.until = "1841"});
  town.step();
  Recorder& log = town.recorder();
  const EventId omen = log.record(Omen{log.symbols().intern("comet")});
  log.record(Prophecy{.years_of_plenty = 7}, {trigger(omen)});
  town.run();

  const History history = History::open(argv[1]);
  const Facts facts{history, find_setting("town")};
  const sift::Library library{facts};
  sift::Query query = library.prepare({"", "find ?sign where ?a: omen(sign: ?sign), ?b: prophecy(), ?a causes ?b"});
  std::cout << query.to_json(query.match(1)) << '\n';
}
