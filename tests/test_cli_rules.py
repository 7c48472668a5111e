import csv
import io
import json
from pathlib import Path

import pytest
from rich.cells import cell_len

from daifugo.rulebook import RULE_IDS
from rulelab._cli import main
from rulelab._options import catalogue
from rulelab.daifugo import Rules


@pytest.fixture
def run(capsys):
    return lambda *arguments: (main(["rules", *arguments]), *capsys.readouterr())


def test_the_list_has_everything_and_its_wide_columns_line_up(run):
    status, out, err = run()
    assert (status, err) == (0, "")
    header, _, *rows = out.split("\n\n")[0].splitlines()
    assert [row.split()[1] for row in rows] == list(Rules._specs())
    assert {cell_len(row[: row.rindex(" ") + 1]) for row in rows} == {header.index("Chinese")}
    assert all(f"\n{name} " in out for name in Rules._presets())


@pytest.mark.parametrize(
    ("word", "first"),
    [
        ("都落ち", "capital_fall (F3)"),
        ("一落千丈", "capital_fall (F3)"),
        ("Miyako Ochi", "capital_fall (F3)"),
        ("８切り", "eight_cut (K1)"),
        ("縛り", "lock (L1)"),
        ("锁定", "lock (L1)"),
        ("k4", "unbeatable_clears (K4)"),
        ("spade_three", "joker_killer (J6)"),
        ("連盟", "federation (preset)"),
        ("大富豪", "daifugo (S2)"),
        ("大贫民", "daihinmin (S2)"),
    ],
)
def test_a_search_puts_the_best_match_first(run, word, first):
    assert run(word)[1].splitlines()[0] == first


def test_every_rule_id_that_a_message_can_cite_is_found(run):
    for rule in RULE_IDS:
        found = json.loads(run(rule, "--format", "json")[1])
        assert {row["rule"] for group in ("basics", "options", "terms") for row in found[group]} == {rule}


def test_a_game_with_marks_shows_them_with_their_legend(run, monkeypatch):
    monkeypatch.setattr(Rules, "_MARKS", {"T1": "S", "R2": "A", "coup": "R"})
    monkeypatch.setattr(Rules, "_MARK_LEGEND", "S: stated.")
    marks = {row["name"]: row["mark"] for row in json.loads(run("R2", "--format", "json")[1])["options"]}
    assert (marks["coup"], marks["revolution"]) == ("R", "A")
    for arguments, words in (
        ([], "R2 R coup"),
        (["T1"], "mark: S"),
        (["--preset", "basic"], "always pass. (S)"),
    ):
        text = " ".join(run(*arguments)[1].split())
        assert words in text
        assert "Marks S: stated." in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["eigth_cut"], "did you mean 'eight_cut'?"),
        (["--preset", "federaton"], "did you mean 'federation'?"),
        (["--set", "players=1"], "from 2 to 16"),
        (["lock", "--preset", "party"], "not both"),
        (["--game", "poker"], "poker"),
    ],
)
def test_bad_input_exits_with_2(run, arguments, message):
    status, out, err = run(*arguments)
    assert (status, out) == (2, "")
    assert message in err


def test_a_sheet_has_the_basic_game_the_rules_in_force_and_the_source(run):
    sheet = " ".join(run("--preset", "federation")[1].split())
    for words in (
        "weakest first: 3 4",
        "The leader makes any play",
        "Use 1 deck.",
        "Add 2 jokers.",
        "6, 4, 2, 0",
    ):
        assert words in sheet
    assert "Japan Daifugo Federation" in sheet
    assert "Doubtful points - It rests on digests" in sheet
    assert all(f"[{name}]" in sheet for name in Rules._presets()["federation"].changes)
    assert "jack" not in sheet


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({"players": 2}, "A trick ends once", "may play later"),
        ({"lock": "lead"}, "Top jokers obey any lock", "Suits match"),
        ({"lock": "anytime", "jokers": 0}, "Suits match", "Top jokers"),
        ({"start_reversed": True}, "order of values reversed", "A set of four"),
        ({"revolution": True, "revolution_fall": "at_once"}, "discard their hand", "F3"),
        ({"revolution": True, "revolution_fall": "at_once", "capital_fall": "share"}, "F3", "discard"),
    ],
)
def test_a_sheet_fits_its_lines_to_the_other_options(options, said, unsaid):
    sheet = " ".join(row["text"] for row in catalogue.sheet_rows(Rules(**options)))
    assert said in sheet
    assert unsaid not in sheet


def test_every_value_that_is_no_default_has_words_for_the_sheet():
    for name, spec in Rules._specs().items():
        values = [not spec.default] if isinstance(spec.default, bool) else spec.kind.meanings()
        for value in values:
            value = [value] if isinstance(spec.default, tuple) else value
            assert value == spec.default or Rules(**{name: value})._sentence(name), (name, value)


def test_a_sheet_warns_of_an_idle_rule_and_leaves_it_out(run):
    status, out, err = run("--set", "four_stop=true")
    assert (status, err) == (0, "warning: four_stop = true has no effect: eight_cut is off\n")
    assert "E7" not in out


def test_a_preset_file_has_a_sheet(run):
    sheet = " ".join(
        run("--preset", str(Path(__file__).parents[1] / "examples" / "our_table.toml"))[1].split()
    )
    assert "When a play has 2 or more of the K, the player discards 1 card." in sheet
    assert "王様, 貴族, 市民, 旅人" in sheet


def test_json_and_csv(run):
    listing = json.loads(run("--format", "json")[1])
    assert {row["name"]: row["default"] for row in listing["options"]} == Rules().to_dict()
    sheet = json.loads(run("--preset", "tycoon", "--format", "json")[1])
    assert Rules(**sheet["rules"]) == Rules.preset("tycoon")
    assert sheet["sheet"] == catalogue.sheet_rows(Rules.preset("tycoon"))
    rows = list(csv.DictReader(io.StringIO(run("救急車", "--format", "csv")[1])))
    assert [(row["kind"], row["name"], row["rule"]) for row in rows] == [("option", "ambulance", "E6")]
    rows = list(csv.DictReader(io.StringIO(run("--preset", "tycoon", "--format", "csv")[1])))
    assert rows[-1]["section"] == "Doubtful points"
