#pragma once

#include <atomic>
#include <filesystem>
#include <iosfwd>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "query/sift.h"
#include "store/facts.h"
#include "store/history.h"

namespace hearsay::cli {

/// The streams that a command talks through.
struct Console {
  std::istream& in;
  std::ostream& out;
  std::ostream& err;
  bool out_is_terminal = false;
  bool err_is_terminal = false;
  bool colour = false;
};

inline constexpr std::size_t most_typed_bytes = std::size_t{128} << 10U;

/// A line of input, without its ending or any byte order mark. Nothing at the end. Throws past `most_typed_bytes`.
std::optional<std::string> read_line(std::istream& in);

/// What outlasts one command in the REPL or the explorer: the console, and the histories that are open.
class Session {
 public:
  explicit Session(Console its_console);
  ~Session();

  /// Opens a history with its setting, or gives it again.
  const Facts& open(const std::filesystem::path& folder);
  /// The patterns of a history that is open: its stock ones, and any that have been defined since.
  sift::Library& library(const Facts& facts);

  Console console;

 private:
  struct Opened;
  std::map<std::filesystem::path, std::unique_ptr<Opened>> opened_;
  std::map<const Facts*, sift::Library> libraries_;
};

/// While one lives, Ctrl-C and SIGTERM set its flag instead of ending the process.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  [[nodiscard]] static const std::atomic<bool>& flag();

 private:
  using Handler = void (*)(int);
  Handler on_interrupt_;
  Handler on_terminate_;
};

}  // namespace hearsay::cli
