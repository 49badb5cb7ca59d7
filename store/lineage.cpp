#include "store/lineage.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/log/notation.h"

namespace hearsay {
namespace {

// Breadth first, and the latest of a generation first.
std::optional<OwnedEvent> nearest_preventable_cause(const History& history, const OwnedEvent& event) {
  std::set<EventId> seen;
  for (std::vector<OwnedEvent> generation{event}; !generation.empty();) {
    std::vector<EventId> causes;
    for (const OwnedEvent& effect : generation) {
      for (const Cause cause : effect.causes) {
        if (seen.insert(cause.event).second) {
          causes.push_back(cause.event);
        }
      }
    }
    generation = history.events(causes);
    for (const OwnedEvent& cause : generation | std::views::reverse) {
      if (!history.catalog()[cause.kind].parties.empty()) {
        return cause;
      }
    }
  }
  return std::nullopt;
}

Ban ban_preventing(const History& history, const OwnedEvent& event) {
  const Catalog& catalog = history.catalog();
  if (!catalog[event.kind].parties.empty()) {
    return ban_of(catalog, event.view());
  }
  const auto cause = nearest_preventable_cause(history, event);
  throw Error{
      fmt::format("event {} ({}) is not a decision that can be prevented", event.id.number, catalog[event.kind].name),
      cause ? fmt::format("its nearest cause that can be is event {0} ({1}, {2}): try --prevent {0}", cause->id.number,
                          catalog[cause->kind].name, to_string(cause->time, catalog.clock))
            : "nor is any of its causes: fork --at a date before it, with other settings"};
}

}  // namespace

void require_same_rules(const History& history, const Setting& setting) {
  const Manifest& manifest = history.manifest();
  if (manifest.setting != setting.name() || manifest.rules_version != setting.rules_version()) {
    throw Error{
        fmt::format("this history was made by version {} of the rules of '{}', and these are version {} of '{}'",
                    manifest.rules_version, manifest.setting, setting.rules_version(), setting.name()),
        "it can still be read, but only the release that made it can run it on"};
  }
}

Content content_of(std::span<const ContentLayer> layers) {
  std::vector<SourceFile> files;
  for (const ContentLayer& layer : layers) {
    files.insert(files.end(), layer.files.begin(), layer.files.end());
  }
  return Content{std::move(files)};
}

Parting parting_from(const History& parent, const Divergence& divergence) {
  ContentLayer layer{.files = divergence.overlays};
  if (const auto* const time = std::get_if<Time>(&divergence.point)) {
    if (time->date > parent.end().time.date || (parent.catalog().clock == Clock::steps && *time > parent.end().time)) {
      throw Error{fmt::format("the history only runs to {}", to_string(parent.end().time, parent.catalog().clock)),
                  "fork it earlier, or extend it first by `hearsay simulate --resume --until`"};
    }
    layer.after = *time;
  } else {
    const OwnedEvent event = parent.event(std::get<EventId>(divergence.point));
    layer.after = Time{event.time.date, event.time.step - 1};
    layer.bans = {ban_preventing(parent, event)};
  }

  Parting parting{.last_shared = parent.moment_at(*layer.after).last, .content = parent.content()};
  if (parting.last_shared) {
    parting.last_timestep = parent.time_of(parting.last_shared);
  }
  parting.content.insert(std::ranges::upper_bound(parting.content, layer.after, {}, &ContentLayer::after), layer);
  return parting;
}

}  // namespace hearsay
