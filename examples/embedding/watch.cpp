// Is told, as the town grows, when a pattern newly matches.
#include "query/watch.h"

#include <iostream>

#include "core/settings.h"

int main(int argc, char** argv) {
  using namespace hearsay;
  if (argc != 2) {
    std::cerr << "give a directory for the new history\n";
    return 2;
  }
  Simulation town = Simulation::start(argv[1], *find_setting("town"), {}, {.until = "1850"});
  sift::Watch weddings = sift::Watch::of_program(
      R"(pattern wedding({?a, ?b}) { marriage(spouses: ?a, spouses: ?b), ?a != ?b tell "{?a} married {?b}." })",
      [&](const sift::Query& /*query*/, const sift::Row& row) {
        std::cout << "News by " << to_string(town.recorder().today()) << ": " << row.text << '\n';
      });
  for (Date next_check = Date::of(1840); town.step();) {
    if (const Date today = town.recorder().today(); today >= next_check) {
      weddings.check(town);
      next_check = today.plus_years(1);
    }
  }
  town.finish();
}
