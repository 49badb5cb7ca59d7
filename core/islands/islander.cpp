#include "core/islands/islander.h"

#include <algorithm>
#include <string>
#include <tuple>

#include "core/islands/rows.h"

namespace hearsay::islands {
namespace {

/// In the order of a snapshot.
auto fields_of(auto& vitals, auto& one) {
  return std::tie(vitals.site, one.came, one.camp, one.house, vitals.birth_year, one.vigor, one.violent, one.depressive,
                  one.trauma, one.illness, one.disease, one.recovery, one.rejection, one.banishment, one.vow,
                  one.secret, one.captaincies, vitals.first_captaincy, one.last_captaincy, one.ships_built,
                  one.last_launch, vitals.grave, one.tongues, one.absences, one.stays, one.hunters);
}

std::string bytes_of(const Islander& islander) {
  const Vitals nobodys;
  SnapshotWriter out;
  std::apply(out, fields_of(nobodys, islander));
  return out.take();
}

}  // namespace

const Tongue* Islander::tongue(LanguageId language) const { return row_with(tongues, &Tongue::language, language); }
const Absence* Islander::absence(PersonId other) const { return row_with(absences, &Absence::other, other); }

const Absence* Islander::absent_spouse() const {
  const auto found = std::ranges::find_if(absences, is_spouse, &Absence::bond);
  return found == absences.end() ? nullptr : &*found;
}

bool Islander::speaks(LanguageId language) const {
  const Tongue* known = tongue(language);
  return known != nullptr && known->is_spoken();
}

Islander& Islanders::operator[](PersonId person) {
  std::unique_ptr<Islander>& islander = rows_[person].islander;
  if (!islander) {
    islander = std::make_unique<Islander>();  // Someone may swear revenge on the dead.
  }
  return *islander;
}

void Islanders::Row::save(SnapshotWriter& out) const {
  std::apply(out, fields_of(vitals, islander ? *islander : blank));
}

void Islanders::Row::load(SnapshotReader& in) {
  static const std::string blank_bytes = bytes_of(blank);
  Islander read;
  std::apply(in, fields_of(vitals, read));
  if (read.came || bytes_of(read) != blank_bytes) {
    islander = std::make_unique<Islander>(std::move(read));
  }
}

}  // namespace hearsay::islands
