#pragma once

#include <string>

// The JSON of each answer, on one line. The keys are a public interface: see docs/curating.md.
namespace hearsay::curate {

class Reader;
struct Comparison;
struct Interval;
struct Map;
struct Profile;
struct Relation;
struct Summary;
struct Tale;
struct World;

std::string to_json(const Summary& summary);
std::string to_json(const World& world);
std::string to_json(const Tale& tale);
std::string to_json(const Comparison& comparison);
std::string to_json(const Interval& interval);
std::string to_json(const Profile& profile, const Reader& reader);
std::string to_json(const Map& map, const Reader& reader);
/// An empty term is no relation.
std::string to_json(const Relation& relation, const Reader& reader);

}  // namespace hearsay::curate
