#include "simd/portable.hpp"

#include "daifugo/lanes/kernel.hpp"

namespace rulelab::daifugo::lanes {

void play_portable(const Task& task) { Kernel<simd::Portable>(task).play(); }

}  // namespace rulelab::daifugo::lanes
