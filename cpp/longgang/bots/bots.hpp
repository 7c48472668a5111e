// The built-in bots.
#pragma once

#include <array>
#include <string_view>

#include "core/chance.hpp"
#include "longgang/bots/heuristic.hpp"

namespace rulelab::longgang {

enum class Bot : u8 { heuristic, random };
inline constexpr std::array<std::string_view, 2> kBotNames = {"heuristic", "random"};

inline Bot bot_named(std::string_view name) {
  const auto* found = std::ranges::find(kBotNames, name);
  if (found == kBotNames.end()) throw EngineError("unknown bot; Longgang has heuristic and random");
  return static_cast<Bot>(found - kBotNames.begin());
}

inline Move choose(Bot bot, const View& view, Stream& chance) {
  if (bot == Bot::heuristic) return heuristic_move(view);
  const Moves moves = view.choices().list();
  return moves[chance.below(moves.size())];
}

}  // namespace rulelab::longgang
