#include "core/town/social/progression.h"

#include <algorithm>

#include "core/town/work/work.h"

namespace hearsay::town {
namespace {

double part_of(int part, int whole) { return static_cast<double>(part) / std::max(whole, 1); }

struct Measure {
  std::string_view name;
  double (*of)(const Census&);
};
constexpr std::array<Measure, 3> census_measures{{
    {"children", [](const Census& census) { return part_of(census.children, census.residents); }},
    {"elders", [](const Census& census) { return part_of(census.elders, census.residents); }},
    {"employment", [](const Census& census) { return part_of(census.employed, census.employed + census.jobless); }},
}};

}  // namespace

Leanings read_leanings(const Node& node, std::string_view key) {
  Leanings leanings{};
  for (const Node& entry : node.entries(key)) {
    leanings[entry.key_among("decision", decision_names())] = entry.number(-100, 100);
  }
  return leanings;
}

Progression::Progression(const Content& content)
    : most_points_(content["progression"]["most_points"].number(0, 100)),
      elder_age_(content["progression"]["elder_age"].number(Person::adult_age)) {
  for (const Node& node : content["progression"].entries("desires")) {
    desires_.push_back({census_measures.at(node.key_among("desire", names_in(census_measures))).of,
                        people::Curve{node["wanted"], 0, 1}, read_leanings(node, "steers")});
  }
}

void Progression::take_census(const Stage& stage) const {
  if (stage.town.census.event && stage.town.census.year == stage.year) {
    return;
  }
  Census census;
  stage.town.living.for_each([&](PersonId person) {
    const bool has_job = static_cast<bool>(stage.town.residents[person].job);
    ++census.residents;
    census.children += stage.is_adult(person) ? 0 : 1;
    census.elders += stage.age(person) >= elder_age_ ? 1 : 0;
    census.employed += has_job ? 1 : 0;
    census.jobless += !has_job && stage.is_adult(person) && seeks_work(stage, person) ? 1 : 0;
  });
  stage.log.record(census);
}

void Progression::steer(const Stage& stage, Decision decision, Weighing& weighing) const {
  // A nudge smaller than this tipped nothing, and is not cited.
  constexpr double telling = 0.25;
  const LastCensus& census = stage.town.census;
  double points = 0;
  for (const Desire& desire : desires_) {
    if (const double steer = desire.steers[static_cast<std::size_t>(decision)]; steer != 0 && census.event) {
      points += steer * (desire.wanted.at(census.year) - desire.measure(census.counts));
    }
  }
  points = std::clamp(points, -most_points_, most_points_);
  weighing.add(points, enabler(points >= telling ? census.event : EventId{}));
}

}  // namespace hearsay::town
