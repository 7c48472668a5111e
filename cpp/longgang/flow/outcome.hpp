// What a finished hand comes to.
#pragma once

#include "longgang/flow/liability.hpp"
#include "longgang/scoring/settlement.hpp"

namespace rulelab::longgang {

enum class Liability : u8 { dragon, flush, winds };
inline constexpr int kLiabilities = 3;

struct Outcome {
  explicit Outcome(const State& state) : firings(state.firings) {
    if (!state.is_won()) return;
    const Plan& plan = *state.plan;
    const Win& win = state.win;
    const Holding& holding = state.holdings[win.seat];
    const std::optional<WinningScore> winner = score_winner(plan, state.indicator, holding, win);
    if (!winner) throw std::logic_error("a winning hand has a reading");
    if (win.by == WinBy::discard) {
      note(Liability::dragon, Firing::dragon_liability_window, state.offer.is_fresh_dragon);
      note(Liability::flush, Firing::flush_liability_melds,
           winner->any_limits.has(LimitHands::full_flush) &&
               has_bit(advertised_flush(plan, holding.melds), win.tile));
      note(Liability::winds, Firing::wind_liability_melds,
           winner->any_limits.has(LimitHands::four_winds) &&
               has_bit(advertised_winds(plan, holding.melds), win.tile));
    }
    settlement = settle(plan, state.indicator, state.holdings, win, winner->best, liabilities.any(), firings);
  }

  Settlement settlement;  // All zeros after a drawn hand.
  Flags<Liability> liabilities;
  Firings firings;

 private:
  void note(Liability cause, Firing rule, bool applies) {
    liabilities.add(cause, applies);
    firings.add(rule, applies);
  }
};

}  // namespace rulelab::longgang
