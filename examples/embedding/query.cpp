// Asks a stored history a question, and handles a bad one.
#include <iostream>

#include "core/settings.h"
#include "query/sift.h"

int main(int argc, char** argv) {
  using namespace hearsay;
  if (argc != 3) {
    std::cerr << "give a history's directory and a query\n";
    return 2;
  }
  try {
    const History history = History::open(argv[1]);
    const Facts facts{history, find_setting(history.manifest().setting)};
    const sift::Library library{facts};
    sift::Query query = library.prepare({"", argv[2]});
    query.run([&](const sift::Row& row) {
      for (const sift::Cell& cell : row.cells) {
        std::cout << query.to_words(cell, row) << '\t';
      }
      std::cout << '\n';
      return true;
    });
  } catch (const Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
