#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "core/log/error.h"

// State as bytes. Equal states give equal bytes, so a snapshot's hash is the digest of its state.
// A struct takes part by `HEARSAY_FIELDS`, or by being plain integers with no padding, which copies fastest.
// One that is laid out otherwise in memory has `save(SnapshotWriter&) const` and `load(SnapshotReader&)`.
namespace hearsay {

template <class T>
concept PlainBytes = std::is_arithmetic_v<T> || (std::has_unique_object_representations_v<T> && !std::is_pointer_v<T>);

template <class T>
concept PlainRange = std::ranges::contiguous_range<T> && PlainBytes<std::ranges::range_value_t<T>>;

template <class T>
concept OptionalLike = requires(T held) { held.has_value(); };

class SnapshotWriter {
 public:
  using Drain = std::function<void(std::string_view piece)>;

  SnapshotWriter() = default;
  /// Hands the bytes over whenever it has a good many. `take` then gives only the rest.
  explicit SnapshotWriter(Drain drain) : drain_(std::move(drain)) {}

  template <class... Ts>
  void operator()(const Ts&... values) {
    (write(values), ...);
  }
  [[nodiscard]] std::string take() { return std::move(bytes_); }

 private:
  template <class T>
  void write(const T& value) {
    if constexpr (requires { value.save(*this); }) {
      value.save(*this);
    } else if constexpr (OptionalLike<T>) {
      write(value.has_value());
      if (value.has_value()) {
        write(*value);
      }
    } else if constexpr (PlainBytes<T>) {
      append(std::as_bytes(std::span{&value, 1}));
    } else if constexpr (requires { value.fields(); }) {
      std::apply(*this, value.fields());
    } else if constexpr (std::ranges::range<T>) {
      static_assert(!requires { typename T::hasher; }, "a hash table has no fixed order: rebuild it on load");
      write(static_cast<std::uint32_t>(std::ranges::size(value)));
      write_members(value);
    } else {
      std::apply(*this, value);
    }
  }

  template <class Range>
  void write_members(const Range& range) {
    if constexpr (PlainRange<Range>) {
      append(std::as_bytes(std::span{std::ranges::data(range), std::ranges::size(range)}));
    } else {
      for (const auto& member : range) {
        write(member);
      }
    }
  }

  void append(std::span<const std::byte> bytes);

  Drain drain_;
  std::string bytes_;
};

class SnapshotReader {
 public:
  explicit SnapshotReader(std::string_view bytes) : rest_(bytes) {}

  template <class... Ts>
  void operator()(Ts&... values) {
    (read(values), ...);
  }

 private:
  template <class T>
  void read(T& value) {
    if constexpr (requires { value.load(*this); }) {
      value.load(*this);
    } else if constexpr (OptionalLike<T>) {
      value.reset();
      if (next<bool>()) {
        value = next<typename T::value_type>();
      }
    } else if constexpr (PlainBytes<T>) {
      copy_to(std::as_writable_bytes(std::span{&value, 1}));
    } else if constexpr (requires { value.fields(); }) {
      std::apply(*this, value.fields());
    } else if constexpr (std::ranges::range<T>) {
      read_members(value, next<std::uint32_t>());
    } else {
      std::apply(*this, value);
    }
  }

  template <class Range>
  void read_members(Range& range, std::size_t count) {
    if constexpr (requires { typename Range::key_type; }) {
      range.clear();
      for (std::size_t n = 0; n < count; ++n) {
        if constexpr (requires { typename Range::mapped_type; }) {
          range.insert(range.end(), next<std::pair<typename Range::key_type, typename Range::mapped_type>>());
        } else {
          range.insert(range.end(), next<typename Range::key_type>());
        }
      }
    } else {
      if constexpr (requires { range.resize(count); }) {
        range.resize(count);
      }
      if constexpr (PlainRange<Range>) {
        copy_to(std::as_writable_bytes(std::span{std::ranges::data(range), std::ranges::size(range)}));
      } else {
        for (auto& member : range) {
          read(member);
        }
      }
    }
  }

  template <class T>
  T next() {
    T value{};
    read(value);
    return value;
  }

  void copy_to(std::span<std::byte> bytes);

  std::string_view rest_;
};

}  // namespace hearsay
