#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "query/curate/reader.h"
#include "query/sift.h"

namespace hearsay::cli::explorer {

/// One history as the explorer's threads share it.
class Archive {
 public:
  Archive(std::string name, const Facts& facts) : name_(std::move(name)), facts_(&facts), library_(facts) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Facts& facts() const { return *facts_; }
  [[nodiscard]] const sift::Library& library() const { return library_; }

  /// A reader that no other thread has. It comes back, with the indexes that it has built, when it is let go.
  [[nodiscard]] std::shared_ptr<const curate::Reader> borrow_reader();
  /// The answer under that key, which is made only once: a history does not change while it is served.
  std::string remembered(const std::string& key, const std::function<std::string()>& make);

 private:
  struct Memo {
    std::mutex making;
    std::string answer;
  };

  std::string name_;
  const Facts* facts_;
  sift::Library library_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<const curate::Reader>> idle_readers_;
  std::map<std::string, Memo> memos_;
};

/// The queries that are running, so that a page can cancel its own.
class Tickets {
 public:
  /// Set once the ticket is cancelled, even if that came first.
  std::shared_ptr<std::atomic<bool>> claim(const std::string& ticket);
  void cancel(const std::string& ticket);
  /// Cancels every query, now and later.
  void close();

 private:
  std::mutex mutex_;
  std::multimap<std::string, std::weak_ptr<std::atomic<bool>>> running_;
  std::vector<std::string> cancelled_early_;
  bool closed_ = false;
};

}  // namespace hearsay::cli::explorer
