// One game, a move at a time, in text. It trusts nothing that it is told.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/control.hpp"
#include "daifugo/bots/history.hpp"
#include "daifugo/bots/names.hpp"
#include "daifugo/position.hpp"

namespace rulelab::daifugo {

class Referee {
 public:
  Referee(std::shared_ptr<const Rulebook> rulebook, const Position& position);
  static Position deal(const Rulebook& rulebook, u64 seed, const std::optional<std::vector<int>>& ranks);

  u64 count_moves(u64 limit) const;
  std::vector<std::string> legal_moves(u64 limit) const;
  // Returns the move as `legal_moves` writes it.
  std::string play(std::string_view text);
  std::string bot_move(const Bot& bot, u64 seed, const Control& control) const;

  const Course& course() const;
  std::optional<int> turn() const;
  std::optional<std::string_view> decision() const;
  std::optional<std::vector<int>> places() const;
  std::vector<std::string> hands() const;
  std::optional<std::string> table() const;
  std::map<std::string, int> firings() const;

 private:
  template <class Cards>
  struct Remembered : State<Cards> {
    History<Cards> history;
  };

  std::shared_ptr<const Rulebook> rulebook_;
  std::variant<Remembered<CardSet>, Remembered<CardBag>> game_;
};

}  // namespace rulelab::daifugo
