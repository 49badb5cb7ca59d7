#include "query/curate/fates.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/log/notation.h"

namespace hearsay::curate {
namespace {

/// One side's entities, by what stays the same across a fork.
class Roster {
 public:
  using Origin = std::pair<EntityType, std::uint64_t>;

  explicit Roster(const Side& side) : reader_(&side.reader), moment_(side.moment) {
    const FactId origin = reader_->catalog().find_attribute("origin");
    const auto table = origin ? reader_->facts().spells({.fact = origin}) : std::make_shared<const SpellTable>();
    for (std::size_t row = 0; row < table->spells.size() && table->spells[row].start <= moment_.last; ++row) {
      const Entity entity = table->arguments(row)[0].entity();
      origins_[entity] = {entity.type, table->arguments(row)[1].bits()};
      entities_[origins_[entity]] = entity;
    }
  }

  [[nodiscard]] const std::map<Entity, Origin>& origins() const { return origins_; }
  [[nodiscard]] Entity find(Origin origin) const {
    return entities_.contains(origin) ? entities_.at(origin) : Entity{};
  }
  [[nodiscard]] std::string reference(Entity entity) const { return to_string(entity, reader_->catalog()); }

  [[nodiscard]] Fate fate(Fate::Difference difference, Entity entity) const {
    // The first name is the one that both sides are likeliest to share.
    return {difference, reader_->catalog().entity_types().at(entity.type), reader_->facts().name(entity, {})};
  }

  [[nodiscard]] std::vector<Origin> spouses(Entity entity) const {
    std::vector<Origin> spouses;
    for (const Tie& tie : reader_->kinship().spouses(entity)) {
      if (tie.spell.start <= moment_.last && origins_.contains(tie.other)) {
        spouses.push_back(origins_.at(tie.other));
      }
    }
    return spouses;
  }

  [[nodiscard]] std::string marriages(Entity entity) const {
    std::vector<std::string> marriages;
    for (const Tie& tie : reader_->kinship().spouses(entity)) {
      if (tie.spell.start <= moment_.last) {
        marriages.push_back(fmt::format("{} ({})", reader_->facts().name(tie.other, {}), year_of(tie.spell.start)));
      }
    }
    return marriages.empty() ? "nobody" : listed(marriages);
  }

  /// The spells of the facts that are about it alone, such as "open 1850–1902", and any death.
  [[nodiscard]] std::string career(Entity entity) const {
    std::vector<std::string> parts;
    for (const auto& [fact, spell, arguments] : reader_->holdings(entity)) {
      if (arguments.size() == 1 && spell.start <= moment_.last) {
        parts.push_back(fmt::format("{} {}–{}", spaced(reader_->catalog()[fact].name), year_of(spell.start),
                                    spell.end <= moment_.last ? year_of(spell.end) : std::string{}));
      }
    }
    if (const EventId death = reader_->kinship().lifespan(entity).death; death && death <= moment_.last) {
      parts.push_back("died " + year_of(death));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
  }

 private:
  [[nodiscard]] std::string year_of(EventId event) const {
    const Time time = reader_->time_of(event);
    return std::to_string(reader_->catalog().clock == Clock::steps ? time.step : time.date.year());
  }

  const Reader* reader_;
  Moment moment_;
  std::map<Entity, Origin> origins_;
  std::map<Origin, Entity> entities_;
};

void compare_matched(const Roster& left, Entity ours, const Roster& right, Entity theirs, std::vector<Fate>& fates) {
  const auto add = [&](Fate::Difference difference, std::string on_left, std::string on_right) {
    Fate& fate = fates.emplace_back(left.fate(difference, ours));
    fate.left_reference = left.reference(ours);
    fate.right_reference = right.reference(theirs);
    fate.left = std::move(on_left);
    fate.right = std::move(on_right);
  };
  if (left.spouses(ours) != right.spouses(theirs)) {
    add(Fate::Difference::married_otherwise, left.marriages(ours), right.marriages(theirs));
  }
  if (left.career(ours) != right.career(theirs)) {
    add(Fate::Difference::fared_otherwise, left.career(ours), right.career(theirs));
  }
}

}  // namespace

std::string_view name_of(Fate::Difference difference) {
  return std::array{"only_left", "only_right", "married_otherwise",
                    "fared_otherwise"}[static_cast<std::size_t>(difference)];
}

std::vector<Fate> compare_fates(const Side& left, const Side& right) {
  const Roster ours{left};
  const Roster theirs{right};
  std::vector<Fate> fates;
  for (const auto& [entity, origin] : ours.origins()) {
    if (const Entity match = theirs.find(origin)) {
      compare_matched(ours, entity, theirs, match, fates);
    } else {
      Fate& fate = fates.emplace_back(ours.fate(Fate::Difference::only_left, entity));
      fate.left_reference = ours.reference(entity);
      fate.left = ours.career(entity);
    }
  }
  for (const auto& [entity, origin] : theirs.origins()) {
    if (!ours.find(origin)) {
      Fate& fate = fates.emplace_back(theirs.fate(Fate::Difference::only_right, entity));
      fate.right_reference = theirs.reference(entity);
      fate.right = theirs.career(entity);
    }
  }
  std::ranges::stable_sort(fates, {}, [&](const Fate& fate) {
    return std::pair{left.reader.catalog().find_entity_type(fate.type), fate.difference};
  });
  return fates;
}

}  // namespace hearsay::curate
