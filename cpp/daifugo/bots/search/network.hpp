// A small network in integers that scores a move by its features. Of two moves in one position, the
// difference of the scores estimates how many places better the player will end.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "daifugo/bots/search/features.hpp"

namespace rulelab::daifugo::search {

inline constexpr int kUnits = 32;
using Layer = std::array<std::int16_t, kUnits>;

struct Network {
  static constexpr int kOne = 128;  // A weight of 1.

  alignas(64) std::array<Layer, kFeatures> inputs;
  Layer output;
};

// The hidden layer, as features are added to it. Its parts are vectors that every machine has registers for.
class Sums {
 public:
  explicit Sums(const Network& network) : network_(&network) {}

  int operator[](int unit) const { return parts_[unit / kPartSize][unit % kPartSize]; }

  void add(int feature) {
    for (int part = 0; part < kParts; ++part) {
      Part weights;
      std::memcpy(&weights, &network_->inputs[feature][part * kPartSize], sizeof(Part));
      parts_[part] += weights;
    }
  }

  double score() const {
    int total = 0;
    for (int part = 0; part < kParts; ++part) {
      const auto active =
          std::bit_cast<std::array<std::int16_t, kPartSize>>(parts_[part] & (parts_[part] > 0));
#pragma GCC unroll 1  // As a loop, it becomes one multiply-add.
      for (int unit = 0; unit < kPartSize; ++unit)
        total += active[unit] * network_->output[(part * kPartSize) + unit];
    }
    return static_cast<double>(total) / (Network::kOne * Network::kOne);
  }

 private:
  static constexpr int kPartSize = 8;
  static constexpr int kParts = kUnits / kPartSize;
  using Part [[gnu::vector_size(2 * kPartSize)]] = std::int16_t;

  std::array<Part, kParts> parts_{};
  const Network* network_;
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
