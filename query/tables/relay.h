#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

// A query's threads take the segments of a log in turn: of N, the one that runs the query takes the first, and every
// Nth after it. It alone uses what the others make, in the order of the log, so that no result depends on N.
namespace hearsay::sift {

/// A thread that fills parcels for the thread that started it, and stays only a few ahead. The parcels are the
/// caller's, and go by their numbers, which are below `depth`.
class Relay {
 public:
  static constexpr std::size_t depth = 4;
  using Work = std::function<void(Relay& relay, const std::stop_token& stop)>;

  explicit Relay(Work work);

  /// For the helper: waits for a parcel to fill. Throws once the relay is being destroyed.
  std::size_t claim(const std::stop_token& stop);
  void send();
  /// Gives back the last parcel, and waits for the next. If the helper threw instead of sending it, so does this.
  std::size_t receive();

 private:
  std::mutex mutex_;
  std::condition_variable_any has_room_;
  std::condition_variable has_news_;
  std::size_t sent_ = 0;
  std::size_t received_ = 0;
  std::size_t returned_ = 0;
  std::exception_ptr failure_;
  std::jthread helper_;  // Last, so that it has ended before the rest goes.
};

/// Reads some segments on several threads, and gives what was read of each, in order.
template <class Parcel>
class ReadAhead {
 public:
  using Read = std::function<void(std::size_t segment, Parcel& parcel)>;

  /// `new_reader` gives each thread a function of its own.
  ReadAhead(std::vector<std::size_t> segments, unsigned threads, const std::function<Parcel()>& new_parcel,
            const std::function<Read()>& new_reader)
      : segments_(std::move(segments)), threads_(threads), read_(new_reader()) {
    while (parcels_.size() <= (threads - 1) * Relay::depth) {
      parcels_.push_back(new_parcel());
    }
    for (std::size_t first = 1; first < threads; ++first) {
      relays_.emplace_back([this, first, read = new_reader()](Relay& relay, const std::stop_token& stop) {
        for (std::size_t turn = first; turn < segments_.size(); turn += threads_) {
          read(segments_[turn], parcels_[(first - 1) * Relay::depth + relay.claim(stop)]);
          relay.send();
        }
      });
    }
  }

  /// It lasts until the next call.
  Parcel& next() {
    const std::size_t turn = turn_++;
    if (const std::size_t thread = turn % threads_; thread > 0) {
      return parcels_[(thread - 1) * Relay::depth + relays_[thread - 1].receive()];
    }
    read_(segments_[turn], parcels_.back());
    return parcels_.back();
  }

 private:
  std::vector<std::size_t> segments_;
  std::size_t threads_;
  std::size_t turn_ = 0;
  Read read_;
  std::vector<Parcel> parcels_;
  std::deque<Relay> relays_;
};

}  // namespace hearsay::sift
