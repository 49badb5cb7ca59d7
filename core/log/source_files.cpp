#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "core/log/content.h"
#include "core/log/notation.h"

namespace hearsay {
namespace {

constexpr std::size_t largest_source_bytes = std::size_t{16} << 20U;
constexpr std::size_t largest_pack_bytes = std::size_t{64} << 20U;
constexpr std::size_t most_pack_entries = 10'000;

}  // namespace

SourceFile read_source_file(const std::filesystem::path& path) {
  std::ifstream in{path, std::ios::binary};
  if (!in || std::filesystem::is_directory(path)) {
    throw Error{fmt::format("cannot read the file '{}'", path.string()), "check its name, and that you may read it"};
  }
  // Read by pieces, since a pipe has no size to ask for.
  SourceFile file{.name = path.string()};
  std::string piece(std::size_t{1} << 16U, '\0');
  while (in.read(piece.data(), static_cast<std::streamsize>(piece.size())).gcount() > 0) {
    file.text.append(piece, 0, static_cast<std::size_t>(in.gcount()));
    if (file.text.size() > largest_source_bytes) {
      throw Error{fmt::format("'{}' is larger than the limit of {} MiB", file.name, largest_source_bytes >> 20U)};
    }
  }
  if (file.text.find('\0') != std::string::npos) {
    throw Error{fmt::format("'{}' is not UTF-8 text", file.name), "if it is UTF-16, save it again as UTF-8"};
  }
  if (constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF"; file.text.starts_with(byte_order_mark)) {
    file.text.erase(0, byte_order_mark.size());
  }
  return file;
}

std::vector<SourceFile> read_pack(const std::filesystem::path& folder) {
  if (!std::filesystem::is_directory(folder)) {
    throw Error{fmt::format("there is no pack at '{}'", folder.string()),
                "a pack is a directory of .toml and .sift files; `hearsay content DIR` writes one to edit"};
  }
  std::vector<SourceFile> files;
  std::size_t entries_seen = 0;
  std::size_t bytes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
    if (++entries_seen > most_pack_entries) {
      throw Error{fmt::format("'{}' holds more than the {} files that a pack may", folder.string(),
                              with_commas(most_pack_entries))};
    }
    const std::string extension = fold_case(entry.path().extension().string());
    if ((extension == ".toml" || extension == ".sift") && !entry.path().filename().string().starts_with('.')) {
      files.push_back(read_source_file(entry.path()));
      // Named within the pack, so that it replaces a default of its name and a history holds no one's paths.
      files.back().name = entry.path().lexically_relative(folder).replace_extension(extension).generic_string();
      bytes += files.back().text.size();
    }
    if (bytes > largest_pack_bytes) {
      throw Error{
          fmt::format("the pack '{}' is larger than the limit of {} MiB", folder.string(), largest_pack_bytes >> 20U)};
    }
  }
  if (files.empty()) {
    throw Error{fmt::format("the pack '{}' holds no .toml or .sift file", folder.string())};
  }
  std::ranges::sort(files, {}, &SourceFile::name);
  return files;
}

}  // namespace hearsay
