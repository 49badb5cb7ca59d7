#include "query/bind/glossary.h"

#include <fmt/format.h>

namespace hearsay::sift {

void Glossary::add(std::shared_ptr<const Script> script) {
  constexpr std::size_t most_definitions = 1000;
  std::set<std::string_view> names;
  for (const Declaration& declaration : script->declarations) {
    const Name& name = declaration.name;
    if (!names.insert(name.text).second) {
      throw script->source().error(name.offset, fmt::format("'{}' is defined twice", name.text),
                                   "To match in two ways, write one pattern with { … } or { … }.");
    }
    if (names.size() > most_definitions) {
      throw script->source().error(name.offset,
                                   fmt::format("this is past the limit of {} definitions", most_definitions));
    }
  }
  for (const Declaration& declaration : script->declarations) {
    all_[declaration.name.text] = &declaration;
    if (script->is_stock) {
      stock_[declaration.name.text] = &declaration;
    }
  }
  scripts_.push_back(std::move(script));
}

const Declaration* Glossary::find(std::string_view name, bool from_stock) const {
  const ByName& names = from_stock ? stock_ : all_;
  const auto found = names.find(name);
  return found == names.end() ? nullptr : found->second;
}

std::vector<const Declaration*> Glossary::visible() const {
  std::vector<const Declaration*> declarations;
  declarations.reserve(all_.size());
  for (const auto& [name, declaration] : all_) {
    declarations.push_back(declaration);
  }
  return declarations;
}

void CallGraph::gather(const Script& script, const Tree& tree, std::vector<Edge>& edges) const {
  if (is_aggregate(tree) && tree.number >= 0) {
    gather(script, script.aggregated[static_cast<std::size_t>(tree.number)], "an aggregate", edges);
  }
  for (const Tree& operand : tree.operands) {
    gather(script, operand, edges);
  }
}

void CallGraph::gather(const Script& script, const Group& group, std::string_view barrier,
                       std::vector<Edge>& edges) const {
  for (const Clause& clause : group) {
    for (const Call& call : clause.calls) {
      const Declaration* callee = glossary_->find(call.names[0].text, script.is_stock);
      if (callee != nullptr && may_call(call, callee->parameters.size())) {
        edges.push_back({callee, call.names[0].offset, call.is_chain ? "a chain" : barrier});
      }
      for (const Argument& argument : call.arguments) {
        gather(script, argument.value, edges);
      }
    }
    for (const Tree& operand : clause.operands) {
      gather(script, operand, edges);
    }
    for (const Group& inner : clause.groups) {
      gather(script, inner, clause.shape == Clause::Shape::negation ? "'not'" : barrier, edges);
    }
  }
}

const std::vector<CallGraph::Edge>& CallGraph::edges_from(const Declaration& declaration) {
  const auto [entry, is_new] = edges_.try_emplace(&declaration);
  if (is_new) {
    gather(*declaration.script, declaration.story.clauses, {}, entry->second);
    gather(*declaration.script, declaration.until, {}, entry->second);
  }
  return entry->second;
}

const std::set<const Declaration*>& CallGraph::reached_from(const Declaration& declaration) {
  const auto [entry, is_new] = reached_.try_emplace(&declaration);
  std::vector<const Declaration*> waiting(is_new ? 1 : 0, &declaration);
  while (!waiting.empty()) {
    const Declaration* caller = waiting.back();
    waiting.pop_back();
    for (const Edge& edge : edges_from(*caller)) {
      if (entry->second.insert(edge.callee).second) {
        waiting.push_back(edge.callee);
      }
    }
  }
  return entry->second;
}

const CallGraph::Circle& CallGraph::circle_of(const Declaration& declaration) {
  if (const auto known = circles_.find(&declaration); known != circles_.end()) {
    return *known->second;
  }
  auto circle = std::make_shared<Circle>(
      Circle{circles_.size() + 1, {&declaration}, reached_from(declaration).contains(&declaration)});
  for (std::size_t n = 0; circle->is_recursive && n < circle->members.size(); ++n) {
    const Declaration& member = *circle->members[n];
    for (const Edge& edge : edges_from(member)) {
      if (!reached_from(*edge.callee).contains(&declaration)) {
        continue;
      }
      if (!edge.barrier.empty()) {
        throw member.script->source().error(
            edge.offset, fmt::format("'{}' depends on itself through {}", edge.callee->name.text, edge.barrier),
            "Its answer would then decide its own question. Put what is tested in a pattern of its own.");
      }
      if (std::ranges::count(circle->members, edge.callee) == 0) {
        circle->members.push_back(edge.callee);
      }
    }
  }
  for (const Declaration* member : circle->members) {
    circles_[member] = circle;
  }
  return *circle;
}

}  // namespace hearsay::sift
