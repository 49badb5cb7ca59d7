#include "query/curate/glossary.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <nlohmann/json.hpp>

#include "core/log/notation.h"
#include "query/curate/narrator.h"
#include "query/showcase.h"

namespace hearsay::curate {
namespace {

std::string what_it_holds(const Field& field, const Catalog& catalog) {
  std::vector<std::string_view> names;
  for (const EntityType type : field.entity_types) {
    names.emplace_back(catalog.entity_types().at(type));
  }
  for (const Type type : {Type::entity, Type::text, Type::number, Type::truth, Type::date, Type::event}) {
    if (field.types.has(type) && (type != Type::entity || names.empty())) {
      names.push_back(name_of(type));
    }
  }
  const char* list = field.is_grouped ? "grouped list of " : "list of ";
  return fmt::format("{}{}", field.is_list ? list : "", fmt::join(names, " or "));
}

std::vector<Term::Slot> slots_for(const std::vector<Field>& fields, const Catalog& catalog) {
  std::vector<Term::Slot> slots;
  slots.reserve(fields.size());
  for (const Field& field : fields) {
    slots.push_back({field.name, what_it_holds(field, catalog)});
  }
  return slots;
}

std::string variable_for(std::string name) {
  std::ranges::replace_if(name, [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
  return (std::isdigit(static_cast<unsigned char>(name[0])) != 0 ? "?_" : "?") + name;
}

std::string variables_for(const Term& term) {
  std::vector<std::string> variables;
  variables.reserve(term.slots.size());
  for (const Term::Slot& slot : term.slots) {
    variables.push_back(variable_for(slot.name));
  }
  return fmt::format("{}", fmt::join(variables, ", "));
}

std::string query_that_calls(const Term& term) {
  return term.slots.empty() ? "find count where " + term.signature()
                            : fmt::format("find {} where {} limit 10", variables_for(term), term.signature());
}

Term term_for(KindId id, const History& history) {
  const Catalog& catalog = history.catalog();
  const Kind& kind = catalog[id];
  Term term{.category = Category::kind,
            .name = kind.name,
            .description = kind.description,
            .slots = slots_for(kind.fields, catalog),
            .count = 0,
            .tags = kind.tags,
            .extends = kind.extends ? catalog[kind.extends].name : "",
            .source = kind.sentence};
  for (const KindId member : catalog.family_of(id)) {
    *term.count += history.count(member);
  }
  // Naming a field drops the events that lack it, so the query names just one.
  const auto subject =
      std::ranges::find_if(kind.fields, [](const Field& field) { return field.types.has(Type::entity); });
  term.query = subject == kind.fields.end() ? fmt::format("find ?e where ?e: {}() limit 10", sift::spelled(kind.name))
                                            : fmt::format("find ?e, {0} where ?e: {1}({2}: {0}) limit 10",
                                                          subject->name == "e" ? "?who" : variable_for(subject->name),
                                                          sift::spelled(kind.name), sift::spelled(subject->name));
  return term;
}

Term term_for(const Fact& fact, const Catalog& catalog) {
  Term term{.category = fact.is_attribute() ? Category::attribute : Category::fact,
            .name = fact.name,
            .description = fact.description,
            .slots = slots_for(fact.parameters, catalog),
            .source = fact.sentence};
  if (!fact.is_attribute()) {
    term.query = query_that_calls(term);
  } else if (!fact.parameters[0].entity_types.empty()) {
    term.query = fmt::format("find ?x, ?value where {}(?x), ?value = ?x.{} limit 10",
                             sift::spelled(catalog.entity_types().at(fact.parameters[0].entity_types[0])),
                             sift::spelled(fact.name));
  }
  return term;
}

Term term_for(const sift::Definition& definition, Category category) {
  Term term{
      .category = category, .name = definition.name, .description = definition.comment, .source = definition.source};
  for (const std::string& parameter : definition.parameters) {
    term.slots.push_back({.name = parameter});
  }
  term.query = query_that_calls(term);
  return term;
}

std::string first_event_of(KindId kind, const Facts& facts) {
  const Narrator narrator{facts};
  std::string words;
  facts.history().scan({.kinds = facts.catalog().family_of(kind)}, [&](const Event& event) {
    words = fmt::format("Event {}, {}: {}", event.id.number, narrator.when(event.time), narrator.sentence(event));
    return false;
  });
  return words;
}

}  // namespace

std::string_view name_of(Category category) {
  constexpr std::array<std::string_view, 4> names{"kind", "fact", "attribute", "pattern"};
  return names[static_cast<std::size_t>(category)];
}

std::string Term::signature() const {
  if (category == Category::attribute) {
    return "?x." + sift::spelled(name);
  }
  if (category != Category::kind) {
    return fmt::format("{}({})", sift::spelled(name), variables_for(*this));
  }
  return fmt::format("{}({})", sift::spelled(name), fmt::join(names_in(slots), ", "));
}

std::vector<Term> glossary(const Facts& facts, const sift::Library& library) {
  const Catalog& catalog = facts.catalog();
  std::vector<Term> terms;
  for (const KindId kind : catalog.kinds().ids()) {
    terms.push_back(term_for(kind, facts.history()));
  }
  for (const Fact& fact : catalog.facts()) {
    terms.push_back(term_for(fact, catalog));
  }
  for (const auto& [code, name] : catalog.entity_types()) {
    terms.push_back(
        term_for({.name = name, .parameters = {"x"}, .comment = "Any entity of this type."}, Category::fact));
  }
  for (const sift::Definition& fact : library.defined_facts()) {
    terms.push_back(term_for(fact, Category::fact));
  }
  for (const sift::Definition& pattern : library.patterns()) {
    terms.push_back(term_for(pattern, Category::pattern));
  }
  std::ranges::sort(terms, {}, [](const Term& term) { return std::tie(term.category, term.name, term.source); });
  return terms;
}

std::string example_of(const Term& term, const Facts& facts, const sift::Library& library,
                       const sift::Options& options) {
  if (term.category == Category::kind) {
    return first_event_of(facts.catalog().find_kind(term.name), facts);
  }
  if (term.query.empty()) {
    return {};
  }
  sift::Query query = term.category == Category::pattern ? library.prepare_pattern(term.name, options)
                                                         : library.prepare({.text = term.query}, options);
  std::string words;
  query.run([&](const sift::Row& row) {
    words = sift::row_in_words(query, row);
    return false;
  });
  return words;
}

std::string to_json(const Term& term, std::string_view example) {
  using Json = nlohmann::ordered_json;
  Json json{{"name", term.name}, {"category", name_of(term.category)}, {"fields", Json::array()}};
  for (const Term::Slot& slot : term.slots) {
    json["fields"].push_back({{"name", slot.name}, {"holds", slot.holds}});
  }
  if (term.count) {
    json["count"] = *term.count;
    json["tags"] = term.tags;
  }
  using Member = std::pair<const char*, std::string_view>;
  for (const auto& [key, text] :
       {Member{"description", term.description}, Member{"extends", term.extends}, Member{"source", term.source},
        Member{"query", term.query}, Member{"example", example}}) {
    if (!text.empty()) {
      json[key] = text;
    }
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace hearsay::curate
