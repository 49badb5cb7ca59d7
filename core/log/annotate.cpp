#include <algorithm>
#include <map>

#include "core/log/content.h"
#include "core/log/sentence_template.h"
#include "core/log/words.h"

namespace hearsay {
namespace {

template <class Described>
void copy_words(Described& described, const std::vector<Field>& fields, const Node& node, const Catalog& catalog) {
  if (const auto description = node.find("description")) {
    described.description = description->text();
  }
  if (const auto sentence = node.find("sentence")) {
    described.sentence = checked_sentence(*sentence, fields, catalog);
  }
}

// A kind that has no words of its own yet takes those of the kind that it extends.
void inherit_words(Kind& kind, const Kind& parent) {
  if (kind.tags.empty()) {
    kind.tags = parent.tags;
  }
  if (kind.sentence.empty()) {
    kind.importance = parent.importance;
    kind.sentence = parent.sentence;
    kind.variants = parent.variants;
  }
}

void annotate_kinds(Catalog& catalog, const Node& root) {
  const std::vector<std::string> names = names_in(catalog.kinds());
  std::map<KindId, Node> nodes;
  for (const Node& node : root.entries("kinds")) {
    nodes.emplace(KindId::from_index(node.key_among("kind", names)), node);
  }
  for (const KindId id : catalog.kinds().ids()) {
    if (catalog[id].extends) {
      inherit_words(catalog[id], catalog[catalog[id].extends]);
    }
    if (const auto node = nodes.find(id); node != nodes.end()) {
      annotate_kind(catalog[id], node->second, catalog);
    }
  }
}

std::vector<std::string> fact_names(const Catalog& catalog, bool attributes) {
  std::vector<std::string> names;
  for (const Fact& fact : catalog.facts()) {
    if (fact.is_attribute() == attributes) {
      names.push_back(fact.name);
    }
  }
  return names;
}

std::string checked_claim(const Node& node) {
  const std::string words = node.text();
  const std::size_t brace = std::min(words.find('{'), words.size());
  const std::string_view rest = std::string_view{words}.substr(brace);
  const bool has_one_slot = (rest.starts_with("{}") || rest.starts_with("{:a}")) && rest.rfind('{') == 0;
  if (brace == 0 || !(rest.empty() || has_one_slot)) {
    throw node.error("should start with a verb, and may have one {} or {:a} for the value", "as in \"had {} hair\"");
  }
  return node.text();
}

std::vector<SentenceVariant> claims_in(const Node& root) {
  std::vector<SentenceVariant> claims;
  for (const Node& facet : root.entries("claims")) {
    if (!facet.is_table()) {
      claims.push_back({facet.key(), std::string{SentenceVariant::any_value}, checked_claim(facet)});
      continue;
    }
    for (const Node& value : facet.entries()) {
      claims.push_back({facet.key(), value.key(), checked_claim(value)});
    }
  }
  return claims;
}

}  // namespace

std::string checked_sentence(const Node& node, const std::vector<Field>& fields, const Catalog& catalog) {
  try {
    parse_sentence(node.text(), fields, catalog, {});
  } catch (const Error& error) {
    // Finding a place reads the file from its start, so it waits until one is needed.
    throw Error{error.message(), error.hint(), node.place()};
  }
  return node.text();
}

void annotate_kind(Kind& kind, const Node& node, const Catalog& catalog) {
  copy_words(kind, kind.fields, node, catalog);
  if (const auto importance = node.find("importance")) {
    kind.importance = importance->probability();
  }
  if (const auto tags = node.find("tags")) {
    kind.tags.clear();
    for (const Node& tag : tags->items()) {
      kind.tags.push_back(tag.text());
    }
  }
  if (node.find("sentence") || node.find("when")) {
    kind.variants.clear();
  }
  for (const Node& field : node.entries("when")) {
    std::ignore = field.key_among("field", names_in(kind.fields));
    for (const Node& value : field.entries()) {
      kind.variants.push_back({field.key(), value.key(), checked_sentence(value, kind.fields, catalog)});
    }
  }
}

void annotate(Catalog& catalog, const Content& content) {
  const Node root = content.root();
  annotate_kinds(catalog, root);
  for (const bool attributes : {false, true}) {
    for (const Node& node : root.entries(attributes ? "attributes" : "facts")) {
      std::ignore = node.key_among(attributes ? "attribute" : "fact", fact_names(catalog, attributes));
      Fact& fact = catalog[attributes ? catalog.find_attribute(node.key()) : catalog.find_fact(node.key())];
      copy_words(fact, fact.parameters, node, catalog);
    }
  }
  for (const Node& view : root.entries("views")) {
    std::ignore = view.one_of("fact", fact_names(catalog, false));
    catalog.views[view.key()] = view.text();
  }
  catalog.claims = claims_in(root);
  catalog.patterns = content.files(".sift");
}

}  // namespace hearsay
