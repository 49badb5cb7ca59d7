#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/log/event.h"
#include "query/curate/phrase.h"
#include "query/english.h"
#include "store/facts.h"

namespace hearsay::curate {

/// Where an event's claims are: its grouped lists `facet`, `value` and `source`.
struct ClaimFields {
  std::size_t facet = 0;
  std::optional<std::size_t> value;
  std::optional<std::size_t> source;
};
std::optional<ClaimFields> claim_fields(const Kind& kind);

/// An event is worded with the names, ages and relations that held as it began.
constexpr Moment just_before(const Stamp& event) { return {event.id.previous(), event.time}; }

/// Words events and facts by the catalog's sentences, or by their fields where there is none.
/// It must not outlive the `Facts`. One thread uses it at a time.
class Narrator {
 public:
  explicit Narrator(const Facts& facts);
  Narrator(Narrator&&) noexcept;
  ~Narrator();

  /// With no capital letter or full stop, to go inside a longer sentence.
  [[nodiscard]] Phrase clause(const Event& event) const;
  [[nodiscard]] std::string sentence(const Event& event) const { return clause(event).as_sentence().text(); }
  /// A fact in the present tense. An absent argument reads as "…".
  [[nodiscard]] Phrase clause(FactId fact, std::span<const Value> arguments, Moment moment) const;
  [[nodiscard]] Phrase words(Value value, Moment moment) const;

  [[nodiscard]] Gender gender(Entity entity, Moment moment) const;
  [[nodiscard]] Named named(Entity entity, Moment moment) const;
  /// "July 4, 1923", "step 12", or "1923" in a history that moves a year at a time.
  [[nodiscard]] std::string when(Time time) const;
  [[nodiscard]] bool counts_whole_years() const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace hearsay::curate
