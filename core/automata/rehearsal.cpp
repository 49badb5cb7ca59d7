#include "core/automata/rehearsal.h"

#include <utility>

#include "core/automata/setting.h"
#include "core/log/notation.h"

namespace hearsay::automata {
namespace {

Content content_with(const std::vector<SourceFile>& overlays) {
  std::vector<SourceFile> files = setting().default_content();
  files.insert(files.end(), overlays.begin(), overlays.end());
  return Content{std::move(files)};
}

Catalog catalog_of(const Content& content) {
  Catalog catalog;
  setting().declare(catalog, content);
  return catalog;
}

}  // namespace

Rehearsal::Rehearsal(const std::vector<SourceFile>& overlays, std::uint64_t seed, Recorder::Sink watch)
    : content_(content_with(overlays)),
      catalog_(catalog_of(content_)),
      ledger_(catalog_),
      state_({catalog_, symbols_, ledger_}),
      log_(catalog_, symbols_, seed,
           [this, watch = std::move(watch)](const Event& event) {
             state_.fold(Part::world).apply(event);
             if (watch) {
               watch(event);
             }
           }),
      rules_(content_, state_, log_) {
  content_.reject_unread();
  run(1);
}

void Rehearsal::run(std::int64_t steps) {
  for (const std::int64_t end = next_step_ + steps; next_step_ < end; ++next_step_) {
    log_.start_timestep(Time::at_step(next_step_));
    rules_.run(log_);
  }
}

Value Rehearsal::value(std::string_view property) const {
  return rules_.values()[rules_.world().property_named(property)];
}

std::string Rehearsal::text(std::string_view property) const { return to_string(value(property), catalog_, symbols_); }

}  // namespace hearsay::automata
