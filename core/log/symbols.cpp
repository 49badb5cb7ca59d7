#include "core/log/symbols.h"

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <string>

#include "core/log/error.h"

namespace hearsay {

struct Symbols::Store {
  const Symbols* base = nullptr;
  std::size_t base_size = 0;
  std::deque<std::string> texts;  // A deque, so that views of them stay valid as it grows.
  absl::flat_hash_map<std::string_view, Symbol> by_text;
};

Symbols::Symbols() : store_(std::make_unique<Store>()) {}

Symbols::Symbols(const Symbols* base) : Symbols() {
  store_->base = base;
  store_->base_size = base->size();
}

Symbols::Symbols(Symbols&&) noexcept = default;
Symbols& Symbols::operator=(Symbols&&) noexcept = default;
Symbols::~Symbols() = default;

Symbol Symbols::intern(std::string_view text) {
  if (const auto known = find(text)) {
    return *known;
  }
  const Symbol symbol = Symbol::from_index(size());
  store_->by_text.emplace(store_->texts.emplace_back(text), symbol);
  return symbol;
}

std::optional<Symbol> Symbols::find(std::string_view text) const {
  if (const auto found = store_->by_text.find(text); found != store_->by_text.end()) {
    return found->second;
  }
  return store_->base != nullptr ? store_->base->find(text) : std::nullopt;
}

std::string_view Symbols::operator[](Symbol symbol) const {
  if (!symbol) {
    return {};
  }
  if (symbol.number > size()) {
    throw Error{"the history is damaged: an event refers to text that it does not hold"};
  }
  return symbol.index() < store_->base_size ? (*store_->base)[symbol]
                                            : store_->texts[symbol.index() - store_->base_size];
}

std::size_t Symbols::size() const { return store_->base_size + store_->texts.size(); }

}  // namespace hearsay
