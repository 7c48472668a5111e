// A small network in integers that scores a move by its features. Of two moves in one position, the
// difference of the scores estimates how many places better the player will end.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "daifugo/bots/search/features.hpp"

namespace rulelab::daifugo::search {

inline constexpr int kUnits = 32;
using Layer = std::array<std::int16_t, kUnits>;

struct Network {
  static constexpr int kOne = 128;  // A weight of 1.

  alignas(64) std::array<Layer, kFeatures> inputs;
  Layer output;

  void add(int feature, Layer& sums) const {
    // The copy tells the compiler that the two do not overlap.
    const Layer weights = inputs[feature];
    for (int unit = 0; unit < kUnits; ++unit)
      sums[unit] = static_cast<std::int16_t>(sums[unit] + weights[unit]);
  }

  double score(const Layer& sums) const {
    int total = 0;
    for (int unit = 0; unit < kUnits; ++unit) total += std::max<std::int16_t>(sums[unit], 0) * output[unit];
    return static_cast<double>(total) / (kOne * kOne);
  }
};

// From tools/fit_search.py.
extern const Network kFittedNetwork;

// How likely a move is beside the best one, when it scores `gap` temperatures less: nearly exp(-gap), but the
// same on every machine.
constexpr double softened(double gap) {
  double weight = 1 / (1 + (gap / 16));
  for (int doubling = 0; doubling < 4; ++doubling) weight *= weight;
  return weight;
}

}  // namespace rulelab::daifugo::search
