#pragma once

#include "tests/bench/report.h"

// Each part times one side of the product. docs/performance.md says where the targets come from.
namespace hearsay::bench {

void simulating(const Bench& bench);
void growing(const Bench& bench);
void other_settings(const Bench& bench);
void sweeping(const Bench& bench);
void reading(const Bench& bench);
void interfaces(const Bench& bench);
void importing_and_sifting(const Bench& bench);
void hundred_million(const Bench& bench);

}  // namespace hearsay::bench
