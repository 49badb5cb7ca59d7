#include "query/tables/budget.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <new>

#include "core/log/error.h"

namespace hearsay::sift {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;
constexpr std::size_t least_for_huge_pages = huge_page / 2;

constexpr std::size_t rounded_up(std::size_t bytes, std::size_t unit) { return (bytes + unit - 1) / unit * unit; }

void* allocate_block(std::size_t bytes) {
  if (bytes < least_for_huge_pages) {
    return ::operator new(bytes);
  }
  void* block = ::operator new(rounded_up(bytes, huge_page), std::align_val_t{huge_page});
#ifdef MADV_HUGEPAGE
  madvise(block, rounded_up(bytes, huge_page), MADV_HUGEPAGE);  // Only advice, so a refusal does no harm.
#endif
  return block;
}

void free_block(void* block, std::size_t bytes) {
  if (bytes < least_for_huge_pages) {
    ::operator delete(block);
  } else {
    ::operator delete(block, std::align_val_t{huge_page});
  }
}

}  // namespace

Budget::~Budget() {
  for (const auto* blocks : {&slabs_, &spares_}) {
    for (const std::span<std::byte> block : *blocks) {
      free_block(block.data(), block.size());
    }
  }
}

void Budget::charge(std::size_t bytes) {
  if (bytes > most_bytes_ - spent_bytes_) {
    throw Error{fmt::format("this query outgrew its memory budget of {} MB", most_bytes_ >> 20U),
                "narrow it, or raise the budget with --memory"};
  }
  spent_bytes_ += bytes;
}

void Budget::stop() { throw Error{"the query was stopped"}; }

void* Budget::take_bytes(std::size_t bytes) {
  const std::size_t size = rounded_up(bytes, alignof(std::max_align_t));
  charge(size);
  if (size > room_.size()) {
    constexpr std::size_t first_slab = std::size_t{512} << 10U;
    const std::size_t slab = slabs_.empty() && size <= first_slab ? first_slab : rounded_up(size + 1, 4 * huge_page);
    room_ = slabs_.emplace_back(static_cast<std::byte*>(allocate_block(slab)), slab);
  }
  void* taken = room_.data();
  room_ = room_.subspan(size);
  return taken;
}

void* Budget::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
  charge(bytes);
  const auto spare = std::ranges::find(spares_, rounded_up(bytes, huge_page), &std::span<std::byte>::size);
  if (bytes < least_for_huge_pages || spare == spares_.end()) {
    return allocate_block(bytes);
  }
  void* block = spare->data();
  spares_.erase(spare);
  return block;
}

void Budget::do_deallocate(void* block, std::size_t bytes, std::size_t /*alignment*/) {
  constexpr std::size_t most_spares = 4;
  constexpr std::size_t largest_spare = 4 * huge_page;
  refund(bytes);
  if (bytes >= least_for_huge_pages && bytes <= largest_spare && spares_.size() < most_spares) {
    spares_.emplace_back(static_cast<std::byte*>(block), rounded_up(bytes, huge_page));
  } else {
    free_block(block, bytes);
  }
}

}  // namespace hearsay::sift
