#include "core/town/place/streets.h"

#include <vector>

namespace hearsay::town {

void Streets::find_corners() const {
  const auto across = static_cast<std::size_t>(town_->blocks) + 1;
  std::vector<std::vector<Corner>> grid(across, std::vector<Corner>(across));
  for (const StreetId id : town_->streets.ids()) {
    const Box box = town_->streets[id].box;
    for (int row = box.y / Box::block_size; row * Box::block_size < box.y + box.height; ++row) {
      for (int column = box.x / Box::block_size; column * Box::block_size < box.x + box.width; ++column) {
        Corner& corner = grid[row][column];
        corner.column = column;
        corner.row = row;
        (box.width > box.height ? corner.street : corner.avenue) = id;
      }
    }
  }
  const auto nearest_line = [](int at) { return (at + (Box::block_size - Box::street_width) / 2) / Box::block_size; };
  for (const Lot& lot : town_->lots) {
    corners_.add(grid[nearest_line(lot.box.y)][nearest_line(lot.box.x)]);
  }
}

}  // namespace hearsay::town
