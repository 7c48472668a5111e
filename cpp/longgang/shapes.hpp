// How many of a hand's natural tiles fit into sets and a pair. That is both the win check (all fit, and
// the wilds fill the gaps) and the distance to a win. Each suit is looked up in a table that is filled as
// its shapes turn up.
#pragma once

#include <array>

#include "longgang/tiles.hpp"

namespace rulelab::longgang {

inline constexpr int kSets = 5;
inline constexpr int kFullHand = (3 * kSets) + 2;

// Up to kFullHand natural tiles: the counts of each suit as a number in base 5.
class Shape {
 public:
  static constexpr u32 kHonourKeys = 1'953'125;  // 5^9. Honours make no runs, so they have their own keys.
  static constexpr std::array<u32, kRanks> kSteps = {1, 5, 25, 125, 625, 3125, 15'625, 78'125, 390'625};

  void add(int tile) { keys_[suit_of(tile)] += kSteps[rank_of(tile)]; }
  void remove(int tile) { keys_[suit_of(tile)] -= kSteps[rank_of(tile)]; }
  Shape without(int tile) const {
    Shape rest = *this;
    rest.remove(tile);
    return rest;
  }

  // The most tiles that fit into so many sets and a pair.
  int fitting(int sets) const;
  // The kinds of which a copy can go without making that number lower.
  Kinds spare(int sets) const;

  struct Outlook {
    int fitting;
    int useful;  // How many of the tiles on offer would raise `fitting`.
  };
  Outlook outlook(int sets, const Counts& on_offer) const;

  bool operator==(const Shape&) const = default;

 private:
  std::array<u32, kSetSuits> keys_ = {0, 0, 0, kHonourKeys};
};

}  // namespace rulelab::longgang
