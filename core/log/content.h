#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/log/catalog.h"
#include "core/log/date.h"
#include "core/log/error.h"
#include "core/log/fields.h"

namespace hearsay {

/// A value in the merged TOML. Reading it as the wrong type throws an `Error` with its file and line.
/// Reading is slow, so a setting copies what it needs into structs of its own, once.
class Node {
 public:
  static constexpr double unbounded = std::numeric_limits<double>::max();

  /// A key that this table must have.
  [[nodiscard]] Node operator[](std::string_view key) const;
  [[nodiscard]] std::optional<Node> find(std::string_view key) const;
  /// A table's entries, in the order of their keys.
  [[nodiscard]] std::vector<Node> entries() const;
  /// The entries of a table that may be left out.
  [[nodiscard]] std::vector<Node> entries(std::string_view key) const;
  [[nodiscard]] std::vector<Node> items() const;
  /// The items of an array that may be left out.
  [[nodiscard]] std::vector<Node> items(std::string_view key) const;

  [[nodiscard]] double number(double least = -unbounded, double most = unbounded) const;
  [[nodiscard]] double probability() const { return number(0, 1); }
  [[nodiscard]] int whole(int least = INT32_MIN, int most = INT32_MAX) const;
  [[nodiscard]] bool truth() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] Date date() const;
  /// Where this text stands among `names`. Any other text gets the nearest name in its error.
  [[nodiscard]] std::size_t one_of(std::string_view what, std::span<const std::string> names) const;
  /// The same, for the key of this entry.
  [[nodiscard]] std::size_t key_among(std::string_view what, std::span<const std::string> names) const;
  template <NamedEnum Enum>
  [[nodiscard]] Enum choice() const {
    const auto names = names_of(Enum{});
    return static_cast<Enum>(one_of(key(), std::vector<std::string>(names.begin(), names.end())));
  }

  [[nodiscard]] bool is_table() const;
  [[nodiscard]] bool is_array() const;
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_truth() const;
  /// Its key in its table.
  [[nodiscard]] const std::string& key() const;
  [[nodiscard]] Place place() const;
  [[nodiscard]] Place key_place() const;
  /// "'the.path' " and then `problem`, such as "should be a number".
  [[nodiscard]] Error error(std::string_view problem, std::string hint = {}) const;

 private:
  friend class Content;
  struct Data;
  explicit Node(const Data& data) : data_(&data) {}

  const Data* data_;
};

/// A setting's defaults with any packs laid over them. Tables merge key by key, and any other value
/// replaces the one before it. A file that is not TOML replaces an earlier one of its name.
class Content {
 public:
  explicit Content(std::vector<SourceFile> files);
  Content(Content&&) noexcept;
  ~Content();

  [[nodiscard]] Node root() const;
  [[nodiscard]] Node operator[](std::string_view key) const { return root()[key]; }
  /// The files with an extension such as ".sift", in order.
  [[nodiscard]] std::vector<SourceFile> files(std::string_view extension) const;

  /// Throws for a key that nothing has read, which is a slip, naming the nearest that something looked for.
  void reject_unread() const;

 private:
  std::vector<SourceFile> files_;
  std::unique_ptr<Node::Data> root_;
};

/// The text of a file, without any byte order mark.
SourceFile read_source_file(const std::filesystem::path& path);
/// The TOML and Sift files in a folder and below it, by name.
std::vector<SourceFile> read_pack(const std::filesystem::path& folder);
/// `KEY=VALUE` as a file of TOML. Text needs no quotes.
SourceFile setting_as_file(std::string_view assignment);

/// Copies `[kinds.NAME]`, `[facts.NAME]`, `[attributes.NAME]`, `[claims]`, `[views]` and the Sift files into the
/// catalog.
void annotate(Catalog& catalog, const Content& content);

}  // namespace hearsay
