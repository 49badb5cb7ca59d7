#include "core/town/folder.h"

namespace hearsay::town {

void fold_town(Fold& fold, Town& town, const FoldContext& context) {
  people::fold_people(fold, town.people, context);
  fold_lives(fold, town, context);
  fold_places(fold, town, context);
  fold_work(fold, town, context);
}

}  // namespace hearsay::town
