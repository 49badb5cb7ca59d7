#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "core/log/ids.h"

namespace hearsay {

/// Every piece of text in a history, kept once, so that an event holds numbers and no strings. Past
/// 128 MiB, text goes to a temporary file.
class Symbols {
 public:
  Symbols();
  /// A table that goes on from `base` without changing it, as for the literals of one query.
  explicit Symbols(const Symbols* base);
  Symbols(Symbols&&) noexcept;
  Symbols& operator=(Symbols&&) noexcept;
  ~Symbols();

  Symbol intern(std::string_view text);
  [[nodiscard]] std::optional<Symbol> find(std::string_view text) const;
  /// Empty for "none". The view lasts as long as the table.
  [[nodiscard]] std::string_view operator[](Symbol symbol) const;
  [[nodiscard]] std::size_t size() const;

 private:
  struct Store;
  std::unique_ptr<Store> store_;
};

}  // namespace hearsay
