// The clauses about facts, patterns and values, and those that hold other clauses.
#include <fmt/format.h>

#include "tests/sift/naive_asker.h"

namespace hearsay::test::naive {

int Asker::debt_after(int person, int event) const {
  int start = 0;
  for (int id = 1; id <= event; ++id) {
    start = log_[id].kind == 'b' && std::ranges::count(log_[id].targets, person) > 0 ? 0 : start;
    start = start == 0 && log_[id].kind == 'a' && log_[id].actor == person ? id : start;
  }
  return start;
}

Clause Asker::fact(Sight& sight) {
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
              const bool has_ever =
                  std::ranges::any_of(log_, [&](const Happening& one) { return one.kind == 'a' && one.actor == who; });
              const int before = debt_after(who, id - 1);
              const int start = std::array{debt_after(who, last_), has_ever ? 1 : 0, before,
                                           debt_after(who, id) == before ? before : 0}
                                    .at(shape);
              std::ranges::copy(unify(unify({binding}, person, {who}), spell, {start}), std::back_inserter(all));
            }
            return all;
          }};
}

Clause Asker::pattern(Sight& sight) {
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

Clause Asker::comparison(Sight& sight) {
  const Term event = known(Holds::event, sight);
  if (draws_.one_in(2)) {
    const Term value = any(Holds::person, sight);
    std::vector<std::vector<int>> targets(log_.size());
    std::ranges::transform(log_, targets.begin(), &Happening::targets);
    return relation(fmt::format("{}.target = {}", event.text, value.text == "_" ? event.text + ".target" : value.text),
                    event, value, targets);
  }
  const int day = draws_.below(60);
  return {fmt::format("{0}.amount != 2, {0}.date >= 1970-{1:02}-{2:02}", event.text, 1 + day / 31, 1 + day % 31 % 28),
          [=, this](const Binding& binding) {
            const Happening& one = log_[binding.at(event.variable)];
            return kept_if(one.amount % 2 == 1 && one.day >= day / 31 * 31 + day % 31 % 28, binding);
          }};
}

Clause Asker::choice(Sight& sight) {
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

Clause Asker::nested(Sight& sight, int depth) {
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

}  // namespace hearsay::test::naive
