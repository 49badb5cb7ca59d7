#include "query/tables/event_table.h"

#include <algorithm>
#include <numeric>

#include "query/tables/gallop.h"
#include "query/tables/relay.h"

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

std::pair<std::size_t, std::size_t> Sheet::rows_within(IdRange range) const {
  const auto begin = std::ranges::lower_bound(ids, range.first);
  return {begin - ids.begin(), std::upper_bound(begin, ids.end(), range.last) - ids.begin()};
}

SegmentFinder::SegmentFinder(const History& history) : history_(&history) {}

std::size_t SegmentFinder::search(std::uint32_t event) {
  const Segment& segment = history_->segment_of(EventId{event});
  first_ = segment.first.number;
  count_ = segment.event_count;
  return current_ = segment.number;
}

EventTable::Reader::Reader(const EventTable& table)
    : history_(table.history_),
      decoder_(*table.context_, table.shape_),
      scratch_(table.shape_.column_count, *table.budget_) {
  for (const Part& part : table.parts_) {
    kept_.push_back(part.is_read ? std::optional{part.sheet} : std::nullopt);
  }
}

Sheet EventTable::Reader::read(std::size_t segment) {
  if (const std::optional<Sheet>& sheet = kept_[segment]) {
    return *sheet;
  }
  decoder_.read(history_->segments()[segment], scratch_);
  return Sheet::of(scratch_);
}

EventTable::EventTable(const DecoderContext& context, TableShape shape)
    : context_(&context),
      history_(context.history),
      shape_(std::move(shape)),
      budget_(context.budget),
      decoder_(context, shape_),
      scratch_(shape_.column_count, *budget_) {
  for (const Segment& segment : history_->segments()) {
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
  unread_events_ = event_count_;
}

std::vector<std::size_t> EventTable::holders(IdRange range) const {
  std::vector<std::size_t> found;
  for (const Segment& segment : history_->segments()) {
    if (parts_[segment.number].event_count > 0 && segment.first.number <= range.last &&
        segment.last().number >= range.first) {
      found.push_back(segment.number);
    }
  }
  return found;
}

const Sheet& EventTable::load(std::size_t segment) {
  decoder_.read(history_->segments()[segment], scratch_);
  return keep(segment, scratch_);
}

const Sheet& EventTable::keep(std::size_t segment, const Rows& rows) {
  Part& part = parts_[segment];
  part.sheet.ids = kept_copy(rows.ids, *budget_);
  for (std::size_t n = 0; n < rows.columns.size(); ++n) {
    part.sheet.columns[n] = kept_copy(rows.columns[n], *budget_).data();
  }
  part.is_read = true;
  unread_events_ -= part.event_count;
  return part.sheet;
}

void EventTable::for_each_sheet(bool keeps, const std::function<void(const Sheet&)>& visit) {
  std::vector<std::size_t> unread = holders();
  std::erase_if(unread, [this](std::size_t segment) { return parts_[segment].is_read; });
  const auto new_reader = [this] {
    return [this, decoder = std::make_shared<Decoder>(*context_, shape_)](std::size_t segment, Rows& rows) {
      decoder->read(history_->segments()[segment], rows);
    };
  };
  ReadAhead<Rows> ahead{std::move(unread), budget_->threads_for(unread_events_),
                        [this] { return Rows{shape_.column_count, *budget_}; }, new_reader};
  for (const std::size_t segment : holders()) {
    if (parts_[segment].is_read) {
      visit(parts_[segment].sheet);
    } else {
      visit(keeps ? keep(segment, ahead.next()) : Sheet::of(ahead.next()));
    }
  }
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
  for_each_sheet(keeps, [&](const Sheet& whole) {
    const Sheet part = first_only ? unseen_rows(whole, RowKeys{whole, all}, seen, firsts) : whole;
    const RowKeys row_keys{part, keys};
    const std::size_t before = groups.size();
    groups.resize(before + part.ids.size());
    index.keys.insert_each([&](std::size_t row) { return row_keys[row]; }, std::span{groups}.subspan(before));
    keeps ? pieces.push_back(part) : aside.append(part.ids, [&](std::size_t n) { return part.columns[carried[n]]; });
  });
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
    const std::vector<std::size_t> all = holders();
    std::size_t events = 0;
    for (std::size_t n = 0; n < std::min(all.size(), most_segments) && events < enough_events; ++n) {
      sample_.push_back(all[(all.size() / 2 + n) % all.size()]);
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
