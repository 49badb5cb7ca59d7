#include "core/islands/knowledge.h"

namespace hearsay::islands {

LastWord last_word_in(const minds::Model& model, const Symbols& symbols) {
  return {.site = Site{model.value(facets::whereabouts)},
          .year = static_cast<int>(model.value(facets::year).number()),
          .dead = symbols[model.value(facets::status).text()] == facets::dead,
          .killer = model.value(facets::killer).entity().as<people::PersonTag>(),
          .evidence = model[facets::status].evidence};
}

std::optional<LastWord> last_word_of(const minds::Mind& mind, PersonId subject, const Symbols& symbols) {
  const minds::Model* model = mind.find(subject);
  return model == nullptr ? std::nullopt : std::optional{last_word_in(*model, symbols)};
}

}  // namespace hearsay::islands
