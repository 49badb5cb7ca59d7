#include "core/minds/evidence.h"

#include <boost/container/static_vector.hpp>

namespace hearsay::minds {
namespace {

/// The fields that a kind has after those that all share, and what it calls its owner.
struct EvidenceLayout {
  std::string_view owner = "owner";
  std::vector<Field> extra;
  std::vector<Role> required_roles;
};

Field person_field(std::string_view name, EntityType people) {
  Field field = parameter<Entity>(name);
  field.entity_types = {people};
  return field;
}

EvidenceLayout layout_of(EvidenceKind kind, EntityType people) {
  const Field place = parameter<Entity>("place");
  const Field speaker = person_field("speaker", people);
  switch (kind) {
    case EvidenceKind::observation:
      return {"observer", {place}};
    case EvidenceKind::examination:
      return {"observer", {place, parameter<Value>("artifact")}};
    case EvidenceKind::statement:
    case EvidenceKind::eavesdropping:
      return {"listener", {place, speaker}, {Role::evidence}};
    case EvidenceKind::lie:
      return {"listener", {place, speaker, parameter<Symbol>("reason")}, {Role::motive}};
    case EvidenceKind::transference:
      return {"owner", {place, parameter<Entity>("confused_with")}};
    default:
      return {"owner", {place}};
  }
}

}  // namespace

void declare_evidence(Catalog& catalog, EntityType people) {
  declare_kinds<Awakening>(catalog);
  for (std::size_t number = 0; number < evidence_kind_count; ++number) {
    const auto kind = static_cast<EvidenceKind>(number);
    const EvidenceLayout layout = layout_of(kind, people);
    std::vector<Field> fields{person_field(layout.owner, people),    parameter<Entity>("subject"),
                              parameter<Grouped<Symbol>>("facet"),   parameter<Grouped<Value>>("value"),
                              parameter<Grouped<EventId>>("source"), parameter<int>("strength")};
    fields.insert(fields.end(), layout.extra.begin(), layout.extra.end());
    catalog.add_kind(
        {.name = std::string{name_of(kind)}, .fields = std::move(fields), .required_roles = layout.required_roles});
  }
  declare_kinds<LieExposed>(catalog);
}

EvidenceRecorder::EvidenceRecorder(Recorder& log, std::vector<Symbol> facets) : log_(&log), names_(std::move(facets)) {
  for (std::size_t number = 0; number < evidence_kind_count; ++number) {
    kinds_[number] = log.catalog().find_kind(name_of(static_cast<EvidenceKind>(number)));
  }
}

EventId EvidenceRecorder::record(const Evidence& evidence, std::initializer_list<Cause> causes) {
  const std::size_t count = std::exchange(count_, 0);
  if (count == 0) {
    return {};
  }
  cells_[EvidenceView::owner_at] = evidence.owner;
  cells_[EvidenceView::subject_at] = evidence.subject;
  cells_[EvidenceView::strength_at] = Value::of_number(evidence.strength);
  cells_[EvidenceView::place_at] = evidence.place;
  cells_[EvidenceView::other_at] = evidence.other;
  cells_[EvidenceView::reason_at] = evidence.reason;

  // The lists lie as `Cells` would lay them, but are filled in one pass, since this runs for most of a town's events.
  const std::size_t facets = EvidenceView::most_fields;
  const std::size_t values = facets + count + 1;
  const std::size_t sources = values + count + 1;
  const bool has_sources = claims_[0].source.present();
  const auto list_at = [](std::size_t position) { return Value::list_at(static_cast<std::uint32_t>(position)); };
  cells_[EvidenceView::facet_at] = list_at(facets);
  cells_[EvidenceView::value_at] = list_at(values);
  cells_[EvidenceView::source_at] = has_sources ? list_at(sources) : Value{};
  cells_[facets] = cells_[values] = cells_[sources] = list_at(count);
  for (std::size_t n = 0; n < count; ++n) {
    cells_[facets + 1 + n] = claims_[n].facet;
    cells_[values + 1 + n] = claims_[n].value;
    cells_[sources + 1 + n] = claims_[n].source;
  }

  boost::container::static_vector<Cause, 4> cited;
  for (const Cause cause : causes) {
    if (cause.event) {
      cited.push_back(cause);
    }
  }
  return log_->record(kinds_[static_cast<std::size_t>(evidence.kind)], {cells_.data(), sources + 1 + count},
                      {cited.data(), cited.size()});
}

}  // namespace hearsay::minds
