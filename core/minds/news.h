#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "core/log/kinds.h"
#include "core/log/snapshot.h"

// Who knows of what happened, and what each would most like to tell.
namespace hearsay::minds {

/// Something notable happens in front of some people, or someone finds it out for themselves. Each of them takes in its
/// whole tale.
struct Witnessing {
  static constexpr KindSpec kind{.name = "witnessing", .required_roles = "trigger"};
  EventId event;  ///< The headline.
  Symbol topic;   ///< The name of its kind.
  List<EventId> tale;
  List<Entity> parties;  ///< Whose doing it was: first, whoever acted.
  Grouped<Entity> witness;
  Grouped<int> interest;
  bool secret = false;
  Date stale;  ///< When it stops being worth telling.
  HEARSAY_FIELDS(event, topic, tale, parties, witness, interest, secret, stale)
};

/// How a telling differs from what the speaker knew.
enum class Slant : std::uint8_t { faithful, partial, twisted };
constexpr auto names_of(Slant /*unused*/) {
  return std::to_array<std::string_view>({"faithful", "partial", "twisted"});
}

struct Gossip {
  static constexpr KindSpec kind{.name = "gossip", .required_roles = "evidence"};
  Entity speaker;
  Entity listener;
  Entity place;
  EventId event;
  List<EventId> tale;  ///< As much of it as was told.
  EventId source;      ///< How the speaker knew.
  Slant slant{};
  Entity culprit;  ///< Who acted, if the telling names someone else.
  Entity blamed;   ///< Whom it names.
  bool in_confidence = false;
  int interest = 0;   ///< To the listener.
  int trust = 0;      ///< What the speaker gains in the listener's eyes.
  int affection = 0;  ///< The same. It is for a setting's own fold to apply.
  HEARSAY_FIELDS(speaker, listener, place, event, tale, source, slant, culprit, blamed, in_confidence, interest, trust,
                 affection)
};

/// A notable event, for as long as it is news.
struct Story {
  static constexpr std::size_t longest_tale = 24;

  EventId event;
  Symbol topic;
  bool secret = false;
  Date stale;
  std::vector<EventId> tale;
  std::vector<Value> parties;
  std::vector<std::uint32_t> knowers;  ///< Their numbers, sorted.
  HEARSAY_FIELDS(event, topic, secret, stale, tale, parties, knowers)

  [[nodiscard]] bool is_known_to(Entity person) const;
  [[nodiscard]] bool involves(Entity person) const;
};

/// One person's version of a story.
struct Headline {
  Value blamed;  ///< Absent if they have the right person.
  EventId event;
  EventId source;
  Date stale;
  std::uint32_t steps = 0;  ///< A bit for each step of the tale that they know.
  std::uint8_t interest = 0;
  bool is_secret = false;
  bool in_confidence = false;
  HEARSAY_FIELDS(blamed, event, source, stale, steps, interest, is_secret, in_confidence)
};

class News {
 public:
  static constexpr std::size_t most_headlines = 12;

  /// Null once it is stale.
  [[nodiscard]] const Story* story(EventId event, Date today) const;
  /// The most interesting first.
  [[nodiscard]] std::span<const Headline> headlines(Entity person) const;

  void apply(const Witnessing& witnessing, const Stamp& stamp);
  void apply(const Gossip& gossip, const Stamp& stamp);
  void close_mind(Entity person);

  HEARSAY_FIELDS(stories_, expiries_, headlines_)

 private:
  void learn(Story& story, Entity person, const Headline& headline, Date today);

  std::map<EventId, Story> stories_;
  std::multimap<Date, EventId> expiries_;
  std::vector<std::vector<Headline>> headlines_;  // By the number of the person.
};

}  // namespace hearsay::minds
