#pragma once

#include <deque>
#include <functional>
#include <string>

#include "cli/explorer/archive.h"

namespace hearsay::cli::explorer {

struct Address {
  std::string host = "127.0.0.1";
  int port = 0;  ///< 0 for any that is free.
};

/// Serves the explorer until `stop` is set. `on_ready` is given its URL once it listens.
void serve(std::deque<Archive>& archives, const Address& address, const std::atomic<bool>& stop,
           const std::function<void(const std::string& url)>& on_ready);

}  // namespace hearsay::cli::explorer
