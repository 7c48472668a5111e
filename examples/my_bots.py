"""Bots of your own. Try: rulelab arena --preset standard --bots examples/my_bots.py:cautious,greedy"""

import numpy as np

import rulelab


def cautious(view, legal_moves):
    """Sheds its weakest cards, and keeps its 2s and jokers until the end is near."""
    plays = [move for move in legal_moves if view.cards(move)]
    if not plays:
        return legal_moves[0]
    best = min(plays, key=lambda move: (move.count("JK"), view.strength(move), -len(view.cards(move))))
    if view.strength(best) >= 12 and len(view.hand) > 4 and "pass" in legal_moves:
        return "pass"
    return best


@rulelab.batched(sample=True)
def untrained(observations, masks):
    """Where a network would go: it gives every action the same logit."""
    return np.zeros(masks.shape)
