#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "core/log/value.h"

namespace hearsay::expr {

/// Lists as values. Each is kept once, so two are equal exactly when their `Value`s are.
class Lists {
 public:
  Lists();
  Lists(Lists&&) noexcept;
  Lists& operator=(Lists&&) noexcept;
  ~Lists();

  Value intern(std::span<const Value> members);
  /// The view lasts as long as the table.
  [[nodiscard]] std::span<const Value> operator[](Value list) const;
  /// Roughly what the table takes.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  struct Store;
  std::unique_ptr<Store> store_;
  std::size_t bytes_ = 0;
};

}  // namespace hearsay::expr
