#include "core/log/snapshot.h"
#include "core/people/person.h"

namespace hearsay::people {

void Likeness::set(Feature feature, Symbol value) {
  const auto index = static_cast<std::size_t>(feature);
  described_.resize(1);
  Described& looks = described_.front();
  looks.now[index] = value;
  looks.natural[index] = looks.natural[index] ? looks.natural[index] : value;
}

void Likeness::save(SnapshotWriter& out) const { out(now(), natural()); }

void Likeness::load(SnapshotReader& in) {
  Described looks;
  in(looks.now, looks.natural);
  described_.assign(looks.natural == unseen ? 0 : 1, looks);
}

}  // namespace hearsay::people
