#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace hearsay::curate {

/// A directed graph to search, for causes and for kin. It keeps Boost.Graph's headers to one file.
class Digraph {
 public:
  using Vertex = std::uint32_t;

  struct Edge {
    Vertex from = 0;
    Vertex to = 0;
  };
  struct Visit {
    Vertex vertex = 0;
    std::uint32_t distance = 0;
    std::optional<std::size_t> edge;  ///< The position of the edge that led here. None for a root.
  };
  /// Whether to take the edge at that position, from a vertex at that distance.
  using Follow = std::function<bool(std::size_t edge, std::uint32_t distance)>;

  Digraph(std::size_t vertex_count, std::span<const Edge> edges);
  Digraph(Digraph&&) noexcept;
  ~Digraph();

  /// Breadth first. It costs only as much as it reaches.
  [[nodiscard]] std::vector<Visit> search(std::span<const Vertex> roots, const Follow& follow) const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace hearsay::curate
