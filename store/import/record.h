#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/log/error.h"
#include "core/log/event.h"
#include "core/log/ids.h"
#include "store/import/import.h"

// What every format is read into.
namespace hearsay::importing {

inline constexpr std::size_t max_record_bytes = std::size_t{16} << 20U;
inline constexpr std::size_t max_nesting = 64;
inline constexpr std::size_t max_name_bytes = 1'000;
inline constexpr std::size_t max_columns = 10'000;
inline constexpr std::size_t max_kinds = 10'000;
inline constexpr std::size_t max_fields_of_kind = 1'000;
inline constexpr std::size_t max_fields_of_all_kinds = 1'000'000;
inline constexpr std::size_t max_entity_types = 1'000;  // As a catalog holds.

/// Holds what the file itself calls an event or an entity.
inline constexpr std::string_view source_id_field = "source_id";

/// A column of CSV, or a key of JSON.
using ColumnId = Id<struct ColumnTag>;

// Those through `step_column` place an event, and are none of its fields.
inline constexpr ColumnId kind_column{1};
inline constexpr ColumnId date_column{2};
inline constexpr ColumnId extends_column{3};
inline constexpr ColumnId step_column{4};
inline constexpr ColumnId id_column{5};
inline constexpr ColumnId causes_column{6};
inline constexpr ColumnId entity_column{7};

enum class Form : std::uint8_t {
  null,  ///< Only in a list, where it keeps the others in their places.
  truth,
  number,
  text,
  bare,  ///< A cell of CSV, whose type is that of its whole column.
};

/// One value as the file gives it. The members of a list are neighbours with the same column.
struct Cell {
  ColumnId column;
  Form form = Form::null;
  bool in_list = false;
  Role role = Role::trigger;  ///< Of a cause.
  double number = 0;          ///< For a truth, 1 or 0.
  std::string_view text;

  [[nodiscard]] bool has_text() const { return form == Form::text || form == Form::bare; }
};

/// The cell as a message would quote it.
std::string spelling(const Cell& cell);

std::optional<Role> role_named(std::string_view name);

/// Its text lasts only for the call that it is passed to.
struct Record {
  std::size_t line = 0;
  std::vector<Cell> cells;

  [[nodiscard]] const Cell* find(ColumnId column) const;
};

/// A fault on a line of the file. `import_log` adds the file's name.
Error error_at(std::size_t line, std::string message, std::string hint = {});
Error record_too_large(std::size_t line, std::string hint);

/// Text as the key of a hash map. Some builds of Abseil have a string_view of their own.
inline absl::string_view as_key(std::string_view text) { return {text.data(), text.size()}; }

/// The names that a file uses, after renaming.
class Columns {
 public:
  explicit Columns(std::vector<Renaming> renamings);

  /// The column that the file calls `key`, which is added if it is new.
  ColumnId of_key(std::string_view key, std::size_t line);
  /// The column with this very name, which is added if it is new.
  ColumnId named(std::string_view name);
  /// What a key is read as. The names with a meaning of their own are known in any letter case.
  [[nodiscard]] std::string name_for(std::string_view key) const;

  [[nodiscard]] const std::string& operator[](ColumnId column) const { return names_[column]; }
  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] const Table<ColumnId, std::string>& names() const { return names_; }
  /// Throws if a renaming is of a key that the file has not shown.
  void check_renamings() const;

 private:
  std::vector<Renaming> renamings_;
  Table<ColumnId, std::string> names_;
  absl::flat_hash_map<std::string, ColumnId> by_name_;
  absl::flat_hash_map<std::string, ColumnId> by_key_;
};

}  // namespace hearsay::importing
