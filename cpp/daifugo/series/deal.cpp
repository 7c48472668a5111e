#include "daifugo/series/deal.hpp"

namespace rulelab::daifugo {

int redraw(const GameKey& key, int card, int bound) { return key.stream(Purpose::redraw, card).below(bound); }

}  // namespace rulelab::daifugo
