// The bot `random`: uniform over the legal moves (section 15). It counts them and builds only the one drawn.
#pragma once

#include <vector>

#include "daifugo/moves/legal.hpp"

namespace rulelab::daifugo {

template <class Cards>
class RandomBot {
 public:
  void choose(const State<Cards>& game, Stream& stream, Move<Cards>& move) {
    if (!asks_for_play(game)) [[unlikely]] {
      choices_.reset(game);
      move = choices_.draw(stream);
      return;
    }
    const Plays<Cards> plays(game);
    Count total = 0;
    groups_.clear();
    plays.each_legal_group([&](const Group& group) {
      groups_.push_back(group);
      total += group.count();
    });
    if (game.plan->bluff && game.leading()) [[unlikely]]
      return lead_or_bluff(game, total, stream, move);
    // A draw that lands on no play is made again, which keeps the others equally likely.
    const Count moves = total + (may_pass(game) ? 1 : 0);
    while (true) {
      const Count index = moves == 1 ? 0 : stream.below_wide(moves);
      if (index == total) {
        move.action = Action::pass;
        return;
      }
      if (build(plays, index, move)) return;
    }
  }

 private:
  bool build(const Plays<Cards>& plays, Count index, Move<Cards>& move) const {
    auto group = groups_.begin();
    for (; index >= group->count(); ++group) index -= group->count();
    return plays.build(*group, index, move);
  }

  [[gnu::noinline]] void lead_or_bluff(const State<Cards>& game, Count open, Stream& stream,
                                       Move<Cards>& move) {
    choices_.reset(game);
    while (stream.fraction() * (choices_.count() + static_cast<double>(open)) >= choices_.count()) {
      if (build(Plays<Cards>(game), stream.below_wide(open), move)) return;
    }
    move = choices_.draw(stream);
  }

  std::vector<Group> groups_;
  Choices<Cards> choices_;
};

}  // namespace rulelab::daifugo
