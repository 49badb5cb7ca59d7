#pragma once

#include <cstdint>
#include <cwchar>
#include <span>
#include <vector>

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
    const wchar_t* const found = tags_.empty() ? nullptr : std::wmemchr(tags_.data(), tag_of(subject), tags_.size());
    return found == nullptr ? nullptr : &models_[static_cast<std::size_t>(found - tags_.data())];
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
  /// All the memory that it takes.
  [[nodiscard]] std::size_t bytes() const;

  /// The model of the subject, which is empty if it is new.
  Model& model_of(Entity subject) {
    const Model* found = find(subject);
    return found == nullptr ? add_model(subject) : models_[static_cast<std::size_t>(found - models_.data())];
  }
  void drop_model(Entity subject);
  void fall_for(const Deception& deception);
  void see_through(EventId lie);
  void set_last_lapse(Date date) { last_lapse_ = date; }

  HEARSAY_FIELDS(models_, tags_, deceptions_, last_lapse_)

 private:
  // A mind is small and bounded, so the C library's vectorised search of a few cache lines beats a hash table.
  static_assert(sizeof(wchar_t) == sizeof(std::uint32_t));
  static constexpr unsigned number_bits = 26;
  static wchar_t tag_of(Entity subject) {
    return static_cast<wchar_t>(static_cast<std::uint32_t>(subject.type) << number_bits | subject.number);
  }

  Model& add_model(Entity subject);

  std::vector<Model> models_;
  std::vector<wchar_t> tags_;  // Of their subjects.
  std::vector<Deception> deceptions_;
  Date last_lapse_;
};

}  // namespace hearsay::minds
