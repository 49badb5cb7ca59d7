#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <ostream>

#include "cli/commands/all.h"
#include "cli/output.h"
#include "cli/simulation_options.h"

namespace hearsay::cli {
namespace {

void write_pack(const std::filesystem::path& folder, const std::vector<SourceFile>& files) {
  if (std::filesystem::exists(folder) &&
      !(std::filesystem::is_directory(folder) && std::filesystem::is_empty(folder))) {
    throw Error{fmt::format("'{}' already holds something", folder.string()), "name a new or empty directory"};
  }
  for (const SourceFile& file : files) {
    const std::filesystem::path path = folder / file.name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream out{path, std::ios::binary};
    if (!(out << file.text).flush()) {
      throw Error{fmt::format("cannot write '{}': {}", path.string(), std::generic_category().message(errno))};
    }
  }
}

Exit run_content(const Arguments& arguments, Session& session) {
  const Setting& setting = setting_of(arguments);
  const std::vector<SourceFile> files = setting.default_content();
  const std::string folder = printable(arguments["DIR"]);
  write_pack(arguments["DIR"], files);
  session.console.out << fmt::format("{}: {} files of defaults. Edit them, delete what you leave unchanged, and run\n",
                                     folder, files.size())
                      << fmt::format("  hearsay simulate HISTORY --setting {} --pack {}\n", setting.name(), folder);
  return Exit::done;
}

}  // namespace

Command content_command() {
  return {.name = "content",
          .summary = "Write a setting's commented defaults as a pack to edit",
          .parameters = {{"DIR", "", "A new or empty directory", Occurs::required},
                         {"--setting", "NAME", "town (the default) or islands"}},
          .run = run_content};
}

}  // namespace hearsay::cli
