#include "query/curate/digraph.h"

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/filtered_graph.hpp>
#include <boost/pending/queue.hpp>
#include <unordered_map>

namespace hearsay::curate {
namespace {

struct EdgePosition {
  std::size_t position = 0;
};
using SparseGraph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, EdgePosition,
                                                       boost::no_property, Digraph::Vertex>;

struct SearchState {
  const SparseGraph& graph;
  const Digraph::Follow& follow;
  std::vector<Digraph::Visit> visits;
  std::uint32_t distance = 0;  // Of the vertex whose edges are being tried.
  std::size_t examined = 0;
};

struct FollowedEdges {
  const SearchState* state = nullptr;

  bool operator()(SparseGraph::edge_descriptor edge) const {
    return state->follow(state->graph[edge].position, state->distance);
  }
};

struct VisitRecorder : boost::default_bfs_visitor {
  SearchState* state = nullptr;

  void examine_vertex(Digraph::Vertex /*vertex*/, const auto& /*graph*/) const {
    state->distance = state->visits[state->examined++].distance;
  }
  void tree_edge(SparseGraph::edge_descriptor edge, const auto& /*graph*/) const {
    state->visits.push_back({target(edge, state->graph), state->distance + 1, state->graph[edge].position});
  }
};

}  // namespace

struct Digraph::Data {
  SparseGraph graph;
};

Digraph::Digraph(std::size_t vertex_count, std::span<const Edge> edges) {
  std::vector<std::pair<Vertex, Vertex>> ends;
  std::vector<EdgePosition> positions;
  for (const Edge edge : edges) {
    positions.push_back({ends.size()});
    ends.emplace_back(edge.from, edge.to);
  }
  data_ = std::make_unique<Data>(Data{SparseGraph{boost::edges_are_unsorted_multi_pass, ends.begin(), ends.end(),
                                                  positions.begin(), static_cast<Vertex>(vertex_count)}});
}

Digraph::Digraph(Digraph&&) noexcept = default;
Digraph::~Digraph() = default;

std::vector<Digraph::Visit> Digraph::search(std::span<const Vertex> roots, const Follow& follow) const {
  SearchState state{data_->graph, follow};
  for (const Vertex root : roots) {
    state.visits.push_back({.vertex = root});
  }
  // White is zero, so a vertex that the map lacks is unvisited.
  std::unordered_map<Vertex, boost::default_color_type> colours;
  boost::queue<Vertex> queue;
  boost::breadth_first_visit(boost::make_filtered_graph(std::as_const(data_->graph), FollowedEdges{&state}),
                             roots.begin(), roots.end(), queue, VisitRecorder{{}, &state},
                             boost::make_assoc_property_map(colours));
  return std::move(state.visits);
}

}  // namespace hearsay::curate
