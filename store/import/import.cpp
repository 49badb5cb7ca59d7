#include "store/import/import.h"

#include "core/log/content.h"
#include "store/folder.h"
#include "store/import/pack.h"
#include "store/import/readers.h"
#include "store/import/spool.h"
#include "store/import/survey.h"
#include "store/import/transcriber.h"

namespace hearsay::importing {
namespace {

constexpr std::uint64_t records_between_reports = 4096;

/// The nearest folder above the history that exists. It has room for the history, which /tmp may not.
std::filesystem::path scratch_folder_for(const std::filesystem::path& history) {
  std::filesystem::path folder = std::filesystem::absolute(history / "").parent_path().parent_path();
  while (!std::filesystem::exists(folder)) {
    folder = folder.parent_path();
  }
  return folder;
}

Summary run_import(const std::filesystem::path& folder, std::istream& stream, const Options& options) {
  const Content pack{options.pack};
  const FieldRules rules = FieldRules::read(pack);
  // The place is claimed at once, but the database, which takes a dozen syncs to make, waits until the file is found
  // sound.
  std::optional<Workplace> claim{std::in_place, folder, Workplace::For::new_history};

  std::uint64_t records = 0;
  const auto count_record = [&](Stage stage, std::uint64_t done, std::uint64_t total) {
    if (++records % records_between_reports == 0 && options.on_progress) {
      options.on_progress(stage, done, total);
    }
  };

  Input input{stream};
  Columns columns{options.renamings};
  const std::optional<CsvLayout> csv =
      looks_like_json(input) ? std::nullopt : std::optional{find_csv_layout(input, columns)};
  Survey survey{columns, options, NumberStyle::of(csv.value_or(CsvLayout{}).separator, options.decimal_mark),
                rules.grouped};
  Spool spool{scratch_folder_for(folder), options.sort_bytes};
  const RecordSink set_aside = [&](const Record& record) {
    spool.add(survey.note(record), record);
    count_record(Stage::reading, input.bytes_consumed(), 0);
  };
  if (csv) {
    read_csv(input, *csv, columns, set_aside);
  } else {
    read_json(input, columns, set_aside);
  }
  survey.finish();
  spool.seal();

  claim.reset();
  const Charter charter{.manifest = {.setting = "import"}, .content = {{.files = options.pack}}};
  Writer writer = Writer::create(folder, charter, Writer::Publish::on_finish, options.writer);
  Transcriber transcriber{writer, survey, columns, rules, spool};
  check_field_names(pack, columns);
  annotate(writer.catalog(), pack);
  pack.reject_unread();
  const std::uint64_t total = std::exchange(records, 0);
  spool.for_each([&](const Heading& heading, const Record& record) {
    transcriber.write(heading, record);
    count_record(Stage::writing, records, total);
  });
  transcriber.finish();
  return {
      .events = survey.event_count(), .entity_records = survey.entity_record_count(), .kinds = survey.kinds().size()};
}

}  // namespace

Summary import_log(const std::filesystem::path& folder, std::istream& stream, const std::string& name,
                   const Options& options) {
  try {
    return run_import(folder, stream, options);
  } catch (const Error& error) {
    if (error.place().line == 0 || !error.place().file.empty()) {
      throw;
    }
    throw Error{error.message(), error.hint(), {.file = name, .line = error.place().line}};
  }
}

}  // namespace hearsay::importing
