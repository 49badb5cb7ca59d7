#include "query/bind/sort.h"

#include <algorithm>

#include "core/expr/compile.h"
#include "query/bind/atoms.h"

namespace hearsay::sift {
namespace {

template <class T>
std::vector<T> united(std::vector<T> one, const std::vector<T>& other) {
  one.insert(one.end(), other.begin(), other.end());
  std::ranges::sort(one);
  one.erase(std::unique(one.begin(), one.end()), one.end());
  return one;
}

}  // namespace

Sort both(const Sort& one, const Sort& other) {
  if (!one.is_known() || !other.is_known()) {
    return one.is_known() ? one : other;
  }
  Sort sort{one.types & other.types, {}, united(one.origins, other.origins)};
  std::ranges::set_intersection(one.kinds, other.kinds, std::back_inserter(sort.kinds));
  if (sort.kinds.empty()) {
    sort.kinds = one.kinds.empty() ? other.kinds : one.kinds;
  }
  return sort;
}

Sort either(const Sort& one, const Sort& other) {
  const bool is_any_kind = one.kinds.empty() || other.kinds.empty();
  return {one.types | other.types, is_any_kind ? std::vector<KindId>{} : united(one.kinds, other.kinds),
          united(one.origins, other.origins)};
}

std::string describe(const Sort& sort) {
  if (sort.types.has(spell_type)) {
    return "a spell";
  }
  return sort.types.has(chain_type) ? "a chain" : expr::describe(sort.types);
}

}  // namespace hearsay::sift
