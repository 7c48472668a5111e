// Asks any built-in bot for its move.
#pragma once

#include "daifugo/bots/greedy.hpp"
#include "daifugo/bots/names.hpp"
#include "daifugo/bots/random.hpp"

namespace rulelab::daifugo {

// Holds the bots' working memory, so that games need no allocation.
template <class Cards>
class Bots {
 public:
  void choose(Bot bot, const State<Cards>& game, Stream& stream, Move<Cards>& move) {
    if (bot == Bot::random) random_.choose(game, stream, move);
    else move = greedy::choose(game);
  }

 private:
  RandomBot<Cards> random_;
};

}  // namespace rulelab::daifugo
