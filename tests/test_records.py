import csv
import io
import json
from pathlib import Path

import pytest

from rulelab import RuleWarning, _core
from rulelab._cli import main
from rulelab.daifugo import Game, Rules
from rulelab.daifugo._records import record_from_engine, replay_record

EXAMPLES = Path(__file__).parents[1] / "examples"
RECORD = {"id": "a", "hands": ["4S 9H JK", "5S 5H", "6C KD"], "moves": ["4S", "5S"]}


def test_the_result_of_a_record():
    record = {"format": 1, "preset": "standard", "rules": {"lock": "anytime"}, "ranks": [2, 1, 3], "note": 1}
    assert replay_record(RECORD | record) == {
        "id": "a",
        "over": False,
        "turn": 2,
        "turns": [0, 1],
        "table": "5S",
        "reversed": False,
        "legal": ["pass"],
        "hands": ["9H JK", "5H", "6C KD"],
        "places": None,
        "decision": "play",
        "cut_short": False,
    }


def test_keys_in_any_case_and_nulls_are_read():
    typed = {
        "ID": "a",
        "Hands": ["4♠ 9♥ joker", ["5s", "5h"], "6c,kd"],
        "MOVES": ["4s", "５Ｓ"],
        "leader": None,
    }
    assert replay_record(typed) == replay_record(RECORD)


@pytest.mark.parametrize(
    ("change", "move", "message"),
    [
        ({"moves": ["4S", "5S 5H"]}, 1, "T1"),
        ({"moves": ["4S", None]}, 1, "must be text"),
        ({"moves": "4S"}, None, "moves must be a list"),
        ({"format": 2}, None, "reads record format 1"),
        ({"format": True}, None, "reads record format 1"),
        ({"hands": None}, None, 'no "hands"'),
        ({"hands": ["4S", "4S"]}, None, "4S"),
        ({"preset": "standrad"}, None, "did you mean 'standard'?"),
        ({"preset": str(EXAMPLES / "our_table.toml")}, None, "unknown preset"),
        ({"rules": ["lock"]}, None, "rules must be a table"),
        ({"rules": {"lok": "off"}}, None, "did you mean 'lock'?"),
        ({"rules": {"leagues": 2}}, None, "each table needs at least 4"),
        ({"seed": 1.5}, None, "seed must be"),
        ({"dealer": 3}, None, "dealer must be"),
        ({"top_wins": 10**20}, None, "top_wins must be"),
        ({"reform": 0}, None, "reform_after is off"),
        ({"reform": 5, "rules": {"reform_after": 1}}, None, "from 0 to 4"),
    ],
)
def test_a_bad_record_gives_its_error(change, move, message):
    result = replay_record(RECORD | change)
    assert message in result.pop("error")
    assert result == {"id": "a", "move": move}


def test_too_many_legal_moves_do_not_fail_a_record():
    result = replay_record(Game(Rules(players=2, decks=16, jokers=32, max_set="any")).to_record())
    assert (result["over"], result["legal"]) == (False, None)
    assert "100,000" in result["note"]


@pytest.mark.parametrize(
    "rules",
    [
        Rules.preset("uecda"),
        Rules.preset("two_player"),
        Rules.preset(EXAMPLES / "our_table.toml"),
        Rules.preset("party", players=8, leagues=2, capital_fall="share"),
        Rules(reform_after=1, inheritance_tax=1, beggar="streak", revolution=True, revolution_carries=True),
        Rules(beggar="no_deal", graded_jokers=True, jokers=3, bluff=True, max_turns=100),
    ],
    ids=range(6),
)
def test_what_the_engine_records_replays_by_itself(rules):
    raws = []
    job = _core.DaifugoJob(
        rules._plan(), bots=["random"] * rules.players, seed=3, series_length=12, firings=[]
    )
    job.record(0, 12, raws.append)
    assert len(raws) == 12 * rules.leagues
    for raw in raws:
        record = json.loads(json.dumps(record_from_engine(rules, raw, "x")))
        result = replay_record(record)
        assert (result.get("error"), result["over"], result["places"]) == (None, True, raw["places"])
        assert Game.from_record(record).rules == rules


@pytest.fixture
def replay(tmp_path, capsys):
    def run(records, *flags):
        path = tmp_path / "games.jsonl"
        path.write_text("\n".join(r if isinstance(r, str) else json.dumps(r) for r in records))
        return main(["replay", str(path), *flags]), *capsys.readouterr()

    return run


def test_the_command_shows_a_position(replay):
    status, out, err = replay([RECORD])
    assert (status, err) == (0, "")
    assert out.splitlines() == [
        "a: seat 2 to play after 2 moves",
        "  table:  5S",
        "  seat 0: 9H JK",
        "  seat 1: 5H",
        "  seat 2: 6C KD",
        "  legal:  pass, 6C, KD",
    ]


def test_bad_records_spare_the_others_and_exit_with_2(replay):
    status, out, err = replay(
        [RECORD | {"moves": ["KD"]}, '{"hands"', {"hands": ["3S", "4S"]}], "--format", "json"
    )
    results = [json.loads(line) for line in out.splitlines()]
    assert status == 2
    assert [(result["id"], "error" in result) for result in results] == [
        ("a", True),
        ("2", True),
        ("3", False),
    ]
    assert "record a, move 0" in err
    assert "line 2" in err


def test_flags_change_the_rules_of_the_records(replay):
    def legal(record, *flags):
        return json.loads(replay([record], "--format", "json", *flags)[1])["legal"]

    assert legal(RECORD, "--set", "縛り=anytime") == legal(
        RECORD, "--preset", "party", "--set", "5スキップ=off"
    )
    assert legal(RECORD, "--set", "縛り=anytime") == ["pass"]
    assert legal(RECORD | {"preset": "basic"}, "--preset", "party") == ["pass", "6C", "KD"]


@pytest.mark.parametrize("game", [7, "Friday's", "Daifugo", None])
def test_a_key_game_that_names_no_other_game_is_ignored(replay, game):
    assert replay([RECORD | {"game": game}]) == replay([RECORD])


def test_results_go_to_a_csv_file(replay, tmp_path):
    path = tmp_path / "out.csv"
    assert replay([RECORD, RECORD | {"id": "=1"}], "--out", str(path)) == (0, "", "")
    rows = list(csv.DictReader(io.StringIO(path.read_text())))
    assert [(row["id"], row["table"]) for row in rows] == [("a", "5S"), ("'=1", "5S")]


def test_the_example_replays_from_standard_input(monkeypatch, capsys):
    data = (EXAMPLES / "positions.jsonl").read_text(encoding="utf-8").encode("cp932")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert main(["replay", "-"]) == 0
    assert "都落ち: over after 1 move\n  seat 0: place 3" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("key", "advice"),
    [("eight_cut", 'go in "rules"'), ("move", "'moves'"), ("rule", "'rules'"), ("leadr", "'leader'")],
)
def test_a_key_that_looks_like_a_slip_earns_a_warning(key, advice):
    with pytest.warns(RuleWarning, match=advice):
        Game.from_record({"hands": ["8S 4H", "9S 5D"], key: True})
