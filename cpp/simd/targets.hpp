// The instruction sets that the lanes are compiled for, and which of them this machine can run.
#pragma once

#include <string_view>
#include <vector>

namespace rulelab::simd {

// Best first. "portable" is 128 bits wide: SSE2, NEON, or whatever the compiler makes of it.
inline std::vector<std::string_view> runnable_targets() { return {}; }

}  // namespace rulelab::simd
