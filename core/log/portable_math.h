#pragma once

/// libm's results differ between versions and machines. These use only IEEE arithmetic, so they give
/// the same bits everywhere. Their relative error is below 1e-9.
namespace hearsay::portable {

double exp(double x);
/// For `x` above zero.
double log(double x);
/// What is left of 1 after `elapsed`, when half goes in every `half_life`.
double decay(double elapsed, double half_life);

}  // namespace hearsay::portable
