#pragma once

#include <string>
#include <vector>

#include "core/log/content.h"
#include "core/people/choice.h"

namespace hearsay::town {

/// The words of `content/graves.toml`.
struct Graves {
  struct Manner {
    std::string name;
    people::Curve by_age;
    people::Curve by_year;
  };
  std::vector<Manner> manners;
  std::vector<std::string> headers;
  std::vector<std::string> epitaphs;
  double gives_vocation = 0;

  explicit Graves(const Content& content);
};

}  // namespace hearsay::town
