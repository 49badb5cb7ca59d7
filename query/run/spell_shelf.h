#pragma once

#include <map>
#include <memory>

#include "query/run/machine.h"
#include "query/tables/event_table.h"

namespace hearsay::sift {

/// A fact's spells, grouped by some of its arguments, and in the order of their starts within each group.
struct SpellIndex {
  SpellIndex(std::shared_ptr<const SpellTable> spells, const KeyColumns& columns, EventId last, Budget& budget);

  std::shared_ptr<const SpellTable> table;
  KeySet keys;
  Buffer<std::uint32_t> starts;
  Buffer<std::uint32_t> rows;
  Buffer<EventId> latest_ends;  ///< Of each spell and those before it in its group, so that a search can skip them.
};

/// The facts that one run has asked about. It answers from any table that covers a request, which `Facts` may not do:
/// a wider answer can give a spell an earlier start, and a query's witnesses must not depend on those before it.
class SpellShelf {
 public:
  explicit SpellShelf(Machine& machine) : machine_(&machine) {}
  SpellShelf(const SpellShelf&) = delete;
  SpellShelf& operator=(const SpellShelf&) = delete;
  ~SpellShelf() { machine_->budget.refund(charged_bytes_); }

  /// For a fact that is stored or defined, the request does not matter.
  const SpellIndex& index(const FactAtom& fact, const FactRequest& request, const KeyColumns& columns);

 private:
  std::shared_ptr<const SpellTable> table(const FactAtom& fact, const FactRequest& request);
  SpellTable work_out(const DefinedFact& fact);

  Machine* machine_;
  std::size_t charged_bytes_ = 0;
  std::map<std::size_t, std::shared_ptr<const SpellTable>> defined_;
  std::vector<std::pair<FactRequest, std::shared_ptr<const SpellTable>>> traced_;
  std::map<std::pair<const SpellTable*, KeyColumns>, SpellIndex> indexes_;
};

/// Whether the answer to one request holds the answer to another.
bool covers(const FactRequest& wide, const FactRequest& narrow);

}  // namespace hearsay::sift
