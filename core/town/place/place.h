#pragma once

#include <span>
#include <vector>

#include "core/town/stage.h"

// The land, and who lives where.
namespace hearsay::town {

/// Records the settlement, and surveys its streets and lots.
void lay_out_town(const Stage& stage);

/// None if no business of the type is open.
BusinessId nearest_of_type(const Stage& stage, Symbol type, LotId lot);

/// Someone, their spouse, and the children of either who are under age, as far as they share a home.
std::vector<PersonId> household(const Stage& stage, PersonId person);

/// Moves people into a home, and sees to the homes that they leave.
void move_into(const Stage& stage, std::span<const PersonId> movers, HomeId home, const Causes& causes);
/// Buys, builds or rents a home for people, the first of whom decides. If the town is full, they lodge with others.
/// Throws if that leaves a newcomer with no home, since every rule counts on one.
void rehouse(const Stage& stage, std::span<const PersonId> movers, const Causes& causes);
/// After `leaver` has gone from a home by `event`: passes on the house, or finds a home for children left alone.
void see_to_home(const Stage& stage, HomeId home, PersonId leaver, EventId event);

/// A grown child may get a place of their own.
void think_of_leaving_home(const Stage& stage, PersonId person);
/// Pulls down the houses that have long stood empty.
void clear_derelicts(const Stage& stage);

}  // namespace hearsay::town
