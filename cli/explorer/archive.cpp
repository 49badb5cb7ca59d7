#include "cli/explorer/archive.h"

#include <algorithm>

namespace hearsay::cli::explorer {

std::shared_ptr<const curate::Reader> Archive::borrow_reader() {
  std::unique_ptr<const curate::Reader> reader;
  if (const std::scoped_lock lock{mutex_}; !idle_readers_.empty()) {
    reader = std::move(idle_readers_.back());
    idle_readers_.pop_back();
  }
  const auto give_back = [this](const curate::Reader* borrowed) {
    const std::scoped_lock lock{mutex_};
    idle_readers_.emplace_back(borrowed);
  };
  return {reader ? reader.release() : new curate::Reader{*facts_}, give_back};
}

std::string Archive::remembered(const std::string& key, const std::function<std::string()>& make) {
  std::unique_lock finding{mutex_};
  Memo& memo = memos_[key];
  finding.unlock();
  const std::scoped_lock making{memo.making};
  if (memo.answer.empty()) {
    memo.answer = make();
  }
  return memo.answer;
}

std::shared_ptr<std::atomic<bool>> Tickets::claim(const std::string& ticket) {
  const std::scoped_lock lock{mutex_};
  std::erase_if(running_, [](const auto& entry) { return entry.second.expired(); });
  auto cancelled = std::make_shared<std::atomic<bool>>(closed_ || std::erase(cancelled_early_, ticket) > 0);
  running_.emplace(ticket, cancelled);
  return cancelled;
}

void Tickets::cancel(const std::string& ticket) {
  constexpr std::size_t most_remembered = 64;
  const std::scoped_lock lock{mutex_};
  if (const auto found = running_.find(ticket); found == running_.end()) {
    if (cancelled_early_.size() == most_remembered) {
      cancelled_early_.erase(cancelled_early_.begin());
    }
    cancelled_early_.push_back(ticket);
  } else if (const auto cancelled = found->second.lock()) {
    *cancelled = true;
  }
}

void Tickets::close() {
  const std::scoped_lock lock{mutex_};
  closed_ = true;
  for (const auto& [ticket, flag] : running_) {
    if (const auto cancelled = flag.lock()) {
      *cancelled = true;
    }
  }
}

}  // namespace hearsay::cli::explorer
