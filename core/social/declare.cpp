#include <fmt/format.h>

#include <algorithm>

#include "core/log/words.h"
#include "core/social/reading.h"

namespace hearsay::social {
namespace {

KindId declare_action(Catalog& catalog, KindId parent, const Node& node) {
  if (const KindId known = catalog.find_kind(node.key()); known && catalog[known].extends != parent) {
    throw node.error("has the name of another kind of event", "choose another name");
  }
  const KindId id = catalog.extend_kind(parent, node.key());
  for (const std::string_view required : {"sentence", "tags", "importance"}) {
    std::ignore = node[required];
  }
  const std::vector<std::string> motives = keys_of(node, "satisfies");
  catalog[id].description = motives.empty() ? "An action that a situation calls for."
                                            : fmt::format("An action that satisfies: {}.", fmt::join(motives, ", "));
  annotate_kind(catalog[id], node, catalog);
  if (!catalog[id].has_tag("social")) {
    catalog[id].tags.emplace_back("social");
  }
  return id;
}

// "Ann told Bob a joke." and "and Bob laughed" make one sentence, unless the action words that outcome itself.
void add_ending(Kind& kind, const std::string& outcome, const std::string& ending) {
  if (std::ranges::find(kind.variants, outcome, &SentenceVariant::value) == kind.variants.end()) {
    const std::string opening = kind.sentence.substr(0, kind.sentence.find_last_not_of('.') + 1);
    kind.variants.push_back({"outcome", outcome, opening + ", " + ending + "."});
  }
}

}  // namespace

void declare_social(Catalog& catalog, const Content& content) {
  declare_kinds<Nature, Action, Impression, Cooling>(catalog);
  catalog.add_fact({.name = "trait", .parameters = {parameter<PersonId>("p"), parameter<Symbol>("trait")}});
  catalog.add_fact(
      {.name = "knows_trait",
       .parameters = {parameter<PersonId>("p"), parameter<PersonId>("subject"), parameter<Symbol>("trait")},
       .on_demand = true});

  const Node root = content.root();
  const KindId parent = catalog.find_kind(Action::kind.name);
  Table<ActionId, KindId> kinds;
  for (const Node& node : root.entries("actions")) {
    kinds.add(declare_action(catalog, parent, node));
  }
  const ActionNames actions{root, catalog};
  const std::vector<std::string> outcomes = keys_of(root, "outcomes");
  for (const Node& response : root.entries("responses")) {
    const std::string& outcome = outcomes[response["outcome"].one_of("outcome", outcomes)];
    const ActionSet answered = actions.listed(response["to"].items());
    if (const std::optional<Node> node = root["outcomes"][outcome].find("ending")) {
      const std::string ending = checked_sentence(*node, catalog[parent].fields, catalog);
      for (const ActionId action : kinds.ids()) {
        if (answered[action] != 0) {
          add_ending(catalog[kinds[action]], outcome, ending);
        }
      }
    }
  }
}

}  // namespace hearsay::social
