#include "store/folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "store/bytes.h"
#include "store/manifest.h"

namespace hearsay {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view marker_name = "HEARSAY";

Error system_failure(std::string_view doing, const fs::path& path, int code = errno) {
  return Error{fmt::format("cannot {} '{}': {}", doing, path.string(), std::generic_category().message(code))};
}

[[noreturn]] void refuse_missing_marker(const fs::path& folder) {
  const std::string name = folder.string();
  if (!fs::exists(folder)) {
    throw Error{fmt::format("there is no history at '{}'", name),
                fmt::format("make one with `hearsay simulate {}`", name)};
  }
  if (fs::exists(folder / marker_name)) {
    throw system_failure("read", folder / marker_name, EACCES);
  }
  throw Error{fmt::format("'{}' is not a history", name),
              fmt::format("a history is a directory that `hearsay simulate` or `import` made, and has a file named {}",
                          marker_name)};
}

void refuse_occupied(const fs::path& folder) {
  if (is_history(folder)) {
    throw Error{fmt::format("'{}' already holds a history", folder.string()),
                "choose another directory; `hearsay simulate --resume` goes on with a simulation that was stopped"};
  }
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw Error{fmt::format("'{}' already holds something else", folder.string()), "choose a new or empty directory"};
  }
}

fs::path resolved(const fs::path& folder) {
  const fs::path path = fs::weakly_canonical(fs::absolute(folder));
  return path.has_filename() ? path : path.parent_path();
}

fs::path make_staging_folder(const fs::path& folder) {
  refuse_occupied(folder);
  const fs::path destination = resolved(folder);
  fs::path staging = destination.parent_path() / ("." + destination.filename().string() + ".hearsay-partial");
  std::error_code failure;
  if (fs::create_directories(staging, failure); failure) {
    throw system_failure("make", folder, failure.value());
  }
  return staging;
}

}  // namespace

bool is_history(const fs::path& folder) {
  std::error_code unreadable;
  return fs::is_regular_file(folder / marker_name, unreadable);
}

std::uint32_t read_marker(const fs::path& folder) {
  std::ifstream in{folder / marker_name};
  if (!in) {
    refuse_missing_marker(folder);
  }
  std::string label;
  std::uint32_t format = 0;
  if (in >> label >> format && format > format_version) {
    throw Error{fmt::format("'{}' is in format {}, and this release reads up to format {}", folder.string(), format,
                            format_version),
                "open it with a newer Hearsay"};
  }
  std::uint32_t segment_count = 0;
  if (label != "format" || format == 0 || !(in >> label >> segment_count) || label != "segments" || in.get() != '\n') {
    throw Damage{fmt::format("its file {} is malformed", marker_name)};
  }
  return segment_count;
}

void write_marker(const fs::path& folder, std::uint32_t segment_count) {
  write_atomically(folder / marker_name, fmt::format("format {}\nsegments {}\n", format_version, segment_count));
}

void write_atomically(const fs::path& path, std::string_view text) {
  const fs::path draft = fs::path{path} += ".new";
  const int file = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file < 0) {
    throw system_failure("write", path);
  }
  errno = ENOSPC;  // The reason for a short write, which sets none.
  const bool written =
      ::write(file, text.data(), text.size()) == static_cast<ssize_t>(text.size()) && ::fsync(file) == 0;
  const int reason = errno;
  ::close(file);
  if (!written || ::rename(draft.c_str(), path.c_str()) != 0) {
    throw system_failure("write", path, written ? errno : reason);
  }
}

FolderLock::FolderLock(const fs::path& folder)
    : descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ < 0) {
    throw system_failure("open", folder);
  }
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
    ::close(descriptor_);
    throw Error{fmt::format("another process is writing '{}'", folder.string()), "wait for it to finish, or stop it"};
  }
}

FolderLock::~FolderLock() { ::close(descriptor_); }

Workplace::Workplace(const fs::path& folder, For purpose)
    : destination_(purpose == For::new_history ? resolved(folder) : folder),
      path_(purpose == For::new_history ? make_staging_folder(folder) : folder),
      lock_(std::in_place, path_) {
  if (!is_published()) {
    // Whatever is here was left by a writer that was killed, since a live one would hold the lock.
    for (const auto& entry : fs::directory_iterator{path_}) {
      fs::remove_all(entry.path());
    }
  }
}

Workplace::~Workplace() {
  if (!is_published()) {
    std::error_code ignored;  // The next writer clears what cannot be removed now.
    fs::remove_all(path_, ignored);
  }
}

void Workplace::publish() {
  // This replaces an empty directory, and fails on any other.
  if (::rename(path_.c_str(), destination_.c_str()) != 0) {
    const int reason = errno;
    refuse_occupied(destination_);
    throw system_failure("make", destination_, reason);
  }
  path_ = destination_;
}

}  // namespace hearsay
