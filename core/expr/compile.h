#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/expr/code.h"
#include "core/expr/parser.h"
#include "core/expr/tree.h"

namespace hearsay::expr {

/// The types of something that could be anything, or that was already reported. They clash with none.
inline constexpr Types any_type{UINT32_MAX};

/// "a number", "text or an entity".
std::string describe(Types types);

/// What a host says that a name or a call stands for.
struct Meaning {
  Code::Step step = Code::Step::constant;
  std::uint32_t key = 0;
  Value value;
  Types types = any_type;

  static Meaning constant(Value value) { return {Code::Step::constant, 0, value, Types::only(value.type())}; }
  /// `Environment::slots[index]`, which is the fastest.
  static Meaning slot(std::uint32_t index, Types types) { return {Code::Step::slot, index, {}, types}; }
  static Meaning read(std::uint32_t key, Types types) { return {Code::Step::read, key, {}, types}; }
  static Meaning call(std::uint32_t key, Types types) { return {Code::Step::host_call, key, {}, types}; }
};

/// The host's side of checking an expression.
class Scope {
 public:
  Scope(Source its_source, Symbols& its_symbols) : source(its_source), symbols(&its_symbols) {}
  virtual ~Scope() = default;

  /// The meaning of a name, variable, reference or extension, or of a whole path such as `a.b.c`.
  /// For one that it does not know, the host calls `report` and gives `Meaning{}`.
  virtual Meaning resolve(const Tree& name) = 0;
  /// A function of the host's, which hides a built-in one of that name. Its arguments are evaluated first, unless
  /// the meaning is not a `call`. To read the arguments as names, as in `has(kind)`, see `resolves_whole`.
  virtual std::optional<Meaning> function(const Tree& /*call*/, std::span<const Types> /*arguments*/) {
    return std::nullopt;
  }
  /// Whether this call goes to `resolve` as it stands, with its arguments unchecked.
  [[nodiscard]] virtual bool resolves_whole(const Tree& /*call*/) const { return false; }
  /// The host's functions, for the hint after a slip.
  [[nodiscard]] virtual std::vector<std::string> function_names() const { return {}; }
  /// Throws by default. If it returns, checking goes on, so that a host can gather every error.
  virtual void report(const Error& error) { throw Error{error}; }

  Source source;
  Symbols* symbols;  ///< Takes the text in the expression.
};

/// Checks the types in a tree, and that it may give one of those `wanted`.
Code compile(const Tree& tree, Scope& scope, Types wanted = any_type);

/// The names in a path, such as {"a", "b", "c"}. Empty if it does not start with a name.
std::vector<std::string> path_of(const Tree& tree);

}  // namespace hearsay::expr
