import base64
import csv
import html
import json
import re
from xml.etree import ElementTree

import matplotlib
import pytest

import rulelab
from rulelab import InputError
from studies.common import STANDARD, VARY, counts

matplotlib.use("agg")

TITLES = ["大富豪", "<script>x</script>", "=1+1", "$\\bad$", '"{{ 7 * 7 }}']
RULES = STANDARD.replace(titles=TITLES)


@pytest.fixture(scope="module")
def study():
    return rulelab.sweep(
        RULES, VARY, 2000, series_length=10, title="<i>都落ち</i>", bounds={"turns": "< 200"}
    )


@pytest.fixture(scope="module")
def page(study, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    study.save(path)
    return path.read_text(encoding="utf-8")


def code_in(page):
    return html.unescape(re.search("<pre>(.*)</pre>", page, re.DOTALL)[1])


def test_the_report_stands_alone_and_has_every_part(page):
    assert not re.search(r"https?:|<link|<script|src=\"(?!data:)", page)
    assert "Changing exchange from [] to [2, 1] raises the chance that the top stays by" in page
    charts = " ".join(re.findall('<img alt="([^"]*)"', page))
    for part in ("What each change does", "by rank", "From rank to place", "Rules that took effect"):
        assert part in charts


def test_users_text_stays_text_in_the_page_and_its_pictures(page):
    assert "<h1>&lt;i&gt;都落ち&lt;/i&gt;</h1>" in page
    pictures = [ElementTree.fromstring(base64.b64decode(data)) for data in re.findall('base64,([^"]*)', page)]
    assert set(TITLES) <= {text for picture in pictures for text in picture.itertext()}


def test_the_report_holds_a_study_file_that_repeats_it(study, page, cli, tmp_path):
    (tmp_path / "study.toml").write_text(code_in(page), encoding="utf-8")
    assert counts(cli("sweep study.toml --format json --table all").json) == counts(study)


@pytest.mark.parametrize(
    "play",
    [
        lambda: rulelab.simulate(RULES, precision=0.05, series_length=4, burn_in=1, seed=2),
        lambda: rulelab.compare(RULES, {"players": 4, "titles": "classic"}, 500, bots="random"),
        lambda: rulelab.arena(RULES, ["greedy", "random"], 203, series_length=4, burn_in=1),
    ],
)
def test_the_report_of_a_run_holds_code_that_repeats_it(play, tmp_path):
    result, names = play(), {}
    result.save(tmp_path / "report.html")
    exec(code_in((tmp_path / "report.html").read_text(encoding="utf-8")), names)
    assert counts(names["result"]) == counts(result)


def test_users_text_is_no_formula_in_a_spreadsheet(study, tmp_path):
    study.save(tmp_path / "rates.csv")
    with (tmp_path / "rates.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["title"] for row in rows[:3]] == ["大富豪", "<script>x</script>", "'=1+1"]
    assert [float(row["rate"]) for row in rows] == study.win_rates()["rate"].tolist()
    assert json.loads(rows[5]["exchange"]) == [2, 1]


def test_parquet_keeps_numbers_as_numbers(study, tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet", reason="the extra parquet is not installed")
    for name in study.table_names:
        study.save(tmp_path / "table.parquet", name)
        saved, table = parquet.read_table(tmp_path / "table.parquet").to_pandas(), study.table(name)
        assert list(saved.columns) == list(table.columns)
        assert saved["low"].equals(table["low"])


def test_plots_draw_the_tables(study, tmp_path):
    from matplotlib import pyplot

    bars = study[3].plot().axes[0]
    assert [bar.get_width() for bar in bars.patches] == study[3].win_rates()["rate"].tolist()
    assert [label.get_text() for label in bars.get_yticklabels()] == TITLES
    assert len(study[3].plot("transitions").axes[0].texts) == 25
    figure, ax = pyplot.subplots()
    assert study.plot("effects", metric="turns", ax=ax) is figure
    assert "turns" in ax.get_xlabel()
    with pytest.raises(InputError, match="would not show the metric"):
        study.plot("seat", metric="turns")
    pyplot.close("all")
    study.save(tmp_path / "effects.png", "effects")
    assert (tmp_path / "effects.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(InputError, match="unknown suffix"):
        study.save(tmp_path / "effects.xlsx")
