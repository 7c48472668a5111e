"""Which way the values run: revolutions and jack backs (sections 7 and 8)."""

from dataclasses import dataclass

PLAIN, GREAT, NUKE = 1, 2, 3


@dataclass
class Order:
    revolution: bool
    # The revolution as the trick sees it, which lags under R8's `old_order`.
    seen: bool
    back: bool = False
    back_next: bool = False
    by_coup: bool = False
    starter: int | None = None
    # The least power that can still turn the order (R6).
    guard: int = PLAIN

    @property
    def reverse(self):
        return self.seen != self.back

    def turn(self, rules, seat, power, coup):
        self.revolution = not self.revolution
        if rules.revolution_answer == "new_order":
            self.seen = self.revolution
        self.by_coup = coup
        self.starter = seat if self.revolution else None
        self.guard = NUKE + 1 if power == NUKE else power

    def next_trick(self):
        self.seen = self.revolution
        self.back, self.back_next = self.back_next, False


def is_three(play, value):
    return play.value == value and len(play) == 3


def _counts_for_r2(rules, play):
    return play.kind == "set" and (rules.revolution_with_joker or not play.has_wild)


def starts_coup(rules, order, play):
    return rules.coup and _counts_for_r2(rules, play) and is_three(play, "9") and not order.revolution


def trigger_power(rules, order, play):
    """How strong a trigger the play is under R2, R6, T8 and E8; 0 when it is none."""
    size = len(play)
    if play.kind == "set":
        if (rules.nuke and size >= 6) or (rules.omen and is_three(play, "6")):
            return NUKE
        if rules.great_revolution and size >= 5:
            return GREAT
    set_triggers = (
        rules.revolution and (size == 4 if rules.revolution_exactly_four else size >= 4),
        rules.three_threes and is_three(play, "3"),
        rules.joker_pair_revolution and size == play.jokers == 2,
        starts_coup(rules, order, play),
        rules.coup and is_three(play, "6") and order.by_coup,
    )
    if _counts_for_r2(rules, play) and any(set_triggers):
        return PLAIN
    if play.kind == "sequence" and 0 < rules.sequence_revolution <= size:
        return PLAIN
    return PLAIN if play.kind in ("rainbow", "emperor") else 0


def trigger_works(rules, order, power, by_top):
    """R4, R6 and R9."""
    if order.revolution and not rules.counter_revolution:
        return False
    if by_top and rules.top_revolution in ("cannot_play", "no_effect"):
        return False
    if by_top and rules.top_revolution == "counter_only" and not order.revolution:
        return False
    return power >= order.guard
