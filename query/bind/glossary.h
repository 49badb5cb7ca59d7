#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "query/syntax/script.h"

namespace hearsay::sift {

/// The definitions in some scripts, by name. A later one hides an earlier, but stock patterns see only each other.
class Glossary {
 public:
  /// Throws if the script defines a name twice.
  void add(std::shared_ptr<const Script> script);

  /// What the name means in that script. Null if nothing.
  [[nodiscard]] const Declaration* find(std::string_view name, bool from_stock = false) const;
  /// Those that are not hidden, by name.
  [[nodiscard]] std::vector<const Declaration*> visible() const;

 private:
  using ByName = std::map<std::string, const Declaration*, std::less<>>;

  std::vector<std::shared_ptr<const Script>> scripts_;
  ByName stock_;
  ByName all_;
};

/// Which definitions call each other.
class CallGraph {
 public:
  /// The definitions that lead back to one another, or a lone one that is not recursive.
  struct Circle {
    std::size_t number = 0;
    std::vector<const Declaration*> members;
    bool is_recursive = false;
  };

  explicit CallGraph(const Glossary& glossary) : glossary_(&glossary) {}

  /// Throws for recursion through `not`, an aggregate or a chain.
  const Circle& circle_of(const Declaration& declaration);

 private:
  struct Edge {
    const Declaration* callee = nullptr;
    std::size_t offset = 0;
    std::string_view barrier;  // What it passes through that recursion may not, if anything.
  };

  const std::vector<Edge>& edges_from(const Declaration& declaration);
  void gather(const Script& script, const Group& group, std::string_view barrier, std::vector<Edge>& edges) const;
  void gather(const Script& script, const Tree& tree, std::vector<Edge>& edges) const;
  const std::set<const Declaration*>& reached_from(const Declaration& declaration);

  const Glossary* glossary_;
  std::map<const Declaration*, std::vector<Edge>> edges_;
  std::map<const Declaration*, std::set<const Declaration*>> reached_;
  std::map<const Declaration*, std::shared_ptr<const Circle>> circles_;
};

}  // namespace hearsay::sift
