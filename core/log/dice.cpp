#include "core/log/dice.h"

#include <cmath>

#include "core/log/portable_math.h"

namespace hearsay {

// Marsaglia's polar method. Unlike the rest of libm, a square root is exact under IEEE 754.
double Dice::normal(double mean, double deviation) {
  for (;;) {
    const double x = 2 * unit() - 1;
    const double y = 2 * unit() - 1;
    const double square = x * x + y * y;
    if (square > 0 && square < 1) {
      return mean + deviation * x * std::sqrt(-2 * portable::log(square) / square);
    }
  }
}

double Dice::exponential(double mean) { return -mean * portable::log(1 - unit()); }

}  // namespace hearsay
