import numpy as np
import pytest

from rulelab import _core
from rulelab._stats.figures import Cell
from rulelab._stats.tally import GROUPS, Layout, Tally

COLUMNS = {"games": slice(0, 1), "wins": slice(1, 4), "hands": slice(4, 7), "turns": slice(7, 8)}
LAYOUT = Layout.of(COLUMNS, [("wins", "games"), ("wins", "hands"), ("hands", "turns"), ("games", "turns")])


def random_rows(count, size):
    rows = np.random.default_rng(count).integers(-size, size, (count, LAYOUT.width), endpoint=True)
    rows[:, 0] = 4
    return rows


@pytest.mark.parametrize("size", [3, 2**24 - 1, 2**24, 2**32, 2**48])
@pytest.mark.parametrize("count", [1, 63, 257, 9000])
def test_sums_and_products_are_exact(count, size):
    rows = random_rows(count, size)
    tally, exact = Tally.of(LAYOUT, 70, [rows]), rows.astype(object)
    for group in range(GROUPS):
        assert tally.groups[group].tolist() == rows[(group - 70) % GROUPS :: GROUPS].sum(axis=0).tolist()
    kept = 0
    for a, left in LAYOUT.cells.items():
        for b, right in LAYOUT.cells.items():
            if (product := tally.product(a, b)) is not None:
                assert product == exact[:, left] @ exact[:, right]
                kept += 1
    assert kept == LAYOUT.width + 2 * (3 + 3 + 3 + 1)


def test_the_largest_small_counts_do_not_overflow():
    rows = np.full((9000, LAYOUT.width), 2**24 - 1)
    rows[0] = -(2**24)
    assert Tally.of(LAYOUT, 0, [rows]).product(Cell("wins"), Cell("hands")) == 8999 * (2**24 - 1) ** 2 + 2**48


@pytest.mark.parametrize("size", [100, 2**40])
def test_parts_add_up_in_any_order_and_survive_storage(size):
    rows = random_rows(500, size)
    whole = Tally.of(LAYOUT, 0, [rows])
    parts = Tally.of(LAYOUT, 77, [rows[77:100], rows[100:]]).compact() + Tally.of(LAYOUT, 0, [rows[:77]])
    for tally in (parts, Tally.from_bytes(whole.to_bytes())):
        assert (tally.layout, tally.series, tally.products) == (LAYOUT, 500, whole.products)
        assert np.array_equal(tally.groups, whole.groups)


def test_the_engine_refuses_rows_that_do_not_fit():
    with pytest.raises(ValueError, match="layout"):
        _core.Moments(2, 4, [(0, 2)])
    with pytest.raises(ValueError, match="width"):
        _core.Moments(2, 4, []).add(0, np.zeros((5, 3), np.int64))
