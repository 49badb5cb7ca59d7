#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace hearsay {

/// Bytes that never move. What outgrows its memory is kept in a nameless temporary file, of which only
/// about as much again is in memory at a time. Any number of threads may read, while none adds.
class Arena {
 public:
  struct Address {
    std::uint32_t block = 0;
    std::uint32_t offset = 0;
  };

  explicit Arena(std::size_t memory_bytes);
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  /// The bytes are not aligned. Throws if the file has no room.
  Address add(std::size_t bytes);

  [[nodiscard]] char* operator[](Address address) const {
    Block& block = *blocks_[address.block];
    if (!block.is_in_memory.load(std::memory_order_relaxed)) [[unlikely]] {
      bring_in(block);
    }
    return block.bytes + address.offset;
  }

 private:
  struct Block {
    char* bytes = nullptr;
    std::size_t size = 0;
    bool is_in_file = false;
    std::atomic<bool> is_in_memory = false;
  };

  void add_block(std::size_t least_bytes);
  [[nodiscard]] char* extend_file(std::size_t bytes);
  void bring_in(Block& block) const;

  std::size_t memory_bytes_;
  std::vector<std::unique_ptr<Block>> blocks_;
  std::size_t used_of_last_ = 0;
  std::size_t size_ = 0;
  int file_ = -1;
  std::size_t file_size_ = 0;
  mutable std::atomic<std::size_t> brought_in_ = 0;
};

}  // namespace hearsay
