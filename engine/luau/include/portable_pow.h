// Included before each of Luau's files, so that `^` calls the function in src/lib.rs and not the C library's.
#pragma once

// These come first because they undefine `pow`.
#include <cmath>
#include <math.h>

extern "C" double trellis_pow(double base, double exponent);

namespace std {
using ::trellis_pow;
}

#define pow trellis_pow
