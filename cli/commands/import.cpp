#include "store/import/import.h"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <iterator>
#include <ostream>
#include <system_error>

#include "cli/commands/all.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "core/log/content.h"
#include "core/log/notation.h"
#include "query/english.h"

namespace hearsay::cli {
namespace {

importing::Renaming renaming_from(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw Error{fmt::format("--map takes FIELD=COLUMN, not '{}'", text), "for example: --map kind=event_type"};
  }
  return {.field = text.substr(0, equals), .column = text.substr(equals + 1)};
}

importing::Options import_options(const Arguments& arguments) {
  importing::Options options{.date_format = arguments.text("--date-format")};
  for (const std::string& text : arguments.all("--map")) {
    options.renamings.push_back(renaming_from(text));
  }
  for (const std::string& folder : arguments.all("--pack")) {
    std::ranges::move(read_pack(folder), std::back_inserter(options.pack));
  }
  if (const auto mark = arguments.text("--decimal")) {
    if (mark != "point" && mark != "comma") {
      throw unknown_name("decimal mark", *mark, std::vector<std::string>{"point", "comma"});
    }
    options.decimal_mark = mark == "point" ? importing::DecimalMark::point : importing::DecimalMark::comma;
  }
  options.writer.threads = static_cast<unsigned>(arguments.whole("--threads", 1, 1024).value_or(2));
  return options;
}

importing::Summary import_with_progress(const Arguments& arguments, const Console& console) {
  const std::string& path = arguments["FILE"];
  const bool is_piped = path == "-";
  std::ifstream file;
  if (!is_piped) {
    file.open(path, std::ios::binary);
    if (!file || std::filesystem::is_directory(path)) {
      throw Error{fmt::format("cannot read '{}': {}", path, std::generic_category().message(file ? EISDIR : errno))};
    }
  }
  std::error_code no_size;  // As for a pipe. The size is then so large that the bar waits.
  const auto file_bytes = static_cast<double>(std::filesystem::file_size(path, no_size));

  Progress progress{console};
  // Ctrl-C has to end a read from a pipe, which may wait for ever.
  const auto interruption = no_size ? nullptr : std::make_unique<Interruption>();
  importing::Options options = import_options(arguments);
  options.on_progress = [&](importing::Stage stage, std::uint64_t done, std::uint64_t total) {
    if (interruption && Interruption::flag()) {
      throw Error{"the import was interrupted, and made no history"};
    }
    if (stage == importing::Stage::reading) {
      progress.update(static_cast<double>(done) / file_bytes / 2,
                      [&] { return fmt::format("read {} MB", done >> 20U); });
    } else {
      progress.update(0.5 + static_cast<double>(done) / static_cast<double>(total) / 2,
                      [&] { return fmt::format("wrote {} of {}", with_commas(done), with_commas(total)); });
    }
  };
  return importing::import_log(arguments["HISTORY"], is_piped ? console.in : file, is_piped ? "stdin" : path, options);
}

Exit run_import(const Arguments& arguments, Session& session) {
  const importing::Summary summary = import_with_progress(arguments, session.console);
  session.console.err << fmt::format("Imported {} of {}.\nNext: `hearsay describe {}` lists what can be asked about.\n",
                                     counted(summary.events, "event"), counted(summary.kinds, "kind"),
                                     printable(arguments["HISTORY"]));
  return Exit::done;
}

}  // namespace

Command import_command() {
  return {.name = "import",
          .summary = "Make a history from another program's log",
          .parameters = {history_parameter,
                         {"FILE", "", "JSON Lines, a JSON array or CSV; - for standard input", Occurs::required},
                         {"--map", "FIELD=COLUMN", "Read a column under another name", Occurs::repeated},
                         {"--pack", "DIR", "Entity fields, tags, sentences and patterns for the log", Occurs::repeated},
                         {"--date-format", "FORMAT",
                          "How dates are spelled, such as %d/%m/%Y, or serial for a spreadsheet's numbers"},
                         {"--decimal", "MARK", "The decimal mark in CSV: point or comma"},
                         {"--threads", "N", "With 2, the default, compress beside reading"}},
          .run = run_import};
}

}  // namespace hearsay::cli
