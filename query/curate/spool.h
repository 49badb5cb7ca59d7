#pragma once

#include <cstddef>
#include <ostream>
#include <string>

namespace hearsay::curate {

/// Text on its way to a stream, gathered into large writes.
class Spool {
 public:
  explicit Spool(std::ostream& out) : out_(&out) {}

  std::string text;

  /// Writes the text if there is much of it. False once the stream has failed.
  bool drain() { return text.size() < batch_bytes || flush(); }
  bool flush() {
    out_->write(text.data(), static_cast<std::streamsize>(text.size()));
    text.clear();
    return out_->good();
  }

 private:
  static constexpr std::size_t batch_bytes = std::size_t{1} << 16U;

  std::ostream* out_;
};

}  // namespace hearsay::curate
