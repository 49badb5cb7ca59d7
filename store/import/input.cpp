#include "store/import/input.h"

#include <cstring>
#include <istream>

#include "store/import/record.h"

namespace hearsay::importing {
namespace {

constexpr std::size_t read_bytes = std::size_t{256} << 10U;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

}  // namespace

Input::Input(std::istream& stream) : stream_(&stream) {
  extend();
  if (window().starts_with(byte_order_mark)) {
    consume(byte_order_mark.size());
  }
  if (window().substr(0, 16).find('\0') != std::string_view::npos) {
    throw error_at(1, "this is not UTF-8 text: it may be UTF-16, compressed, or a workbook", save_as_utf8);
  }
}

bool Input::extend() {
  std::memmove(buffer_.data(), buffer_.data() + start_, end_ - start_);
  end_ -= start_;
  start_ = 0;
  buffer_.resize(end_ + read_bytes + padding);
  stream_->read(buffer_.data() + end_, read_bytes);
  if (stream_->bad()) {
    throw Error{"the file could not be read to its end"};
  }
  const auto count = static_cast<std::size_t>(stream_->gcount());
  end_ += count;
  bytes_read_ += count;
  return count > 0;
}

}  // namespace hearsay::importing
