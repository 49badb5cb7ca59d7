#include "core/town/place/streets.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>

namespace hearsay::town {

struct Streets::Graph {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> corners;
};

Streets::Streets(const Town& town) : town_(&town) {}
Streets::~Streets() = default;

void Streets::search_from(std::size_t corner) const {
  if (!graph_) {
    distances_.resize(corners_across() * corners_across());
    graph_ = std::make_unique<Graph>(Graph{decltype(Graph::corners){distances_.size()}});
    for (const Street& street : town_->streets) {
      const Box box = street.box;
      const int dx = box.width > box.height ? Box::block_size : 0;
      const int dy = Box::block_size - dx;
      for (int x = box.x, y = box.y; x + dx < box.x + box.width && y + dy < box.y + box.height; x += dx, y += dy) {
        boost::add_edge(corner_at(x, y), corner_at(x + dx, y + dy), graph_->corners);
      }
    }
  }
  std::vector<std::uint8_t>& blocks = distances_[corner];
  blocks.resize(distances_.size());
  std::vector<boost::default_color_type> colours(distances_.size());
  boost::breadth_first_search(
      graph_->corners, corner,
      boost::visitor(boost::make_bfs_visitor(boost::record_distances(blocks.data(), boost::on_tree_edge{})))
          .color_map(colours.data()));
}

}  // namespace hearsay::town
