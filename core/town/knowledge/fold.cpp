#include <algorithm>

#include "core/minds/news.h"
#include "core/town/knowledge/knowledge.h"
#include "core/town/knowledge/world.h"

namespace hearsay::town {

void fold_gossip(Fold& fold, Town& town, const FoldContext& context) {
  const FactId charge = context.catalog.find_fact("charge");
  const FactId spark = context.catalog.find_fact("spark");
  fold.on<minds::Gossip>(
      [&town, &ledger = context.ledger, charge, spark](const minds::Gossip& told, const Event& event) {
        Tie* tie = town.people.ties.edit(person_of(told.listener), person_of(told.speaker));
        if (tie == nullptr || told.affection == 0) {
          return;
        }
        const people::Feelings now = town.people.ties.feelings(*tie, event.time.date);
        tie->charge = static_cast<std::int8_t>(std::min(now.charge + told.affection, people::Feelings::limit));
        tie->spark = static_cast<std::int8_t>(now.spark);
        tie->felt = event.time.date;
        ledger.set(charge, {told.listener, told.speaker}, Value::of_number(tie->charge));
        ledger.set(spark, {told.listener, told.speaker}, Value::of_number(tie->spark));
      });
}

}  // namespace hearsay::town
