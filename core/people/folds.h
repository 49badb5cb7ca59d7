#pragma once

#include <memory>

#include "core/log/fold.h"
#include "core/people/people.h"

namespace hearsay::people {

/// Has `fold` pass each struct's events to the folder's overload of `apply`.
template <EventStruct... Structs, class Folder>
void route(Fold& fold, const std::shared_ptr<Folder>& folder) {
  (fold.on<Structs>([folder](const Structs& what, const Event& event) { folder->apply(what, event); }), ...);
}

// The two halves of `fold_people`.
void fold_lives(Fold& fold, People& people, const FoldContext& context);
void fold_ties(Fold& fold, People& people, const FoldContext& context);

}  // namespace hearsay::people
