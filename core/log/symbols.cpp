#include "core/log/symbols.h"

#include <absl/hash/hash.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "core/log/arena.h"
#include "core/log/error.h"

namespace hearsay {
namespace {

/// Texts by position. Each is its length and then its bytes, and a page holds the addresses of a run of them.
class TextList {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] std::string_view operator[](std::size_t position) const {
    Arena::Address address;
    std::memcpy(&address, entry_of(position), sizeof address);
    const char* const stored = arena_[address];
    Length length = 0;
    std::memcpy(&length, stored, sizeof length);
    return {stored + sizeof length, length};
  }

  void add(std::string_view text) {
    if (size_ == pages_.size() * page_length) {
      pages_.push_back(arena_.add(page_length * sizeof(Arena::Address)));
    }
    const auto length = static_cast<Length>(text.size());
    const Arena::Address address = arena_.add(sizeof length + length);
    std::memcpy(arena_[address], &length, sizeof length);
    std::ranges::copy(text, arena_[address] + sizeof length);
    std::memcpy(entry_of(size_++), &address, sizeof address);
  }

 private:
  using Length = std::uint32_t;
  static constexpr std::size_t page_length = 1'024;
  static constexpr std::size_t memory_bytes = std::size_t{128} << 20U;

  [[nodiscard]] char* entry_of(std::size_t position) const {
    return arena_[pages_[position / page_length]] + position % page_length * sizeof(Arena::Address);
  }

  Arena arena_{memory_bytes};
  std::vector<Arena::Address> pages_;
  std::size_t size_ = 0;
};

/// Finds a text's position. It is all that stays in memory for each text, so it takes 7 to 11 bytes for one. A
/// library's table would take twice that as it grew, and read the texts in no order to do so.
class TextIndex {
 public:
  [[nodiscard]] std::optional<std::size_t> find(std::string_view text, const TextList& texts) const {
    const std::uint64_t hash = hash_of(text);
    for (std::size_t at = home_of(hash); slots_[at].count != 0; at = after(at)) {
      if (slots_[at].check == check_of(hash) && texts[slots_[at].count - 1] == text) {
        return slots_[at].count - 1;
      }
    }
    return std::nullopt;
  }

  void add_last_of(const TextList& texts) {
    constexpr double greatest_load = 0.85;
    if (static_cast<double>(texts.size()) > greatest_load * static_cast<double>(slots_.size())) {
      rebuild(texts);
    } else {
      place(texts.size() - 1, hash_of(texts[texts.size() - 1]));
    }
  }

 private:
  struct [[gnu::packed]] Slot {
    std::uint32_t count = 0;  // The position, from 1.
    std::uint16_t check = 0;
  };

  static std::uint64_t hash_of(std::string_view text) { return absl::HashOf(text); }
  static std::uint16_t check_of(std::uint64_t hash) { return static_cast<std::uint16_t>(hash); }
  [[nodiscard]] std::size_t home_of(std::uint64_t hash) const { return (hash >> 16U) % slots_.size(); }
  [[nodiscard]] std::size_t after(std::size_t at) const { return at + 1 == slots_.size() ? 0 : at + 1; }

  void place(std::size_t position, std::uint64_t hash) {
    std::size_t at = home_of(hash);
    while (slots_[at].count != 0) {
      at = after(at);
    }
    slots_[at] = {static_cast<std::uint32_t>(position + 1), check_of(hash)};
  }

  void rebuild(const TextList& texts) {
    // While it is small, spare slots cost less than the probes that they save.
    constexpr std::size_t small = std::size_t{1} << 20U;
    const std::size_t size = slots_.size() < small ? slots_.size() * 4 : slots_.size() * 3 / 2;
    slots_ = std::vector<Slot>(1);  // So that the old and the new are never held together.
    slots_.resize(size);
    std::array<std::uint64_t, 32> hashes{};
    for (std::size_t first = 0; first < texts.size(); first += hashes.size()) {
      const std::size_t count = std::min(hashes.size(), texts.size() - first);
      for (std::size_t n = 0; n < count; ++n) {
        hashes[n] = hash_of(texts[first + n]);
        __builtin_prefetch(&slots_[home_of(hashes[n])]);
      }
      for (std::size_t n = 0; n < count; ++n) {
        place(first + n, hashes[n]);
      }
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
};

}  // namespace

struct Symbols::Store {
  const Symbols* base = nullptr;
  std::size_t base_size = 0;
  TextList texts;
  TextIndex index;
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
  if (size() == UINT32_MAX) {
    throw Error{"a history holds at most 4,294,967,295 different pieces of text"};
  }
  store_->texts.add(text);
  store_->index.add_last_of(store_->texts);
  return Symbol::from_index(size() - 1);
}

std::optional<Symbol> Symbols::find(std::string_view text) const {
  if (const auto position = store_->index.find(text, store_->texts)) {
    return Symbol::from_index(store_->base_size + *position);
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
