// A game in every lane. A seat is a bit, and a set of seats is a word. A *slot* is a rank, or a seat in
// a game without ranks.
#pragma once

#include "daifugo/bitwise/finds.hpp"
#include "daifugo/lanes/host.hpp"

namespace rulelab::daifugo::lanes {

using bitwise::kAllSuits;
using bitwise::kTopJokers;

// Two laps of the table, so that what comes after a seat lies above it.
template <class W>
W laps(W seats) {
  return seats | (seats << kMostSeats);
}
template <class W>
W one_lap(W seats) {
  return (seats | (seats >> kMostSeats)) & ((1 << kMostSeats) - 1);
}
// The first of `seats` after `seat`; `seat` itself comes last.
template <class W>
W next_seat(W seats, W seat) {
  return one_lap(lowest(laps(seats) & -(seat + seat)));
}

// The cells in which a hand may be able to start a play. It errs only by hope, and lets the turn skip
// the players who can only pass.
template <class W>
struct Reach {
  W single, pair, larger_set, run;

  Reach() = default;
  Reach(const bitwise::Hand<W>& hand, bool sequences) {
    const bitwise::Levels<W> levels(hand);
    const auto one_joker = hand.jokers > 0;
    const auto two_jokers = hand.jokers > 1;
    single = levels.one | when(one_joker, kTopJokers);
    pair = pick(one_joker, levels.one, levels.two) | when(two_jokers, kTopJokers);
    larger_set = pick(two_jokers, levels.one, pick(one_joker, levels.two, levels.three));
    if (!sequences) return;
    W all_three, two_of_three;
    for (const W first : hand.suit) {
      const W second = first >> 1;
      const W third = first >> 2;
      all_three |= first & second & third;
      two_of_three |= (first & second) | ((first | second) & third);
    }
    run = pick(two_jokers, ~0, pick(one_joker, two_of_three, all_three));
  }
};

template <class W>
struct Seat {
  bitwise::Hand<W> hand;
  Reach<W> reach;
};

template <class W>
struct Order {
  using Mask = typename W::Mask;

  Mask revolution, felt, back, back_next, by_coup;
  Mask mirrored;  // How the hands lie now; `Table::align` brings it up to date.
  W guard;        // A Might.

  // One of two masks of the plan, by whether a revolution is felt.
  W by_regime(const u16 (&cells)[2]) const { return pick(felt, cells[1], cells[0]); }
  // Between the normal order and the order of the hands, either way.
  W turned(W cells) const { return bitwise::mirrored(mirrored, cells); }
};

template <class W>
struct Trick {
  W last;  // Who made the play on the table.
  W span;  // 0 while the table is empty.
  W size;
  typename W::Mask run;
  W waiting;
  W passed;
  W plays;
  W lock;
  W recent[2];
};

// The order in which players end: those who went out count up from 0, and those sent down count down.
namespace rung {
inline constexpr int left_over = 100, fallen_above_fouls = 200, first_down = 400, fallen_below_fouls = 500;
}

template <class W>
struct Table {
  using Mask = typename W::Mask;

  explicit Table(const Task& task)
      : plan(task.plan), cells(task.cells), seat_count(task.plan.seats), watched(task.has_heuristic) {}

  void fire(Firing rule, Mask where) { count(fired[static_cast<int>(rule)], where); }

  // Empty where `seat` is 0.
  bitwise::Hand<W> hand_of(W seat) const {
    bitwise::Hand<W> hand;
    for (int each = 0; each < seat_count; ++each) hand = pick(seat == (1 << each), seats[each].hand, hand);
    return hand;
  }

  // Nothing changes where `seat` is 0.
  void put_hand(W seat, const bitwise::Hand<W>& hand) {
    const Reach<W> reach(hand, plan.sequences);
    note_size(seat, hand);
    for (int each = 0; each < seat_count; ++each) {
      const Mask here = seat == (1 << each);
      seats[each].hand = pick(here, hand, seats[each].hand);
      Reach<W>& old = seats[each].reach;
      old.single = pick(here, reach.single, old.single);
      old.pair = pick(here, reach.pair, old.pair);
      old.larger_set = pick(here, reach.larger_set, old.larger_set);
      old.run = pick(here, reach.run, old.run);
    }
  }

  void note_size(W seat, const bitwise::Hand<W>& hand) {
    if (!watched) return;
    const W size = hand.size();
    for (int most = 1; most <= 2; ++most)
      down_to[most - 1] = (down_to[most - 1] & ~seat) | when(size <= most, seat);
  }

  // Mirrors everything in the lanes whose order has turned.
  void align() {
    const Mask turned = order.mirrored ^ order.felt ^ order.back;
    if (any(turned)) [[unlikely]]
      mirror(turned);
  }

  [[gnu::noinline]] void mirror(Mask where) {
    order.mirrored ^= where;
    unplayed.mirror(where);
    for (int each = 0; each < seat_count; ++each) {
      seats[each].hand.mirror(where);
      seats[each].reach = Reach<W>(seats[each].hand, plan.sequences);
    }
    trick.span = bitwise::mirrored(where & (trick.span != kTopJokers), trick.span);
    room = order.turned(cells.sequence_cells);
  }

  const Plan& plan;
  const bitwise::CellPlan& cells;
  const int seat_count;
  const bool watched;  // Whether a bot reads `unplayed` and `down_to`.

  bool ranked = false;
  W seat_of_slot[kMostSeats];
  W rung_of_slot[kMostSeats];
  Seat<W> seats[kMostSeats];
  Order<W> order;
  Trick<W> trick;
  W room;  // The cells that a sequence may cover.
  bitwise::Hand<W> unplayed;
  W down_to[2];  // The seats with one card at most, and with two.
  W in;
  W turn;  // 0 once the game is over.
  W turns;
  W outs;
  W fouls;
  W fired[kMaxFirings];
};

}  // namespace rulelab::daifugo::lanes
