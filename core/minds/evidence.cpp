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
    field_counts_[number] = log.catalog()[kinds_[number]].fields.size();
  }
}

EventId EvidenceRecorder::record(const Evidence& evidence, std::initializer_list<Cause> causes) {
  const std::size_t count = std::exchange(count_, 0);
  if (count == 0) {
    return {};
  }
  const auto kind = static_cast<std::size_t>(evidence.kind);
  cells_.reset(field_counts_[kind]);
  cells_.set(EvidenceView::owner_at, evidence.owner);
  cells_.set(EvidenceView::subject_at, evidence.subject);
  cells_.set_list(EvidenceView::facet_at, {facets_.data(), count});
  cells_.set_list(EvidenceView::value_at, {values_.data(), count});
  cells_.set_list(EvidenceView::source_at, {sources_.data(), sources_[0].present() ? count : 0});
  cells_.set(EvidenceView::strength_at, Value::of_number(evidence.strength));
  cells_.set(EvidenceView::place_at, evidence.place);
  if (evidence.other.present()) {
    cells_.set(EvidenceView::other_at, evidence.other);
  }
  if (evidence.reason) {
    cells_.set(EvidenceView::reason_at, evidence.reason);
  }

  boost::container::static_vector<Cause, 4> cited;
  for (const Cause cause : causes) {
    if (cause.event) {
      cited.push_back(cause);
    }
  }
  return log_->record(kinds_[kind], cells_.view(), {cited.data(), cited.size()});
}

}  // namespace hearsay::minds
