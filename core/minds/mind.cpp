#include "core/minds/mind.h"

namespace hearsay::minds {

std::size_t Mind::bytes() const {
  std::size_t total = sizeof(Mind) + models_.capacity() * sizeof(Model) + deceptions_.capacity() * sizeof(Deception) +
                      tags_.capacity() * sizeof(wchar_t) + hints_.heap_bytes();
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
  invariant(subject.number >> number_bits == 0 && static_cast<unsigned>(subject.type) >> (32 - number_bits) == 0,
            "a subject's type and number fit in one tag");
  tags_.push_back(tag_of(subject));
  return models_.emplace_back(subject);
}

void Mind::drop_model(Entity subject) {
  const auto position = static_cast<std::size_t>(find(subject) - models_.data());
  std::swap(models_[position], models_.back());
  std::swap(tags_[position], tags_.back());
  note_position(tags_[position], position);
  models_.pop_back();
  tags_.pop_back();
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

}  // namespace hearsay::minds
