#pragma once

#include <cstdint>
#include <vector>

#include "core/log/date.h"
#include "core/log/event.h"
#include "core/log/fold.h"
#include "store/manifest.h"

namespace hearsay {

/// What one commit holds. A segment may have no events, as when an import only names entities.
struct Segment {
  struct KindRows {
    KindId kind;
    std::uint32_t rows = 0;
  };

  std::uint32_t number = 0;  ///< From 0.
  EventId first{1};
  std::uint32_t event_count = 0;
  Digest digest{};                 ///< Of the log through its last event.
  std::vector<KindRows> kinds;     ///< Sorted by kind.
  std::vector<FactId> facts;       ///< Those that change in it, sorted.
  std::uint32_t symbol_count = 0;  ///< How many symbols it adds.
  Time last_time;                  ///< Of the last event in it or before it.
  std::vector<Part> snapshots;     ///< The parts of the state that were saved after its last event.

  [[nodiscard]] EventId last() const { return EventId{first.number + event_count - 1}; }
  [[nodiscard]] std::uint32_t rows(KindId kind) const;
};

/// The causes of a segment's events, much as they are stored, since most readers want those of only a few.
struct Links {
  /// Those of one event. It lasts as long as the links do.
  class Causes {
   public:
    class Iterator {
     public:
      Iterator(const Links& links, EventId effect, std::uint32_t link) : links_(&links), effect_(effect), link_(link) {}
      Cause operator*() const { return links_->cause(effect_, link_); }
      void operator++() { ++link_; }
      bool operator==(const Iterator& other) const { return link_ == other.link_; }

     private:
      const Links* links_;
      EventId effect_;
      std::uint32_t link_;
    };

    Causes(const Links& links, EventId effect) : links_(&links), effect_(effect) {}
    [[nodiscard]] Iterator begin() const { return {*links_, effect_, start(0)}; }
    [[nodiscard]] Iterator end() const { return {*links_, effect_, start(1)}; }
    [[nodiscard]] std::size_t size() const { return start(1) - start(0); }

   private:
    [[nodiscard]] std::uint32_t start(std::uint32_t later) const {
      return links_->starts[effect_.number - links_->first.number + later];
    }

    const Links* links_;
    EventId effect_;
  };

  EventId first;
  std::vector<std::uint32_t> starts;     ///< Where each event's causes begin, then where the last one's end.
  std::vector<std::uint32_t> distances;  ///< How far back each cause lies.
  std::vector<std::uint32_t> roles;

  [[nodiscard]] Causes of(EventId event) const { return {*this, event}; }

 private:
  [[nodiscard]] Cause cause(EventId effect, std::uint32_t link) const {
    if (distances[link] - 1 >= effect.number - 1) [[unlikely]] {
      refuse_cause();
    }
    return {EventId{effect.number - distances[link]}, static_cast<Role>(roles[link] % role_names.size())};
  }
  [[noreturn]] static void refuse_cause();
};

}  // namespace hearsay
