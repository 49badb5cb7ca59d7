#include "store/block.h"

#include <algorithm>

#include "store/flat.h"

namespace hearsay {

namespace {

// For payloads of 32 bits, which is nearly all, in loops that the compiler can vectorise.
void decode_words(std::uint32_t tag, PackedView payloads, std::span<Value> out) {
  thread_local std::vector<std::uint32_t> words;
  words.resize(out.size());
  payloads.unpack(words);
  if (tag == whole_number_tag) {
    std::ranges::transform(words, out.begin(), [zero = Value::of_number(0).bits()](std::uint32_t word) {
      return Value::from_bits(zero +
                              std::bit_cast<std::uint64_t>(static_cast<double>(static_cast<std::int32_t>(word))));
    });
  } else {
    std::ranges::transform(words, out.begin(), [tag](std::uint32_t word) { return Value::from_parts(tag, word); });
  }
}

}  // namespace

bool ColumnView::has_lists() const { return column_ != nullptr && column_->lengths() != nullptr; }

PackedView ColumnView::lengths() const { return PackedView{column_ == nullptr ? nullptr : column_->lengths()}; }

void ColumnView::decode_starts(std::vector<std::uint32_t>& starts) const {
  starts.resize(rows_ + 1);
  if (lengths().unpack_starts(starts) != cell_count()) {
    throw Damage{"a column's lists are not as long as it says"};
  }
}

std::size_t ColumnView::cell_count() const { return has_lists() ? payloads().size() : rows_; }

std::optional<std::uint32_t> ColumnView::uniform_tag() const {
  if (column_ == nullptr) {
    return 0;
  }
  return column_->tags() == nullptr ? std::optional{column_->tag()} : std::nullopt;
}

PackedView ColumnView::tags() const { return PackedView{column_ == nullptr ? nullptr : column_->tags()}; }

PackedView ColumnView::payloads() const { return PackedView{column_ == nullptr ? nullptr : column_->payloads()}; }

void ColumnView::decode(std::span<Value> out) const {
  const std::optional<std::uint32_t> tag = uniform_tag();
  if (tag == 0U) {
    std::ranges::fill(out, Value{});
    return;
  }
  const bool fits_in_words = payloads().least() >= INT32_MIN && payloads().greatest() <= INT32_MAX;
  if (tag && *tag != real_number_tag && (*tag != whole_number_tag || fits_in_words)) {
    return decode_words(*tag, payloads(), out);
  }
  thread_local std::vector<std::int64_t> cell_payloads;
  cell_payloads.resize(out.size());
  payloads().unpack(cell_payloads);
  if (!tag) {
    std::ranges::transform(tags().unpacked<std::uint32_t>(), cell_payloads, out.begin(), cell_value);
  } else {
    std::ranges::transform(cell_payloads, out.begin(), [&](std::int64_t payload) { return cell_value(*tag, payload); });
  }
}

Block::Block(Bytes bytes) : bytes_(std::move(bytes)) {
  const auto& block = verified<fb::Block>(bytes_);
  if (block.columns() == nullptr) {
    throw Damage{"a block has no columns"};
  }
  constexpr auto list_tag = static_cast<std::uint32_t>(Type::list);
  for (std::size_t field = 0; field < block.columns()->size(); ++field) {
    const ColumnView view = column(field);
    if (view.payloads().size() != view.cell_count() || (view.has_lists() && view.lengths().size() != rows()) ||
        (!view.uniform_tag() && view.tags().size() != view.cell_count()) || view.uniform_tag() == list_tag) {
      throw Damage{"a block's columns do not agree"};
    }
  }
}

const fb::Block& Block::root() const { return *flatbuffers::GetRoot<fb::Block>(bytes_.data()); }

std::size_t Block::rows() const { return ids().size(); }

PackedView Block::ids() const { return PackedView{root().ids()}; }

ColumnView Block::column(std::size_t field) const {
  const auto& columns = *root().columns();
  return {field < columns.size() ? columns.Get(static_cast<flatbuffers::uoffset_t>(field)) : nullptr, rows()};
}

}  // namespace hearsay
