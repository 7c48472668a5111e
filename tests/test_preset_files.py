import pickle
import re
from pathlib import Path

import pytest

from rulelab import InputError
from rulelab.daifugo import Rules

EXAMPLE = Path(__file__).parents[1] / "examples" / "our_table.toml"


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_the_example_is_its_parent_with_changes():
    rules = Rules.preset(EXAMPLE, jokers=2)
    assert (rules.eight_cut, rules.players, rules.jokers) == (True, 4, 2)
    assert rules.effects == ["skip on 5H", "discard 1 on K x2+"]
    assert (rules.preset_name, rules.series_length) == ("our_table", 10)


def test_a_parent_file_is_found_beside_its_child(tmp_path):
    write(tmp_path / "club" / "base.toml", 'parent = "tycoon"\n[rules]\njokers = 3\nomen = true')
    child = write(
        tmp_path / "club" / "friday.toml", 'Parent = "base.toml"\nname = "金曜"\n[Rules]\njokers = 1'
    )
    rules = Rules.preset(str(child))
    child.unlink()
    rules = pickle.loads(pickle.dumps(rules))
    assert rules == Rules.preset("tycoon", jokers=1, omen=True)
    assert (rules.preset_name, rules.series_length) == ("金曜", 3)
    assert rules._as_preset() == ("tycoon", {"jokers": 1, "omen": True})


def test_a_built_in_name_wins_over_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "standard", 'parent = "basic"')
    assert Rules.preset("standard").eight_cut
    assert not Rules.preset("./standard").eight_cut


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "must name its parent"),
        ('parent = "standrad"', "did you mean 'standard'?"),
        ("parent = 3", "unknown preset 3"),
        ('parent = "gone.toml"', "gone.toml: no such file"),
        ('parent = "mine.toml"', "circle"),
        ('parent = "basic"\nformat = 2', "reads preset format 1"),
        ('parent = "basic"\ngame = "go"', "for the game 'go'"),
        ('parent = "basic"\neight_cut = true', "under [rules]"),
        ('parnet = "basic"', "did you mean 'parent'?"),
        ('parent = "basic"\nrules = 1', "rules must be a table"),
        ('parent = "basic"\nseries_length = 0', "series_length must be"),
        ('parent = "basic"\n[rules]\nlok = "off"', "did you mean 'lock'?"),
        ("parent = basic", "text needs quotes"),
    ],
)
def test_a_broken_file_is_named_with_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=f"mine.toml.*{re.escape(message)}"):
        Rules.preset(write(tmp_path / "mine.toml", text))


def test_a_chain_of_parents_has_a_limit(tmp_path):
    for index in range(18):
        write(tmp_path / f"{index}.toml", f'parent = "{index - 1}.toml"' if index else 'parent = "party"')
    assert Rules.preset(tmp_path / "16.toml") == Rules.preset("party")
    with pytest.raises(InputError, match="at most 16"):
        Rules.preset(tmp_path / "17.toml")


@pytest.mark.parametrize("name", [None, "", "no\0name.toml", "\ud800.toml", "x" * 5000], ids=range(5))
def test_an_impossible_name_is_refused(name):
    with pytest.raises(InputError):
        Rules.preset(name)
