#include "query/tables/budget.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <new>

#include "core/log/error.h"
#include "query/sift.h"

namespace hearsay::sift {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;
constexpr std::size_t least_for_huge_pages = huge_page / 2;
constexpr std::size_t bytes_per_helper = std::size_t{128} << 20U;  // Many times what one holds in its parcels.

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

void throw_stopped() { throw Error{"the query was stopped"}; }

Budget::Budget(const Options& options)
    : most_bytes_(options.memory_budget),
      cancel_(options.cancel),
      most_threads_(
          static_cast<unsigned>(std::clamp<std::size_t>(options.threads, 1, 1 + most_bytes_ / bytes_per_helper))),
      rows_per_thread_(std::max<std::uint64_t>(options.rows_per_thread, 1)) {}

Budget::~Budget() {
  for (const auto* blocks : {&slabs_, &spares_}) {
    for (const std::span<std::byte> block : *blocks) {
      free_block(block.data(), block.size());
    }
  }
}

void Budget::charge(std::size_t bytes) {
  if (spent_bytes_.fetch_add(bytes) + bytes > most_bytes_) {
    refund(bytes);
    throw Error{fmt::format("this query outgrew its memory budget of {} MB", most_bytes_ >> 20U),
                "narrow it, or raise the budget with --memory"};
  }
}

unsigned Budget::threads_for(std::uint64_t rows) const {
  return static_cast<unsigned>(std::clamp<std::uint64_t>(rows / rows_per_thread_, 1, most_threads_));
}

void* Budget::take_bytes(std::size_t bytes) {
  const std::size_t size = rounded_up(bytes, alignof(std::max_align_t));
  charge(size);
  const std::scoped_lock lock{mutex_};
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
  const std::scoped_lock lock{mutex_};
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
  const std::scoped_lock lock{mutex_};
  if (bytes >= least_for_huge_pages && bytes <= largest_spare && spares_.size() < most_spares) {
    spares_.emplace_back(static_cast<std::byte*>(block), rounded_up(bytes, huge_page));
  } else {
    free_block(block, bytes);
  }
}

}  // namespace hearsay::sift
