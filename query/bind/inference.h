#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "query/bind/names.h"
#include "query/bind/wiring.h"

namespace hearsay::sift {

struct Binding {
  Slot slot = Slot::none;
  Sort sort;
};
/// The variables in sight, by name.
using Scope = std::map<std::string, Binding, std::less<>>;

/// Visits each variable that is written in the clauses, outside any `not`, `unless` or aggregate.
void for_each_variable(const Group& group, const std::function<void(const Tree&)>& visit);
void for_each_variable(const Call& call, const std::function<void(const Tree&)>& visit);
void for_each_variable(const Tree& tree, const std::function<void(const Tree&)>& visit);

bool is_distinct(const Call& call);

/// Counts how deep groups and patterns lie within each other, while it lives. It throws past the limit.
class Descent {
 public:
  Descent(std::size_t& depth, const Excerpt& where);
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;
  ~Descent() { --*depth_; }

 private:
  std::size_t* depth_;
};

/// Works out the sorts of variables before their clauses are lowered, so that the order of clauses cannot matter.
class Inference {
 public:
  Inference(const Catalog& catalog, Names& names, CallGraph& calls, Effort& effort)
      : catalog_(&catalog), names_(&names), calls_(&calls), effort_(&effort) {}

  /// Adds what the clauses say of their variables to the scope. Throws if two of them disagree.
  void infer(const Script& script, const Group& group, Scope& scope);
  void infer(const Script& script, const Call& call, Scope& scope);
  [[nodiscard]] Sort sort_of(const Script& script, const Tree& tree, const Scope& scope);
  /// The sorts of a fact's or a pattern's arguments.
  std::vector<Sort> parameters(const Callee& callee, const Call& call);

 private:
  void infer_choice(const Script& script, const Clause& choice, Scope& scope);
  void infer_equalities(const Script& script, const Group& group, Scope& scope, bool from_literals);
  Sort sort_of_aggregate(const Script& script, const Tree& tree, Scope scope);
  const std::vector<Sort>& signature(const Declaration& declaration);
  std::vector<Sort> work_out_signature(const Declaration& declaration);

  const Catalog* catalog_;
  Names* names_;
  CallGraph* calls_;
  Effort* effort_;
  std::size_t depth_ = 0;
  std::map<const Declaration*, std::vector<Sort>> signatures_;
};

}  // namespace hearsay::sift
