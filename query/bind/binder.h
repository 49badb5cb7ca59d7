#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/expr/compile.h"
#include "query/bind/inference.h"
#include "query/bind/program.h"

namespace hearsay::sift {

/// Checks a script against a history, and lowers it to a program. Its members are defined in clauses.cpp,
/// values.cpp, definitions.cpp and results.cpp.
class Binder {
 public:
  Binder(const Facts& facts, const Glossary& glossary, Program& program);

  /// Throws for any mistake in a definition, whether or not a query uses it.
  void check(const Declaration& declaration);
  /// With `about`, only the matches that involve that entity.
  void bind_find(const Script& script, Entity about);
  void bind_by_name(const Declaration& declaration, Entity about);

 private:
  /// The variables and events that tell one match from another, for a count.
  struct Tally {
    Slots counted;
    /// The groups of an `or` share these by position, so that an event which fits two groups is one match.
    std::vector<Slot> unnamed_events;
    std::size_t unnamed_used = 0;
  };

  /// Where a clause is being lowered.
  struct Site {
    const Script* script = nullptr;
    Scope scope;
    Body* body = nullptr;
    Excerpt clause;
    When when;  ///< For facts that have no time of their own.
    Tally* tally = nullptr;
    Slots* witnesses = nullptr;
    bool tells = false;        ///< Whether a pattern here gives the rows its `tell` and its `notable` values.
    bool is_optional = false;  ///< Inside an `or`.
    bool has_totals = false;   ///< Among the columns or the sort keys.

    /// For the inside of a `not`, an `unless` or an aggregate.
    [[nodiscard]] Site inner(Body& its_body) const { return {script, scope, &its_body, clause, when}; }
    [[nodiscard]] Error error(std::size_t offset, std::string message, std::string hint = {}) const {
      return script->source().error(offset, std::move(message), std::move(hint));
    }
  };

  // Clauses.
  template <class Syntax>
  void enter(const Syntax& syntax, Site& site) {
    for_each_variable(syntax, [&](const Tree& variable) { declare(variable.text, variable.offset, site); });
    inference_.infer(*site.script, syntax, site.scope);
  }
  void declare(const std::string& name, std::size_t offset, Site& site);
  void lower(const Group& group, Site& site);
  void lower(const Clause& clause, Site& site);
  void lower_sequence(const Clause& clause, Site& site);
  Slot lower_event(const Call& call, Site& site);
  void lower_next(const Call& call, Slot after, Slot chosen, const std::set<std::string>& earlier, Site& site);
  void place_within(Slot event, const Tree& spell, Site& site);
  void lower_unless(const Clause& clause, Site& site);
  void lower_causal(const Clause& clause, Site& site);
  void lower_choice(const Clause& clause, Site& site);
  void lower_distinct(const Call& call, Site& site);
  void order(Slot earlier, Slot later, const std::optional<Within>& within, Site& site);
  Atom& add(decltype(Atom::what) what, Site& site);
  Slot witness(Site& site);

  // Values.
  Slot fresh(std::string name = {}, Excerpt origin = {});
  Slot constant(Value value);
  /// The slot that holds a value: `into`, if that is given.
  Binding value(const Tree& tree, const Sort& expected, Site& site, Slot into = Slot::none);
  Binding unchecked_value(const Tree& tree, const Sort& expected, Site& site, Slot into);
  /// For `_`, the first gives no slot, and the second one that nothing else has.
  Slot argument(const Tree& tree, const Sort& expected, Site& site);
  Slot slot_for(const Tree& tree, const Sort& expected, Site& site);
  Binding member(const Tree& tree, const Tree* time, Site& site, Slot into);
  Binding aggregate(const Tree& tree, Site& site, Slot into);
  void lower_condition(const Tree& tree, Site& site);
  expr::Code compile(const Tree& tree, const Sort& expected, Types wanted, Site& site);
  Tree with_slots(const Tree& tree, const Sort& expected, Site& site, std::vector<expr::Meaning>& meanings);
  When time_of(Tense tense, const Tree& when, Site& site);
  Formula formula(const Tree& tree, const Sort& expected, const Site& site);

  // Facts and patterns.
  void lower_call(const Call& call, Site& site);
  void apply(const Callee& callee, const std::vector<Slot>& arguments, When when, Slot spell, Site& site);
  void apply_pattern(const Declaration& pattern, const std::vector<Slot>& arguments, When when, Site& site);
  void write_out(const Declaration& pattern, std::vector<Slot> arguments, When when, Site& site);
  void write_out_as_given(const Declaration& pattern, const std::vector<Slot>& arguments, When when, Site& caller);
  std::size_t routine(const Callee& callee, std::size_t arity, Tense tense, const Site& caller);
  std::size_t defined_fact(const Declaration& fact);
  DefinedFact::Boundary boundary(const Declaration& fact, const Clause& clause, const DefinedFact& defined, bool ends);
  std::vector<Slot> fresh_parameters(const Declaration& declaration);

  // Results.
  void remark(const Story& story, Site& site);
  Site top_site(const Script& script, Tally* tally, Slots& witnesses);
  void bind_columns(const Find& find, Site& site);
  void bind_order(const Find& find, Site& site);
  void keep_about(Entity about, const Slots& witnesses, Site& site);
  void finish(const Slots& witnesses, Entity about, Site& site);

  const Facts* facts_;
  Program* program_;
  Effort effort_;
  Names names_;
  CallGraph calls_;
  Inference inference_;
  std::size_t depth_ = 0;
  std::size_t atom_count_ = 0;
  Slots whole_group_;  // What is known only once all the matches of a row are in.
  std::map<std::uint64_t, Slot> constants_;
  std::map<std::tuple<const Declaration*, FactId, Tense>, std::size_t> routines_;
  std::map<const Declaration*, std::size_t> defined_facts_;
};

}  // namespace hearsay::sift
