#include "core/automata/setting.h"

#include <fmt/format.h>

#include <map>
#include <string>

#include "core/automata/rules.h"
#include "core/automata/state.h"
#include "core/automata/world.h"
#include "core/log/notation.h"

namespace hearsay::automata {
namespace {

/// What all the properties of one name have between them.
struct Usage {
  Types types;
  bool is_list = false;
  bool has_rule = false;
  bool is_chosen = false;
  std::vector<const Sentence*> sentences;
};

std::map<std::string, Usage> usages_in(const World& world) {
  std::map<std::string, Usage> usages;
  for (const Property& property : world.properties) {
    Usage& usage = usages[property.name];
    const bool is_list = property.initial.type() == Type::list;
    usage.types = usage.types | Types::only(is_list ? Type::text : property.initial.type());
    usage.is_list = usage.is_list || is_list;
  }
  for (const Rule& rule : world.rules) {
    Usage& usage = usages[world.properties[rule.target].name];
    usage.has_rule = true;
    usage.is_chosen = usage.is_chosen || rule.plan != nullptr;
  }
  for (const Sentence& sentence : world.sentences) {
    usages[sentence.property].sentences.push_back(&sentence);
  }
  return usages;
}

void declare_membership(Catalog& catalog, const std::string& list) {
  std::string words = syntax::spoken(list);
  std::erase_if(words, [](char mark) { return std::string_view{"{}[]"}.find(mark) != std::string_view::npos; });
  catalog.add_fact({.name = membership_fact_of(list),
                    .parameters = {parameter<ThingId>("owner"), parameter<Value>("member")},
                    .description = fmt::format("A member of an entity's {}.", words),
                    .sentence = fmt::format("{{owner}} has {{member}} in {{owner:their}} {}", words)});
}

void declare_property(Catalog& catalog, const std::string& name, const Usage& usage) {
  declare_attribute(catalog, name, usage.types);
  if (usage.is_list) {
    declare_membership(catalog, name);
  }
  if (!usage.has_rule) {
    return;
  }
  const KindId change = catalog.extend_kind(catalog.find_kind(Change::kind.name), change_kind_of(name));
  catalog[change].description = fmt::format("A change of '{}'.", name);
  catalog[change].sentence.clear();  // So that a fork takes its words afresh.
  for (const std::string_view field : {"value", "previous"}) {
    catalog[change].fields[catalog[change].find_field(field).value()].types = usage.types;
  }
  if (usage.is_chosen) {
    Kind& decision = catalog[catalog.extend_kind(change, decision_kind_of(name), {parameter<double>("gain")})];
    decision.parties = {"owner", "value"};
    decision.tags = {"decision"};
    decision.importance = 0.7;
    decision.description = fmt::format("An agent's choice of '{}', with the gain that it expects.", name);
    decision.sentence = usage.types == Types::only(Type::text) ? "{owner} chose {value}."
                                                               : "{owner} set {owner:their} {property} to {value}.";
    decision.variants.clear();
  }
}

void give_sentences(Kind& kind, const Usage& usage, const Catalog& catalog, const Symbols& symbols) {
  if (usage.is_list && usage.sentences.empty()) {
    kind.importance = 0.1;  // A list spelled out in full would clutter every tale.
  }
  std::vector<SentenceVariant> by_value;
  for (const Sentence* sentence : usage.sentences) {
    if (sentence->value.present()) {
      by_value.push_back({"value", to_string(sentence->value, catalog, symbols), sentence->text});
    } else {
      kind.sentence = sentence->text;
      std::erase_if(kind.variants, [](const SentenceVariant& variant) { return variant.field != "value"; });
    }
  }
  kind.variants.insert(kind.variants.begin(), by_value.rbegin(), by_value.rend());  // The last in the file wins.
}

class AutomataSetting final : public Setting {
 public:
  [[nodiscard]] std::string_view name() const override { return "automata"; }
  [[nodiscard]] std::uint32_t rules_version() const override { return 1; }
  [[nodiscard]] std::vector<SourceFile> default_content() const override { return automata_files(); }

  void declare(Catalog& catalog, const Content& content) const override {
    Symbols symbols;
    const std::unique_ptr<World> world = load_world(world_file_in(content), symbols);
    const std::map<std::string, Usage> usages = usages_in(*world);
    declare_common(catalog);
    for (const auto& [property, usage] : usages) {
      declare_property(catalog, property, usage);
    }
    annotate(catalog, content);  // The writer's sentences go over those that each kind inherits.
    for (const auto& [property, usage] : usages) {
      for (const std::string& name : {change_kind_of(property), decision_kind_of(property)}) {
        if (const KindId kind = catalog.find_kind(name)) {
          give_sentences(catalog[kind], usage, catalog, symbols);
        }
      }
    }
  }

  [[nodiscard]] std::unique_ptr<State> new_state(const FoldContext& context) const override {
    return std::make_unique<WorldState>(context);
  }

  [[nodiscard]] std::unique_ptr<Rules> new_rules(const Content& content, const State& state, Recorder& log,
                                                 std::optional<Time> /*last*/) const override {
    return std::make_unique<WorldRules>(content, dynamic_cast<const WorldState&>(state), log);
  }
};

}  // namespace

const Setting& setting() {
  static const AutomataSetting automata;
  return automata;
}

}  // namespace hearsay::automata
