#include "query/tables/event_table.h"

#include <algorithm>
#include <numeric>

#include "query/tables/gallop.h"

namespace hearsay::sift {
namespace {

/// Gives each row's values in some columns of a sheet, as a key.
class RowKeys {
 public:
  RowKeys(const Sheet& sheet, const KeyColumns& keys) {
    for (const std::size_t column : keys) {
      columns_.push_back(sheet.columns[column]);
    }
  }
  auto operator[](std::size_t row) const {
    return [columns = columns_.data(), row](std::size_t position) { return columns[position][row]; };
  }

 private:
  std::vector<const Value*> columns_;
};

template <class T>
std::span<T> kept_copy(const Buffer<T>& values, Budget& budget) {
  const std::span<T> copy = budget.take<T>(values.size());
  std::ranges::copy(values, copy.begin());
  return copy;
}

/// The rows whose values have not been seen before, copied to `kept`.
Sheet unseen_rows(const Sheet& sheet, const RowKeys& values, KeySet& seen, Rows& kept) {
  kept.resize(0);
  for (std::size_t row = 0; row < sheet.ids.size(); ++row) {
    if (seen.insert(values[row]).is_new) {
      kept.append(sheet.ids.subspan(row, 1), [&](std::size_t column) { return sheet.columns[column] + row; });
    }
  }
  return Sheet::of(kept);
}

/// Puts the rows of some sheets at their places, with room after the last for `first_after` to look ahead.
Sheet dealt(const std::vector<Sheet>& pieces, const KeyColumns& carried, std::span<const std::uint32_t> places,
            Budget& budget) {
  const auto deal_column = [&]<class T>(std::span<T> sorted, const auto& column_of) {
    std::size_t done = 0;
    for (const Sheet& piece : pieces) {
      deal<T>({column_of(piece), piece.ids.size()}, places.subspan(done), sorted);
      done += piece.ids.size();
    }
    std::ranges::fill(sorted.subspan(done), T{});
    return sorted.first(done);
  };
  Sheet sheet{deal_column(budget.take<std::uint32_t>(places.size() + lookahead),
                          [](const Sheet& piece) { return piece.ids.data(); })};
  for (const std::size_t column : carried) {
    sheet.columns.resize(column + 1);
    sheet.columns[column] = deal_column(budget.take<Value>(places.size()), [&](const Sheet& piece) {
                              return piece.columns[column];
                            }).data();
  }
  return sheet;
}

}  // namespace

Sheet Sheet::of(const Rows& rows) {
  Sheet sheet{rows.ids};
  for (const Buffer<Value>& column : rows.columns) {
    sheet.columns.push_back(column.data());
  }
  return sheet;
}

SegmentFinder::SegmentFinder(const History& history) : history_(&history) {}

std::size_t SegmentFinder::search(std::uint32_t event) {
  const Segment& segment = history_->segment_of(EventId{event});
  first_ = segment.first.number;
  count_ = segment.event_count;
  return current_ = segment.number;
}

EventTable::EventTable(const History& history, TableShape shape, Symbols& symbols, Budget& budget)
    : history_(&history),
      shape_(std::move(shape)),
      budget_(&budget),
      decoder_(history, shape_, symbols, budget),
      scratch_(shape_.column_count, budget) {
  for (const Segment& segment : history.segments()) {
    Part& part = parts_.emplace_back(Part{.first_event = segment.first.number});
    const IdRange overlap{std::max(segment.first.number, shape_.range.first),
                          std::min(segment.last().number, shape_.range.last)};
    for (const auto& [kind, rows] : segment.kinds) {
      part.event_count += !overlap.empty() && std::ranges::binary_search(shape_.kinds, kind) ? rows : 0;
    }
    part.is_read = part.event_count == 0;
    part.sheet.columns.resize(shape_.column_count);
    if (part.event_count > 0) {
      extent_ = {event_count_ == 0 ? overlap.first : extent_.first, overlap.last};
      event_count_ += part.event_count;
    }
  }
}

const Sheet& EventTable::load(std::size_t segment) {
  Part& part = parts_[segment];
  decoder_.read(history_->segments()[segment], scratch_);
  part.sheet.ids = kept_copy(scratch_.ids, *budget_);
  for (std::size_t n = 0; n < scratch_.columns.size(); ++n) {
    part.sheet.columns[n] = kept_copy(scratch_.columns[n], *budget_).data();
  }
  part.is_read = true;
  return part.sheet;
}

Sheet EventTable::glance(std::size_t segment, Rows& scratch) {
  if (parts_[segment].is_read) {
    return parts_[segment].sheet;
  }
  decoder_.read(history_->segments()[segment], scratch);
  return Sheet::of(scratch);
}

std::span<const std::uint64_t> EventTable::mark_members(std::size_t segment) {
  const Segment& whole = history_->segments()[segment];
  const std::span<std::uint64_t> words = budget_->take<std::uint64_t>(whole.event_count / 64 + 1);
  std::ranges::fill(words, 0);
  for (const std::uint32_t id : sheet(segment).ids) {
    const std::uint32_t bit = std::min(id - whole.first.number, whole.event_count);
    words[bit / 64] |= std::uint64_t{1} << (bit % 64);
  }
  return parts_[segment].members = words;
}

const EventIndex& EventTable::index(const KeyColumns& keys, bool first_only) {
  const auto known = indexes_.find({keys, first_only});
  return known != indexes_.end()
             ? known->second
             : indexes_.emplace(std::pair{keys, first_only}, build_index(keys, first_only)).first->second;
}

/// A counting sort: one pass reads the rows and numbers their keys, and another deals them out.
EventIndex EventTable::build_index(const KeyColumns& keys, bool first_only) {
  KeyColumns all(shape_.column_count);
  std::iota(all.begin(), all.end(), 0);
  KeyColumns carried;
  std::ranges::set_difference(all, keys, std::back_inserter(carried));

  EventIndex index{KeySet{keys.size(), *budget_}};
  // Rows that other clauses will want are kept, and dealt from where they lie. Any others are copied aside.
  const bool keeps = readers > 1 && !first_only;
  std::vector<Sheet> pieces;
  Rows aside{carried.size(), *budget_};
  Buffer<std::uint32_t> groups{budget_};
  const auto expected = first_only ? 0 : static_cast<std::size_t>(rows() * 1.02);
  aside.reserve(keeps ? 0 : expected);
  groups.reserve(expected);
  KeySet seen{all.size(), *budget_};
  Rows firsts{all.size(), *budget_};
  for (std::size_t segment = 0; segment < parts_.size(); ++segment) {
    Sheet part = keeps ? sheet(segment) : glance(segment, scratch_);
    part = first_only ? unseen_rows(part, RowKeys{part, all}, seen, firsts) : part;
    const RowKeys row_keys{part, keys};
    const std::size_t before = groups.size();
    groups.resize(before + part.ids.size());
    for (std::size_t row = 0; row < part.ids.size(); ++row) {
      groups[before + row] = index.keys.insert(row_keys[row]).number;
    }
    keeps ? pieces.push_back(part) : aside.append(part.ids, [&](std::size_t n) { return part.columns[carried[n]]; });
  }
  Sheet& copied = pieces.emplace_back(Sheet{aside.ids, std::vector<const Value*>(all.size())});
  for (std::size_t n = 0; n < carried.size(); ++n) {
    copied.columns[carried[n]] = aside.columns[n].data();
  }
  index.starts = kept_copy(groups_to_places(groups, index.keys.size(), *budget_), *budget_);
  index.sheet = dealt(pieces, carried, groups, *budget_);
  return index;
}

/// A few segments from the middle of those that hold its kinds.
const std::vector<std::size_t>& EventTable::sample() {
  constexpr std::size_t enough_events = 1000;
  constexpr std::size_t most_segments = 8;
  if (sample_.empty()) {
    std::vector<std::size_t> holders;
    for (std::size_t segment = 0; segment < parts_.size(); ++segment) {
      if (parts_[segment].event_count > 0) {
        holders.push_back(segment);
      }
    }
    std::size_t events = 0;
    for (std::size_t n = 0; n < std::min(holders.size(), most_segments) && events < enough_events; ++n) {
      sample_.push_back(holders[(holders.size() / 2 + n) % holders.size()]);
      events += parts_[sample_.back()].event_count;
    }
  }
  return sample_;
}

double EventTable::rows() {
  double events = 0.1;
  double found = 0.1;
  for (const std::size_t segment : sample()) {
    events += parts_[segment].event_count;
    found += static_cast<double>(sheet(segment).ids.size());
  }
  return static_cast<double>(event_count_) * found / events;
}

double EventTable::rows_per_key(const KeyColumns& keys) {
  const auto [entry, is_new] = rows_per_key_.try_emplace(keys, 0);
  if (is_new) {
    Census census{keys.size(), *budget_};
    bool is_by_event = false;
    for (const std::size_t segment : sample()) {
      const Sheet& part = sheet(segment);
      const RowKeys row_keys{part, keys};
      for (std::size_t row = 0; !keys.empty() && row < part.ids.size(); row += Census::stride(part.ids.size())) {
        census.add(row_keys[row]);
        is_by_event = is_by_event || std::ranges::any_of(keys, [&](std::size_t key) {
                        return part.columns[key][row].type() == Type::event;
                      });
      }
    }
    // An event is cited mostly just after it, so that its share of one stretch says little of the whole log.
    constexpr double usual_citations = 2;
    entry->second = std::min(rows() * census.chance_of_match(), is_by_event ? usual_citations : rows());
  }
  return entry->second;
}

}  // namespace hearsay::sift
