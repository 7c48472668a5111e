// A non-winner's best reading (M44).
#pragma once

#include "longgang/scoring/score.hpp"

namespace rulelab::longgang {

Score score_loser(const Plan& plan, Tile indicator, const Holding& holding, int seat);

}  // namespace rulelab::longgang
