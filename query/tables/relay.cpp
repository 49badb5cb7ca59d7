#include "query/tables/relay.h"

#include "query/tables/budget.h"

namespace hearsay::sift {

Relay::Relay(Work work)
    : helper_([this, work = std::move(work)](const std::stop_token& stop) {
        try {
          work(*this, stop);
        } catch (...) {
          const std::scoped_lock lock{mutex_};
          failure_ = std::current_exception();
          has_news_.notify_one();
        }
      }) {}

std::size_t Relay::claim(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  // Waking a thread costs about as much as reading a block, so one that has had to wait is left to sleep a while.
  if (sent_ - returned_ == depth) {
    has_room_.wait(lock, stop, [this] { return sent_ - returned_ <= depth / 2; });
  }
  if (stop.stop_requested()) {
    throw_stopped();
  }
  return sent_ % depth;
}

void Relay::send() {
  {
    const std::scoped_lock lock{mutex_};
    ++sent_;
  }
  has_news_.notify_one();
}

std::size_t Relay::receive() {
  std::unique_lock lock{mutex_};
  returned_ = received_;
  if (sent_ - returned_ == depth / 2) {
    has_room_.notify_one();
  }
  has_news_.wait(lock, [this] { return received_ < sent_ || failure_; });
  if (received_ == sent_) {
    std::rethrow_exception(failure_);
  }
  return received_++ % depth;
}

}  // namespace hearsay::sift
