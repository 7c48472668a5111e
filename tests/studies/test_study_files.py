import pytest

from studies.common import counts

CLEAN = """format = 1
preset = "standard"
bots = "greedy"
games = 1_000
series_length = 10

[rules]
jokers = 2

[vary]
eight_cut = [false, true]
capital_fall = ["off", "discard"]
"""
JAPANESE = (
    CLEAN.replace("eight_cut", '"8切り"').replace("capital_fall", '"都落ち"').replace("standard", "標準")
)
CHINESE = (
    CLEAN.replace("eight_cut", '"8切牌"').replace("capital_fall", '"一落千丈"').replace("standard", "标准")
)


def sweep(cli, tmp_path, data):
    (tmp_path / "s.toml").write_bytes(data.encode() if isinstance(data, str) else data)
    return cli("sweep s.toml --format json")


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        JAPANESE.encode("utf-16"),
        JAPANESE.encode("shift_jis"),
        CHINESE.encode("gbk"),
        JAPANESE.replace('"都落ち"', "都落ち"),
        CLEAN.upper(),
        CLEAN.replace("s_l", "s-l").replace("t_c", "t-c").replace("\n", "  \n\n"),
        CLEAN.replace("jokers = 2", "ｊｏｋｅｒｓ　＝　２"),
        CLEAN.replace("1_000", '"1,000"'),
        CLEAN.replace("1_000", "1e3"),
        f"```toml\n{CLEAN}```\n",
    ],
    ids=range(11),
)
def test_a_file_as_people_save_it_gives_the_clean_result(cli, tmp_path, data):
    assert counts(sweep(cli, tmp_path, data).json) == counts(sweep(cli, tmp_path, CLEAN).json)


def test_only_vary_is_required_and_a_preset_file_lies_beside_the_study(cli, tmp_path):
    assert sweep(cli, tmp_path, "games = 100\n[vary]\njokers = [0]").json["study"]["preset"] == "basic"
    (tmp_path / "club").mkdir()
    (tmp_path / "club/ours.toml").write_text('parent = "tycoon"\nseries_length = 7\n[rules]\nplayers = 6')
    (tmp_path / "club/s.toml").write_text('preset = "ours.toml"\ngames = 70\n[vary]\neight_cut = [true]')
    [variant] = cli("sweep club/s.toml --format json").json["variants"]
    assert (variant["rules"]["players"], variant["series_length"]) == (6, 7)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "needs a [vary] table"),
        ("[vary\njokers = [1]", "line 1"),
        (CLEAN.replace("format = 1", "format = 2"), "reads study format 1"),
        (CLEAN.replace("games", "gmaes"), "did you mean 'games'"),
        ("revolution = true\n" + CLEAN, "options go under [rules]"),
        (CLEAN + "seed = 4", "move it above the first [table]"),
        ("GAMES = 5\n" + CLEAN, "given twice"),
        (CLEAN.replace("[false, true]", "true"), "list of its values"),
        (CLEAN.replace("[false, true]", '["maybe"]'), "eight_cut"),
        (CLEAN.replace("1_000", "10_000_000_000_000"), "1,000,000,000,000"),
        (CLEAN.replace('"standard"', "3"), "unknown preset"),
        (CLEAN + "players = [5, 16]\nset_aside = [45]", "players = 16"),
        (CLEAN + "[bounds]\ntop = 1", "unknown metric"),
        ("vary = 3", "must be a table"),
        (CLEAN + "#" * 2**20, "limit of 1 MiB"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
    ],
    ids=range(16),
)
def test_a_broken_file_names_its_cause(cli, tmp_path, data, cause):
    ran = sweep(cli, tmp_path, data)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


@pytest.mark.parametrize(
    ("command", "warning"), [("sweep", "sweep ignores targets"), ("optimize", "optimize ignores bounds")]
)
def test_the_other_commands_keys_earn_a_warning(cli, tmp_path, command, warning):
    (tmp_path / "s.toml").write_text(CLEAN + '[bounds]\nturns = "< 99"\n[targets]\nturns = "< 99"\n')
    ran = cli(f"{command} s.toml")
    assert (ran.status, ran.err.count("\n")) == (0, 1)
    assert warning in ran.err


@pytest.mark.parametrize("key", ["bots", "design", "challenger", "seed", "precision"])
def test_a_bad_value_is_blamed_on_the_file_only_if_it_is_there(cli, tmp_path, key):
    (tmp_path / "s.toml").write_text(f'{key} = "bad"\n[vary]\njokers = [0]')
    assert cli("sweep s.toml --games 10").err.startswith("error: s.toml: ")
    assert "s.toml" not in cli(f"sweep s.toml --{key} worse").err


def test_the_design_flag_keeps_the_files_sample_in_any_spelling(cli, tmp_path):
    (tmp_path / "s.toml").write_text("sample = 3\n" + CLEAN)
    assert len(cli("sweep s.toml --design Sample --format json").json["variants"]) == 3
