from pathlib import Path

from rulelab.daifugo import Rules

ROOT = Path(__file__).parents[2]
STANDARD = Rules.preset("standard")
VARY = {"eight_cut": [False, True], "exchange": [[], [2, 1]]}


def counts(result):
    """A result without the fields that say how it was played."""
    data = result if isinstance(result, dict | list) else result.to_dict("all")
    if isinstance(data, list):
        return [counts(item) if isinstance(item, dict) else item for item in data]
    kept = {key: value for key, value in data.items() if key not in ("seconds", "threads", "engine")}
    return {key: counts(value) if isinstance(value, dict | list) else value for key, value in kept.items()}
