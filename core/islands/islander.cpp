#include "core/islands/islander.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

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

void Islanders::add(int birth_year) {
  missed_by_.grow_to(rows_.add({{.birth_year = birth_year}, std::make_unique<Islander>()}));
}

void Islanders::let_go(PersonId dead) {
  for (const Absence& absence : (*this)[dead].absences) {
    unlist(dead, absence.other);
  }
  rows_[dead].islander.reset();
}

void Islanders::add_absence(PersonId person, const Absence& absence) {
  (*this)[person].absences.push_back(absence);
  missed_by_[absence.other].push_back(person);
}

bool Islanders::end_absence(PersonId person, PersonId other) {
  unlist(person, other);
  return std::erase_if((*this)[person].absences, [&](const Absence& one) { return one.other == other; }) > 0;
}

void Islanders::unlist(PersonId person, PersonId missed) {
  std::vector<PersonId>& listed = missed_by_[missed];
  if (std::erase(listed, person) > 0 && listed.empty()) {
    listed.shrink_to_fit();
  }
}

void Islanders::load(SnapshotReader& in) {
  in(rows_);
  missed_by_.grow_to(rows_.next_id());
  for (const PersonId person : rows_.ids()) {
    for (const Absence& absence : std::as_const(*this)[person].absences) {
      missed_by_[absence.other].push_back(person);
    }
  }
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
