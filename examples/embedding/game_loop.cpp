// Steps a town from a game's own loop, and announces each new year.
#include <iostream>

#include "core/settings.h"
#include "store/simulation.h"

int main(int argc, char** argv) {
  using namespace hearsay;
  if (argc != 2) {
    std::cerr << "give a directory for the new history\n";
    return 2;
  }
  Simulation town = Simulation::start(argv[1], *find_setting("town"), {.seed = 7}, {.until = "1845"});
  for (int year = 0; town.step();) {
    if (const Recorder& log = town.recorder(); log.today().year() != year) {
      year = log.today().year();
      std::cout << year << " begins, after " << log.last().number << " events\n";
    }
  }
  town.finish();
}
