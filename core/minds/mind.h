#pragma once

#include <bit>
#include <cstdint>
#include <cwchar>
#include <span>
#include <vector>

#include "core/log/position_hints.h"
#include "core/minds/model.h"

namespace hearsay::minds {

/// A lie that someone fell for. They do not know it for one, but they remember who said it.
struct Deception {
  Value subject;
  Value liar;
  Value value;
  EventId lie;
  Date date;
  Facet facet{};
  HEARSAY_FIELDS(subject, liar, value, lie, date, facet)
};

/// One character's models of people and places.
class Mind {
 public:
  static constexpr std::size_t most_deceptions = 8;

  [[nodiscard]] const Model* find(Entity subject) const {
    const std::size_t position = position_of(tag_of(subject));
    return position == tags_.size() ? nullptr : &models_[position];
  }
  [[nodiscard]] const Belief* belief(Entity subject, Facet facet) const {
    const Model* model = find(subject);
    return model == nullptr ? nullptr : model->find(facet);
  }
  /// In an order that depends only on the events.
  [[nodiscard]] std::span<const Model> models() const { return models_; }
  [[nodiscard]] std::span<const Deception> deceptions() const { return deceptions_; }
  /// The day of the last lapse of memory, or else of the first belief.
  [[nodiscard]] Date last_lapse() const { return last_lapse_; }
  [[gnu::always_inline]] void prefetch() const {
    hearsay::prefetch(std::span{tags_});
    hints_.prefetch();
    hearsay::prefetch(models());
  }
  /// All the memory that it takes.
  [[nodiscard]] std::size_t bytes() const;

  /// The model of the subject, which is empty if it is new.
  Model& model_of(Entity subject) {
    const wchar_t tag = tag_of(subject);
    const std::size_t position = position_of(tag);
    Model& model = position == tags_.size() ? add_model(subject) : models_[position];
    note_position(tag, position);
    return model;
  }
  void drop_model(Entity subject);
  void fall_for(const Deception& deception);
  void see_through(EventId lie);
  void set_last_lapse(Date date) { last_lapse_ = date; }

  HEARSAY_FIELDS(models_, tags_, deceptions_, last_lapse_)

 private:
  static_assert(sizeof(wchar_t) == sizeof(std::uint32_t));
  static constexpr unsigned number_bits = 26;
  static wchar_t tag_of(Entity subject) {
    return static_cast<wchar_t>(static_cast<std::uint32_t>(subject.type) << number_bits | subject.number);
  }

  /// People and places are numbered apart, so each type starts elsewhere among the hints.
  static std::uint32_t hint_key(wchar_t tag) {
    constexpr std::uint32_t between_types = 167;
    const auto bits = std::bit_cast<std::uint32_t>(tag);
    return bits + (bits >> number_bits) * between_types;
  }

  /// Past the last, if it is not here. A mind is small and bounded, so a hint and then the C library's vectorised
  /// search of a few cache lines beat a hash table.
  [[nodiscard]] std::size_t position_of(wchar_t tag) const {
    const std::size_t hint = hints_.guess(hint_key(tag));
    if (hint < tags_.size() && tags_[hint] == tag) {
      return hint;
    }
    const wchar_t* const found = tags_.empty() ? nullptr : std::wmemchr(tags_.data(), tag, tags_.size());
    return found == nullptr ? tags_.size() : static_cast<std::size_t>(found - tags_.data());
  }
  void note_position(wchar_t tag, std::size_t position) { hints_.note(hint_key(tag), position, tags_.size()); }
  Model& add_model(Entity subject);

  std::vector<Model> models_;
  std::vector<wchar_t> tags_;  // Of their subjects.
  PositionHints hints_;
  std::vector<Deception> deceptions_;
  Date last_lapse_;
};

}  // namespace hearsay::minds
