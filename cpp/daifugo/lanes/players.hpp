// Asks the bots at each table for their moves.
#pragma once

#include "daifugo/lanes/greedy.hpp"
#include "daifugo/lanes/roster.hpp"

namespace rulelab::daifugo::lanes {

template <class W>
class Players {
  using Hand = bitwise::Hand<W>;

 public:
  Players(const Task& task, const Table<W>& table) : task_(task), table_(table) {}

  void begin_game(const Round&, const Roster<W>&) {}

  Hand exchange(int, const Hand& hand, W cards) const { return weakest(hand, cards); }
  Hand shed(const Hand& hand, W cards) const { return weakest(hand, cards); }

  // `bound`: the lanes in which the play must hold the lead card.
  bitwise::Play<W> play(const Hand& hand, const bitwise::Demand<W>& demand, typename W::Mask bound) const {
    bitwise::Play<W> chosen = greedy::play(table_, hand, demand);
    if (any(bound)) [[unlikely]] {
      bitwise::Play<W> kept = chosen;
      greedy::keep_lead_card(task_, table_, hand, bound, kept);
      chosen = kept;
    }
    return chosen;
  }

 private:
  const Task& task_;
  const Table<W>& table_;
};

}  // namespace rulelab::daifugo::lanes
