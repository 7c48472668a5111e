// The plays and gifts of `heuristic`, for one lane or many. Each choice is a list of wishes: the first
// that some cell meets is granted, with the weakest such cell.
#pragma once

#include "daifugo/bots/heuristic/fouls.hpp"

namespace rulelab::daifugo::heuristic {

template <class W>
class Policy {
  using Mask = typename W::Mask;
  using Hand = bitwise::Hand<W>;
  using Levels = bitwise::Levels<W>;
  using Play = bitwise::Play<W>;

 public:
  // GCC's `flatten` passes over constructors, so this one and those that it calls ask for themselves.
  [[gnu::always_inline]] Policy(const Sight<W>& sight, const Lore& lore)
      : lore_(lore),
        sight_(sight),
        demand_(sight.demand),
        outlook_(sight, lore),
        starts_(outlook_.run_starts()),
        size_(sight.hand.size()),
        leads_(demand_.size == 0),
        can_run_out_(outlook_.loser_count < 2),
        usable_(lore.filters_suits ? sight.hand.in_suits(demand_.suits) : sight.hand),
        usable_sets_(outlook_.sets.among(usable_)) {
    if (lore.has_fouls) playable_ = ~fouls().only_way_out(outlook_);
  }

  Play play() const {
    Wish wish;
    if (any(leads_)) wish = lead();
    if (any(~leads_)) wish = pick(leads_, wish, follow());
    Play chosen = set_for(wish);
    if (any(wish.run))
      chosen = pick(wish.run, natural_run(outlook_.runs, wish.cell, lore_.run_length), chosen);
    if (any(demand_.run)) chosen = answer_run(chosen);
    const Play all = whole_hand();
    if (!lore_.has_fouls) return pick(some(all.size), all, chosen);
    return pick(some(all.size) & ~fouls().as_last_play(all), all, without_foul(chosen));
  }

 private:
  struct Wish {
    W cell;
    Mask any_cards;   // It may break up a sequence.
    Mask adds_joker;  // To a lead.
    Mask run;

    friend Wish pick(Mask which, const Wish& yes, const Wish& no) {
      return {pick(which, yes.cell, no.cell), pick(which, yes.any_cards, no.any_cards),
              which & yes.adds_joker, which & yes.run};
    }
  };

  template <class... Others>
  static W first_of(W cells, Others... others) {
    if constexpr (sizeof...(others) == 0) return cells;
    else return or_else(cells, first_of(others...));
  }

  Fouls<W> fouls() const { return {sight_.felt, lore_}; }

  // A revolution helps when weak values outnumber strong ones two to one.
  W revolutions() const {
    const Levels& held = outlook_.levels;
    const W others = sight_.hand.values() & ~held.four;
    const W strong = count_bits(others & ~kUpToQueen);
    const W lead = count_bits(others & kUpToEight) - strong - strong;
    const Mask with_joker = some(sight_.hand.jokers) & (lead > 1) & Mask::all(lore_.wild_revolts);
    return first_of(when(lead > 0, held.four), when(with_joker, held.three & ~held.four));
  }

  Wish lead() const {
    const Outlook<W>& hand = outlook_;
    const Levels& held = hand.levels;
    const W jokers = when(some(sight_.hand.jokers), kTopJokers);
    const W losers = hand.losers & playable_;
    const W controls = hand.controls & playable_;
    const W runs = starts_ & playable_;
    const W revolts = lore_.revolts ? revolutions() & playable_ : W();
    const W harmless = lore_.revolts ? ~held.four : W(~0);
    // Losers of a size in which it holds a control: the lead should come back.
    const W backed = when(some((held.one & hand.best_singles) | jokers), hand.singles()) |
                     when(overlap(held.two, hand.best_pairs), hand.pairs()) | held.three;
    const W cell = lowest(first_of(
        sight_.must_lead, revolts,
        when(can_run_out_, first_of((controls & harmless) | runs | jokers, controls)),
        when(sight_.rival_has_one, (losers & held.two) | runs), runs & kUpToNine,
        when(hand.loser_count < 5, losers & backed), losers | runs, controls | jokers, held.one | starts_));
    const Mask forced = some(sight_.must_lead);
    const Mask revolting = some(revolts) & ~forced;
    return {cell, forced, revolting & ~overlap(cell, held.four),
            overlap(cell, starts_) & ~(forced | revolting)};
  }

  Wish follow() const {
    const Outlook<W>& hand = outlook_;
    const W lows = when(~demand_.run, demand_.lows) & playable_;
    const W size = demand_.size;
    const Levels usable(usable_);
    const W sets = (lore_.filters_suits ? Levels(usable_sets_) : hand.levels).at_least(size) & lows;
    const W whole_sets = sets & ~hand.levels.at_least(size + 1);
    const W losers = whole_sets & hand.losers;
    // It saves its strong cards until it has enough of them to win a lead for each loser.
    const Mask spends = (hand.shortfall < 1) | can_run_out_ | sight_.rival_has_two;
    const W from_sets =
        first_of(when(can_run_out_, whole_sets & hand.controls), losers, whole_sets & hand.cuts,
                 when(spends, first_of(whole_sets, sets & hand.best_singles)),
                 when(hand.shortfall < 4, sets & hand.cuts));
    const Mask kills = ~overlap(lows, kTopJokers);
    const Mask spends_joker =
        some(sight_.hand.jokers) & ~kills & ((hand.shortfall < 0) | can_run_out_ | sight_.rival_has_one);
    const W with_joker =
        pick(size == 1, kTopJokers, usable.at_least(size - 1) & (hand.best_pairs | hand.cuts));
    const Mask takes_any = kills | sight_.rival_has_one | (size_ < 5);
    const W others =
        first_of(when(spends_joker, with_joker & lows), when(takes_any, usable.at_least(size) & lows));
    // On its own play the lead is already won, so only a loser is worth playing.
    return {lowest(pick(sight_.own_play, losers, first_of(from_sets, others))), from_sets == 0, {}, {}};
  }

  Play set_for(const Wish& wish) const {
    const Hand source = pick(wish.any_cards, usable_, usable_sets_);
    Play set{first_in_suit_order(source, demand_.size).at(wish.cell), wish.cell, {}, {}};
    const W naturals = Levels(source).count_at(wish.cell);
    const W led = naturals + when(wish.adds_joker | (wish.cell == kTopJokers), 1);
    set.size = pick(leads_, led, when(some(wish.cell), demand_.size));
    set.cards.jokers = set.size - lesser(set.size, naturals);
    return set;
  }

  // Where it can answer a sequence cheaply; `otherwise` elsewhere.
  Play answer_run(const Play& otherwise) const {
    const Mask nearly_out = size_ - demand_.size < 3;
    const Play run = cheapest_run(usable_, demand_.lows, when(demand_.run, demand_.size),
                                  when(nearly_out, sight_.hand.jokers), by_regime(sight_.felt, lore_.room),
                                  lore_.plan.jokers)
                         .play();
    const W dear_cards = count_bits(run.cards.values() & (outlook_.levels.two | outlook_.best_singles));
    return pick(run.run & (nearly_out | (dear_cards < 2)), run, otherwise);
  }

  // The set that would empty its hand, where it has one that it may play.
  Play whole_hand() const {
    const W values = sight_.hand.values();
    const W cell = or_else(values, kTopJokers);
    Mask answers = (size_ == demand_.size) & ~demand_.run & overlap(cell, demand_.lows);
    if (lore_.filters_suits) answers &= (sight_.hand - usable_).empty();
    answers &= (sight_.hand.jokers == 0) | overlap(demand_.lows, kTopJokers);
    const Mask possible = ~overlap(values, values - 1) & (size_ <= kSuits) & (leads_ | answers);
    return {sight_.hand, cell, when(possible, size_), {}};
  }

  // It passes rather than foul, or be left with fouls alone. A leader cannot, and plays one card.
  Play without_foul(const Play& play) const {
    const Fouls<W> rules = fouls();
    const Hand left = sight_.hand - play.cards;
    const Mask fouls_now = left.empty() & rules.as_last_play(play);
    const Mask dooms = ~left.empty() & ~rules.has_way_out(left) & rules.has_way_out(sight_.hand);
    const W cell = lowest(sight_.hand.values());
    const Play single{one_card(sight_.hand, cell, leads_), or_else(cell, kTopJokers), 1, {}};
    const Mask free_lead = leads_ & (sight_.must_lead == 0);
    return pick(fouls_now & free_lead, single, pick((fouls_now | dooms) & ~leads_, Play{}, play));
  }

  const Lore& lore_;
  const Sight<W>& sight_;
  const bitwise::Demand<W>& demand_;
  const Outlook<W> outlook_;
  const W starts_;
  const W size_;
  const Mask leads_;
  const Mask can_run_out_;
  const Hand usable_;  // In the suits that the table allows.
  const Hand usable_sets_;
  W playable_ = ~0;  // All but the play that it must keep for last.
};

// The cards that it parts with first: weak singles that do nothing, and are in no sequence.
template <class W>
bitwise::Hand<W> spare_cards(const bitwise::Hand<W>& hand, typename W::Mask felt, const Lore& lore) {
  const Split<W> split(hand, lore);
  bitwise::Hand<W> spare = split.sets.at(split.singles() & kUpToQueen &
                                         ~(by_regime(felt, lore.cuts) | by_regime(felt, lore.sheds)));
  spare.suit[lore.lead_suit] &= ~by_regime(felt, lore.lead_cell);
  return spare;
}

// Whether it plays as `greedy` would at this turn. `rate` is a share of kAlways.
template <class W>
typename W::Mask slips(W seed_low, W seed_high, W turn, W rate) {
  W mixed = seed_low + (turn * 0x9E37);
  mixed = (mixed ^ (mixed >> 7)) * 0x85EB;
  mixed = (mixed ^ (mixed >> 9) ^ seed_high) * 0xC2B3;
  return ((mixed ^ (mixed >> 8)) >> 2) < rate;
}

}  // namespace rulelab::daifugo::heuristic
