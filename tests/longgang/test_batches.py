"""Whole series, and the shared tools on them."""

import json
import random

import numpy as np
import pytest

import rulelab
from rulelab import InputError, _core
from rulelab._cli import main
from rulelab.longgang import Game, Rules, explain
from rulelab.longgang._records import record_from_engine

from .batches import make_job, recorded, sums
from .mixes import random_rules
from .reference.tiles import is_wild, read


def test_invariants_hold_and_records_replay_under_random_options():
    for seed in range(40):
        rng = random.Random(seed)
        rules = random_rules(rng)
        bots = [rng.choice(_core.LONGGANG_BOTS) for _ in range(rules.players)]
        checked, plain = (make_job(rules, bots, seed=seed, check=check) for check in (True, False))
        assert sums(checked, 2) == sums(plain, 2), seed


def test_the_counts_are_those_of_the_records():
    rules = Rules(match_rounds=1000)
    hands, counts = recorded(rules, 300)
    games = [Game.from_record(record_from_engine(rules, hand, "")) for hand in hands]
    wins = [
        (game.winner, explain(game.finished_hand), game.finished_hand["win"])
        for game in games
        if game.winner is not None
    ]
    wilds_hands, wilds_wins = [0] * 5, [0] * 5
    for hand in hands:
        for seat, tiles in enumerate(hand["start"]["hands"]):
            wilds = sum(is_wild(tile, hand["start"]["indicator"], seat) for tile in read(tiles))
            wilds_hands[wilds] += 1
            wilds_wins[wilds] += seat == hand["winner"]
    expected = {
        "draws": [300 - len(wins)],
        "turns": [sum(move[0].isdigit() for game in games for _, move in game.history)],
        "seat_wins": [sum(winner == seat for winner, _, _ in wins) for seat in range(4)],
        "seat_net": np.sum([game.result["net"] for game in games], axis=0).tolist(),
        "wins_by": [sum(win["by"] == by for _, _, win in wins) for by in ("self", "discard", "rob")],
        "wilds_hands": wilds_hands,
        "wilds_wins": wilds_wins,
        "hu_bands": np.histogram([r["hu"][w] for w, r, _ in wins], [0, 21, 31, 41, 51, 61, 81, 101, 9999])[
            0
        ].tolist(),
        "tai_bands": [sum(r["tai"][w] == tai for w, r, _ in wins) for tai in range(7)],
        "limit_wins": [sum(bool(r["readings"][w]["limit_hands"]) for w, r, _ in wins)],
        "at_limit": [sum(r["total"][w] == 300 for w, r, _ in wins)],
        "outscored": [sum(max(r["net"]) > r["net"][w] for w, r, _ in wins)],
        "firings": [sum(game.firings.get(rule, 0) for game in games) for rule in rules._counted_rules()],
        **{f"winner_{name}": [sum(r[name][w] for w, r, _ in wins)] for name in ("hu", "tai", "total", "net")},
    }
    assert {name: counts[name] for name in expected} == expected


def test_a_game_is_the_first_hand_of_its_seed():
    start = recorded(Rules(), 1, seed=7)[0][0]["start"]
    assert start.items() <= Game(Rules(), seed=7).to_record().items()


def test_threads_do_not_change_a_result():
    one, three = (rulelab.simulate(Rules(), games=5000, seed=2, threads=threads) for threads in (1, 3))
    assert one.win_rates().equals(three.win_rates())


def test_a_variant_against_itself_is_exactly_zero(capsys):
    assert (
        main(
            [
                "compare",
                "--game",
                "longgang",
                "--change",
                "limit_hu=300",
                "--games",
                "500",
                "--format",
                "json",
            ]
        )
        == 0
    )
    difference = json.loads(capsys.readouterr().out)["difference"]
    assert [(row["seat"], row["delta"], row["low"], row["high"]) for row in difference] == [
        (s, 0, 0, 0) for s in range(4)
    ]


def test_the_json_of_a_run(capsys, tmp_path):
    path = tmp_path / "hands.jsonl"
    assert (
        main(["run", "--game", "longgang", "--games", "50", "--format", "json", "--record", str(path)]) == 0
    )
    result = json.loads(capsys.readouterr().out)
    assert (result["game"], result["games"], result["bots"]) == ("longgang", 50, ["heuristic"] * 4)
    assert result["draws"] + sum(row["wins"] for row in result["win_rate"]) == 50
    assert result["win_rate"][0].keys() >= {"seat", "title", "games", "wins", "rate", "low", "high", "net"}

    assert main(["replay", str(path), "--format", "json"]) == 0
    replayed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(replayed) == 50
    assert sum(hand["net"][0] for hand in replayed) / 50 == pytest.approx(result["win_rate"][0]["net"])


def test_a_sweep_is_stored_and_reported(tmp_path):
    store, page = tmp_path / "study.db", tmp_path / "report.html"
    study = rulelab.sweep(
        Rules(), {"players": [4, 5], "tai_values": [{}, {"no_wilds": 0}]}, games=600, store=store
    )
    assert rulelab.load(store).win_rates().equals(study.win_rates())
    assert main(["report", str(store), "--out", str(page)]) == 0
    assert "Longgang" in page.read_text(encoding="utf-8")


def test_the_lanes_are_refused():
    with pytest.raises(InputError, match="only Daifugō"):
        rulelab.simulate(Rules(), games=10, engine="lanes")


def test_variants_share_a_series_with_room_for_the_longest_match(capsys):
    longest = Rules(match_rounds=8).series_length
    pair = rulelab.compare(Rules(), {"match_rounds": 8}, games=longest, bots="random")
    study = rulelab.sweep(Rules(), {"match_rounds": [1, 8]}, games=longest, bots="random")
    assert [result.series_length for result in (pair.base, pair.changed, *study)] == [longest] * 4
    command = f"compare --game longgang --change match_rounds=8 --games {longest} --bots random --format json"
    assert main(command.split()) == 0
    assert json.loads(capsys.readouterr().out)["base"]["series_length"] == longest


def test_a_preset_file_fixes_the_series_length_even_at_the_usual_one(tmp_path):
    path = tmp_path / "table.toml"
    path.write_text(f'parent = "basic"\nseries_length = {Rules().series_length}\n[rules]\nmatch_rounds = 8\n')
    assert Rules.preset(path).series_length == Rules().series_length


def test_an_unbounded_interval_keeps_its_signs():
    with pytest.warns(rulelab.RuleWarning, match="few series"):
        arena = rulelab.arena(Rules(), ["heuristic", "random"], games=4, series_length=1)
    assert "-∞ to ∞" in str(arena)
