// What the threads of one run share.
#pragma once

#include <atomic>
#include <utility>

#include "core/bits.hpp"

namespace rulelab {

class Control {
 public:
  void stop() { stopped_.store(true, std::memory_order_relaxed); }
  bool stopped() const { return stopped_.load(std::memory_order_relaxed); }
  u64 games() const { return games_.load(std::memory_order_relaxed); }
  void add_games(u64 games) { games_.fetch_add(games, std::memory_order_relaxed); }
  void take_back_games(u64 games) { games_.fetch_sub(games, std::memory_order_relaxed); }

 private:
  // Apart, so that counting on one thread does not slow the reads of the others.
  alignas(64) std::atomic<bool> stopped_{false};
  alignas(64) std::atomic<u64> games_{0};
};

// Passes one thread's games on to a Control in bundles.
class Progress {
 public:
  explicit Progress(Control& control) : control_(control) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { control_.add_games(held_); }

  void add_games(u64 games) {
    held_ += games;
    if (held_ >= kBundle) control_.add_games(std::exchange(held_, 0));
  }

 private:
  static constexpr u64 kBundle = 256;
  Control& control_;
  u64 held_ = 0;
};

}  // namespace rulelab
