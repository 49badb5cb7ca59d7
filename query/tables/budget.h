#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <mutex>
#include <span>
#include <vector>

namespace hearsay::sift {

struct Options;

[[noreturn]] void throw_stopped();

/// What a query may spend. All that grows with a history or an answer is allocated here, and throws past the limit.
/// Any of the query's threads may use it.
///
/// Large blocks ask the kernel for huge pages, since otherwise faulting them in costs more than filling them.
class Budget final : public std::pmr::memory_resource {
 public:
  explicit Budget(const Options& options);
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;
  ~Budget() override;

  /// Room that is not cleared, and lasts as long as the budget.
  template <class T>
  std::span<T> take(std::size_t count) {
    return {static_cast<T*>(take_bytes(count * sizeof(T))), count};
  }
  /// Counts memory that something else holds for the query.
  void charge(std::size_t bytes);
  void refund(std::size_t bytes) { spent_bytes_ -= bytes; }
  /// Throws if the query has been cancelled.
  void check_time() const {
    if (cancel_ != nullptr && cancel_->load(std::memory_order_relaxed)) [[unlikely]] {
      throw_stopped();
    }
  }
  /// How many threads are worth having to read, or pass on, so many rows. At least one.
  [[nodiscard]] unsigned threads_for(std::uint64_t rows) const;

 private:
  void* take_bytes(std::size_t bytes);
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::size_t most_bytes_;
  const std::atomic<bool>* cancel_;
  unsigned most_threads_;
  std::uint64_t rows_per_thread_;
  std::atomic<std::size_t> spent_bytes_ = 0;
  std::mutex mutex_;  // For the rest.
  std::vector<std::span<std::byte>> slabs_;
  std::span<std::byte> room_;
  std::vector<std::span<std::byte>> spares_;  // Freed, and kept to save the kernel clearing new ones.
};

template <class T>
using Buffer = std::pmr::vector<T>;

}  // namespace hearsay::sift
