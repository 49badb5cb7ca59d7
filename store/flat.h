#pragma once

#include <flatbuffers/flatbuffers.h>
#include <segment_generated.h>

#include <bit>
#include <cstdint>
#include <optional>

#include "core/log/date.h"
#include "store/bytes.h"

// What the store's own files share for reading and writing FlatBuffers.
namespace hearsay {

static_assert(std::endian::native == std::endian::little, "packed numbers and digests are read as little-endian words");

using Builder = flatbuffers::FlatBufferBuilder;

template <class Root>
const Root& verified(const Bytes& bytes) {
  constexpr flatbuffers::uoffset_t deepest = 16;
  flatbuffers::Verifier verifier{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), deepest, INT32_MAX};
  if (!verifier.VerifyBuffer<Root>(nullptr)) {
    throw Damage{"a stored value is malformed"};
  }
  return *flatbuffers::GetRoot<Root>(bytes.data());
}

template <class Root>
Bytes finished(Builder& builder, flatbuffers::Offset<Root> root) {
  builder.Finish(root);
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

inline fb::Time to_stored(Time time) { return {time.step, time.date.days_since_1970}; }
inline std::optional<Time> from_stored(const fb::Time* time) {
  return time == nullptr ? std::nullopt : std::optional{Time{Date{time->day()}, time->step()}};
}

inline std::uint64_t to_stored(Entity entity) { return static_cast<std::uint64_t>(entity.type) << 32U | entity.number; }
inline Entity entity_from_stored(std::uint64_t stored) {
  return {static_cast<EntityType>(stored >> 32U), static_cast<std::uint32_t>(stored)};
}

}  // namespace hearsay
