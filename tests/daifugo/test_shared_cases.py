"""Games from the UECda tournament's server, and model-labelled positions that other programs got wrong."""

import json
from pathlib import Path

import pytest

from rulelab._core import EngineError
from rulelab.daifugo import Rules

from .lockstep import Lockstep
from .notation import legal

CASES = Path(__file__).resolve().parents[3] / "shared" / "cases"


def read(name):
    if not (CASES / name).exists():
        pytest.skip(f"{name} is not part of the project; it is read from ../shared/cases")
    cases = [json.loads(line) for line in (CASES / name).read_text(encoding="utf-8").splitlines()]
    assert cases
    return cases


def start(case):
    rules = Rules.preset(case["preset"], players=len(case["hands"]), **case.get("rules", {}))
    rules = rules.replace(jokers=max(rules.jokers, " ".join(case["hands"]).count("JK")))
    return Lockstep(rules, case["hands"], ranks=case.get("ranks"), leader=case.get("leader", 0))


def test_every_uecda_game_and_set_of_legal_moves():
    for case in read("daifugo-uecda.jsonl"):
        game, turns, moves = start(case), [], {}
        for index, move in enumerate(case["moves"]):
            turns.append(game.engine.turn)
            moves[str(index)] = legal(game.engine)
            game.play(move)
        expected = case["expected"]
        assert (turns, game.engine.places) == (expected["turns"], expected["places"]), case["id"]
        for index, listed in expected["legal"].items():
            assert moves[index] == set(listed), (case["id"], index)


def test_every_fault_of_other_programs():
    for case in read("daifugo-faults.jsonl"):
        game, expected = start(case), case["expected"]
        for move in case["moves"][: expected.get("move")]:
            game.play(move)
        if "move" in expected:
            with pytest.raises(EngineError):
                game.play(case["moves"][expected.pop("move")])
        if "legal" in expected:
            assert legal(game.engine) == set(expected.pop("legal")), case["id"]
        assert {name: getattr(game.engine, name) for name in expected} == expected, case["id"]
