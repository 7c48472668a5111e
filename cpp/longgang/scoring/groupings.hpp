// Every way to divide a complete hand into groups, with every face for its wilds (M50).
#pragma once

#include "longgang/scoring/score.hpp"

namespace rulelab::longgang {

// Calls `visit` with the melds and the groups of each division. Some come more than once.
template <class Visit>
class Groupings {
 public:
  Groupings(const Holding& holding, Visit visit) : hand_(holding.hand), visit_(visit) {
    for (const Group& meld : holding.melds) groups_.push_back(meld);
  }

  void sets_and_a_pair() { start({kSets - groups_.size(), 1, hand_.wilds(), true}); }
  void eight_pairs() { start({1, kMostGroups - 1, hand_.wilds(), false}); }

 private:
  struct Left {
    int sets;
    int pairs;
    int wilds;
    bool runs;
  };

  void start(Left left) {
    if (hand_.flowers() != 0) return;
    for (const int tile : Bits(hand_.kinds())) counts_[tile] = hand_.count(tile);
    divide(hand_.kinds(), left);
  }

  // The lowest of the natural tiles in `kinds` goes into the next group.
  void divide(Kinds kinds, Left left) {
    if (kinds == 0) return group_wilds(left);
    const auto tile = static_cast<Tile>(lowest_bit(kinds));
    if (left.pairs > 0) {
      for (const u8 wild_places : {0b00, 0b10}) take({Form::pair, tile, wild_places}, kinds, left);
    }
    if (left.sets == 0) return;
    for (const u8 wild_places : {0b000, 0b100, 0b110}) take({Form::triplet, tile, wild_places}, kinds, left);
    if (!left.runs) return;
    for (int place = 0; place <= std::min({2, left.wilds, rank_of(tile)}); ++place) {
      if (!has_bit(kRunStarts, tile - place)) continue;
      // The places below the tile are wild, and those above it may be.
      for (u8 wild_places = bits_below(place); wild_places < 8; wild_places += bit(place + 1)) {
        take({Form::run, static_cast<Tile>(tile - place), wild_places}, kinds, left);
      }
    }
  }

  void group_wilds(Left left) {
    if (left.pairs > 0) {
      for (const Tile face : Bits(kFaces)) take({Form::pair, face, 0b11}, 0, left);
    } else if (left.sets > 0) {
      for (const Tile face : Bits(kFaces)) take({Form::triplet, face, 0b111}, 0, left);
      for (const Tile face : Bits(left.runs ? kRunStarts : 0)) take({Form::run, face, 0b111}, 0, left);
    } else {
      visit_(groups_);
    }
  }

  void take(Group group, Kinds kinds, Left left) {
    constexpr std::array<int, 8> kWildsIn = {0, 1, 1, 2, 1, 2, 2, 3};
    left.wilds -= kWildsIn[group.wild_places];
    if (left.wilds < 0) return;
    --(group.form == Form::pair ? left.pairs : left.sets);
    const Bits natural_places(bits_below(group.size()) & ~u64{group.wild_places});
    bool held = true;
    for (const int place : natural_places) {
      const int copies = --counts_[group.face(place)];
      held &= copies >= 0;
      if (copies == 0) kinds &= ~bit(group.face(place));
    }
    if (held) {
      groups_.push_back(group);
      divide(kinds, left);
      groups_.pop_back();
    }
    for (const int place : natural_places) ++counts_[group.face(place)];
  }

  const Hand& hand_;
  Visit visit_;
  Groups groups_;
  std::array<int, kRed + 1> counts_{};
};

}  // namespace rulelab::longgang
