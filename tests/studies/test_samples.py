"""Files that an earlier rulelab wrote or read must keep opening. Never write the samples again."""

import json
import shutil

import pytest

from studies.common import ROOT

SAMPLES = ROOT / "tests/samples"
RESULT = json.loads((SAMPLES / "sweep_1.json").read_text(encoding="utf-8"))


def assert_holds(now, then, same):
    """Fields may be added, but none taken away."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value, same)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair, same)
    else:
        assert same(now, then)


def test_a_store_of_format_1_gives_the_result_that_it_gave_then(cli):
    shutil.copy(SAMPLES / "store_1.db", "store.db")
    assert_holds(
        cli("report store.db --format json").json, RESULT, lambda now, then: now == pytest.approx(then)
    )


def test_a_study_file_of_format_1_gives_a_result_with_the_fields_that_it_had_then(cli):
    shutil.copy(SAMPLES / "store_1.db", "store.db")
    ran = cli("sweep --store store.db --format json", SAMPLES / "study_1.toml")
    assert ran.status == 1
    assert_holds(ran.json, RESULT, lambda now, then: type(now) is type(then))
    assert_holds(ran.json["study"], RESULT["study"], lambda now, then: now == then)
