"""Hands with known answers. The samples stand for users' files, which must keep opening: never edit them."""

from pathlib import Path

import pytest

from daifugo.cases import OUTSIDE, read
from rulelab.longgang import Rules, is_complete, score
from rulelab.longgang._records import replay_record

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"


@pytest.mark.parametrize(
    "path",
    [
        ROOT / "examples" / "longgang_hands.jsonl",
        SAMPLES / "longgang_hands_1.jsonl",
        OUTSIDE / "longgang-scores.jsonl",
    ],
    ids=lambda path: path.name,
)
def test_finished_hands(path):
    for case in read(path):
        assert score(case) == case["expected"], case["id"]


def test_shapes():
    for case in read(OUTSIDE / "longgang-shapes.jsonl"):
        assert is_complete(case["hand"], case["indicator"]) == case["complete"], case


def test_records():
    for case in read(SAMPLES / "longgang_records_1.jsonl"):
        result = replay_record(case)
        assert {key: result[key] for key in case["expected"]} == case["expected"], case["id"]


def test_a_preset_file():
    rules = Rules.preset(SAMPLES / "longgang_preset_1.toml")
    assert rules == Rules(
        limit_hu=500, tai_bonus=5, tai_values={"half_flush": 2}, flush_liability_melds="off"
    )
