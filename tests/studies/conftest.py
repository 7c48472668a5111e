import json
from typing import NamedTuple

import pytest

from rulelab._cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status in (0, 1), self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command line in a scratch folder. The first argument is split at spaces."""
    monkeypatch.chdir(tmp_path)
    return lambda words, *more: Ran(main([*words.split(), *map(str, more)]), *capsys.readouterr())


@pytest.fixture
def study_file(tmp_path):
    path = tmp_path / "study.toml"
    path.write_text(
        'preset = "standard"\nbots = "greedy"\ngames = 600\nseries_length = 10\nseed = 3\n'
        "[vary]\neight_cut = [false, true]\nexchange = [[], [2, 1]]\n"
    )
    return path
