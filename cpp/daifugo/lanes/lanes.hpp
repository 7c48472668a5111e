// Batches on the lanes engine: many series at once in vector registers, for an allow-list of rules.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/control.hpp"
#include "daifugo/series/job.hpp"

namespace rulelab::daifugo {

// Why the lanes cannot play this job, if they cannot.
inline std::optional<std::string> lanes_refusal(const Job&) { return "the lanes are not built"; }

}  // namespace rulelab::daifugo
