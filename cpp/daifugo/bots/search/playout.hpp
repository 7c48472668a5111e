// Plays a game on in one guess at the hidden cards, until a player's place is known.
#pragma once

#include <array>

#include "core/control.hpp"
#include "daifugo/bots/search/policy.hpp"

namespace rulelab::daifugo::search {

// The ways of playing that it can imagine for a player.
enum class Style : u8 { network, greedy, uecda_default };
inline constexpr int kStyles = 3;
using Styles = std::array<Style, kMaxPlayers>;

template <class Cards>
Move<Cards> move_in_style(Style style, const State<Cards>& game, Policy<Cards>& policy);

// The place, from 0, at which `seat` ends. A very long game is judged by the cards left, and so is any
// once `control` is stopped.
template <class Cards>
int play_for_place(State<Cards>& game, int seat, const Styles& styles, Policy<Cards>& policy,
                   const Control& control);

}  // namespace rulelab::daifugo::search
