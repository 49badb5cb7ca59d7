#include "core/minds/mind.h"

namespace hearsay::minds {

std::size_t Mind::bytes() const {
  std::size_t total = sizeof(Mind) + models_.capacity() * sizeof(Model) + deceptions_.capacity() * sizeof(Deception) +
                      positions_.capacity() * (sizeof(decltype(positions_)::value_type) + 1);
  for (const Model& model : models_) {
    total += model.heap_bytes();
  }
  return total;
}

Model& Mind::add_model(Entity subject) {
  constexpr std::size_t growth = 16;
  if (models_.size() == models_.capacity()) {
    models_.reserve(models_.size() + growth);
  }
  return models_.emplace_back(subject);
}

void Mind::drop_model(Entity subject) {
  const std::uint32_t position = positions_.at(subject);
  std::swap(models_[position], models_.back());
  positions_[models_[position].subject()] = position;
  positions_.erase(subject);
  models_.pop_back();
  std::erase_if(deceptions_, [&](const Deception& deception) { return deception.subject == subject; });
}

void Mind::fall_for(const Deception& deception) {
  if (deceptions_.size() == most_deceptions) {
    deceptions_.erase(deceptions_.begin());
  }
  deceptions_.push_back(deception);
}

void Mind::see_through(EventId lie) {
  std::erase_if(deceptions_, [&](const Deception& deception) { return deception.lie == lie; });
}

void Mind::save(SnapshotWriter& out) const { out(models_, deceptions_, last_lapse_); }

void Mind::load(SnapshotReader& in) {
  in(models_, deceptions_, last_lapse_);
  positions_.reserve(models_.size());
  for (std::uint32_t position = 0; position < models_.size(); ++position) {
    positions_.emplace(models_[position].subject(), position);
  }
}

}  // namespace hearsay::minds
