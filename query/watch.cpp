#include "query/watch.h"

namespace hearsay::sift {

Watch Watch::of_pattern(std::string name, OnMatch on_match) {
  return {[name = std::move(name)](const Library& library) { return library.prepare_pattern(name); },
          std::move(on_match)};
}

Watch Watch::of_program(std::string text, OnMatch on_match) {
  return {[text = std::move(text)](const Library& library) { return library.prepare({"", text}); },
          std::move(on_match)};
}

void Watch::check(Simulation& simulation) {
  const History history = simulation.history();
  const Facts facts{history, &simulation.setting()};
  const Library library{facts};
  Query query = prepare_(library);
  query.run([&](const Row& row) {
    std::vector<std::string> columns;
    for (const Cell& cell : row.cells) {
      // A spell is the same spell once it has ended.
      const auto* const spell = std::get_if<Spell>(&cell);
      columns.push_back(query.to_plain(spell == nullptr ? cell : Cell{Value{spell->start}}));
    }
    if (reported_.insert(std::move(columns)).second) {
      on_match_(query, row);
    }
    return true;
  });
}

}  // namespace hearsay::sift
