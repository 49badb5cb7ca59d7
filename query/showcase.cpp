#include "query/showcase.h"

#include <fmt/format.h>

#include <algorithm>

namespace hearsay::sift {

std::string row_in_words(const Query& query, const Row& row) {
  if (!row.text.empty()) {
    return row.text;
  }
  std::string words;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    words += fmt::format("{}{}: {}", column == 0 ? "" : ", ", query.columns()[column],
                         query.to_words(row.cells[column], row));
  }
  return words;
}

std::vector<std::string> story_patterns(const Library& library) {
  std::vector<Definition> patterns = library.patterns();
  if (std::ranges::any_of(patterns, &Definition::tells)) {
    std::erase_if(patterns, std::not_fn(&Definition::tells));
  }
  return names_in(patterns);
}

}  // namespace hearsay::sift
