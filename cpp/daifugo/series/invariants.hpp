// What must hold in every game. Each check throws std::logic_error when it does not.
#pragma once

#include <algorithm>
#include <vector>

#include "core/error.hpp"
#include "daifugo/bots/greedy.hpp"
#include "daifugo/moves/able.hpp"
#include "daifugo/series/deal.hpp"
#include "daifugo/text/objection.hpp"

namespace rulelab::daifugo {

template <class Cards>
void check_deal(const Dealt<Cards>& dealt, const Plan& plan, const GameKey& key, const Quotas& quotas) {
  Dealt<Cards> plain;
  deal_into(plain, plan, key, Slots(quotas, plan.seats));
  for (int slot = 0; slot < plan.seats; ++slot) {
    ensure(dealt[slot].size() == quotas[slot], "a hand has the wrong size");
    ensure(dealt[slot] == plain[slot], "the quick deal differs from the plain one");
  }
  ensure(plan.aside_jokers || dealt[plan.seats].jokers == 0, "a joker was set aside");
}

template <class Cards>
void check_move(const State<Cards>& game, const Move<Cards>& move) {
  if (move.action == Action::pass)
    return ensure(asks_for_play(game) && may_pass(game), "a bot passed out of place");
  ensure((move.cards.jokers & ~game.hand().jokers) == 0, "a bot used a joker that it does not hold");
  for (const int card : Bits(move.cards.naturals.present())) {
    ensure(move.cards.naturals.copies(card) <= game.hand().naturals.copies(card),
           "a bot used a card that it does not hold");
  }
  if (move.action != Action::play) return;
  ensure(move.cards.size() == move.shape.size, "a play has the wrong number of cards");
  ensure(asks_for_play(game) && !objection_to(game, move), "a bot made an illegal play");
}

// Holds the quick ways to find plays against the general one.
template <class Cards>
class ShortcutCheck {
 public:
  void operator()(const State<Cards>& game) {
    if (!asks_for_play(game)) return;
    const Demand demand = demand_of(game);
    if (game.decision == Decision::play && !game.leading() && !has_bit(able_seats(game, demand), game.turn)) {
      return ensure(count_moves(game, 1) == 1, "a player who can play would be passed over");
    }
    if (!has_menu(game, demand)) return;
    list_plays(game, demand);
    if (game.leading()) return check_menu(game, lead_menu(game));
    with_answer_menu(game, demand, [&](const auto& menu) { check_menu(game, menu); });
    ensure(greedy::follow(game, demand) == greedy::follow_by_groups(game), "a menu's cheapest play is wrong");
  }

 private:
  void check_menu(const State<Cards>& game, const auto& menu) {
    ensure(menu.count() == std::ssize(plays_), "a menu has the wrong number of plays");
    for (int index = 0; index < menu.count(); ++index) {
      const auto match =
          std::find(plays_.begin() + index, plays_.end(), menu.nth(index).to_move(game.hand()));
      ensure(match != plays_.end(), "a menu has an illegal play, or a play twice");
      std::iter_swap(match, plays_.begin() + index);
    }
  }

  void list_plays(const State<Cards>& game, const Demand& demand) {
    const Plays<Cards> plays(game);
    plays_.clear();
    plays.each_group(demand, [&](const Group& group) {
      for (Count index = 0; !group.quiet && index < group.count(); ++index) {
        plays.build(group, index, plays_.emplace_back());
      }
    });
  }

  std::vector<Move<Cards>> plays_;
};

template <class Cards>
void check_state(const State<Cards>& game) {
  const Plan& plan = *game.plan;
  Hand<Cards> all = game.played;
  int cards = game.played.size() + game.discarded.size();
  all += game.discarded;
  for (int seat = 0; seat < plan.seats; ++seat) {
    all += game.hands[seat];
    cards += game.hands[seat].size();
  }
  ensure(cards == plan.cards && all.size() == plan.cards && all.naturals.present() == plan.deck &&
             all.jokers == bits_below(plan.jokers),
         "a card was lost or made");
  if constexpr (!Cards::kOneDeck) {
    for (const int card : Bits(plan.deck))
      ensure(all.naturals.copies(card) == plan.decks, "a card was changed");
  }
  ensure(game.turns <= plan.max_turns, "a game outlasted max_turns");
  if (game.decision == Decision::play) {
    ensure(game.standings.is_in(game.turn) && !game.hand().empty(), "a player who is out has the turn");
  }
}

inline void check_places(const SeatList& seat_of_place, int seats) {
  SeatMask seen = 0;
  for (int place = 0; place < seats; ++place) seen |= seat_bit(seat_of_place[place]);
  ensure(seen == seat_bit(seats) - 1, "the places are no permutation");
}

}  // namespace rulelab::daifugo
