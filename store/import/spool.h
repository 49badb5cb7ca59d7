#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/log/date.h"
#include "store/import/record.h"

namespace hearsay::importing {

/// Where a record sorts.
struct Rank {
  Date date;
  std::uint32_t milliseconds = 0;
  std::int64_t step = Time::no_step;

  /// By date, then step, then time of day.
  [[nodiscard]] bool precedes(const Rank& other) const {
    return std::tie(date.days_since_1970, step, milliseconds) <
           std::tie(other.date.days_since_1970, other.step, other.milliseconds);
  }
};

/// What the survey made of a record. It has no kind if it describes an entity.
struct Heading {
  Rank rank;
  KindId kind;
};

class ScratchFile;

/// Sorts more records than fit in memory. Those of equal rank keep their order.
class Spool {
 public:
  using Visit = std::function<void(const Heading&, const Record&)>;

  /// What outgrows `memory_bytes` goes to a nameless file in `folder`.
  Spool(std::filesystem::path folder, std::size_t memory_bytes);
  ~Spool();

  /// An event's kind, date and step are in its heading, and their cells are not kept.
  void add(const Heading& heading, const Record& record);
  /// Nothing may be added after this.
  void seal();
  void for_each(const Visit& visit) const;

 private:
  /// A sorted stretch of the file.
  struct Run {
    std::uint64_t start;
    std::uint64_t end;
  };
  struct Entry {
    Rank rank;
    std::size_t offset;
  };

  void sort_entries();
  void spill();
  void merge_runs(const Visit& visit) const;

  std::filesystem::path folder_;
  std::size_t memory_bytes_;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
  std::vector<Entry> entries_;
  std::unique_ptr<ScratchFile> file_;
  std::vector<Run> runs_;
};

}  // namespace hearsay::importing
