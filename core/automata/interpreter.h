#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/automata/world.h"
#include "core/expr/code.h"

namespace hearsay::automata {

/// Evaluates a world's formulas. A run and a lookahead differ only in where values come from and how chance
/// falls, so a probability is written once and serves both.
class Interpreter : public expr::Environment {
 public:
  explicit Interpreter(World& world) : Environment(*world.symbols, world.lists), world_(&world) {}

  /// Throws, with the formula's place, unless it gives one of the `wanted` types.
  Value evaluate(const Formula& formula, Types wanted) {
    const Value value = formula.code.evaluate(*this);
    require(value, wanted, formula);
    return value;
  }
  /// The value that a rule gives its property.
  Value apply(const Rule& rule) {
    ++evaluations_;
    return evaluate(rule.formula, types_of(rule.target));
  }
  /// The options of a choice. The view lasts as long as the world.
  std::span<const Value> options_of(const Rule& choice);

  /// How many rules it has evaluated.
  [[nodiscard]] std::uint64_t evaluations() const { return evaluations_; }

  Value call(std::uint32_t key, std::span<const Value> arguments) final;

 protected:
  /// A rule over a thousand entities or members is one rule, and must not stretch a budget a thousandfold.
  static constexpr std::size_t terms_per_evaluation = 50;

  /// For a probability strictly between 0 and 1.
  virtual bool chance(double probability) = 0;
  /// One of `count` equally likely outcomes, from 0.
  virtual std::size_t one_of(std::size_t count) = 0;

  [[nodiscard]] const World& world() const { return *world_; }
  /// Counts the work of going through a list.
  void handle(std::span<const Value> members) { list_work_ += members.size() / terms_per_evaluation; }
  /// All such work so far, in rules' worth.
  [[nodiscard]] std::uint64_t list_work() const { return list_work_; }

 private:
  [[nodiscard]] Types types_of(PropertyId property) const {
    return Types::only(world_->properties[property].initial.type());
  }
  void require(Value value, Types wanted, const Formula& formula) const {
    if (!wanted.has(value.type()) || world_->has_too_many_lists()) [[unlikely]] {
      reject(value, wanted, formula);
    }
    if (value.type() == Type::list) {
      check_list(value, formula);
    }
  }
  [[noreturn]] void reject(Value value, Types wanted, const Formula& formula) const;
  void check_list(Value list, const Formula& formula) const;
  Value roll(double lowest, double highest);
  Value list_call(Verb verb, std::span<const Value> members, Value member);

  const World* world_;
  std::uint64_t evaluations_ = 0;
  std::uint64_t list_work_ = 0;
};

}  // namespace hearsay::automata
