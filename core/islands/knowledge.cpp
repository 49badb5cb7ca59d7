#include "core/islands/knowledge.h"

namespace hearsay::islands {

LastWord last_word_in(const minds::Model& model, Statuses statuses) {
  return {.site = Site{model.value(facets::whereabouts)},
          .year = static_cast<int>(model.value(facets::year).number()),
          .dead = model.value(facets::status) == statuses.dead,
          .killer = model.value(facets::killer).entity().as<people::PersonTag>(),
          .evidence = model[facets::status].evidence};
}

std::optional<LastWord> last_word_of(const minds::Mind& mind, PersonId subject, Statuses statuses) {
  const minds::Model* model = mind.find(subject);
  return model == nullptr ? std::nullopt : std::optional{last_word_in(*model, statuses)};
}

}  // namespace hearsay::islands
