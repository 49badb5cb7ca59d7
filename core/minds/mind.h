#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/log/snapshot.h"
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
    const auto found = positions_.find(subject);
    return found == positions_.end() ? nullptr : &models_[found->second];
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
    const auto [found, is_new] = positions_.try_emplace(subject, static_cast<std::uint32_t>(models_.size()));
    return is_new ? add_model(subject) : models_[found->second];
  }
  void drop_model(Entity subject);
  void fall_for(const Deception& deception);
  void see_through(EventId lie);
  void set_last_lapse(Date date) { last_lapse_ = date; }

  void save(SnapshotWriter& out) const;
  void load(SnapshotReader& in);

 private:
  Model& add_model(Entity subject);

  std::vector<Model> models_;
  absl::flat_hash_map<Value, std::uint32_t> positions_;
  std::vector<Deception> deceptions_;
  Date last_lapse_;
};

}  // namespace hearsay::minds
