#include "core/expr/lists.h"

#include <absl/container/flat_hash_map.h>
#include <absl/types/span.h>

#include <memory_resource>
#include <vector>

namespace hearsay::expr {

struct Lists::Store {
  std::pmr::monotonic_buffer_resource arena;
  std::vector<std::span<const Value>> lists;
  absl::flat_hash_map<absl::Span<const Value>, Value> by_members;
};

Lists::Lists() : store_(std::make_unique<Store>()) {}
Lists::Lists(Lists&&) noexcept = default;
Lists& Lists::operator=(Lists&&) noexcept = default;
Lists::~Lists() = default;

Value Lists::intern(std::span<const Value> members) {
  if (const auto known = store_->by_members.find(absl::MakeConstSpan(members)); known != store_->by_members.end()) {
    return known->second;
  }
  Value* copy = std::pmr::polymorphic_allocator<Value>{&store_->arena}.allocate(members.size() + 1);
  std::uninitialized_copy(members.begin(), members.end(), copy);
  const Value list = Value::list_at(static_cast<std::uint32_t>(store_->lists.size()));
  store_->lists.emplace_back(copy, members.size());
  store_->by_members.emplace(absl::MakeConstSpan(copy, members.size()), list);
  constexpr std::size_t bytes_per_list = 64;
  bytes_ += (members.size() + 1) * sizeof(Value) + bytes_per_list;
  return list;
}

std::span<const Value> Lists::operator[](Value list) const { return store_->lists[list.payload()]; }

}  // namespace hearsay::expr
