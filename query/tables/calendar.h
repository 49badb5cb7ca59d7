#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "query/bind/atoms.h"
#include "store/history.h"

namespace hearsay::sift {

/// Turns events into times, and times and windows into ranges of events. It reads the timeline only if asked.
class Calendar {
 public:
  /// How far a window reaches from each timestep, worked out when first wanted.
  class Reach {
   public:
    Reach(Calendar& calendar, Window window, bool is_forward)
        : calendar_(&calendar), window_(window), is_forward_(is_forward) {}

    /// The last event within the window after this one, or the first within it before.
    [[gnu::always_inline]] std::uint32_t from(std::uint32_t event) {
      const std::size_t timestep = calendar_->timestep_of(event);
      return timestep < known_.size() && known_[timestep] != 0 ? known_[timestep] : work_out(timestep);
    }

   private:
    std::uint32_t work_out(std::size_t timestep);

    Calendar* calendar_;
    Window window_;
    bool is_forward_;
    std::vector<std::uint32_t> known_;
    std::size_t last_found_ = 0;
  };

  Calendar(const History& history, std::optional<Time> at);

  /// For another thread, since it works things out as they are asked for.
  [[nodiscard]] Calendar fresh_copy() const { return Calendar{*history_, now_}; }

  /// The query's date. Later events do not exist.
  [[nodiscard]] Moment now() const { return now_; }
  Time time_of(EventId event) {
    const std::size_t timestep = timestep_of(event.number);
    return timeline_->times[timestep];
  }
  /// Just before an event, or at the end of a date or a step. Nothing for any other value.
  std::optional<Moment> moment(Value when);
  /// The events from the start of one day to the end of another.
  [[nodiscard]] IdRange events_between(Date first, Date last) const;

  [[nodiscard]] static bool within(Time earlier, Time later, Window window);
  /// Whether the events within a window always lie together. An import's steps may be missing, or go back.
  bool is_contiguous(Window window);
  /// For a window that is contiguous.
  Reach& reach(Window window, bool is_forward);
  /// Roughly the part of the history that a window covers.
  [[nodiscard]] double share(Window window) const;

 private:
  static constexpr unsigned milestone_bits = 7;

  Calendar(const History& history, Moment now) : history_(&history), now_(now) {}

  /// Most timesteps are longer than the way between milestones, and are found without a branch to mispredict.
  std::size_t timestep_of(std::uint32_t event) {
    if (timeline_ == nullptr) [[unlikely]] {
      load();
    }
    std::size_t timestep = milestones_[std::min<std::size_t>(event >> milestone_bits, milestones_.size() - 1)];
    timestep += lasts_[timestep] < event ? 1 : 0;
    return lasts_[timestep] < event ? search_from(timestep, event) : timestep;
  }
  [[nodiscard]] std::size_t search_from(std::size_t timestep, std::uint32_t event) const;
  void load();

  const History* history_;
  Moment now_;
  const Timeline* timeline_ = nullptr;
  std::vector<std::uint32_t> milestones_;  // The timestep of every so many events.
  std::vector<std::uint32_t> lasts_;       // Each timestep's last event, but the last one has no end.
  std::optional<bool> steps_are_ordered_;
  std::map<std::pair<Window, bool>, Reach> reaches_;
};

}  // namespace hearsay::sift
