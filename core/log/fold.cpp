#include "core/log/fold.h"

namespace hearsay {

void Fold::on(KindId kind, const Handler& handler) {
  for (const KindId member : context_.catalog.family_of(kind)) {
    handlers_.grow_to(member).push_back(handler);
  }
}

}  // namespace hearsay
