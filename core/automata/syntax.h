#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/automata/problems.h"
#include "core/expr/tree.h"

// A world's file, as it was written.
namespace hearsay::automata {

inline constexpr std::size_t file_size_limit = 1'000'000;
inline constexpr std::size_t name_size_limit = 100;
inline constexpr int depth_limit = 100;

/// How an agent reckons with chance when it looks ahead.
enum class Foresight : std::uint8_t {
  expected,  ///< Weighs every outcome by its probability.
  sampled,   ///< Imagines one outcome, and takes it for the future.
};

struct Horizon {
  int depth = 5;
  double discount = 0.95;
  Foresight foresight = Foresight::expected;
};

namespace syntax {

struct Name {
  std::string text;
  std::size_t offset = 0;
};

/// `owner.property`. After `knows`, the property may be left out.
struct Path {
  Name owner;
  Name property;
};

struct FirstValue {
  Name property;
  expr::Tree value;
};

struct Declaration {
  bool is_type = false;
  Name name;
  std::optional<Name> parent;
  std::vector<FirstValue> properties;
};

struct Assignment {
  Path target;
  expr::Tree value;
};

struct Mind {
  expr::Tree objective;
  Horizon horizon;
  std::vector<Path> knows;  ///< Empty for everything.
  std::vector<Assignment> imagines;
};

/// A `rule`, or a `choose`, whose value is its list of options.
struct Statement : Assignment {
  std::optional<Mind> mind;
};

struct Telling {
  Name property;
  std::optional<expr::Tree> value;
  expr::Tree sentence;
};

struct File {
  std::vector<Declaration> declarations;
  std::vector<Statement> statements;
  std::vector<Telling> tellings;
};

/// After a statement that is malformed, it goes on with the next.
File parse(Problems& problems);

/// The one spelling of a name: `hero crab` is hero_crab.
std::string canonical(std::string name);
/// A name as a sentence has it.
std::string spoken(std::string name);

}  // namespace syntax
}  // namespace hearsay::automata
