#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/minds/wits.h"

// How news of what happened starts and travels.
namespace hearsay::minds {

/// A tag for kinds that their parties hide.
inline constexpr std::string_view secret_tag = "secret";
/// A tag for kinds that happen inside someone, where nobody can see them.
inline constexpr std::string_view unseen_tag = "unseen";
/// A tag for kinds that reflect badly on whoever acted, so that a telling may blame the wrong person.
inline constexpr std::string_view harm_tag = "harm";

/// Someone has just learned of a story, by seeing it or by being told.
struct Tidings {
  Entity hearer;
  Entity teller;  ///< None for a witness.
  EventId how;
  EventId event;
  KindId kind;
  Entity blamed;  ///< Who acted, as they have it.
};

/// Makes a story of each notable thing in the scene, and lets its witnesses know.
class Newsdesk {
 public:
  explicit Newsdesk(const Wits& wits);

  /// Takes the happenings of this timestep that follow `after`.
  void publish(Wits& wits, const Scene& scene, EventId after, std::vector<Tidings>& tidings) const;

 private:
  Table<KindId, double> imports_;  // Zero for what is never news.
};

/// Someone learns of a story at first hand after all, by `discovery`. Nothing, if it is stale or they know it.
void find_out(Wits& wits, Entity person, EventId event, EventId discovery);

/// The speaker goes to the best listener in the company for whom they have news, if any is good enough,
/// and tells the best story that this listener has not heard.
std::optional<Tidings> gossip(Wits& wits, Entity speaker, std::span<const Entity> company, Entity place);

}  // namespace hearsay::minds
