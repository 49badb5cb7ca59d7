#pragma once

#include <span>
#include <string_view>

#include "core/town/stage.h"

// Coming, loving and going. Each `think_of` is part of someone's turn on the rota.
namespace hearsay::town {

/// Someone fit for the vocation arrives, with any family that they have. They have no home until `rehouse`.
PersonId bring_newcomer(const Stage& stage, Key key, const Vocation& vocation, std::string_view reason,
                        const Causes& causes);

/// While the town has room, some come on the chance of work.
void attract_settlers(const Stage& stage);

bool has_small_children(const Stage& stage, PersonId person);
/// A woman may conceive, or give birth.
void think_of_children(const Stage& stage, PersonId person);

/// Someone who is not married may ask to court, or bring a courtship to an engagement, a wedding or an end.
void think_of_courting(const Stage& stage, PersonId person);
/// The tie to whomever `person` loves most, other than `partner`. Null if there is none.
const Tie* other_love(const Stage& stage, PersonId person, PersonId partner);

/// Marries an engaged couple, and gives them rings, a name and a home.
void wed(const Stage& stage, PersonId one, PersonId other, const Causes& causes);
/// An affair may begin, end or be found out.
void think_of_straying(const Stage& stage, PersonId person);
/// `person` learns that their spouse has had an affair with `lover`, and holds it against both.
/// `causes` cite the affair as an enabler, and how they learned of it as evidence.
EventId discover_affair(const Stage& stage, PersonId person, PersonId lover, const Causes& causes);
void think_of_divorce(const Stage& stage, PersonId person);

/// Records a death, and all that follows: the burial, the heirs, the job and the children.
void die(const Stage& stage, PersonId person, Symbol manner, const Causes& causes = {});
/// What someone dies of, at their age and in that year.
Symbol natural_manner(const Stage& stage, PersonId person);
void think_of_leaving(const Stage& stage, PersonId person);
/// The first of the party leaves town for `reason`, and the rest go along. Nobody goes if a fork forbids one of them.
void depart(const Stage& stage, std::span<const PersonId> party, std::string_view reason, const Causes& causes);

/// Gives each of the newly married a ring: an heirloom if the other has one, or else a new one.
void exchange_rings(const Stage& stage, PersonId one, PersonId other, EventId marriage, bool is_dated);
/// Raises a gravestone, and leaves the keepsakes of the dead to their next of kin.
void lay_to_rest(const Stage& stage, PersonId person, EventId death);

}  // namespace hearsay::town
