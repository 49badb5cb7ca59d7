#include "core/log/arena.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <new>
#include <system_error>

#include "core/log/error.h"

namespace hearsay {
namespace {

constexpr std::size_t least_block_bytes = std::size_t{64} << 10U;  // A whole number of pages, on any processor.
constexpr std::size_t usual_block_bytes = std::size_t{4} << 20U;

Error no_room_for_text(int reason) {
  return Error{fmt::format("cannot keep the history's text in '{}': {}",
                           std::filesystem::temp_directory_path().string(), std::generic_category().message(reason)),
               "there is too much for memory: set TMPDIR to a directory that has room"};
}

}  // namespace

Arena::Arena(std::size_t memory_bytes) : memory_bytes_(memory_bytes) {}

Arena::~Arena() {
  for (const auto& block : blocks_) {
    if (block->is_in_file) {
      munmap(block->bytes, block->size);
    } else {
      delete[] block->bytes;
    }
  }
  if (file_ >= 0) {
    close(file_);
  }
}

Arena::Address Arena::add(std::size_t bytes) {
  if (blocks_.empty() || used_of_last_ + bytes > blocks_.back()->size) {
    add_block(bytes);
  }
  const Address address{static_cast<std::uint32_t>(blocks_.size() - 1), static_cast<std::uint32_t>(used_of_last_)};
  used_of_last_ += bytes;
  return address;
}

void Arena::add_block(std::size_t least_bytes) {
  auto block = std::make_unique<Block>();
  block->size = std::bit_ceil(std::max(least_bytes, std::clamp(size_, least_block_bytes, usual_block_bytes)));
  block->is_in_file = size_ >= memory_bytes_;
  block->is_in_memory = !block->is_in_file;
  block->bytes = block->is_in_file ? extend_file(block->size) : new char[block->size];
  size_ += block->size;
  blocks_.push_back(std::move(block));
  used_of_last_ = 0;
}

char* Arena::extend_file(std::size_t bytes) {
  if (file_ < 0) {
    std::string name = (std::filesystem::temp_directory_path() / "hearsay-text-XXXXXX").string();
    file_ = mkostemp(name.data(), O_CLOEXEC);
    if (file_ < 0) {
      throw no_room_for_text(errno);
    }
    unlink(name.c_str());
  }
  // A full disk is found now, and not by a signal when a page is first written.
  if (const int reason = posix_fallocate(file_, static_cast<off_t>(file_size_), static_cast<off_t>(bytes))) {
    throw no_room_for_text(reason);
  }
  void* const mapped = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file_, static_cast<off_t>(file_size_));
  if (mapped == MAP_FAILED) {
    throw std::bad_alloc{};
  }
  file_size_ += bytes;
  return static_cast<char*>(mapped);
}

// Pages that are let go stay in the file, and come back when they are touched. So a race here costs only time.
void Arena::bring_in(Block& block) const {
  if (brought_in_.fetch_add(block.size) >= memory_bytes_) {
    brought_in_ = block.size;
    for (const auto& other : blocks_) {
      if (other->is_in_file && other->is_in_memory.load(std::memory_order_relaxed)) {
        other->is_in_memory = false;
        madvise(other->bytes, other->size, MADV_DONTNEED);
      }
    }
  }
  block.is_in_memory = true;
}

}  // namespace hearsay
