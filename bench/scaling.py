"""How the general engine's time for a game grows with the table, and how soon a run obeys Ctrl-C.

Times are CPU time of the playing thread. Where a game's time grows as its cards and turns do, the last column
of the first table stays level.
"""

import argparse
import random
import threading
import time

from rulelab import _core
from rulelab.daifugo import Rules

# Players, decks and jokers.
TABLES = ((5, 1, 1), (8, 2, 1), (16, 2, 1), (16, 4, 1), (16, 8, 1), (16, 16, 1), (16, 4, 8), (16, 16, 32))
SERIES_LENGTH = 20
NO_TURN_LIMIT = 1_000_000
LARGEST = Rules.preset("party").replace(
    players=16,
    decks=16,
    jokers=32,
    graded_jokers=True,
    double_sequences=True,
    skip_sequences=True,
    rainbow_sequences=True,
    emperor=True,
    queen_bomber=True,
    max_turns=NO_TURN_LIMIT,
)
HARD_TO_STOP = {
    "16 players": LARGEST,
    "2 players": LARGEST.replace(players=2),
    "2 players, bluff": LARGEST.replace(players=2, bluff=True),
}


def job_for(rules: Rules, bot: str, series_length: int, count_moves: bool = False) -> _core.DaifugoJob:
    bots = [bot] * rules.players
    return _core.DaifugoJob(
        rules._plan(), bots=bots, seed=1, series_length=series_length, firings=[], count_moves=count_moves
    )


def measure(rules: Rules, bot: str, seconds: float) -> tuple[float, float]:
    """The seconds and the turns of a game."""
    job = job_for(rules, bot, SERIES_LENGTH)
    job.play(0, 1, 1, "general", _core.Control())  # The first call of all imports numpy.
    games = turns = 0
    series = 1
    start = time.thread_time()
    while (spent := time.thread_time() - start) < seconds:
        rows = job.play(games // SERIES_LENGTH, series, SERIES_LENGTH, "general", _core.Control())
        games += series * SERIES_LENGTH
        turns += int(rows[:, job.columns["turns"]].sum())
        series *= 2
    return spent / games, turns / games


def time_to_stop(job: _core.DaifugoJob, series: int, delay: float) -> float:
    """The CPU time that the playing thread uses after it is told to stop."""
    control = _core.Control()
    clock = time.pthread_getcpuclockid(threading.get_ident())
    told: list[float] = []

    def stop() -> None:
        control.stop()
        told.append(time.clock_gettime(clock))

    timer = threading.Timer(delay, stop)
    timer.start()
    job.play(series, 1, 1_000_000_000, "general", control)
    ended = time.thread_time()
    timer.join()
    return max(0.0, ended - told[0])


def print_growth(seconds: float) -> None:
    print("bot     players  decks jokers  cards   turns  µs a game  ns a card or turn")
    for bot in ("greedy", "random"):
        for players, decks, jokers in TABLES:
            rules = Rules.preset("standard").replace(
                players=players, decks=decks, jokers=jokers, max_turns=NO_TURN_LIMIT
            )
            cards = 52 * decks + jokers
            spent, turns = measure(rules, bot, seconds)
            each = 1e9 * spent / (cards + turns)
            table = "".join(f"{count:7}" for count in (players, decks, jokers, cards))
            print(f"{bot:8}{table}{turns:8.0f}{1e6 * spent:11.1f}{each:19.1f}")


def print_stopping(tries: int) -> None:
    print(f"\nms to stop, worst of {tries}, with 16 decks, 32 graded jokers and every kind of run")
    print(f"{'':18}  greedy  random  random, moves counted")
    rng = random.Random(1)
    for name, rules in HARD_TO_STOP.items():
        worst = []
        for bot, count_moves in (("greedy", False), ("random", False), ("random", True)):
            job = job_for(rules, bot, 1_000_000_000, count_moves)
            worst.append(max(time_to_stop(job, series, rng.uniform(0.001, 0.02)) for series in range(tries)))
        print(f"{name:18}" + "".join(f"{1e3 * spent:8.2f}" for spent in worst))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.2, help="the least time for each row")
    parser.add_argument("--tries", type=int, default=20, help="stops for each figure")
    arguments = parser.parse_args()
    print_growth(arguments.seconds)
    print_stopping(arguments.tries)


if __name__ == "__main__":
    main()
