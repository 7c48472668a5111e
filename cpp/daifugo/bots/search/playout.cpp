#include "daifugo/bots/search/playout.hpp"

#include "daifugo/bots/uecda_default.hpp"
#include "daifugo/play_out.hpp"

namespace rulelab::daifugo::search {
namespace {

constexpr int kMostSteps = 300;

bool has_places(const Course& game) { return game.over() || game.decision == Decision::reform; }

// R11 can still send down a player who is out.
bool is_out_for_good(const Course& game, int seat) {
  return !game.standings.is_in(seat) && !game.standings.is_down(seat) &&
         !(game.plan->counter_punishes && game.order.starter != kNobody);
}

int place_in(const SeatList& seat_of_place, int seat) {
  return static_cast<int>(std::ranges::find(seat_of_place, seat) - seat_of_place.begin());
}

template <class Cards>
Move<Cards> styled(Style style, const State<Cards>& game, const Demand& demand, Policy<Cards>& policy) {
  switch (style) {
    case Style::greedy: return greedy::choose(game, demand);
    case Style::uecda_default: return uecda_default::choose(game, demand);
    default: return policy.choose(game);
  }
}

template <class Cards, class Work>
auto quickly(Work work) {
  if constexpr (Cards::kOneDeck) return with_best_instructions(work);
  else return work();
}

}  // namespace

template <class Cards>
Move<Cards> move_in_style(Style style, const State<Cards>& game, Policy<Cards>& policy) {
  return quickly<Cards>([&] { return styled(style, game, demand_of(game), policy); });
}

template <class Cards>
int play_for_place(State<Cards>& game, int seat, const Styles& styles, Policy<Cards>& policy,
                   const Control& control) {
  auto players = [&](const State<Cards>& now, const Demand& demand) {
    return styled(styles[now.turn], now, demand, policy);
  };
  quickly<Cards>([&] {
    for (int step = 0; step < kMostSteps && !control.stopped(); ++step) {
      if (has_places(game) || is_out_for_good(game, seat)) return;
      advance(game, players);
    }
  });
  if (!has_places(game) && is_out_for_good(game, seat)) return place_in(game.standings.seat_of_place(), seat);
  if (!has_places(game)) cut_short(game, Ranking::by_fewest_cards);
  return place_in(game.result.seat_of_place, seat);
}

template Move<CardSet> move_in_style(Style, const State<CardSet>&, Policy<CardSet>&);
template Move<CardBag> move_in_style(Style, const State<CardBag>&, Policy<CardBag>&);
template int play_for_place(State<CardSet>&, int, const Styles&, Policy<CardSet>&, const Control&);
template int play_for_place(State<CardBag>&, int, const Styles&, Policy<CardBag>&, const Control&);

}  // namespace rulelab::daifugo::search
