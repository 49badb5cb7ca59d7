#include <fmt/format.h>

#include <map>
#include <set>

#include "tests/sift/naive.h"

namespace hearsay::test::naive {
namespace {

constexpr const char* definitions = R"(
fact in_debt(?p) from a(actor: ?p) until b(target: ?p)
pattern step(?x, ?y) { b(actor: ?x, target: ?y, amount: 1) }
pattern reach(?x, ?y) { { step(?x, ?y) } or { reach(?x, ?m), reach(?m, ?y) } }
pattern tie({?x, ?y}) { step(?x, ?y) }
)";

struct TooLarge {};
enum class Holds : std::uint8_t { person, event, number, spell };

struct Term {
  int variable = -1;  // With neither, it is `_`.
  int constant = 0;
  std::string text = "_";
};

struct Clause {
  std::string text;
  std::function<Bindings(const Binding&)> apply;
};

/// The variables in sight.
struct Sight {
  std::map<Holds, std::vector<int>> named;
  std::vector<int> counted;
};

Bindings kept_if(bool holds, const Binding& binding) { return holds ? Bindings{binding} : Bindings{}; }

/// Each binding, for each of the values that the term can take in it.
Bindings unify(const Bindings& bindings, const Term& term, const std::vector<int>& values) {
  Bindings all;
  for (Binding binding : bindings) {
    const int wanted = term.variable >= 0 ? binding.at(term.variable) : term.constant;
    for (const int value : values) {
      binding.at(std::max(term.variable, 0)) = term.variable >= 0 ? value : 0;
      all.insert(all.end(), value != 0 && (wanted == 0 || wanted == value) ? 1 : 0, binding);
    }
  }
  return all;
}

Bindings solve(const std::vector<Clause>& clauses, const Binding& start) {
  constexpr std::size_t most_bindings = 1000;
  std::set<Binding> current{start};
  for (const Clause& clause : clauses) {
    std::set<Binding> next;
    for (const Binding& binding : current) {
      std::ranges::copy(clause.apply(binding), std::inserter(next, next.end()));
    }
    current = next.size() <= most_bindings ? std::move(next) : throw TooLarge{};
  }
  return {current.begin(), current.end()};
}

std::set<std::vector<int>> projected(const Bindings& bindings, const std::vector<int>& variables) {
  std::set<std::vector<int>> rows;
  for (const Binding& binding : bindings) {
    std::vector<int> row(variables.size());
    std::ranges::transform(variables, row.begin(), [&](int variable) { return binding.at(variable); });
    rows.insert(row);
  }
  return rows;
}

class Asker {
 public:
  Asker(const Log& log, Draws& draws) : log_(log), draws_(draws), last_(static_cast<int>(log.size()) - 1) {}

  Question ask() {
    Sight sight;
    const std::vector<Clause> clauses = group(sight, 2 + draws_.below(4), 2);
    const Bindings matches = solve(clauses, {});
    std::vector<int> columns;
    std::string header;
    std::vector<std::string> prefixes;
    for (const Holds holds : {Holds::person, Holds::event}) {
      for (const int variable : sight.named[holds]) {
        if (draws_.one_in(2)) {
          columns.push_back(variable);
          header += fmt::format("?v{}, ", variable);
          prefixes.emplace_back(holds == Holds::person ? "p:" : "");
        }
      }
    }
    const bool counts = columns.empty() || draws_.one_in(3);
    std::map<std::string, int> tallies;
    if (columns.empty()) {
      tallies[""] = 0;
    }
    std::vector<int> distinguishing = columns;
    distinguishing.insert(distinguishing.end(), sight.counted.begin(), sight.counted.end());
    for (const std::vector<int>& match : projected(matches, distinguishing)) {
      std::string cells;
      for (std::size_t n = 0; n < columns.size(); ++n) {
        cells += fmt::format("{}{} ", prefixes[n], match[n]);
      }
      ++tallies[cells];
    }

    Question question{fmt::format("{}find {} where {}", definitions,
                                  counts ? header + "count" : header.substr(0, header.size() - 2), shuffled(clauses))};
    for (const auto& [cells, count] : tallies) {
      question.rows.push_back(counts ? cells + std::to_string(count) : cells.substr(0, cells.size() - 1));
    }
    std::ranges::sort(question.rows);
    return question;
  }

 private:
  std::string shuffled(const std::vector<Clause>& clauses) {
    std::vector<std::string> texts;
    for (const Clause& clause : clauses) {
      texts.insert(texts.begin() + draws_.below(texts.size() + 1), clause.text);
    }
    return fmt::format("{}", fmt::join(texts, ", "));
  }

  Term fresh(Holds holds, Sight& sight, bool is_named = true) {
    const int variable = ++variables_ < static_cast<int>(Binding{}.size()) ? variables_ : throw TooLarge{};
    sight.counted.push_back(variable);
    if (is_named) {
      sight.named[holds].push_back(variable);
    }
    return {variable, 0, fmt::format("?v{}", variable)};
  }

  Term known(Holds holds, Sight& sight) {
    const int variable = sight.named[holds].at(draws_.below(sight.named[holds].size()));
    return {variable, 0, fmt::format("?v{}", variable)};
  }

  Term any(Holds holds, Sight& sight) {
    if (holds != Holds::event && draws_.one_in(5)) {
      const int constant = draws_.below(people);
      return constant == 0 ? Term{}
                           : Term{-1, constant, fmt::format("{}{}", holds == Holds::person ? "p:" : "", constant)};
    }
    return sight.named[holds].empty() || draws_.one_in(holds == Holds::event ? 2 : 3) ? fresh(holds, sight)
                                                                                      : known(holds, sight);
  }

  std::vector<Clause> group(Sight& sight, int size, int depth) {
    std::vector<Clause> clauses{event(sight, fresh(Holds::event, sight))};
    while (static_cast<int>(clauses.size()) < size) {
      clauses.push_back(clause(sight, depth));
    }
    return clauses;
  }

  Clause clause(Sight& sight, int depth) {
    switch (draws_.below(depth > 0 ? 12 : 9)) {
      case 0:
        return draws_.one_in(2) ? event(sight, fresh(Holds::event, sight, false), false)
                                : event(sight, any(Holds::event, sight));
      case 1:
        return sequence(sight);
      case 2:
        return order(sight);
      case 3:
        return unless(sight);
      case 4:
        return link(sight);
      case 5:
        return fact(sight);
      case 6:
        return pattern(sight);
      case 7:
        return comparison(sight);
      case 8:
        return choice(sight);
      default:
        return nested(sight, depth);
    }
  }

  Clause event(Sight& sight, const Term& label, bool is_named = true, const Term* actor = nullptr) {
    const std::string kinds = std::array{"a", "b", "c", "a|c", "any"}.at(draws_.below(5));
    std::vector<std::pair<std::string, Term>> terms;
    if (actor != nullptr) {
      terms.emplace_back("actor", *actor);
    }
    for (int n = draws_.below(3); n > 0; --n) {
      const std::string field = std::array{"actor", "target", "with", "amount"}.at(draws_.below(4));
      terms.emplace_back(field, any(field == "amount" ? Holds::number : Holds::person, sight));
    }
    std::string arguments;
    for (const auto& [field, term] : terms) {
      arguments += fmt::format("{}: {}, ", field, term.text);
    }
    return {fmt::format("{}{}({})", is_named ? label.text + ": " : "", kinds, arguments),
            [=, this](const Binding& binding) {
              Bindings all;
              for (int id = 1; id <= last_; ++id) {
                Bindings ways = unify(
                    kept_if(kinds == "any" || kinds.find(log_[id].kind) != std::string::npos, binding), label, {id});
                for (const auto& [field, term] : terms) {
                  ways = ways.empty() ? ways : unify(ways, term, values_of(log_[id], field));
                }
                all.insert(all.end(), ways.begin(), ways.end());
              }
              return all;
            }};
  }

  static std::vector<int> values_of(const Happening& event, const std::string& field) {
    std::vector<int> values = field == "target" || field == "with" ? event.targets : std::vector<int>{};
    if (field != "target") {
      values.push_back(field == "amount" ? event.amount : event.actor);
    }
    return values;
  }

  /// A window's text, and whether two events are in order and within it.
  std::pair<std::string, std::function<bool(int, int)>> window() {
    const int days = draws_.one_in(2) ? draws_.below(12) : 999;
    return {days == 999 ? "" : fmt::format(" within {} days", days), [=, this](int earlier, int later) {
              return earlier < later && log_[later].day - log_[earlier].day <= days;
            }};
  }

  Clause sequence(Sight& sight) {
    const Term one = fresh(Holds::event, sight);
    const Clause first = event(sight, one);
    const Term other = fresh(Holds::event, sight);
    const Clause second = event(sight, other);
    const bool is_next = draws_.one_in(2);
    const auto [within, in_order] = window();
    return {fmt::format("{} then {}{}{}", first.text, is_next ? "next " : "", second.text, within),
            [=, fits = in_order](const Binding& binding) {
              // The chain is solved by itself, and only then joined to the rest.
              Bindings all;
              for (const Binding& start : first.apply({})) {
                int nearest = 0;
                for (const Binding& match : second.apply(start)) {
                  const int later = match.at(other.variable);
                  nearest = nearest == 0 && later > match.at(one.variable) ? later : nearest;
                  Bindings ways =
                      kept_if(fits(match.at(one.variable), later) && (!is_next || later == nearest), binding);
                  for (int variable = 1; !ways.empty() && variable < static_cast<int>(match.size()); ++variable) {
                    ways = match.at(variable) == 0 ? ways : unify(ways, {variable}, {match.at(variable)});
                  }
                  all.insert(all.end(), ways.begin(), ways.end());
                }
              }
              return all;
            }};
  }

  Clause order(Sight& sight) {
    const Term one = known(Holds::event, sight);
    const Term other = known(Holds::event, sight);
    const auto [within, in_order] = window();
    return {fmt::format("{} before {}{}", one.text, other.text, within), [=, fits = in_order](const Binding& binding) {
              return kept_if(fits(binding.at(one.variable), binding.at(other.variable)), binding);
            }};
  }

  Clause unless(Sight sight) {
    const Term from = known(Holds::event, sight);
    const Term to = known(Holds::event, sight);
    const Term label = fresh(Holds::event, sight, false);
    const Clause blocker = event(sight, label, false);
    const auto [within, in_order] = window();
    const int shape = draws_.below(3);
    const std::array<std::string, 3> ends{fmt::format("between {} and {}", from.text, to.text),
                                          "after " + from.text + within, "before " + to.text + within};
    return {fmt::format("unless {} {}", blocker.text, ends.at(shape)), [=, fits = in_order](const Binding& binding) {
              const auto blocks = [&](const Binding& match) {
                const int id = match.at(label.variable);
                const int start = match.at(from.variable);
                const int end = match.at(to.variable);
                return std::array{start < id && id < end, fits(start, id), fits(id, end)}.at(shape);
              };
              return kept_if(std::ranges::none_of(blocker.apply(binding), blocks), binding);
            }};
  }

  Clause link(Sight& sight) {
    const Term cause = any(Holds::event, sight);
    const Term effect = any(Holds::event, sight);
    const bool is_path = draws_.one_in(2);
    std::vector<std::vector<int>> sources(log_.size());
    for (int id = 1; id <= last_; ++id) {
      std::set<int> found;
      for (const int direct : log_[id].causes) {
        found.insert(direct);
        found.insert(sources[direct].begin(), is_path ? sources[direct].end() : sources[direct].begin());
      }
      sources[id].assign(found.begin(), found.end());
    }
    return relation(fmt::format("{} {} {}", cause.text, is_path ? "leads to" : "causes", effect.text), effect, cause,
                    sources);
  }

  /// Holds for each `left` and the `right` values that are listed at it.
  static Clause relation(std::string text, const Term& left, const Term& right,
                         const std::vector<std::vector<int>>& lists) {
    return {std::move(text), [=](const Binding& binding) {
              Bindings all;
              for (int value = 1; value < static_cast<int>(lists.size()); ++value) {
                std::ranges::copy(unify(unify({binding}, left, {value}), right, lists[value]), std::back_inserter(all));
              }
              return all;
            }};
  }

  /// The start of the person's spell that holds after an event, or 0.
  [[nodiscard]] int debt_after(int person, int event) const {
    int start = 0;
    for (int id = 1; id <= event; ++id) {
      start = log_[id].kind == 'b' && std::ranges::count(log_[id].targets, person) > 0 ? 0 : start;
      start = start == 0 && log_[id].kind == 'a' && log_[id].actor == person ? id : start;
    }
    return start;
  }

  Clause fact(Sight& sight) {
    const Term when = known(Holds::event, sight);
    const Term person = any(Holds::person, sight);
    const int shape = draws_.below(4);
    const Term spell = shape == 3 ? fresh(Holds::spell, sight) : Term{};
    const std::string call = fmt::format("in_debt({})", person.text);
    const std::array<std::string, 4> texts{call, call + " ever", call + " at " + when.text,
                                           fmt::format("{0}: {1}, {2}: any() during {0}", spell.text, call, when.text)};
    return {texts.at(shape), [=, this](const Binding& binding) {
              Bindings all;
              const int id = binding.at(when.variable);
              for (int who = 1; who <= people; ++who) {
                const bool has_ever = std::ranges::any_of(
                    log_, [&](const Happening& one) { return one.kind == 'a' && one.actor == who; });
                const int before = debt_after(who, id - 1);
                const int start = std::array{debt_after(who, last_), has_ever ? 1 : 0, before,
                                             debt_after(who, id) == before ? before : 0}
                                      .at(shape);
                std::ranges::copy(unify(unify({binding}, person, {who}), spell, {start}), std::back_inserter(all));
              }
              return all;
            }};
  }

  Clause pattern(Sight& sight) {
    const std::string name = std::array{"step", "tie", "reach", "step+"}.at(draws_.below(4));
    std::vector<std::vector<int>> lists(people + 1);
    for (const Happening& event : log_) {
      if (event.kind == 'b' && event.amount == 1 && !event.targets.empty()) {
        lists[event.actor].push_back(event.targets[0]);
        lists[event.targets[0]].insert(lists[event.targets[0]].end(), name == "tie" ? 1 : 0, event.actor);
      }
    }
    for (int middle = 1; middle <= people && (name == "reach" || name == "step+"); ++middle) {
      for (std::vector<int>& list : lists) {
        std::set<int> joined{list.begin(), list.end()};
        joined.insert(lists[middle].begin(), joined.contains(middle) ? lists[middle].end() : lists[middle].begin());
        list.assign(joined.begin(), joined.end());
      }
    }
    const Term left = any(Holds::person, sight);
    const Term right = any(Holds::person, sight);
    return relation(fmt::format("{}({}, {})", name, left.text, right.text), left, right, lists);
  }

  Clause comparison(Sight& sight) {
    const Term event = known(Holds::event, sight);
    if (draws_.one_in(2)) {
      const Term value = any(Holds::person, sight);
      std::vector<std::vector<int>> targets(log_.size());
      std::ranges::transform(log_, targets.begin(), &Happening::targets);
      return relation(
          fmt::format("{}.target = {}", event.text, value.text == "_" ? event.text + ".target" : value.text), event,
          value, targets);
    }
    const int day = draws_.below(60);
    return {fmt::format("{0}.amount != 2, {0}.date >= 1970-{1:02}-{2:02}", event.text, 1 + day / 31, 1 + day % 31 % 28),
            [=, this](const Binding& binding) {
              const Happening& one = log_[binding.at(event.variable)];
              return kept_if(one.amount % 2 == 1 && one.day >= day / 31 * 31 + day % 31 % 28, binding);
            }};
  }

  /// Both groups bind one event and one person. Any other new variable is a group's own.
  Clause choice(Sight& sight) {
    const Term label = any(Holds::event, sight);
    const Term actor = any(Holds::person, sight);
    std::array<Clause, 2> ways;
    for (Clause& way : ways) {
      Sight inner = sight;
      way = event(inner, label, true, &actor);
      sight.counted = inner.counted;
    }
    return {fmt::format("{{ {} }} or {{ {} }}", ways[0].text, ways[1].text), [=](const Binding& binding) {
              Bindings all = ways[0].apply(binding);
              std::ranges::copy(ways[1].apply(binding), std::back_inserter(all));
              return all;
            }};
  }

  Clause nested(Sight& sight, int depth) {
    Sight inner{sight.named};
    const std::vector<Clause> clauses = group(inner, 1 + draws_.below(3), depth - 1);
    const std::size_t least = draws_.below(3) * 3;
    const std::string body = shuffled(clauses);
    return {least == 0 ? fmt::format("not {{ {} }}", body) : fmt::format("count {{ {} }} % {} = 1", body, least),
            [=, this](const Binding& binding) {
              constexpr int most_solved = 70;
              const std::size_t count =
                  ++solved_ < most_solved ? projected(solve(clauses, binding), inner.counted).size() : throw TooLarge{};
              return kept_if(least == 0 ? count == 0 : count % least == 1, binding);
            }};
  }

  const Log& log_;
  Draws& draws_;
  int last_;
  int variables_ = 0;
  int solved_ = 0;
};

}  // namespace

Question random_question(const Log& log, Draws& draws) {
  try {
    return Asker{log, draws}.ask();
  } catch (const TooLarge&) {
    return {};
  }
}

}  // namespace hearsay::test::naive
