#include "core/town/social/personalities.h"

namespace hearsay::town {
namespace {

constexpr std::string_view home_type = "home";

enum class Circumstance : std::uint8_t {
  at_home,
  visiting,
  working,
  employed,
  jobless,
  retired,
  owner,
  coworker,
  boss,
  housemate
};
constexpr auto names_of(Circumstance /*unused*/) {
  return std::to_array<std::string_view>(
      {"at_home", "visiting", "working", "employed", "jobless", "retired", "owner", "coworker", "boss", "housemate"});
}

std::vector<std::string> place_types_in(const Trades& trades, const Symbols& symbols) {
  std::vector<std::string> types{std::string{home_type}};
  for (const BusinessType& type : trades.types()) {
    types.emplace_back(symbols[type.name]);
  }
  return types;
}

}  // namespace

void declare_personalities(Catalog& catalog, const Content& content) {
  declare_kinds<Census>(catalog);
  social::declare_social(catalog, content);
}

void fold_personalities(Fold& fold, Town& town, const FoldContext& context) {
  social::fold_characters(fold, town.characters, context);
  fold.on<Census>(
      [&town](const Census& census, const Event& event) { town.census = {census, event.id, event.time.date.year()}; });
}

Personalities::Personalities(const Content& content, const Town& town, const Rulebook& rules, Recorder& log)
    : town_(&town),
      place_types_(place_types_in(rules.trades, log.symbols())),
      society_(content, {town.people, town.characters, rules.affinity, *this}, log),
      progression_(content),
      home_venue_(society_.customs.venue_of(home_type)) {
  for (const BusinessType& type : rules.trades.types()) {
    venues_.grow_to(type.name) = society_.customs.venue_of(log.symbols()[type.name]);
  }
  for (const social::Trait& trait : society_.customs.traits) {
    leanings_.grow_to(trait.symbol) = read_leanings(content["traits"][trait.name], "decisions");
  }
}

void Personalities::begin_timestep(const Stage& stage) const {
  society_.publish_rates(stage.log);
  if (stage.town.settlement) {
    progression_.take_census(stage);
  }
}

social::Gathering Personalities::gather(const Stage& stage, Shift shift, Entity place,
                                        std::span<const PersonId> company) {
  shift_ = shift;
  return {society_, stage.log, {place, venue_of(place), shift == Shift::night}, company};
}

void Personalities::weigh(const Stage& stage, Decision decision, PersonId person, Weighing& weighing) const {
  progression_.steer(stage, decision, weighing);
  if (!person) {
    return;
  }
  const social::Character& character = town_->characters[person];
  for (const Symbol trait : character.traits) {
    if (leanings_.has(trait)) {
      // Nobody's nature is a motive in itself: nobody divorces only for being fickle.
      weighing.add(leanings_[trait][static_cast<std::size_t>(decision)], enabler(character.formed));
    }
  }
}

social::VenueId Personalities::venue_of(Entity place) const {
  const BusinessId business = place.as<BusinessTag>();
  return business ? venues_[(*town_)[business].type] : home_venue_;
}

std::vector<std::string> Personalities::circumstances() const {
  const auto names = names_of(Circumstance{});
  return {names.begin(), names.end()};
}

social::Finding Personalities::find(std::size_t circumstance, PersonId person, PersonId other, Entity place) const {
  const Resident& self = town_->residents[person];
  const Job& job = self.job;
  const auto is_coworker = [&] { return job && job.business == town_->residents[other].job.business; };
  switch (Circumstance(circumstance)) {
    case Circumstance::at_home:
      return {place == Entity{self.home}};
    case Circumstance::visiting:
      return {place.type == HomeTag::type && place != Entity{self.home}};
    case Circumstance::working:
      return {job.shift == shift_ && place == Entity{job.business}, job.began.event};
    case Circumstance::employed:
      return {static_cast<bool>(job), job.began.event};
    case Circumstance::jobless:
      return {!job && self.job_loss && !self.retirement, self.job_loss.event};
    case Circumstance::retired:
      return social::Finding::of(self.retirement);
    case Circumstance::owner:
      return {job && job.as_owner, job.began.event};
    case Circumstance::coworker:
      return {is_coworker(), job.began.event};
    case Circumstance::boss:
      return {job.as_owner && is_coworker(), town_->residents[other].job.began.event};
    case Circumstance::housemate:
      return {self.home == town_->residents[other].home};
  }
  return {};
}

}  // namespace hearsay::town
