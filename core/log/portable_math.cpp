#include "core/log/portable_math.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numbers>

namespace hearsay::portable {
namespace {

constexpr unsigned mantissa_bits = 52;
constexpr std::int64_t exponent_bias = 1023;

}  // namespace

// e^x = 2^k * e^r, with r so small that a short Taylor series is enough.
double exp(double x) {
  constexpr double widest = 700;
  if (x < -widest) {
    return 0;
  }
  x = std::min(x, widest);
  const auto k = static_cast<std::int64_t>(x * std::numbers::log2e + (x < 0 ? -0.5 : 0.5));
  const double r = x - static_cast<double>(k) * std::numbers::ln2;
  // Even and odd terms are summed apart, so that the two chains of multiplications overlap.
  const double r2 = r * r;
  const double even = 1 + r2 * (1. / 2 + r2 * (1. / 24 + r2 * (1. / 720 + r2 * (1. / 40320))));
  const double odd = r * (1 + r2 * (1. / 6 + r2 * (1. / 120 + r2 * (1. / 5040 + r2 * (1. / 362880)))));
  return (even + odd) * std::bit_cast<double>(static_cast<std::uint64_t>(k + exponent_bias) << mantissa_bits);
}

// ln x = k ln 2 + 2 atanh(s), where x = 2^k * m, m is near 1, and s = (m - 1) / (m + 1).
double log(double x) {
  const auto bits = std::bit_cast<std::int64_t>(x);
  const std::int64_t k = (bits - std::bit_cast<std::int64_t>(std::numbers::sqrt2 / 2)) >> mantissa_bits;
  const auto m = std::bit_cast<double>(bits - (k << mantissa_bits));
  const double s = (m - 1) / (m + 1);
  const double s2 = s * s;
  const double series = 1 + s2 * (1. / 3 + s2 * (1. / 5 + s2 * (1. / 7 + s2 * (1. / 9 + s2 * (1. / 11)))));
  return static_cast<double>(k) * std::numbers::ln2 + 2 * s * series;
}

double decay(double elapsed, double half_life) { return exp(-std::numbers::ln2 * elapsed / half_life); }

}  // namespace hearsay::portable
