#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/log/recorder.h"
#include "core/minds/belief.h"

// The events that change beliefs.
namespace hearsay::minds {

enum class EvidenceKind : std::uint8_t {
  reflection,
  observation,
  examination,
  implant,
  transference,
  confabulation,
  lie,
  statement,
  eavesdropping,
  declaration,
  mutation,
  forgetting,
};
constexpr auto names_of(EvidenceKind /*unused*/) {
  return std::to_array<std::string_view>({"reflection", "observation", "examination", "implant", "transference",
                                          "confabulation", "lie", "statement", "eavesdropping", "declaration",
                                          "mutation", "forgetting"});
}
inline constexpr std::size_t evidence_kind_count = names_of(EvidenceKind{}).size();

/// Whether its owner had it from the world itself.
constexpr bool is_first_hand(EvidenceKind kind) { return kind <= EvidenceKind::implant; }
constexpr bool is_lapse(EvidenceKind kind) {
  return kind == EvidenceKind::transference || kind == EvidenceKind::confabulation || kind >= EvidenceKind::mutation;
}

/// A piece of evidence, but for its claims. All kinds keep these in the same fields, under names that suit them.
struct Evidence {
  EvidenceKind kind{};
  Entity owner;  ///< Whose mind it enters: the observer, or the listener.
  Entity subject;
  Strength strength = 0;
  Entity place;
  /// The speaker of what was heard, the artifact that was examined, or whom the subject was confused with.
  Value other;
  Symbol reason;  ///< For a lie.
};

/// A stored piece of evidence. It lasts as long as the event.
class EvidenceView {
 public:
  enum Field : std::uint8_t {
    owner_at,
    subject_at,
    facet_at,
    value_at,
    source_at,
    strength_at,
    place_at,
    other_at,
    reason_at,
    most_fields
  };

  EvidenceView(EvidenceKind kind, const Event& event) : kind_(kind), event_(&event) {}

  [[nodiscard]] EvidenceKind kind() const { return kind_; }
  [[nodiscard]] const Stamp& stamp() const { return *event_; }
  [[nodiscard]] Entity owner() const { return event_->cells[owner_at].entity(); }
  [[nodiscard]] Entity subject() const { return event_->cells[subject_at].entity(); }
  [[nodiscard]] Strength strength() const { return static_cast<Strength>(event_->cells[strength_at].number()); }
  /// Only for what was heard.
  [[nodiscard]] Entity speaker() const { return event_->cells[other_at].entity(); }
  [[nodiscard]] std::span<const Value> facets() const { return event_->values(facet_at); }
  [[nodiscard]] std::span<const Value> values() const { return event_->values(value_at); }
  /// Empty where knowledge starts.
  [[nodiscard]] std::span<const Value> sources() const { return event_->values(source_at); }

 private:
  EvidenceKind kind_;
  const Event* event_;
};

/// Records evidence: add its claims, then record it. Reuse one, and it never allocates.
class EvidenceRecorder {
 public:
  /// `facets` names each of the setting's facets.
  EvidenceRecorder(Recorder& log, std::vector<Symbol> facets);

  /// Every claim of one piece of evidence has a source, or none has.
  void claim(Facet facet, Value value, EventId source = {}) {
    claims_[count_++] = {names_[index_of(facet)], value, source};
  }
  /// Claims what is believed, on the evidence that it rests on.
  void claim(const Belief& belief) { claim(belief.facet, belief.value, belief.evidence); }
  /// Records the claims made since the last time. With none, it records nothing and gives "none".
  EventId record(const Evidence& evidence, std::initializer_list<Cause> causes = {});

 private:
  struct Claim {
    Value facet;
    Value value;
    Value source;
  };

  Recorder* log_;
  std::vector<Symbol> names_;
  std::array<KindId, evidence_kind_count> kinds_;
  std::size_t count_ = 0;
  std::array<Claim, most_facets> claims_;
  std::array<Value, EvidenceView::most_fields + 3 * (most_facets + 1)> cells_;
};

/// Comes before any evidence, and holds all that the fold of minds needs to know of the content.
struct Awakening {
  static constexpr KindSpec kind{.name = "awakening"};
  int half_life_days = 0;
  List<Symbol> facets;
  List<Symbol> fleeting;  ///< Facets of which the latest word is always believed.
  /// Believing that A's `link` is B is also believing that A is among B's `inverse`.
  Grouped<Symbol> link;
  Grouped<Symbol> inverse;
  HEARSAY_FIELDS(half_life_days, facets, fleeting, link, inverse)
};

/// Someone finds that what they were told was a lie.
struct LieExposed {
  static constexpr KindSpec kind{.name = "lie_exposed", .required_roles = "trigger, enabler"};
  Entity dupe;
  Entity liar;
  Entity subject;
  EventId lie;
  int trust = 0;  ///< The change in the liar's credit.
  HEARSAY_FIELDS(dupe, liar, subject, lie, trust)
};

/// `people` is the type of entity that has a mind.
void declare_evidence(Catalog& catalog, EntityType people);

}  // namespace hearsay::minds
