"""Saves benchmark runs by commit, and compares two.

    python bench/track.py save [COMMIT]       without a commit, the installed build
    python bench/track.py compare OLD [NEW]   each a commit or a saved file; NEW is the installed build

A commit with no saved run is built and measured first. `compare` prints a table and draws the history of
all saved runs. It exits with 1 when a figure is worse, and with 2 when it cannot tell.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from datetime import datetime
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from saved_runs import Change, Run, TrackError, changes, read_run

ROOT = Path(__file__).resolve().parent.parent


def _call(*command: object, cwd: Path = ROOT, env: dict[str, str] | None = None) -> None:
    if subprocess.run([str(word) for word in command], cwd=cwd, env=env, stdout=sys.stderr).returncode != 0:
        raise TrackError("this failed: " + " ".join(map(str, command)))


def _commit_id(name: str) -> str:
    command = ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}"]
    found = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.strip()
    if not found:
        raise TrackError(f"{name!r} is neither a commit nor a file")
    return found


def _measure(saved: Path, quick: bool, checkout: Path = ROOT, env: dict[str, str] | None = None) -> None:
    """Runs today's benchmarks. pytest-benchmark notes the commit of the folder that it runs in."""
    saved.parent.mkdir(parents=True, exist_ok=True)
    unfinished = saved.with_suffix(".part")
    options = [
        "-q",
        "--benchmark-columns=min,median",
        "--benchmark-sort=name",
        f"--benchmark-json={unfinished}",
    ]
    _call(
        sys.executable, "-m", "pytest", ROOT / "bench", *options, *["--quick"] * quick, cwd=checkout, env=env
    )
    unfinished.replace(saved)


def _measure_commit(commit: str, saved: Path, quick: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        checkout, packages = Path(folder, "rulelab"), Path(folder, "packages")
        _call("git", "clone", "--quiet", "--shared", "--no-checkout", ROOT, checkout)
        _call("git", "checkout", "--quiet", "--detach", commit, cwd=checkout)
        _call(sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", packages, checkout)
        _measure(saved, quick, checkout, os.environ | {"PYTHONPATH": str(packages)})


def find_run(name: str | None, folder: Path, quick: bool) -> Path:
    if name is not None and Path(name).is_file():
        return Path(name)
    kind = "quick" if quick else "full"
    if name is None:
        saved = folder / f"installed-{datetime.now():%Y%m%d-%H%M%S}-{kind}.json"
        _measure(saved, quick)
    else:
        commit = _commit_id(name)
        saved = folder / f"{commit}-{kind}.json"
        if not saved.exists():
            _measure_commit(commit, saved, quick)
    return saved


def print_table(old: Run, new: Run, found: list[Change]) -> None:
    table = Table("benchmark", box=box.SIMPLE_HEAD)
    for heading in (old.label, new.label, "measure", "change", "verdict"):
        table.add_column(heading, justify="right")
    for change in found:
        values = (f"{change.old.value:,.0f}", f"{change.new.value:,.0f}")
        table.add_row(change.name, *values, change.new.measure, f"{change.growth:+.1%}", change.verdict)
    Console(width=120).print(table)


def draw_history(runs: list[Run], picture: Path) -> None:
    from matplotlib.figure import Figure

    runs = sorted(runs, key=lambda run: datetime.fromisoformat(run.time))
    names = sorted({name for run in runs for name, figure in run.figures.items() if figure.measure != "ns"})
    figure = Figure(figsize=(11, 6), layout="constrained")
    axes = figure.subplots()
    for number, name in enumerate(names):
        points = [(at, run.figures[name]) for at, run in enumerate(runs) if name in run.figures]
        places, values = zip(*((at, each.value) for at, each in points if each.measure != "ns"), strict=True)
        axes.plot(places, [value / values[0] for value in values], marker="os^"[number // 10 % 3], label=name)
    axes.set_xticks(range(len(runs)), [run.label for run in runs], rotation=45, ha="right")
    axes.set_ylabel("instructions or memory, over the first run's")
    figure.legend(loc="outside right upper", fontsize="small")
    picture.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(picture)


def compare(old_path: Path, new_path: Path, folder: Path) -> int:
    old, new = read_run(old_path), read_run(new_path)
    found = changes(old, new)
    print_table(old, new, found)
    picture = folder / "history.png"
    paths = {path.resolve() for path in (*folder.glob("*.json"), old_path, new_path)}
    draw_history([read_run(path) for path in sorted(paths)], picture)
    worse = [change.name for change in found if change.verdict == "WORSE"]
    print(f"Worse: {', '.join(worse)}." if worse else "Nothing is worse.", f"The history is in {picture}.")
    return 1 if worse else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["save", "compare"])
    parser.add_argument("runs", nargs="*", metavar="COMMIT_OR_FILE")
    parser.add_argument("--quick", action="store_true", help="leave out the slow benchmarks")
    parser.add_argument("--folder", type=Path, default=ROOT / ".benchmarks", help="where runs are saved")
    arguments = parser.parse_intermixed_args()
    wanted = 1 if arguments.action == "save" else 2
    if len(arguments.runs) not in (wanted - 1, wanted):
        parser.error(f"{arguments.action} takes {wanted - 1} or {wanted} commits or files")
    folder = arguments.folder.resolve()
    try:
        paths = [find_run(name, folder, arguments.quick) for name in [*arguments.runs, None][:wanted]]
        if arguments.action == "compare":
            return compare(paths[0], paths[1], folder)
    except TrackError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(f"Saved {paths[0]}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
