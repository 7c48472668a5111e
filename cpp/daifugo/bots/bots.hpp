// Asks any built-in bot for its move.
#pragma once

#include "core/control.hpp"
#include "daifugo/bots/greedy.hpp"
#include "daifugo/bots/heuristic/player.hpp"
#include "daifugo/bots/history.hpp"
#include "daifugo/bots/names.hpp"
#include "daifugo/bots/random.hpp"
#include "daifugo/bots/search/search.hpp"
#include "daifugo/bots/uecda_default.hpp"

namespace rulelab::daifugo {

// Holds the bots' working memory, so that games need no allocation.
template <class Cards>
class Bots {
 public:
  // Once `control` is stopped, a bot that thinks at length returns any legal move.
  explicit Bots(const Control& control) : control_(control) {}

  // These four are needed only when a bot of the series `remembers()`.
  void begin_series() {
    history_.moves.clear();
    search_.forget_players();
  }
  // Call it after the deal and before `open`.
  void begin_game(const State<Cards>& game, const SeatList& player_at) {
    if (!history_.moves.empty()) search_.learn_from(history_);
    search_.forget_game();
    history_.first = game;
    history_.player_at = player_at;
    history_.moves.clear();
  }
  // Every move of every player.
  void observe(const Move<Cards>& move) { history_.moves.push_back(move); }
  // In place of the two above, for a game that is under way.
  void join_game(const History<Cards>& history) { history_ = history; }

  void choose(const Bot& bot, const State<Cards>& game, Stream& stream, Move<Cards>& move) {
    switch (bot.kind) {
      case BotKind::random: random_.choose(game, stream, move); break;
      case BotKind::greedy: move = greedy::choose(game); break;
      case BotKind::heuristic: move = heuristic_.choose(game, bot.mistakes); break;
      case BotKind::uecda_default: move = uecda_default::choose(game, demand_of(game)); break;
      case BotKind::search: move = search_.choose(game, history_, bot.playouts, stream, control_); break;
    }
  }

 private:
  const Control& control_;
  History<Cards> history_;
  RandomBot<Cards> random_;
  heuristic::Player heuristic_;
  SearchBot<Cards> search_;
};

}  // namespace rulelab::daifugo
