#include "tests/town/audit.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/town/setting.h"
#include "core/town/work/trades.h"

namespace hearsay::test {
namespace {

using people::PersonId;
using town::BusinessId;

class Auditor {
 public:
  explicit Auditor(const History& history)
      : history_(history), catalog_(history.catalog()), symbols_(&history.symbols()), ledger_(catalog_) {
    watch_lives();
    watch_unions();
    watch_work();
    watch_friendships();
  }

  Audit run() {
    history_.scan({}, [&](const Event& event) {
      pass_time(event.time);
      now_ = event;
      fold_.apply(event);
      check_people_are_here(event);
      check_cause(event);
      ++counts_.grow_to(event.kind);
      return true;
    });
    for (const auto& [business, last_year] : open_until_) {
      require(last_year >= now_.time.date.year(), "a business is open after its era");
    }
    for (const KindId kind : counts_.ids()) {
      found_.kinds[catalog_[kind].name] = counts_[kind];
    }
    found_.interactions_per_resident = interactions_ / resident_timesteps_;
    return found_;
  }

 private:
  struct Life {
    Date born;
    PersonId mother;
    PersonId father;
    PersonId spouse;
    EventId exit;
    bool came_by_a_death = false;
    std::set<PersonId> friends;
  };

  void require(bool holds, std::string_view fault) {
    if (!holds) {
      found_.faults.push_back(fmt::format("event {}: {}", now_.id.number, fault));
    }
  }
  [[nodiscard]] int age_of(PersonId person, Date day) const { return whole_years_between(lives_[person].born, day); }

  void pass_time(Time time) {
    const double years = now_.id ? days_between(now_.time.date, time.date) / 365.25 : 0;
    found_.person_years += years * found_.population;
    found_.friend_years += years * friendships_;
  }

  /// Any person in any field, but for those fields that are there to name the dead and gone.
  void check_people_are_here(const Event& event) {
    const Kind& kind = catalog_[event.kind];
    for (std::size_t field = 0; field < kind.fields.size(); ++field) {
      for (const Value value : event.values(field)) {
        const PersonId person = value.type() == Type::entity ? value.entity().as<people::PersonTag>() : PersonId{};
        if (person && (!lives_.has(person) || (lives_[person].exit && lives_[person].exit != event.id))) {
          const std::string& name = kind.fields[field].name;
          require(lives_.has(person) && (name == "father" || name == "namesake" || name == "predecessor" ||
                                         (kind.name == "burial" && name == "person") || kind.name == "closure"),
                  fmt::format("the {} of a {} is not here", name, kind.name));
        }
      }
    }
  }

  void check_cause(const Event& event) {
    constexpr auto reasoned =
        std::to_array<std::string_view>({"hire", "succession", "closure", "marriage", "divorce", "birth", "departure"});
    if (event.causes.empty()) {
      require(std::ranges::find(reasoned, catalog_[event.kind].name) == reasoned.end(), "a life event has no cause");
    }
  }

  static bool cites_any(const Event& event, const std::set<EventId>& events) {
    return std::ranges::any_of(event.causes, [&](Cause cause) { return events.contains(cause.event); });
  }

  void leave(PersonId person) {
    lives_[person].exit = now_.id;
    --found_.population;
    friendships_ -= static_cast<int>(std::exchange(lives_[person].friends, {}).size());
    for (Life& life : lives_) {
      friendships_ -= static_cast<int>(life.friends.erase(person));
    }
  }

  void watch_lives() {
    fold_.on<people::Entrance>([this](const people::Entrance& entrance, const Event& event) {
      lives_.grow_to(entrance.person) = {.born = entrance.born,
                                         .mother = entrance.mother,
                                         .father = entrance.father,
                                         .came_by_a_death = cites_any(event, vacancies_by_death_)};
      ++found_.population;
      require(entrance.born <= event.time.date, "someone enters before their birth");
      const int age = entrance.mother ? age_of(entrance.mother, entrance.born) : 18;
      require(age >= 18 && age <= 50, "a mother is under 18 or over 50");
    });
    fold_.on<people::Death>([this](const people::Death& death, const Event& event) {
      ++found_.deaths_by_age[age_of(death.person, event.time.date)];
      deaths_.insert(event.id);
      if (const PersonId spouse = lives_[death.person].spouse) {
        lives_[spouse].spouse = {};
      }
      leave(death.person);
    });
    fold_.on<people::Departure>([this](const people::Departure& departure, const Event&) { leave(departure.person); });
    fold_.on<people::Interaction>([this](const people::Interaction&, const Event& event) {
      ++interactions_;
      resident_timesteps_ +=
          std::exchange(last_social_step_, event.time.step) != event.time.step ? found_.population : 0;
    });
  }

  [[nodiscard]] std::set<PersonId> line_of(PersonId person, int generations) const {
    std::set<PersonId> line{person};
    for (const PersonId parent : {lives_[person].mother, lives_[person].father}) {
      if (parent && generations > 0) {
        line.merge(line_of(parent, generations - 1));
      }
    }
    return line;
  }
  void check_pairing(PersonId one, PersonId other) {
    require(std::min(age_of(one, now_.time.date), age_of(other, now_.time.date)) >= 18, "a romance has a minor in it");
    const std::set<PersonId> line = line_of(one, 2);
    require(std::ranges::none_of(line_of(other, 2), [&](PersonId elder) { return line.contains(elder); }),
            "a romance is between close kin");
  }

  void watch_unions() {
    fold_.on<people::Marriage>([this](const people::Marriage& marriage, const Event&) {
      check_pairing(marriage.spouses[0], marriage.spouses[1]);
      found_.weddings += marriage.manner ? 0 : 1;
      for (const std::size_t n : {0U, 1U}) {
        Life& life = lives_[marriage.spouses[n]];
        require(!std::exchange(life.spouse, marriage.spouses[1 - n]), "bigamy");
        found_.deaths_that_brought_a_spouse += life.came_by_a_death && !marriage.manner ? 1 : 0;
      }
    });
    fold_.on<people::Divorce>([this](const people::Divorce& divorce, const Event&) {
      for (const std::size_t n : {0U, 1U}) {
        require(std::exchange(lives_[divorce.spouses[n]].spouse, {}) == divorce.spouses[1 - n],
                "a divorce has no marriage");
      }
    });
    fold_.on<people::Love>([this](const people::Love& love, const Event&) { check_pairing(love.person, love.other); });
    fold_.on<people::Courtship>(
        [this](const people::Courtship& it, const Event&) { check_pairing(it.person, it.other); });
    fold_.on<town::Affair>(
        [this](const town::Affair& affair, const Event&) { check_pairing(affair.person, affair.lover); });
  }

  void watch_work() {
    fold_.on<town::Founding>([this](const town::Founding& founding, const Event& event) {
      const town::BusinessType& type = trades_.type(founding.type);
      require(event.time.date.year() >= type.from, "a business opens before its era");
      open_until_[founding.business] = type.until;
    });
    fold_.on<town::Closure>([this](const town::Closure& closure, const Event& event) {
      require(event.time.date.year() <= open_until_.at(closure.business), "a business closes after its era");
      open_until_.erase(closure.business);
    });
    fold_.on<town::Hire>([this](const town::Hire& hire, const Event&) {
      require(open_until_.contains(hire.business), "a hire is at a closed business");
    });
    fold_.on<town::Succession>([this](const town::Succession& succession, const Event&) {
      require(open_until_.contains(succession.business), "a closed business changes hands");
    });
    fold_.on<town::Vacancy>([this](const town::Vacancy&, const Event& event) {
      if (cites_any(event, deaths_)) {
        vacancies_by_death_.insert(event.id);
      }
    });
  }

  void watch_friendships() {
    fold_.on<people::Friendship>([this](const people::Friendship& change, const Event&) {
      require(lives_[change.person].friends.insert(change.other).second, "a friendship begins twice");
      ++friendships_;
    });
    const auto end = [this](const people::BondChange& change, const Event&) {
      require(lives_[change.person].friends.erase(change.other) == 1, "a friendship ends that had not begun");
      --friendships_;
    };
    fold_.on<people::FallingOut>(end);
    fold_.on<people::DriftingApart>(end);
  }

  const History& history_;
  const Catalog& catalog_;
  Symbols symbols_;
  Ledger ledger_;
  Fold fold_{{catalog_, symbols_, ledger_}};
  town::Trades trades_{Content{town::town_setting().default_content()}, symbols_};

  Audit found_;
  Stamp now_;
  Table<PersonId, Life> lives_;
  Table<KindId, int> counts_;
  std::map<BusinessId, int> open_until_;
  std::set<EventId> deaths_;
  std::set<EventId> vacancies_by_death_;
  int friendships_ = 0;
  double interactions_ = 0;
  double resident_timesteps_ = 0;
  std::int64_t last_social_step_ = Time::no_step;
};

}  // namespace

Audit audit(const History& history) { return Auditor{history}.run(); }

}  // namespace hearsay::test
