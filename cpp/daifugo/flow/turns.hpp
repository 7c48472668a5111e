// Whose turn it is, and when a trick ends (section 5, step 5 of section 13).
#pragma once

#include "daifugo/flow/ending.hpp"

namespace rulelab::daifugo {

inline constexpr int kMostPassesInARow = 20;

template <class Cards>
void offer_turn(State<Cards>& game, int seat, Decision decision = Decision::play) {
  game.decision = decision;
  game.turn = seat;
  if (game.turns >= game.plan->max_turns) [[unlikely]]
    cut_short(game, Ranking::by_fewest_cards);
}

template <class Cards>
void begin_trick(State<Cards>& game, int leader) {
  game.table.shape = {};
  game.trick = {};
  game.trick.leader = leader;
  game.trick.waiting = game.standings.in();
  offer_turn(game, leader);
}

// The player in `trick.last` leads next (T4).
template <class Cards>
void end_trick(State<Cards>& game) {
  if (game.trick.top_doomed) [[unlikely]] {
    game.trick.top_doomed = false;
    if (game.standings.is_in(game.top())) fell_top(game, Firing::revolution_fall);
    // Once the cards are handed out, `move_on` comes back here.
    game.after.clears = true;
    game.after.stoppable = false;
    if (place_fallen_cards(game) || end_if_decided(game)) return;
  }
  Order& order = game.order;
  order.felt = order.revolution;
  order.back = order.back_next;
  order.back_next = false;
  const int last = game.trick.last;
  begin_trick(game, game.standings.is_in(last) ? last : game.next(game.standings.in(), last));
}

// Gives the turn to the next player after `seat` who has yet to pass.
template <class Cards>
void next_turn(State<Cards>& game, int seat, Decision decision = Decision::play) {
  if (game.trick.waiting != 0) offer_turn(game, game.next(game.trick.waiting, seat), decision);
  else if (game.leading()) begin_trick(game, game.trick.leader);
  else end_trick(game);
}

template <class Cards>
void pass(State<Cards>& game) {
  const Plan& plan = *game.plan;
  const int seat = game.turn;
  ++game.turns;
  game.trick.waiting &= ~seat_bit(seat);
  game.trick.passed |= plan.pass_rule == PassRule::out ? seat_bit(seat) : 0;
  if (plan.lead_may_pass) {
    game.firings.add_if(game.leading(), Firing::lead_may_pass);
    if (++game.passes_in_a_row >= kMostPassesInARow) [[unlikely]]
      return cut_short(game, Ranking::at_random);
  }
  next_turn(game, seat, game.decision);
}

// E1. Returns the last seat skipped.
inline int skip_players(Course& game, SeatMask others) {
  int seat = game.after.actor;
  for (int skipped = 0; skipped < game.after.skip; ++skipped) {
    seat = game.next(others, seat);
    if (game.plan->pass_rule == PassRule::reenter) game.trick.waiting &= ~seat_bit(seat);
  }
  return seat;
}

// After a play and all its effects.
template <class Cards>
void move_on(State<Cards>& game) {
  const Aftermath& after = game.after;
  Trick& trick = game.trick;
  const SeatMask others = game.others_in(after.actor) & ~trick.passed;
  trick.waiting = others;
  if (after.stoppable) [[unlikely]] {
    trick.lock = {};
    trick.number_lock = false;
    return next_turn(game, after.actor, Decision::stop);
  }
  if (after.clears) return end_trick(game);
  if (game.plan->beat_own_play) trick.waiting |= game.standings.in() & seat_bit(after.actor);
  if (after.skip == 0) [[likely]]
    return next_turn(game, after.actor);
  if (after.skip >= popcount(others)) return end_trick(game);
  next_turn(game, skip_players(game, others));
}

}  // namespace rulelab::daifugo
