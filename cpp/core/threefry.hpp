// Threefry-4x32 with 13 rounds (Salmon, Moraes, Dror and Shaw, 2011). It needs only adds, rotates
// and XORs, so one definition serves a word and a vector of words.
#pragma once

#include <cstdint>

namespace rulelab {

template <class Word>
struct Block {
  Word word[4];
};

namespace detail {

// Always inlined: a copy compiled for one instruction set must never be linked into another's code.
template <int Rotation, class Word>
[[gnu::always_inline]] inline void mix(Word& sum, Word& rotated) {
  sum += rotated;
  rotated = ((rotated << Rotation) | (rotated >> (32 - Rotation))) ^ sum;
}

template <int Round, class Word>
[[gnu::always_inline]] inline void threefry_rounds(Block<Word>& block, const std::uint32_t (&key)[5]) {
  constexpr int kRotations[8][2] = {{10, 26}, {11, 21}, {13, 27}, {23, 5},
                                    {6, 20},  {17, 11}, {25, 10}, {18, 20}};
  auto& x = block.word;
  if constexpr (Round % 4 == 0) {
    constexpr std::uint32_t kInjection = Round / 4;
    x[0] += key[kInjection % 5];
    x[1] += key[(kInjection + 1) % 5];
    x[2] += key[(kInjection + 2) % 5];
    x[3] += key[(kInjection + 3) % 5] + kInjection;
  }
  mix<kRotations[Round % 8][0]>(x[0], x[Round % 2 == 0 ? 1 : 3]);
  mix<kRotations[Round % 8][1]>(x[2], x[Round % 2 == 0 ? 3 : 1]);
  if constexpr (Round < 12) threefry_rounds<Round + 1>(block, key);
}

}  // namespace detail

// Turns the counter in `block` into random words.
template <class Word>
[[gnu::always_inline]] inline void threefry(Block<Word>& block, const Block<std::uint32_t>& key) {
  const auto& k = key.word;
  const std::uint32_t schedule[5] = {k[0], k[1], k[2], k[3], 0x1BD11BDAU ^ k[0] ^ k[1] ^ k[2] ^ k[3]};
  detail::threefry_rounds<0>(block, schedule);
}

}  // namespace rulelab
