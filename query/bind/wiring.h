#pragma once

#include <cstddef>

#include "query/bind/program.h"

namespace hearsay::sift {

/// Counts the work of checking and planning, which nesting can make exponential, and refuses to do too much.
class Effort {
 public:
  void spend(std::size_t units);

 private:
  std::size_t spent_ = 0;
};

/// Works out what each atom needs and binds, and throws for a variable that nothing binds.
/// `given` is bound from the start, and `wanted` must be by the end.
void wire(Body& body, const Slots& given, const Slots& wanted, const Program& program, Effort& effort);

Error unbound_variable(const Excerpt& where, const std::string& name, std::span<const std::string> bound);

/// Whether the atom can run once these are bound.
bool is_ready(const Atom& atom, const Slots& bound, Effort& effort);

}  // namespace hearsay::sift
