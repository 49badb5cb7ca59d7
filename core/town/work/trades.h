#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/log/content.h"
#include "core/people/choice.h"
#include "core/town/events.h"

namespace hearsay::town {

using ServiceId = Id<struct ServiceTag>;

struct Vocation {
  Symbol name;
  Key key;
  int status = 1;
  bool needs_degree = false;
  int women_from = 0;  ///< The first year in which women are hired for it.
  int men_from = 0;
  int oldest = 0;  ///< The greatest age at which anyone starts in it.
};

/// A job that a type of business has.
struct Post {
  Symbol vocation;
  Shift shift = Shift::day;

  bool operator==(const Post&) const = default;
};

struct BusinessType {
  Symbol name;
  Key key;
  std::string title;  ///< "Blacksmith Shop"
  int from = 0;       ///< The first year of its era, and the last.
  int until = 0;
  int least_population = 0;
  int serves = 1;  ///< The residents that one can live on.
  double weight = 1;
  double appeal = 0;
  bool on_tract = false;
  int apartments = 0;
  Symbol owner;                     ///< The owner's vocation. A public business has none.
  std::vector<ServiceId> services;  ///< The first is its trade, in which it competes.
  std::vector<Post> posts;
  std::vector<Post> extra_posts;  ///< Filled only as a favour.
  std::array<bool, 2> open_in{};  ///< By shift.
  std::vector<std::string> names;

  [[nodiscard]] bool is_public() const { return !owner; }
  [[nodiscard]] ServiceId trade() const { return services.empty() ? ServiceId{} : services.front(); }
};

struct Service {
  Symbol name;
  std::vector<Symbol> trade;  ///< The types whose first service it is.
};

/// What fills the gaps in the pattern of a business's name.
struct NameParts {
  std::string_view type;
  std::string_view owner;
  std::string_view street;
  std::string_view town;
  std::string_view former;  ///< Whoever last had the land.
  std::string_view sign;
};
std::string fill_name(std::string_view pattern, const NameParts& parts);
/// "blacksmith_shop" as "Blacksmith Shop".
std::string in_title_case(std::string_view word);

/// The vocations, services and types of business that content defines.
class Trades {
 public:
  Trades(const Content& content, Symbols& symbols);

  [[nodiscard]] const Vocation& vocation(Symbol name) const { return vocations_[vocation_places_[name]]; }
  [[nodiscard]] const BusinessType& type(Symbol name) const { return types_[type_places_[name]]; }
  [[nodiscard]] const std::vector<BusinessType>& types() const { return types_; }
  [[nodiscard]] const Table<ServiceId, Service>& services() const { return services_; }
  /// What someone on an errand is after, if anything is ever wanted in that shift.
  [[nodiscard]] ServiceId wanted_service(Shift shift, Dice& dice) const;

  /// The types and vocations that rules ask for by their part in town life.
  struct Roles {
    Symbol school, day_care, hospital, cemetery;
    Symbol doctor, mortician, realtor, architect, builder;
    Symbol homestead;
    std::vector<Symbol> industries;
  } roles;
  std::vector<std::string> signs;

 private:
  void read_vocations(const Content& content, Symbols& symbols);
  void read_services(const Content& content, Symbols& symbols);
  [[nodiscard]] BusinessType read_type(const Node& node, const Node& usual_names, Symbols& symbols) const;
  void read_roles(const Node& node);
  [[nodiscard]] Symbol vocation_named(const Node& node) const;
  [[nodiscard]] Symbol type_named(const Node& node) const;

  std::vector<Vocation> vocations_;
  std::vector<BusinessType> types_;
  Table<ServiceId, Service> services_;
  std::array<people::Lottery, 2> errands_;
  Table<Symbol, std::size_t> vocation_places_;
  Table<Symbol, std::size_t> type_places_;
  std::vector<std::string> vocation_names_;
  std::vector<std::string> service_names_;
  std::vector<std::string> type_names_;
};

}  // namespace hearsay::town
