// The bot `random`: uniform over the legal moves (section 15). It counts them and builds only the one drawn.
#pragma once

#include <vector>

#include "daifugo/moves/legal.hpp"
#include "daifugo/moves/quick.hpp"

namespace rulelab::daifugo {

template <class Menu>
QuickPlay draw_from(const Menu& menu, bool may_pass, Stream& stream) {
  const int count = menu.count();
  if (count == 0) return {};
  const int index = stream.below(count + static_cast<int>(may_pass));
  return index < count ? menu.nth(index) : QuickPlay();
}

template <class Cards>
class RandomBot {
 public:
  void choose(const State<Cards>& game, Stream& stream, Move<Cards>& move) {
    move = choose(game, demand_of(game), stream);
  }

  // It draws nothing when it can only pass.
  Move<Cards> choose(const State<Cards>& game, const Demand& demand, Stream& stream) {
    if (!asks_for_play(game) || game.plan->has_extra_plays || !has_menu(game, demand)) {
      Move<Cards> move;
      choose_any(game, stream, move);
      return move;
    }
    const auto answer = [&](const auto& menu) { return draw_from(menu, true, stream); };
    const QuickPlay play = game.leading() ? draw_from(lead_menu(game), may_pass(game), stream)
                                          : with_answer_menu(game, demand, answer);
    return play.to_move(game.hand());
  }

 private:
  // Any `count` cards, each choice of different cards alike. Returns false for one that takes a joker
  // without those before it: alike jokers would make that choice more than once.
  static bool draw_cards(const State<Cards>& game, Stream& stream, Hand<Cards>& taken) {
    const Hand<Cards>& hand = game.hand();
    const CardMask all = hand.naturals.present() | joker_cards(hand.joker_count());
    CardMask left = all;
    for (int drawn = 0; drawn < game.asked; ++drawn) left ^= select_bit(left, stream.below(popcount(left)));
    const u64 jokers = (all ^ left) >> card_at(kJokerCell, 0);
    taken = {Cards((all ^ left) & cards_below(kJokerCell)),
             static_cast<u32>(only_lowest(hand.jokers, popcount(jokers)))};
    return at_most_one_bit(jokers + 1);
  }

  static bool picks_quickly(const State<Cards>& game) {
    const bool picks = game.decision == Decision::exchange || game.decision == Decision::give ||
                       game.decision == Decision::discard;
    return Cards::kOneDeck && picks && !may_take_fewer(game) &&
           game.hand().joker_count() <= (game.plan->graded_jokers ? 1 : 2);
  }

  [[gnu::noinline]] void choose_any(const State<Cards>& game, Stream& stream, Move<Cards>& move) {
    if (picks_quickly(game)) {
      move = Move<Cards>::of(pick_action(game.decision));
      while (!draw_cards(game, stream, move.cards)) {
      }
      return;
    }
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

// For `play_out`.
template <class Cards>
struct RandomPolicy {
  RandomBot<Cards>& bot;
  Stream stream;

  Move<Cards> operator()(const State<Cards>& game, const Demand& demand) {
    return bot.choose(game, demand, stream);
  }
  QuickPlay lead(const State<Cards>& game) {
    return draw_from(lead_menu(game), game.plan->lead_may_pass, stream);
  }
  QuickPlay answer(const auto& menu, bool /*reversed*/) { return draw_from(menu, true, stream); }
};

}  // namespace rulelab::daifugo
