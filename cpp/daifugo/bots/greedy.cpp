#include "daifugo/bots/greedy.hpp"

namespace rulelab::daifugo::greedy {

template Move<CardSet> follow_by_groups(const State<CardSet>&);
template Move<CardBag> follow_by_groups(const State<CardBag>&);
template Move<CardSet> lead_by_groups(const State<CardSet>&);
template Move<CardBag> lead_by_groups(const State<CardBag>&);
template Move<CardSet> decide(const State<CardSet>&);
template Move<CardBag> decide(const State<CardBag>&);

}  // namespace rulelab::daifugo::greedy
