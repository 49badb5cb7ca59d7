#include "store/import/spool.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <span>
#include <system_error>

namespace hearsay::importing {

/// A file with no name, so that it goes with the process however that ends.
class ScratchFile {
 public:
  explicit ScratchFile(const std::filesystem::path& folder) : folder_(folder.string()) {
    std::string name = (folder / ".hearsay-import-XXXXXX").string();
    descriptor_ = mkstemp(name.data());
    check(descriptor_ >= 0);
    unlink(name.c_str());
  }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { close(descriptor_); }

  [[nodiscard]] std::uint64_t size() const { return size_; }

  void append(std::string_view bytes) {
    size_ += bytes.size();
    while (!bytes.empty()) {
      const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
      check(count > 0);
      bytes.remove_prefix(count);
    }
  }

  void read(std::uint64_t offset, std::span<char> out) const {
    while (!out.empty()) {
      const ssize_t count = pread(descriptor_, out.data(), out.size(), static_cast<off_t>(offset));
      check(count > 0);
      out = out.subspan(count);
      offset += count;
    }
  }

 private:
  void check(bool succeeded) const {
    if (!succeeded) {
      throw Error{fmt::format("cannot sort the records in '{}': {}", folder_, std::generic_category().message(errno)),
                  "an import needs room there for about twice the size of its file"};
    }
  }

  std::string folder_;
  int descriptor_ = -1;
  std::uint64_t size_ = 0;
};

namespace {

constexpr std::size_t transfer_bytes = std::size_t{256} << 10U;

// A stored record is a frame, and then each cell's label followed by its text or number.
struct Frame {
  Rank rank;
  KindId kind;
  std::uint32_t bytes;  // With the frame.
  std::uint64_t line;
};

struct Label {
  static constexpr std::uint8_t long_text = 255;  // Its length follows in four bytes.

  std::uint16_t column;
  Form form : 3;
  bool in_list : 1;
  Role role : 4;
  std::uint8_t length;
};

template <class Plain>
void put_plain(char*& out, const Plain& value) {
  std::memcpy(out, &value, sizeof value);
  out += sizeof value;
}

template <class Plain>
Plain take_plain(const char*& in) {
  Plain value;
  std::memcpy(&value, in, sizeof value);
  in += sizeof value;
  return value;
}

Frame frame_at(const char* in) { return take_plain<Frame>(in); }

void put_cell(char*& out, const Cell& cell) {
  const auto length = static_cast<std::uint8_t>(std::min<std::size_t>(cell.text.size(), Label::long_text));
  put_plain(out, Label{static_cast<std::uint16_t>(cell.column.number), cell.form, cell.in_list, cell.role, length});
  if (!cell.has_text()) {
    put_plain(out, cell.number);
    return;
  }
  if (length == Label::long_text) {
    put_plain(out, static_cast<std::uint32_t>(cell.text.size()));
  }
  out = std::ranges::copy(cell.text, out).out;
}

void take_cell(const char*& in, Cell& cell) {
  const auto label = take_plain<Label>(in);
  cell.column = ColumnId{label.column};
  cell.form = label.form;
  cell.in_list = label.in_list;
  cell.role = label.role;
  if (cell.has_text()) {
    const std::size_t length = label.length == Label::long_text ? take_plain<std::uint32_t>(in) : label.length;
    cell.text = {in, length};
    in += length;
  } else {
    cell.number = take_plain<double>(in);
  }
}

void visit_stored(const char* in, Record& record, const Spool::Visit& visit) {
  const char* const start = in;
  const auto frame = take_plain<Frame>(in);
  record.line = frame.line;
  record.cells.clear();
  while (in != start + frame.bytes) {
    take_cell(in, record.cells.emplace_back());
  }
  visit({frame.rank, frame.kind}, record);
}

/// Reads one run, a record at a time.
class RunCursor {
 public:
  RunCursor(const ScratchFile& file, std::uint64_t start, std::uint64_t end) : file_(&file), next_(start), end_(end) {}

  /// Moves to the next record, or to the first. False if there is none.
  bool advance() {
    at_ += frame_.bytes;
    if (at_ == buffer_.size() && next_ == end_) {
      return false;
    }
    fetch(sizeof(Frame));
    frame_ = frame_at(record());
    fetch(frame_.bytes);
    return true;
  }

  [[nodiscard]] const char* record() const { return buffer_.data() + at_; }
  /// Of two records with one rank, that of the earlier run came first in the file.
  [[nodiscard]] bool follows(const RunCursor& other) const {
    return end_ > other.end_ ? !frame_.rank.precedes(other.frame_.rank) : other.frame_.rank.precedes(frame_.rank);
  }

 private:
  void fetch(std::size_t bytes) {
    if (at_ + bytes <= buffer_.size()) {
      return;
    }
    buffer_.erase(0, std::exchange(at_, 0));
    const std::size_t kept = buffer_.size();
    const std::size_t count = std::min<std::uint64_t>(end_ - next_, std::max(bytes, transfer_bytes));
    buffer_.resize(kept + count);
    file_->read(next_, std::span{buffer_}.subspan(kept));
    next_ += count;
  }

  const ScratchFile* file_;
  std::uint64_t next_;
  std::uint64_t end_;
  std::string buffer_;
  std::size_t at_ = 0;
  Frame frame_{};
};

}  // namespace

Spool::Spool(std::filesystem::path folder, std::size_t memory_bytes)
    : folder_(std::move(folder)), memory_bytes_(memory_bytes) {}

Spool::~Spool() = default;

void Spool::add(const Heading& heading, const Record& record) {
  std::size_t most_bytes = sizeof(Frame);
  for (const Cell& cell : record.cells) {
    most_bytes += sizeof(Label) + sizeof(double) + cell.text.size();
  }
  if (used_ + most_bytes > memory_bytes_ && !entries_.empty()) {
    spill();
  }
  if (used_ + most_bytes > buffer_.size()) {
    buffer_.resize(used_ + most_bytes + transfer_bytes);
  }

  char* start = buffer_.data() + used_;
  char* out = start + sizeof(Frame);
  for (const Cell& cell : record.cells) {
    if (!heading.kind || cell.column > step_column) {
      put_cell(out, cell);
    }
  }
  const auto bytes = static_cast<std::uint32_t>(out - start);
  put_plain(start, Frame{heading.rank, heading.kind, bytes, record.line});
  entries_.push_back({heading.rank, used_});
  used_ += bytes;
}

void Spool::sort_entries() {
  const auto by_rank = [](const Entry& one, const Entry& other) {
    return one.offset < other.offset ? !other.rank.precedes(one.rank) : one.rank.precedes(other.rank);
  };
  if (!std::is_sorted(entries_.begin(), entries_.end(), by_rank)) {
    std::sort(entries_.begin(), entries_.end(), by_rank);
  }
}

void Spool::spill() {
  if (!file_) {
    file_ = std::make_unique<ScratchFile>(folder_);
  }
  sort_entries();
  const std::uint64_t start = file_->size();
  std::string sorted;
  for (const Entry& entry : entries_) {
    const char* record = buffer_.data() + entry.offset;
    sorted.append(record, frame_at(record).bytes);
    if (sorted.size() >= transfer_bytes) {
      file_->append(sorted);
      sorted.clear();
    }
  }
  file_->append(sorted);
  runs_.push_back({start, file_->size()});
  entries_.clear();
  used_ = 0;
}

void Spool::seal() {
  if (!file_) {
    sort_entries();
    return;
  }
  spill();
  buffer_ = std::vector<char>{};
  entries_ = std::vector<Entry>{};
}

void Spool::for_each(const Visit& visit) const {
  if (file_) {
    merge_runs(visit);
    return;
  }
  Record record;
  for (const Entry& entry : entries_) {
    visit_stored(buffer_.data() + entry.offset, record, visit);
  }
}

void Spool::merge_runs(const Visit& visit) const {
  std::vector<RunCursor> cursors;
  cursors.reserve(runs_.size());
  std::vector<RunCursor*> waiting;
  for (const Run& run : runs_) {
    waiting.push_back(&cursors.emplace_back(*file_, run.start, run.end));
    waiting.back()->advance();
  }
  const auto later = [](const RunCursor* one, const RunCursor* other) { return one->follows(*other); };
  std::ranges::make_heap(waiting, later);

  Record record;
  while (!waiting.empty()) {
    std::ranges::pop_heap(waiting, later);
    RunCursor* earliest = waiting.back();
    waiting.pop_back();
    // Most logs are nearly in order, so one run stays the earliest for long.
    bool has_more = true;
    while (has_more && (waiting.empty() || !earliest->follows(*waiting.front()))) {
      visit_stored(earliest->record(), record, visit);
      has_more = earliest->advance();
    }
    if (has_more) {
      waiting.push_back(earliest);
      std::ranges::push_heap(waiting, later);
    }
  }
}

}  // namespace hearsay::importing
