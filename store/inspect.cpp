#include "store/inspect.h"

#include <fmt/format.h>

#include "store/folded_state.h"
#include "store/lineage.h"
#include "store/replay.h"

namespace hearsay {
namespace {

/// The content, and the bans, that were in force in a timestep.
std::vector<ContentLayer> layers_at(const History& history, Time time) {
  std::vector<ContentLayer> layers = history.content();
  std::erase_if(layers, [&](const ContentLayer& layer) { return layer.after && *layer.after >= time; });
  return layers;
}

Error no_choice(const History& history, const OwnedEvent& event) {
  return Error{fmt::format("event {} ({}) is not an action that someone chose by personality", event.id.number,
                           history.catalog()[event.kind].name),
               fmt::format("`hearsay why HISTORY {}` gives its causes", event.id.number)};
}

}  // namespace

Inspection inspect(const History& history, const Setting& setting, Inspection question) {
  require_same_rules(history, setting);
  const OwnedEvent logged = history.event(question.event);
  const EventId before = history.timeline().first_from(logged.time).previous();
  const std::optional<Time> last = before ? std::optional{history.time_of(before)} : std::nullopt;

  Symbols symbols{&history.symbols()};
  const FoldedState folded{setting, history.catalog(), symbols};
  for (const Part part : all_parts) {
    StoredPast{history, setting.rules_version()}.restore(*folded.state, part, before);
  }
  bool came_again = false;
  Recorder recorder{history.catalog(), symbols, history.manifest().seed, [&](const Event& event) {
                      came_again |= event.id == logged.id && event.kind == logged.kind;
                      folded.apply(event);
                    }};
  recorder.resume_after(before);
  recorder.start_timestep(last.value_or(Time{}));
  const std::vector<ContentLayer> layers = layers_at(history, logged.time);
  for (const ContentLayer& layer : layers) {
    for (const Ban& ban : layer.bans) {
      recorder.forbid(ban);
    }
  }

  const std::unique_ptr<Rules> rules = setting.new_rules(content_of(layers), *folded.state, recorder, last);
  auto* const inspectable = dynamic_cast<Inspectable*>(rules.get());
  if (inspectable == nullptr) {
    throw no_choice(history, logged);
  }
  inspectable->watch(question);
  for (auto next = rules->next_timestep(last); next && *next <= logged.time; next = rules->next_timestep(next)) {
    recorder.start_timestep(*next);
    rules->run(recorder);
  }
  if (!came_again || !question.actual) {
    throw no_choice(history, logged);
  }
  return question;
}

}  // namespace hearsay
