#include "cli/command.h"

#include <fmt/format.h>

#include <thread>

#include "core/log/notation.h"

namespace hearsay::cli {

std::optional<std::string> Arguments::text(std::string_view name) const {
  return has(name) ? std::optional{(*this)[name]} : std::nullopt;
}

const std::string& Arguments::operator[](std::string_view name) const {
  const auto found = values_.find(name);
  invariant(found != values_.end(), "a required parameter was given");
  return found->second.back();
}

std::vector<std::string> Arguments::all(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::uint64_t> Arguments::whole(std::string_view name, std::uint64_t least, std::uint64_t most) const {
  if (!has(name)) {
    return std::nullopt;
  }
  const std::string& typed = (*this)[name];
  const auto number = parse_number<std::uint64_t>(typed);
  if (!number || *number < least || *number > most) {
    throw Error{fmt::format("'{}' will not do for {}", typed, name),
                fmt::format("give a whole number from {} to {}", least, with_commas(most))};
  }
  return number;
}

unsigned threads_of(const Arguments& arguments) {
  constexpr std::uint64_t most_threads = 1'024;
  return static_cast<unsigned>(
      arguments.whole(threads_option.name, 1, most_threads).value_or(std::thread::hardware_concurrency()));
}

}  // namespace hearsay::cli
