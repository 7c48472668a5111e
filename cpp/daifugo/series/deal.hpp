// The deal (D1), without a shuffle: each card goes to a slot with a chance in proportion to the room
// left there. Slots are ranks, or seats in a game without ranks, so each rank gets nearly the same
// hand under every variant. The jokers go first; then, deck by deck and suit by suit, the cards from the
// strongest down. The lanes deal the same way.
#pragma once

#include <array>

#include "core/chance.hpp"
#include "daifugo/state.hpp"

namespace rulelab::daifugo {

using Quotas = std::array<u16, kMaxPlayers>;

// Each card has 16 random bits: the natural cards in the order of the deal, then the jokers.
inline constexpr int kDrawsInBlock = 8;

// The product of 16 random bits and `bound` is biased when its low half is under this.
constexpr u32 biased_below(u32 bound) { return 0x10000U % bound; }

// Replaces a biased draw.
int redraw(const GameKey& key, int card, int bound);

// Any number of slots and cards.
class Slots {
 public:
  Slots(const Quotas& quotas, int slots) : slots_(slots) {
    for (int slot = 0, end = 0; slot < slots; ++slot) ends_[slot] = end += quotas[slot];
  }
  int room() const { return ends_[slots_ - 1]; }
  // The slot at a point of all the room left. Past the last slot, the card is set aside.
  int take(int point) {
    int passed = 0;
    for (int slot = 0; slot < kMaxPlayers; ++slot) {
      passed += static_cast<int>(slot < slots_ && ends_[slot] <= point);
      ends_[slot] -= static_cast<int>(ends_[slot] > point);
    }
    return passed;
  }

 private:
  std::array<int, kMaxPlayers> ends_{};
  int slots_;
};

// The same in one word, a byte to a slot.
class FewSlots {
 public:
  static constexpr bool holds(int slots, int cards) { return slots < 8 && cards < 127; }

  FewSlots(const Quotas& quotas, int slots) : slots_(slots) {
    for (int slot = 0; slot < slots; ++slot) ends_ += (quotas[slot] * kOnes) << (8 * slot);
    ends_ |= u64{127} << (8 * slots);
  }
  int room() const { return static_cast<int>((ends_ >> (8 * (slots_ - 1))) & 0xFF); }
  int take(int point) {
    const u64 beyond = ((ends_ + ((127 - point) * kOnes)) >> 7) & kOnes;
    ends_ -= beyond;
    return lowest_bit(beyond) / 8;
  }

 private:
  static constexpr u64 kOnes = 0x0101010101010101ULL;
  u64 ends_ = 0;
  int slots_;
};

// The hands by slot, and after them the cards set aside.
template <class Cards>
using Dealt = std::array<Hand<Cards>, kMaxPlayers + 1>;

template <class Cards, class SlotsOfSomeSize>
void deal_into(Dealt<Cards>& hands, const Plan& plan, const GameKey& key, SlotsOfSomeSize slots) {
  constexpr int kMostCards = (Cards::kOneDeck ? 1 : 16) * kSuits * kValues + 32;
  std::array<u16, kMostCards + kDrawsInBlock> bits;
  for (int first = 0; first < plan.cards; first += kDrawsInBlock) {
    const Block<u32> block = key.block(Purpose::deal, first / kDrawsInBlock);
    for (int i = 0; i < kDrawsInBlock; ++i)
      bits[first + i] = static_cast<u16>(block.word[i / 2] >> (16 * (i % 2)));
  }
  const auto hand_for = [&](int card, u32 bound) -> Hand<Cards>& {
    const u32 product = bits[card] * bound;
    const u32 low = product & 0xFFFF;
    const bool biased = low < bound && low < biased_below(bound);
    return hands[slots.take(biased ? redraw(key, card, static_cast<int>(bound))
                                   : static_cast<int>(product >> 16))];
  };
  for (int slot = 0; slot <= plan.seats; ++slot) hands[slot] = {};
  const int naturals = plan.cards - plan.jokers;
  for (int joker = 0; joker < plan.jokers; ++joker) {
    hand_for(naturals + joker, plan.aside_jokers ? plan.cards - joker : slots.room()).jokers |= 1U << joker;
  }
  for (int dealt = 0, suit = 0; dealt < naturals; suit = (suit + 1) % kSuits) {
    for (int cell = plan.high_cell; cell >= plan.low_cell; --cell) {
      if ((plan.deck & cell_cards(cell)) == 0) continue;
      hand_for(dealt, naturals - dealt).naturals.add(card_at(cell, suit));
      ++dealt;
    }
  }
}

template <class Cards>
void deal(Dealt<Cards>& hands, const Plan& plan, const GameKey& key, const Quotas& quotas) {
  if (FewSlots::holds(plan.seats, plan.cards)) deal_into(hands, plan, key, FewSlots(quotas, plan.seats));
  else deal_into(hands, plan, key, Slots(quotas, plan.seats));
}

}  // namespace rulelab::daifugo
