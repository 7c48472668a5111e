// Plays a game on with bots. A *policy* is called as `policy(game, demand_of(game))` and returns a legal
// move. Most players who can only pass are not asked, so a policy must not draw or learn on such a turn.
#pragma once

#include "core/cpu.hpp"
#include "daifugo/game.hpp"
#include "daifugo/moves/able.hpp"
#include "daifugo/plain_trick.hpp"

namespace rulelab::daifugo {

// Goes round the table until someone plays, or the trick ends.
template <class Cards, class Policy>
void answer_table(State<Cards>& game, Policy& policy) {
  const Demand demand = demand_of(game);
  for (SeatMask able = able_seats(game, demand); able != 0; able ^= seat_bit(game.turn)) {
    const int seat = first_of(able, game.turn, game.backwards);
    note_passes(game, game.trick.waiting & seats_from(game.turn, seat, game.backwards));
    game.turn = seat;
    const Move<Cards> move = policy(game, demand);
    if (move.action != Action::pass) return make_play(game, move);
  }
  note_passes(game, game.trick.waiting);
  end_trick(game);
}

// Makes one move or more.
template <class Cards, class Policy>
void take_turns(State<Cards>& game, Policy& policy) {
  // One round of passes cannot reach kMostPassesInARow, but it can reach max_turns.
  static_assert(kMaxPlayers < kMostPassesInARow);
  if (game.decision == Decision::play && !game.leading() && game.turns + kMaxPlayers < game.plan->max_turns) {
    return answer_table(game, policy);
  }
  make(game, policy(game, demand_of(game)));
}

// Makes one move or more, and a trick at most.
template <class Cards, class Policy>
void advance(State<Cards>& game, Policy& policy) {
  if constexpr (Cards::kOneDeck && PlaysFromMenus<Policy>) {
    if (PlainTrick<Policy>::can_take(game)) {
      if (const auto left = PlainTrick(game, policy).play()) {
        if (left->is_pass()) pass(game);
        else make_play(game, left->to_move(game.hand()));
      }
      return;
    }
  }
  take_turns(game, policy);
}

template <class Cards, class Policy>
void play_out(State<Cards>& game, Policy policy) {
  with_best_instructions([&] {
    while (!game.over()) advance(game, policy);
  });
}

}  // namespace rulelab::daifugo
