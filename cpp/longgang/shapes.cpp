#include "longgang/shapes.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "core/error.hpp"

namespace rulelab::longgang {

namespace {

// A goal is a number of sets, without or with a pair. A value for each goal takes two words, with a field
// of nine bits for each number of sets: room for a count, or for a bit for each rank.
using ByGoal = std::array<u64, 2>;
constexpr int kWidth = kRanks;
constexpr u64 kField = bits_below(kWidth);
constexpr u64 every_field(int sets) { return bits_below(kWidth * (sets + 1)) / kField; }
constexpr int field(u64 word, int sets) { return static_cast<int>((word >> (kWidth * sets)) & kField); }

// The most tiles that fit each goal.
using Fits = std::array<std::array<u8, kSets + 1>, 2>;

// Shapes with the same fits share a profile. There are few, so joining two suits is one look-up.
struct Profile {
  ByGoal fits;
  ByGoal backwards;  // The most sets first.
};

// For each goal, the ranks that would raise the fit, and those that it can do without.
struct Detail {
  ByGoal useful;
  ByGoal spare;
};

constexpr int kProfileBits = 9;  // Hands of up to kFullHand tiles have 287 profiles.
constexpr u32 kProfiles = bit(kProfileBits);
constexpr u32 kKeys = Shape::kHonourKeys + 15'625;
constexpr u32 kDetails = 1 + 901'143;  // The keys with up to kFullHand tiles.

// These take memory only where they are written. Number 0 stands for "not known yet". Readers take no lock:
// an entry is written before the number that leads to it, and never again.
std::array<Profile, kProfiles> profiles;
std::array<Detail, kDetails> details;
constinit std::array<std::atomic<u32>, kKeys> numbers_of_key{};  // A detail's above a profile's.
constinit std::array<std::atomic<u16>, kProfiles * kProfiles> joined_profiles{};

class Builder {
 public:
  [[gnu::noinline]] static u32 add_key(u32 key) {
    Builder& builder = instance();
    const std::scoped_lock lock(builder.mutex_);
    return builder.detail(key);
  }

  [[gnu::noinline]] static u32 add_join(u32 first, u32 second) {
    Builder& builder = instance();
    const std::scoped_lock lock(builder.mutex_);
    const u32 joined = builder.number(join(builder.fits_[first], builder.fits_[second]));
    joined_profiles[(first * kProfiles) + second].store(joined, std::memory_order_release);
    return joined;
  }

 private:
  using Ranks = std::array<u8, kRanks + 2>;  // Padded, so that a run may be tried from any rank.

  static Builder& instance() {
    static Builder builder;
    return builder;
  }

  static Ranks counts_of(u32 key) {
    Ranks counts{};
    key %= Shape::kHonourKeys;
    for (int rank = 0; key != 0; ++rank, key /= 5) counts[rank] = key % 5;
    return counts;
  }

  static Fits join(const Fits& first, const Fits& second) {
    Fits best{};
    for (int sets = 0; sets <= kSets; ++sets) {
      for (int here = 0; here <= sets; ++here) {
        const int there = sets - here;
        best[0][sets] = std::max<int>(best[0][sets], first[0][here] + second[0][there]);
        best[1][sets] = std::max<int>(
            {best[1][sets], first[1][here] + second[0][there], first[0][here] + second[1][there]});
      }
    }
    return best;
  }

  u32 number(const Fits& fits) {
    Profile profile{};
    for (int pair = 0; pair < 2; ++pair) {
      for (int sets = 0; sets <= kSets; ++sets) {
        profile.fits[pair] |= u64{fits[pair][sets]} << (kWidth * sets);
        profile.backwards[pair] |= u64{fits[pair][sets]} << (kWidth * (kSets - sets));
      }
    }
    const auto [entry, is_new] = numbers_.try_emplace(profile.fits, numbers_.size() + 1);
    if (is_new) {
      ensure(entry->second < kProfiles, "the profiles of shapes fit their table");
      profiles[entry->second] = profile;
      fits_[entry->second] = fits;
    }
    return entry->second;
  }

  const Fits& fits_of(u32 key) {
    u32 numbers = numbers_of_key[key].load(std::memory_order_relaxed);
    if (numbers == 0) {
      numbers = number(search(key));
      numbers_of_key[key].store(numbers, std::memory_order_release);
    }
    return fits_[numbers % kProfiles];
  }

  // The lowest tile is left out, or is the lowest natural tile of a set or of the pair.
  Fits search(u32 key) {
    if (key % Shape::kHonourKeys == 0) return {};
    const Ranks counts = counts_of(key);
    int low = 0;
    while (counts[low] == 0) ++low;
    const u32 step = Shape::kSteps[low];
    Fits best = fits_of(key - step);

    const auto as_set = [&](u32 steps, int tiles) {
      const Fits& rest = fits_of(key - steps);
      for (int pair = 0; pair < 2; ++pair) {
        for (int sets = 1; sets <= kSets; ++sets) {
          best[pair][sets] = std::max<int>(best[pair][sets], rest[pair][sets - 1] + tiles);
        }
      }
    };
    for (int copies = 1; copies <= std::min<int>(counts[low], 3); ++copies) as_set(copies * step, copies);
    for (int copies = 1; copies <= std::min<int>(counts[low], 2); ++copies) {
      const Fits& rest = fits_of(key - (copies * step));
      for (int sets = 0; sets <= kSets; ++sets)
        best[1][sets] = std::max<int>(best[1][sets], rest[0][sets] + copies);
    }
    if (key < Shape::kHonourKeys) {
      const u32 second = 5 * step;
      const u32 third = 5 * second;
      if (counts[low + 1] > 0) as_set(step + second, 2);
      if (counts[low + 2] > 0) as_set(step + third, 2);
      if (counts[low + 1] > 0 && counts[low + 2] > 0) as_set(step + second + third, 3);
    }
    return best;
  }

  u32 detail(u32 key) {
    const Fits& own = fits_of(key);
    u32 numbers = numbers_of_key[key].load(std::memory_order_relaxed);
    if (numbers >= kProfiles) return numbers;

    Detail detail{};
    const auto mark = [&](ByGoal& marks, int rank, const Fits& other, int change) {
      for (int pair = 0; pair < 2; ++pair) {
        for (int sets = 0; sets <= kSets; ++sets) {
          marks[pair] |= u64{other[pair][sets] == own[pair][sets] + change} << ((kWidth * sets) + rank);
        }
      }
    };
    const Ranks counts = counts_of(key);
    const int ranks = key < Shape::kHonourKeys ? kRanks : popcount(kHonours);
    for (int rank = 0; rank < ranks; ++rank) {
      if (counts[rank] < kCopies) mark(detail.useful, rank, fits_of(key + Shape::kSteps[rank]), 1);
      if (counts[rank] > 0) mark(detail.spare, rank, fits_of(key - Shape::kSteps[rank]), 0);
    }
    ensure(++details_used_ < kDetails, "the details of shapes fit their table");
    details[details_used_] = detail;
    numbers |= details_used_ << kProfileBits;
    numbers_of_key[key].store(numbers, std::memory_order_release);
    return numbers;
  }

  std::mutex mutex_;
  std::map<ByGoal, u32> numbers_;
  std::array<Fits, kProfiles> fits_{};
  u32 details_used_ = 0;
};

u32 look_up(u32 key) {
  const u32 numbers = numbers_of_key[key].load(std::memory_order_acquire);
  return numbers >= kProfiles ? numbers : Builder::add_key(key);
}

u32 join(u32 first, u32 second) {
  const u32 joined = joined_profiles[(first * kProfiles) + second].load(std::memory_order_acquire);
  return joined != 0 ? joined : Builder::add_join(first, second);
}

// The four suits of a hand, aiming at a number of sets and a pair.
class Suits {
 public:
  [[gnu::always_inline]] Suits(const std::array<u32, kSetSuits>& keys, int sets) : sets_(sets) {
    for (int suit = 0; suit < kSetSuits; ++suit) numbers_[suit] = look_up(keys[suit]);
    halves_ = {join(profile(0), profile(1)), join(profile(2), profile(3))};
    fitting_ = field(profiles[join(halves_[0], halves_[1])].fits[1], sets);
  }

  int fitting() const { return fitting_; }

  // The ranks that `marks` has under any goal that the suit takes in a best fit of the whole hand.
  [[gnu::always_inline]] unsigned ranks(int suit, ByGoal Detail::* marks) const {
    const Profile& own = profiles[profile(suit)];
    const Profile& rest = profiles[join(profile(suit ^ 1), halves_[1 - (suit / 2)])];
    const ByGoal& marked = details[numbers_[suit] >> kProfileBits].*marks;
    const u64 fields = every_field(kSets) >> (kWidth * (kSets - sets_));
    u64 found = 0;
    for (int pair = 0; pair < 2; ++pair) {
      const u64 sums = own.fits[pair] + (rest.backwards[1 - pair] >> (kWidth * (kSets - sets_)));
      // No sum is above the best, so only the best carry into the top bit of their field.
      const u64 best = ((sums + (fields * (bit(kWidth - 1) - fitting_))) >> (kWidth - 1)) & fields;
      found |= marked[pair] & (best * kField);
    }
    found |= found >> (3 * kWidth);
    return (found | (found >> kWidth) | (found >> (2 * kWidth))) & kField;
  }

 private:
  u32 profile(int suit) const { return numbers_[suit] % kProfiles; }

  int sets_;
  int fitting_;
  std::array<u32, kSetSuits> numbers_{};
  std::array<u32, 2> halves_{};
};

}  // namespace

int Shape::fitting(int sets) const { return Suits(keys_, sets).fitting(); }

Kinds Shape::spare(int sets) const {
  const Suits suits(keys_, sets);
  Kinds kinds = 0;
  for (int suit = 0; suit < kSetSuits; ++suit)
    kinds |= Kinds{suits.ranks(suit, &Detail::spare)} << (kRanks * suit);
  return kinds;
}

Shape::Outlook Shape::outlook(int sets, const Counts& on_offer) const {
  const Suits suits(keys_, sets);
  int useful = 0;
  for (int suit = 0; suit < kSetSuits; ++suit)
    useful += on_offer.sum(suit, suits.ranks(suit, &Detail::useful));
  return {suits.fitting(), useful};
}

}  // namespace rulelab::longgang
