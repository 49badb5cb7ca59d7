#include <fmt/format.h>

#include "tests/sift/naive_asker.h"

namespace hearsay::test::naive {
namespace {

constexpr const char* definitions = R"(
fact in_debt(?p) from a(actor: ?p) until b(target: ?p)
pattern step(?x, ?y) { b(actor: ?x, target: ?y, amount: 1) }
pattern reach(?x, ?y) { { step(?x, ?y) } or { reach(?x, ?m), reach(?m, ?y) } }
pattern tie({?x, ?y}) { step(?x, ?y) }
)";

}  // namespace

Bindings kept_if(bool holds, const Binding& binding) { return holds ? Bindings{binding} : Bindings{}; }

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

Question Asker::ask() {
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

std::string Asker::shuffled(const std::vector<Clause>& clauses) {
  std::vector<std::string> texts;
  for (const Clause& clause : clauses) {
    texts.insert(texts.begin() + draws_.below(texts.size() + 1), clause.text);
  }
  return fmt::format("{}", fmt::join(texts, ", "));
}

Term Asker::fresh(Holds holds, Sight& sight, bool is_named) {
  const int variable = ++variables_ < static_cast<int>(Binding{}.size()) ? variables_ : throw TooLarge{};
  sight.counted.push_back(variable);
  if (is_named) {
    sight.named[holds].push_back(variable);
  }
  return {variable, 0, fmt::format("?v{}", variable)};
}

Term Asker::known(Holds holds, Sight& sight) {
  const int variable = sight.named[holds].at(draws_.below(sight.named[holds].size()));
  return {variable, 0, fmt::format("?v{}", variable)};
}

Term Asker::any(Holds holds, Sight& sight) {
  if (holds != Holds::event && draws_.one_in(5)) {
    const int constant = draws_.below(people);
    return constant == 0 ? Term{}
                         : Term{-1, constant, fmt::format("{}{}", holds == Holds::person ? "p:" : "", constant)};
  }
  return sight.named[holds].empty() || draws_.one_in(holds == Holds::event ? 2 : 3) ? fresh(holds, sight)
                                                                                    : known(holds, sight);
}

std::vector<Clause> Asker::group(Sight& sight, int size, int depth) {
  std::vector<Clause> clauses{event(sight, fresh(Holds::event, sight))};
  while (static_cast<int>(clauses.size()) < size) {
    clauses.push_back(clause(sight, depth));
  }
  return clauses;
}

Clause Asker::clause(Sight& sight, int depth) {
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

Question random_question(const Log& log, Draws& draws) {
  try {
    return Asker{log, draws}.ask();
  } catch (const TooLarge&) {
    return {};
  }
}

}  // namespace hearsay::test::naive
