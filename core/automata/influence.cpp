#include "core/automata/influence.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/dynamic_bitset.hpp>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>
#include <iomanip>
#include <map>
#include <sstream>
#include <tuple>

#include "core/automata/plans.h"

namespace hearsay::automata {
namespace {

/// For each property, how many others lie downstream. Those in one cycle share a set, so each link is followed once.
std::vector<std::size_t> reaches(std::size_t count, const std::vector<Link>& links) {
  boost::adjacency_list<> graph(count);
  for (const Link& link : links) {
    boost::add_edge(link.from.index(), link.to.index(), graph);
  }
  std::vector<std::size_t> cycle_of(count);
  std::vector<std::vector<std::size_t>> cycles(boost::strong_components(graph, cycle_of.data()));
  for (std::size_t property = 0; property < count; ++property) {
    cycles[cycle_of[property]].push_back(property);
  }

  // Tarjan's algorithm numbers a component after all that it leads to.
  std::vector<boost::dynamic_bitset<>> downstream(cycles.size(), boost::dynamic_bitset<>(count));
  std::vector<std::size_t> reach(count);
  for (std::size_t cycle = 0; cycle < cycles.size(); ++cycle) {
    for (const std::size_t property : cycles[cycle]) {
      downstream[cycle].set(property);
      for (const std::size_t next : boost::make_iterator_range(boost::adjacent_vertices(property, graph))) {
        downstream[cycle] |= downstream[cycle_of[next]];
      }
    }
    const std::size_t others = downstream[cycle].count() - 1;
    for (const std::size_t property : cycles[cycle]) {
      reach[property] = others;
    }
  }
  return reach;
}

}  // namespace

std::vector<Link> links_of(const World& world) {
  std::map<std::pair<PropertyId, PropertyId>, bool> foreseen;
  for (const Rule& rule : world.rules) {
    for (const PropertyId read : rule.formula.reads) {
      foreseen[{read, rule.target}] = false;
    }
    if (rule.plan) {
      for (const PropertyId read : rule.plan->known) {
        foreseen.try_emplace({read, rule.target}, true);
      }
    }
  }
  std::vector<Link> links;
  for (const auto& [ends, is_foreseen] : foreseen) {
    if (ends.first != ends.second) {
      links.push_back({ends.first, ends.second, is_foreseen});
    }
  }
  return links;
}

std::vector<Influence> rank_by_influence(const World& world) {
  const std::vector<Link> links = links_of(world);
  const std::vector<std::size_t> reach = reaches(world.properties.size(), links);
  const Writers writers = writers_of(world);
  std::vector<Influence> ranking;
  for (const PropertyId property : world.properties.ids()) {
    ranking.push_back({property, reach[property.index()], 0, !writers[property].empty()});
  }
  for (const Link& link : links) {
    ++ranking[link.from.index()].direct;
  }
  std::ranges::sort(ranking, [](const Influence& a, const Influence& b) {
    return std::tie(b.reach, b.direct, a.property) < std::tie(a.reach, a.direct, b.property);
  });
  return ranking;
}

std::string graph_as_text(const World& world) {
  std::map<PropertyId, std::vector<std::string>> targets;
  for (const Link& link : links_of(world)) {
    targets[link.from].push_back(world.name_of(link.to) + (link.is_foreseen ? " (foreseen)" : ""));
  }
  std::string text;
  for (const auto& [from, names] : targets) {
    text += fmt::format("{} -> {}\n", world.name_of(from), fmt::join(names, ", "));
  }
  return text;
}

std::string graph_as_dot(const World& world) {
  const Writers writers = writers_of(world);
  std::map<BeingId, std::vector<PropertyId>> owned;
  for (const PropertyId property : world.properties.ids()) {
    owned[world.properties[property].owner].push_back(property);
  }
  std::ostringstream dot;
  dot << "digraph influence {\n  rankdir=LR\n";
  for (const auto& [being, properties] : owned) {
    dot << "  subgraph cluster_" << being.number << " {\n    label=" << std::quoted(world.beings[being].name) << '\n';
    for (const PropertyId property : properties) {
      dot << "    p" << property.number << " [label=" << std::quoted(world.properties[property].name)
          << (writers[property].empty() ? ", shape=box]\n" : "]\n");
    }
    dot << "  }\n";
  }
  for (const Link& link : links_of(world)) {
    dot << "  p" << link.from.number << " -> p" << link.to.number << (link.is_foreseen ? " [style=dashed]\n" : "\n");
  }
  dot << "}\n";
  return dot.str();
}

}  // namespace hearsay::automata
