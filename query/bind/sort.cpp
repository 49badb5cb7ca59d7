#include "query/bind/sort.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/expr/compile.h"
#include "query/bind/atoms.h"
#include "query/english.h"

namespace hearsay::sift {
namespace {

template <class T>
void unite(std::vector<T>& sorted, const std::vector<T>& others) {
  for (const T& other : others) {
    const auto place = std::ranges::lower_bound(sorted, other);
    if (place == sorted.end() || *place != other) {
      sorted.insert(place, other);
    }
  }
}

/// What two sorted lists have in common, where an empty one stands for everything.
template <class List>
List in_common(const List& one, const List& other) {
  List common;
  std::ranges::set_intersection(one, other, std::inserter(common, common.end()));
  if (one.empty() || other.empty()) {
    return one.empty() ? other : one;
  }
  return common;
}

bool is_any_entity(const Sort& sort) { return sort.may_be(Type::entity) && sort.entity_types.empty(); }

}  // namespace

bool Sort::fits(const Sort& other) const {
  const Types common = types & other.types;
  if (common == Types::only(Type::entity) && !is_any_entity(*this) && !is_any_entity(other)) {
    return !in_common(entity_types, other.entity_types).empty();
  }
  return !is_known() || !other.is_known() || common != Types{};
}

Sort both(const Sort& one, const Sort& other) {
  if (!one.is_known() || !other.is_known()) {
    return one.is_known() ? one : other;
  }
  Sort sort{one.types & other.types, in_common(one.kinds, other.kinds), one.origins,
            in_common(one.entity_types, other.entity_types)};
  unite(sort.origins, other.origins);
  return sort;
}

Sort either(Sort one, const Sort& other) {
  const bool is_any_kind = one.kinds.empty() || other.kinds.empty();
  const bool is_any_type = (one.is_known() && is_any_entity(one)) || is_any_entity(other);
  one.types = one.types | other.types;
  unite(one.origins, other.origins);
  unite(one.kinds, other.kinds);
  one.kinds.resize(is_any_kind ? 0 : one.kinds.size());
  one.entity_types.insert(other.entity_types.begin(), other.entity_types.end());
  if (is_any_type) {
    one.entity_types.clear();
  }
  return one;
}

std::string describe(const Sort& sort) {
  if (sort.types == Types::only(Type::entity) && !sort.entity_types.empty()) {
    return with_article(fmt::format("{}", fmt::join(sort.entity_types, " or ")));
  }
  if (sort.types.has(spell_type)) {
    return "a spell";
  }
  return sort.types.has(chain_type) ? "a chain" : expr::describe(sort.types);
}

}  // namespace hearsay::sift
