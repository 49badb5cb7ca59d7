#include "query/curate/export.h"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>

#include "cli/commands/all.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/query_options.h"
#include "cli/stories.h"
#include "core/log/notation.h"

namespace hearsay::cli {
namespace {

curate::ExportFormat export_format_named(std::string_view name) {
  const auto format = enum_named<curate::ExportFormat>(fold_case(name));
  if (!format) {
    const auto names = names_of(curate::ExportFormat{});
    throw unknown_name("format", name, std::vector<std::string>(names.begin(), names.end()));
  }
  return *format;
}

void refuse_path_in_history(const std::filesystem::path& path, const std::filesystem::path& history) {
  std::error_code missing;
  if (std::filesystem::equivalent(
          std::filesystem::weakly_canonical(std::filesystem::absolute(path), missing).parent_path(), history,
          missing)) {
    throw Error{fmt::format("'{}' is inside the history", path.string()), "export to some other place"};
  }
}

/// A file is written beside its place and then moved there, so that a failure leaves the old one whole.
void replace_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write) {
  namespace fs = std::filesystem;
  const fs::file_status old = fs::symlink_status(path);
  const bool is_direct = fs::exists(old) && !fs::is_regular_file(old);  // A device, a pipe or a link.
  const fs::path draft = is_direct ? path : fs::path{path} += ".hearsay-partial";
  try {
    std::ofstream file{draft, std::ios::binary};
    if (file && fs::is_regular_file(old)) {
      fs::permissions(draft, old.permissions());
    }
    if (file) {
      write(file);
      file.close();
    }
    if (!file) {
      throw Error{fmt::format("cannot write '{}': {}", path.string(), std::generic_category().message(errno))};
    }
    if (!is_direct) {
      fs::rename(draft, path);
    }
  } catch (...) {
    std::error_code never_made;
    fs::remove(is_direct ? fs::path{} : draft, never_made);
    throw;
  }
}

Exit run_export(const Arguments& arguments, Session& session) {
  const curate::ExportFormat format = export_format_named(arguments["--as"]);
  const curate::Reader reader{session.open(arguments["HISTORY"])};
  auto stories = chosen_stories(arguments, session);
  if (!stories && arguments.has(subject_name)) {
    throw unknown_subject(arguments, session);
  }
  Progress progress{session.console};
  const curate::OnProgress on_progress = [&](double fraction) {
    progress.update(fraction, [] { return "exporting"; });
  };
  if (!arguments.has("-o")) {
    curate::export_history(reader, std::move(stories), format, session.console.out,
                           session.console.out_is_terminal ? curate::OnProgress{} : on_progress);
    return Exit::done;
  }
  const std::filesystem::path path = arguments["-o"];
  refuse_path_in_history(path, arguments["HISTORY"]);
  if (format == curate::ExportFormat::html && !stories && !path.extension().string().starts_with(".htm")) {
    curate::export_encyclopedia(reader, path, on_progress);
    session.console.err << fmt::format("Open {} in a browser.\n", printable((path / "index.html").string()));
    return Exit::done;
  }
  replace_file(
      path, [&](std::ostream& file) { curate::export_history(reader, std::move(stories), format, file, on_progress); });
  return Exit::done;
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .summary = "Write events, with their provenance, for other tools",
          .parameters = story_parameters(
              "An event's number or a pattern's name; by default, everything",
              {query_limit_option,
               {"--as", "FORMAT", "prov, graphml, dot, jsonl, csv, gedcom, twee, md or html", Occurs::required},
               {"-o", "PATH", "The file to write; or for html of everything, a folder for an encyclopedia"}}),
          .only_reads = true,
          .run = run_export};
}

}  // namespace hearsay::cli
