"""Plays Daifugō under random mixes of all options, with ASan, UBSan and every invariant on."""

import argparse
import importlib
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pybind11

from rulelab import InputError
from rulelab.daifugo import Rules

ROOT = Path(__file__).resolve().parents[1]
TURNS_FOR_A_MIX = 20_000
# Every other mix sets aside all but a few cards for each hand. Such games are quick, and reach the many rules
# about going out sooner, so they get more turns.
SMALL_HAND = 4
SMALL_HAND_WEIGHT = 3


def build(directory: Path, program: str) -> Path:
    settings = {
        "RULELAB_FUZZ": "ON",
        "CMAKE_CXX_FLAGS": "-O2",
        "Python_EXECUTABLE": sys.executable,
        "pybind11_DIR": pybind11.get_cmake_dir(),
    }
    flags = [f"-D{name}={value}" for name, value in settings.items()]
    subprocess.run(["cmake", "-S", ROOT, "-B", directory, *flags], check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["cmake", "--build", directory, "--target", program], check=True)
    return directory / "cpp" / "fuzz" / program


def numbers(value: object) -> Iterator[int]:
    """As cpp/fuzz/daifugo_soak.cpp reads them: a list is its length, then its items."""
    if isinstance(value, int):
        yield int(value)
        return
    if isinstance(value, list):
        yield len(value)
    assert isinstance(value, list | tuple | dict)
    for item in value.values() if isinstance(value, dict) else value:
        yield from numbers(item)


def with_small_hands(rules: Rules) -> Rules:
    cards = (32 if rules.short_deck else 52) * rules.decks + rules.jokers
    try:
        return rules.replace(set_aside=max(0, cards - SMALL_HAND * rules.players // rules.leagues))
    except InputError:
        return rules


def request(rules: Rules, rng: random.Random, turns: int) -> str:
    options, *reforms = (phase._engine_options() for phase in rules._phases())
    greedy_share = rng.choice([0, 0.5, 1])
    is_greedy = [rng.random() < greedy_share for _ in range(rules.players)]
    slow = rules.decks > 1 or rules.bluff
    budget = turns // (4 * rules.decks) if slow else turns
    series_length = 3 if slow else 20
    return " ".join(
        map(str, numbers((budget, options, reforms, is_greedy, rng.getrandbits(62), series_length)))
    )


def report(totals: Counter[str]) -> None:
    print(", ".join(f"{count:,} {name}" for name, count in totals.items()), flush=True)


def soak(program: Path, games: int, first_mix: int, turns: int) -> bool:
    sys.path.insert(0, str(ROOT / "tests"))
    random_rules = importlib.import_module("daifugo.mixes").random_rules
    totals: Counter[str] = Counter()
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        assert engine.stdin
        assert engine.stdout
        while totals["games"] < games:
            mix = first_mix + totals["mixes"]
            rng = random.Random(mix)
            rules = random_rules(rng)
            weight = 1
            if mix % 2 == 1 and (small := with_small_hands(rules)) != rules:
                rules, weight = small, SMALL_HAND_WEIGHT
            print(request(rules, rng, turns * weight), file=engine.stdin, flush=True)
            answer = engine.stdout.readline().split()
            if not answer:
                print(f"A fault in mix {mix}: {rules!r}\nRepeat it with --first-mix {mix}.", file=sys.stderr)
                return False
            played, taken, cut_short = map(int, answer)
            totals.update({"games": played, "mixes": 1, "turns": taken, "games cut short": cut_short})
            totals["games with full hands"] += played * (weight == 1)
            totals["games with several decks"] += played * (rules.decks > 1)
            if totals["mixes"] % 1000 == 0:
                report(totals)
    report(totals)
    return engine.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000_000, help="play at least so many")
    parser.add_argument("--first-mix", type=int, default=0, help="the seed of the first mix")
    parser.add_argument("--turns", type=int, default=TURNS_FOR_A_MIX, help="the work that each mix gets")
    parser.add_argument("--build", type=Path, default=ROOT / "build" / "soak", help="where to compile")
    arguments = parser.parse_args()
    program = build(arguments.build, "daifugo_soak")
    if not soak(program, arguments.games, arguments.first_mix, arguments.turns):
        sys.exit(1)


if __name__ == "__main__":
    main()
