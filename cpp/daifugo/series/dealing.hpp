// Sets up the general engine for the next game of a series.
#pragma once

#include "daifugo/game.hpp"
#include "daifugo/series/series.hpp"

namespace rulelab::daifugo {

// Leaves the game dealt, but not opened. `dealt` is left with the hands by slot.
template <class Cards>
void deal_game(State<Cards>& game, Dealt<Cards>& dealt, const Rulebook& rulebook, const Table& table,
               const GameKey& key, u64 seed) {
  reset(game, rulebook, table.start, seed);
  with_best_instructions([&] { deal(dealt, *game.plan, key, table.quotas); });
  for (int slot = 0; slot < game.seats(); ++slot) game.hands[table.start.seat_of_rank[slot]] = dealt[slot];
  game.discarded = dealt[game.seats()];
}

}  // namespace rulelab::daifugo
