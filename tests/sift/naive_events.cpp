// The clauses about events: their fields, their order and their causes.
#include <fmt/format.h>

#include "tests/sift/naive_asker.h"

namespace hearsay::test::naive {

Clause Asker::event(Sight& sight, const Term& label, bool is_named, const Term* actor) {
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
  return {
      fmt::format("{}{}({})", is_named ? label.text + ": " : "", kinds, arguments), [=, this](const Binding& binding) {
        Bindings all;
        for (int id = 1; id <= last_; ++id) {
          Bindings ways =
              unify(kept_if(kinds == "any" || kinds.find(log_[id].kind) != std::string::npos, binding), label, {id});
          for (const auto& [field, term] : terms) {
            ways = ways.empty() ? ways : unify(ways, term, values_of(log_[id], field));
          }
          all.insert(all.end(), ways.begin(), ways.end());
        }
        return all;
      }};
}

std::vector<int> Asker::values_of(const Happening& event, const std::string& field) {
  std::vector<int> values = field == "target" || field == "with" ? event.targets : std::vector<int>{};
  if (field != "target") {
    values.push_back(field == "amount" ? event.amount : event.actor);
  }
  return values;
}

std::pair<std::string, std::function<bool(int, int)>> Asker::window() {
  const int days = draws_.one_in(2) ? draws_.below(12) : 999;
  return {days == 999 ? "" : fmt::format(" within {} days", days),
          [=, this](int earlier, int later) { return earlier < later && log_[later].day - log_[earlier].day <= days; }};
}

Clause Asker::sequence(Sight& sight) {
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
                Bindings ways = kept_if(fits(match.at(one.variable), later) && (!is_next || later == nearest), binding);
                for (int variable = 1; !ways.empty() && variable < static_cast<int>(match.size()); ++variable) {
                  ways = match.at(variable) == 0 ? ways : unify(ways, {variable}, {match.at(variable)});
                }
                all.insert(all.end(), ways.begin(), ways.end());
              }
            }
            return all;
          }};
}

Clause Asker::order(Sight& sight) {
  const Term one = known(Holds::event, sight);
  const Term other = known(Holds::event, sight);
  const auto [within, in_order] = window();
  return {fmt::format("{} before {}{}", one.text, other.text, within), [=, fits = in_order](const Binding& binding) {
            return kept_if(fits(binding.at(one.variable), binding.at(other.variable)), binding);
          }};
}

Clause Asker::unless(Sight sight) {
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

Clause Asker::link(Sight& sight) {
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

Clause Asker::relation(std::string text, const Term& left, const Term& right,
                       const std::vector<std::vector<int>>& lists) {
  return {std::move(text), [=](const Binding& binding) {
            Bindings all;
            for (int value = 1; value < static_cast<int>(lists.size()); ++value) {
              std::ranges::copy(unify(unify({binding}, left, {value}), right, lists[value]), std::back_inserter(all));
            }
            return all;
          }};
}

}  // namespace hearsay::test::naive
