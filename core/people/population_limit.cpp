#include "core/people/population_limit.h"

#include <fmt/format.h>

#include "core/log/notation.h"

namespace hearsay::people {

PopulationLimit::PopulationLimit(const Content& content) {
  const std::optional<Node> table = content.root().find("population");
  if (const std::optional<Node> most = table ? table->find("most") : std::nullopt) {
    most_ = static_cast<std::uint32_t>(most->whole(1));
  }
}

void PopulationLimit::check(const People& people, Date today) const {
  if (people.population > most_) {
    throw Error{fmt::format("the population has passed the limit of {}, in {}", with_commas(most_), today.year()),
                "if that is meant, raise the limit with --set population.most=N"};
  }
}

}  // namespace hearsay::people
