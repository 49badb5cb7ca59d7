#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/town/stage.h"

// A timestep that is lived in full: everyone goes somewhere, and meets who is there.
namespace hearsay::town {

/// The day or the night of a detailed day.
struct Occasion {
  Shift shift = Shift::day;
  double days = 1;  ///< How many days like it this one stands for.
  bool is_final_week = false;
};

/// The occasion of a timestep, or nothing on a day that is not lived in full. Even steps are days.
std::optional<Occasion> occasion_of(const tuning::Calendar& calendar, Time time);

/// The open businesses, by what they offer and where. A district is as large as the default town, so
/// that finding a shop costs no more in a city.
class Directory {
 public:
  Directory(const Stage& stage, Shift shift);

  /// Those in the lot's district, or all of them if it has none.
  [[nodiscard]] std::span<const BusinessId> offering(ServiceId service, LotId near) const;

 private:
  [[nodiscard]] std::size_t district_of(LotId lot) const;

  const Stage* stage_;
  std::size_t districts_across_;
  std::vector<std::vector<BusinessId>> providers_;  // By district, with the whole town last, and then by service.
};

/// Where someone spends a detailed timestep: a home or a business.
Entity whereabouts(const Stage& stage, const Occasion& occasion, const Directory& directory, PersonId person);

/// A place, and who is there, roughly from the eldest to the youngest. There may be only one.
struct Gathering {
  Entity place;
  std::span<const PersonId> present;
};

/// Where everyone is.
class Scene {
 public:
  Scene(const Stage& stage, const Occasion& occasion);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  [[nodiscard]] const std::vector<Gathering>& gatherings() const { return gatherings_; }

 private:
  std::vector<PersonId> people_;
  std::vector<Gathering> gatherings_;
};

/// Runs a detailed timestep.
void live_through(const Stage& stage, const Occasion& occasion, const Scene& scene);

}  // namespace hearsay::town
