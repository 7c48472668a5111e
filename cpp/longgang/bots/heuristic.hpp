// The default bot. It goes for the quickest win, and keeps clear of liability.
#pragma once

#include "longgang/bots/view.hpp"

namespace rulelab::longgang {

Move heuristic_move(const View& view);

}  // namespace rulelab::longgang
