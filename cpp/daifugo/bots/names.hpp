// The built-in bots, by name.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/bits.hpp"
#include "core/error.hpp"

namespace rulelab::daifugo {

enum class Bot : u8 { random, greedy };
inline constexpr std::array<std::string_view, 2> kBotNames{"random", "greedy"};

inline Bot bot_named(std::string_view name) {
  for (std::size_t index = 0; index < kBotNames.size(); ++index) {
    if (kBotNames[index] == name) return static_cast<Bot>(index);
  }
  throw EngineError("there is no bot '" + std::string(name) + "'");
}

}  // namespace rulelab::daifugo
