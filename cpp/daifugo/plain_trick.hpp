// Most plays are *plain*: natural cards that use no rule but the usual lock, and leave some in the hand.
// PlainTrick makes those, and the passes between them, on a few words that stay in registers. At the first
// other play it brings the game up to date, and leaves that play to `make`.
#pragma once

#include <optional>

#include "daifugo/game.hpp"
#include "daifugo/moves/able.hpp"
#include "daifugo/moves/menus.hpp"

namespace rulelab::daifugo {

// A policy that needs no more than its hand and a menu. It has `lead(game)` and `answer(menu, reversed)`,
// which return the QuickPlay of the move that it would make if asked in the usual way.
template <class Policy>
concept PlaysFromMenus = requires(Policy policy, SingleMenu menu) { policy.answer(menu, false); };

template <PlaysFromMenus Policy>
class PlainTrick {
 public:
  static bool can_take(const State<CardSet>& game) {
    // Every plain play is a step stronger than the last, so a trick of them is short.
    constexpr int kMostTurns = (kCells + 1) * kMaxPlayers;
    const Shape& table = game.table.shape;
    return game.plan->has_plain_tricks && game.decision == Decision::play && game.must_lead == 0 &&
           game.turns + kMostTurns < game.plan->max_turns && !table.top_jokers() && table.size < kSuits;
  }

  PlainTrick(State<CardSet>& game, Policy& policy)
      : game_(game),
        plan_(*game.plan),
        policy_(policy),
        regime_(game.regime()),
        reversed_(game.order.reversed()),
        seat_(game.turn),
        turns_(game.turns),
        passed_(game.trick.passed) {}

  // Goes on until the trick ends. Returns the move that it has left to be made, if there is one.
  std::optional<QuickPlay> play() {
    Shape table = game_.table.shape;
    if (game_.leading()) {
      const QuickPlay lead = policy_.lead(game_);
      const int size = popcount(lead.cards);
      if (lead.is_pass() || !is_plain(lead.cards, size)) return lead;
      const int low = cell_of(lowest_bit(lead.cards));
      table = (lead.cards & cards_above(low)) == 0 ? Shape::set(low, size)
                                                   : Shape::run(Kind::sequence, low, size);
      lay(lead.cards);
      if (cuts(lead.cards, table.is_set())) return finish();
    } else {
      load();
    }
    low_ = table.low;
    if (table.size == 1) return answer_all<Singles>(1);
    return table.is_set() ? answer_all<Sets>(table.size) : answer_all<Sequences>(table.size);
  }

 private:
  enum Sort : u8 { Singles, Sets, Sequences };

  template <Sort Table>
  std::optional<QuickPlay> answer_all(int size) {
    while (true) {
      const CardMask open =
          lock_ & (Table == Sequences ? run_lows(plan_, Shape::run(Kind::sequence, low_, size), reversed_)
                                      : stronger_than(low_, reversed_));
      const QuickPlay play = first_answer<Table>(open, size);
      if (play.is_pass()) break;
      if (!is_plain(play.cards, size)) {
        store();
        return play;
      }
      game_.firings.add_if(seat_ == last_, Firing::beat_own_play);
      lay(play.cards);
      if (cuts(play.cards, Table != Sequences)) return finish();
    }
    pass(waiting_);
    return finish();
  }

  bool cuts(CardMask cards, bool is_set) {
    if ((cards & regime_.plain_cuts) == 0 || !(is_set || plan_.sequence_effects)) return false;
    game_.firings.add(regime_.plain_cut_firing);
    return true;
  }

  std::nullopt_t finish() {
    store_counts();
    end_trick(game_);
    return std::nullopt;
  }

  // Passes the seats before the one that answers.
  template <Sort Table>
  QuickPlay first_answer(CardMask open, int size) {
    SeatMask able = waiting_ & (Table == Singles ? seats_with_single(game_, open)
                                : Table == Sets  ? seats_with_set(game_, open, size)
                                                 : seats_with_sequence(game_, open, size));
    for (; able != 0; able ^= seat_bit(seat_)) {
      const int seat = first_of(able, next_, game_.backwards);
      pass(waiting_ & seats_from(next_, seat, game_.backwards));
      next_ = seat_ = seat;
      const QuickPlay play = answer<Table>(game_.hands[seat], open, size);
      if (!play.is_pass()) return play;
    }
    return {};
  }

  template <Sort Table>
  QuickPlay answer(const Hand<CardSet>& hand, CardMask open, int size) {
    const CardMask held = hand.naturals.present();
    if constexpr (Table == Singles) {
      return policy_.answer(SingleMenu(held & open, hand.jokers != 0), reversed_);
    } else if constexpr (Table == Sets) {
      return policy_.answer(SetMenu(plan_, held & open, hand.joker_count(), size, locked_suits()), reversed_);
    } else {
      return policy_.answer(SequenceMenu(plan_, held, hand.joker_count(), size, open), reversed_);
    }
  }

  bool is_plain(CardMask cards, int size) const {
    const Hand<CardSet>& hand = game_.hands[seat_];
    return (cards & regime_.never_plain) == 0 && size < plan_.min_notable_size &&
           ((hand.naturals.present() ^ cards) | hand.jokers) != 0;
  }

  void lay(CardMask cards) {
    game_.hands[seat_].naturals -= CardSet(cards);
    game_.played.naturals += CardSet(cards);
    ++game_.trick.plays;
    low_ = cell_of(lowest_bit(cards));
    if (plan_.has_locks) {
      const u64 suits = (cards >> (4 * low_)) & 0xF;
      lock_ &= (kSpades * suits) | mask_if<CardMask>(suits != suits_);
      suits_ = suits;
    }
    last_ = seat_;
    played_at_ = ++turns_;
    waiting_ =
        (game_.standings.in() & ~passed_) ^ (seat_bit(seat_) & mask_if<SeatMask>(!plan_.beat_own_play));
    next_ = game_.backwards ? (seat_ + kMaxPlayers - 1) % kMaxPlayers : seat_ + 1;
  }

  void pass(SeatMask seats) {
    turns_ += popcount(seats);
    waiting_ ^= seats;
    passed_ |= seats & plan_.passes_out;
  }

  u64 locked_suits() const { return lock_ & 0xF & mask_if<u64>(lock_ != kNoLock); }

  void load() {
    const Trick& trick = game_.trick;
    next_ = seat_;
    last_ = trick.last;
    played_at_ = turns_ - game_.passes_in_a_row;
    waiting_ = trick.waiting;

    lock_ = trick.lock.cards();
    suits_ = trick.recent[0].mask();
  }

  void store_counts() {
    game_.turns = turns_;
    game_.passes_in_a_row = turns_ - played_at_;
    game_.trick.last = last_;
    game_.firings.add_if(game_.trick.lock.empty() & (lock_ != kNoLock), Firing::lock);
  }

  // The table is left as it was: under these plans, `make` reads nothing from a plain play on it.
  void store() {
    store_counts();
    game_.turn = seat_;
    game_.trick.passed = passed_;
    game_.trick.lock = Suits::from_mask(locked_suits());
    game_.trick.recent[0] = Suits::from_mask(suits_);
  }

  static constexpr CardMask kNoLock = ~CardMask{0};

  State<CardSet>& game_;
  const Plan& plan_;
  Policy& policy_;
  const Regime& regime_;
  bool reversed_;
  int seat_;
  int turns_;
  SeatMask passed_;
  int next_ = 0;  // The first seat that may be waiting.
  int last_ = kNobody;
  int played_at_ = 0;  // The turn of the last play.
  SeatMask waiting_ = 0;

  int low_ = 0;
  u64 suits_ = 0;  // Of the last play.
  CardMask lock_ = kNoLock;
};

}  // namespace rulelab::daifugo
