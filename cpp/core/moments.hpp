// Exact sums, squares and cross products over rows of counts.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "core/bits.hpp"

namespace rulelab {

__extension__ using i128 = __int128;

class Moments {
 public:
  using Pair = std::pair<std::size_t, std::size_t>;

  // Row i is summed into group i % groups. `pairs` are the columns to multiply.
  Moments(std::size_t width, std::size_t groups, std::vector<Pair> pairs);

  void add(u64 first_row, const i64* rows, std::size_t count);

  std::size_t width() const { return width_; }
  std::size_t group_count() const { return group_count_; }
  std::span<const i64> groups() const { return groups_; }
  // The squares of each column, then the products of each pair.
  std::span<const i128> products() const { return products_; }

 private:
  void add_block(u64 first_row, const i64* rows, std::size_t count);
  u64 add_to_groups(u64 first_row, const i64* rows, std::size_t count, u64* shifted_squares);
  std::vector<i64> totals() const;

  std::size_t width_;
  std::size_t group_count_;
  std::vector<Pair> pairs_;
  std::vector<i64> groups_;
  std::vector<i128> products_;
};

}  // namespace rulelab
