#include "core/minds/scene.h"

#include <algorithm>

namespace hearsay::minds {
namespace {

bool is_about_the_world(const Kind& kind) {
  return !enum_named<EvidenceKind>(kind.name) && kind.name != Awakening::kind.name &&
         kind.name != Witnessing::kind.name && kind.name != Gossip::kind.name;
}

}  // namespace

void Scene::fold_into(Fold& fold, const Catalog& catalog, const Minds& minds, EntityType people) {
  for (const KindId id : catalog.kinds().ids()) {
    const Kind& kind = catalog[id];
    // The handler of a kind also gets those that extend it.
    if (kind.extends || !is_about_the_world(kind)) {
      continue;
    }
    std::vector<std::size_t> party_fields;
    for (std::size_t field = 0; field < kind.fields.size(); ++field) {
      if (kind.fields[field].types.has(Type::entity)) {
        party_fields.push_back(field);
      }
    }
    fold.on(id, [this, &minds, party_fields, place = kind.find_field("place"), people](const Event& event) {
      if (minds.awake()) {
        note(event, party_fields, place, people);
      }
    });
  }
}

void Scene::note(const Event& event, std::span<const std::size_t> party_fields, std::optional<std::size_t> place_field,
                 EntityType people) {
  if (event.time != time_) {
    time_ = event.time;
    happenings_.clear();
  }
  Happening& happening = happenings_.emplace_back();
  happening.id = event.id;
  happening.kind = event.kind;
  happening.place = place_field ? event.cells[*place_field].entity() : Entity{};
  auto& parties = happening.parties;
  for (const std::size_t field : party_fields) {
    for (const Value value : event.values(field)) {
      if (value.type() == Type::entity && value.entity().type == people && parties.size() < parties.capacity() &&
          std::ranges::find(parties, value.entity()) == parties.end()) {
        parties.push_back(value.entity());
      }
    }
  }
  for (const Cause cause : event.causes) {
    if (cause.event >= happenings_.front().id && happening.causes.size() < happening.causes.capacity()) {
      happening.causes.push_back(cause.event);
    }
  }
}

const Happening* Scene::find(EventId id) const {
  const auto found = std::ranges::lower_bound(happenings_, id, {}, &Happening::id);
  return found != happenings_.end() && found->id == id ? &*found : nullptr;
}

std::vector<EventId> Scene::tale_of(const Happening& headline,
                                    const std::function<bool(const Happening&)>& can_be_told) const {
  std::vector<EventId> tale{headline.id};
  const auto fits = [&](const Happening& step) {
    return step.place == headline.place && tale.size() < Story::longest_tale &&
           std::ranges::find(tale, step.id) == tale.end() && can_be_told(step);
  };

  for (std::size_t next = 0; next < tale.size(); ++next) {
    for (const EventId cause : find(tale[next])->causes) {
      if (const Happening* step = find(cause); step != nullptr && fits(*step)) {
        tale.push_back(cause);
      }
    }
  }
  std::ranges::sort(tale);

  // Consequences are recorded as they follow, so a long gap ends the search.
  constexpr std::ptrdiff_t longest_gap = 32;
  const auto is_upshot = [&](EventId cause) { return cause >= headline.id && std::ranges::binary_search(tale, cause); };
  const Happening* last = find(headline.id);
  for (const Happening* step = last + 1; step != happenings_.data() + happenings_.size() && step - last <= longest_gap;
       ++step) {
    if (std::ranges::any_of(step->causes, is_upshot) && fits(*step)) {
      tale.push_back(step->id);
      last = step;
    }
  }
  return tale;
}

}  // namespace hearsay::minds
