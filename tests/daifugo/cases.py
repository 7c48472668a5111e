"""Files of records with their right answers."""

import json
from pathlib import Path

import pytest

OUTSIDE = Path(__file__).resolve().parents[3] / "shared" / "cases"
UECDA_GAMES = OUTSIDE / "daifugo-uecda.jsonl"


def read(path):
    if path.parent == OUTSIDE and not path.exists():
        pytest.skip(f"{path.name} is not part of the project; it is read from ../shared/cases")
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert cases
    return cases
