#include "core/automata/sentences.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "core/automata/formulas.h"
#include "core/automata/state.h"
#include "core/expr/compile.h"
#include "core/log/sentence_template.h"

namespace hearsay::automata {
namespace {

/// A world has no claims, which `parse_sentence` takes of any kind.
bool tells_claims(const SentenceTemplate::Stretch& stretch) {
  using enum SentenceTemplate::Form;
  return std::ranges::any_of(stretch.pieces, [](const SentenceTemplate::Piece& piece) {
    return piece.form == claims || piece.form == claims_as_verbs;
  });
}

void check_wording(const expr::Tree& sentence, const Catalog& attributes, Problems& problems) {
  const std::vector<Field> fields{{.name = "owner"}, {.name = "property"}, {.name = "value"}, {.name = "previous"}};
  try {
    if (std::ranges::any_of(parse_sentence(sentence.text, fields, attributes, {}).stretches, tells_claims)) {
      throw unknown_name("field", "claims", names_in(fields));
    }
  } catch (const Error& error) {
    problems.error(sentence.begin, error.message(), error.hint());
  }
}

}  // namespace

void add_sentences(const syntax::File& file, const Cast& cast) {
  World& world = cast.world();
  std::map<std::string, Types> types;
  for (const Property& property : world.properties) {
    types[property.name] = types[property.name] | Types::only(property.initial.type());
  }
  Catalog attributes;
  declare_common(attributes);
  for (const auto& [name, held] : types) {
    declare_attribute(attributes, name, held);
  }
  for (const syntax::Telling& telling : file.tellings) {
    const auto& [property, offset] = telling.property;
    const Value value = telling.value ? constant_of(*telling.value, cast) : Value{};
    if (!types.contains(property)) {
      cast.problems().unknown(offset, "property", property, names_in(world.properties));
    } else if (value.type() == Type::list) {
      cast.problems().error(telling.value->begin, "a sentence cannot be kept for one list");
    } else if (value.present() && !types[property].has(value.type())) {
      cast.problems().error(telling.value->begin, fmt::format("'{}' is {}", property, expr::describe(types[property])));
    }
    check_wording(telling.sentence, attributes, cast.problems());
    world.sentences.push_back({property, value, telling.sentence.text});
  }
}

}  // namespace hearsay::automata
