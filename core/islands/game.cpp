#include "core/islands/game.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/islands/knowledge.h"
#include "core/people/kinship.h"

namespace hearsay::islands {
namespace {

struct Move {
  std::string words;
  Verb action{};
  Value target;
};

class Life final : public Game {
 public:
  Life(const IslandsState& state, Recorder& log, PersonId player)
      : world_(state.world()), minds_(state.minds()), log_(log), player_(player) {}

  [[nodiscard]] bool is_over() const override { return !world_.people.is_here(player_); }

  [[nodiscard]] std::vector<std::string> situation() const override {
    std::vector<std::string> lines{fmt::format("You are {}, aged {}, {}.", name(player_), age(player_), whereabouts())};
    if (world_.is_with(player_, self().spouse())) {
      lines.push_back(fmt::format("You are married to {}.", name(self().spouse())));
    }
    if (const Burden vow = world_[player_].vow) {
      lines.push_back(fmt::format("You have sworn revenge on {}.", name(vow.other)));
    }
    for (const Absence& absence : world_[player_].absences) {
      const LastWord word = last_word_of(minds_[player_], absence.other, Statuses{log_.symbols()}).value();
      if (is_family(absence.bond)) {
        lines.push_back(fmt::format("You last heard of your {} {} in {}, in {}.", name_of(absence.bond),
                                    text(world_.people[absence.other].name.first), word.year, name(word.site)));
      }
    }
    return lines;
  }

  [[nodiscard]] std::vector<std::string> options() const override {
    std::vector<std::string> words;
    for (Move& move : moves()) {
      words.push_back(std::move(move.words));
    }
    return words;
  }

  void choose(std::size_t option) override {
    const Move move = moves().at(option);
    log_.record(Resolution{player_, move.action, move.target});
  }

  /// What they did or felt, and what others did in the open and in the same place.
  [[nodiscard]] bool perceives(const Event& event) const override {
    const Kind& kind = log_.catalog()[event.kind];
    const std::span<const Value> first = event.values(0);
    const PersonId actor =
        !first.empty() && first[0].type() == Type::entity ? first[0].entity().as<people::PersonTag>() : PersonId{};
    if (actor == player_) {
      return kind.name == "statement" || kind.name == "interaction" || !kind.has_tag(Kind::routine_tag);
    }
    return !kind.has_tag(Kind::routine_tag) && !kind.has_tag("unseen") && !kind.has_tag("secret") &&
           (!actor || world_.site_of(actor) == world_.site_of(player_) || world_[actor].came.event == event.id);
  }

 private:
  /// The most people who are offered for each thing that can be done with one.
  static constexpr std::size_t most_offered = 5;

  [[nodiscard]] const people::Person& self() const { return world_.people[player_]; }
  [[nodiscard]] int age(PersonId person) const { return log_.today().year() - world_.vitals(person).birth_year; }
  [[nodiscard]] std::string_view text(Symbol symbol) const { return log_.symbols()[symbol]; }
  [[nodiscard]] std::string_view name(PersonId person) const { return text(world_.people[person].name.full); }
  [[nodiscard]] std::string name(Site site) const {
    if (site.wild_island()) {
      return fmt::format("the wilds of {}", text(world_[site.wild_island()].name));
    }
    return std::string{text(site.ship() ? world_[site.ship()].name : world_[site.settlement()].name)};
  }

  [[nodiscard]] std::string whereabouts() const {
    const Site site = world_.site_of(player_);
    const int others = world_.company(site).size() - 1;
    const std::string company = others == 0 ? "alone" : fmt::format("with {} other{}", others, others == 1 ? "" : "s");
    if (const ShipId ship = site.ship()) {
      const int years = world_[ship].provisions;
      return fmt::format("{} {} {} and food for {} year{}", world_[ship].captain == player_ ? "captain of" : "aboard",
                         name(site), company, years, years == 1 ? "" : "s");
    }
    return fmt::format("living in {} {}", name(site), company);
  }

  /// Those nearby who fit, the most strongly felt about first, and then strangers of the nearest age.
  template <class Fits>
  void offer_people(std::vector<Move>& moves, Verb action, Fits fits) const {
    std::vector<std::pair<int, PersonId>> ranked;
    for (const PersonId other : world_.company(world_.site_of(player_)).people) {
      const people::Tie* tie = world_.people.ties.find(player_, other);
      if (other != player_ && fits(other, tie)) {
        const int feeling = tie != nullptr ? std::abs(tie->charge) + std::abs(tie->spark) : 0;
        ranked.emplace_back(std::abs(age(other) - age(player_)) - feeling, other);
      }
    }
    std::ranges::sort(ranked);
    for (const auto& [rank, other] : std::span{ranked}.first(std::min(ranked.size(), most_offered))) {
      moves.push_back({fmt::format("{} {}", name_of(action), name(other)), action, other});
    }
  }

  void offer_dealings(std::vector<Move>& moves) const {
    const Date today = log_.today();
    if (world_.is_unattached(player_)) {
      offer_people(moves, Verb::court, [&](PersonId other, const people::Tie* tie) {
        return (tie == nullptr || !tie->is_enemy()) && world_.is_unattached(other) &&
               self().is_attracted_to(world_.people[other].sex) && may_pair(self(), world_.people[other], today);
      });
    } else if (world_.is_with(player_, self().spouse())) {
      moves.push_back({fmt::format("divorce {}", name(self().spouse())), Verb::divorce, self().spouse()});
    }
    offer_people(moves, Verb::attack, [&](PersonId other, const people::Tie* tie) {
      return world_.people[other].is_adult(today) &&
             (world_[player_].vow.other == other || (tie != nullptr && (tie->is_enemy() || tie->grudge)));
    });
  }

  void offer_travels(std::vector<Move>& moves, Site site) const {
    const IslandId island = world_.island_of(site);
    for (const SettlementId settlement : world_[island].settlements) {
      if (Site{settlement} != site) {
        moves.push_back({"walk to " + name(settlement), Verb::walk, settlement});
      }
    }
    moves.push_back({"walk the wilds", Verb::walk, wilds_of(island)});
    const SettlementId here = site.settlement();
    if (!here) {
      moves.push_back({"found a settlement", Verb::found});
      return;
    }
    if (const ShipId ship = world_.ship_at(here, ShipState::in_port)) {
      moves.push_back({"sail " + name(ship), Verb::sail, ship});
    }
    if (world_[here].port && !world_[island].barren && !world_.ship_at(here, ShipState::building)) {
      moves.push_back({"build a ship", Verb::build});
    }
  }

  [[nodiscard]] std::vector<Move> moves() const {
    std::vector<Move> moves{{"wait", Verb::wait}, {"live as you would have", Verb::live}};
    offer_people(moves, Verb::visit, [](PersonId /*other*/, const people::Tie* /*tie*/) { return true; });
    if (!self().is_adult(log_.today())) {
      return moves;
    }
    offer_dealings(moves);
    const Site site = world_.site_of(player_);
    if (!site.ship()) {
      offer_travels(moves, site);
    } else if (world_[site.ship()].captain == player_) {
      moves.insert(moves.end(), {{"make for land", Verb::land}, {"sail on", Verb::sail_on}});
    } else {
      moves.push_back({"mutiny", Verb::mutiny});
    }
    return moves;
  }

  const World& world_;
  const minds::Minds& minds_;
  Recorder& log_;
  PersonId player_;
};

}  // namespace

std::unique_ptr<Game> new_life(const IslandsState& state, Recorder& log, PersonId player) {
  return std::make_unique<Life>(state, log, player);
}

}  // namespace hearsay::islands
