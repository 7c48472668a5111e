#pragma once

#include <stdexcept>

namespace rulelab {

// Bad input. The message names the cause, in words for the user.
class EngineError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

// A fault of the engine itself, found by a check of its invariants.
inline void ensure(bool holds, const char* invariant) {
  if (!holds) throw std::logic_error(invariant);
}

}  // namespace rulelab
