"""Counts the instructions of workloads with callgrind. Unlike seconds, they repeat on a busy machine."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from workloads import all_workloads


def count_instructions(names: Sequence[str]) -> dict[str, int]:
    """Leaves out workloads whose instruction set valgrind lacks, such as AVX-512."""
    with tempfile.TemporaryDirectory() as folder:
        counts = Path(folder, "counts")
        callgrind = ["valgrind", "--quiet", "--tool=callgrind", "--dump-before=getppid"]
        ran = subprocess.run(
            [*callgrind, f"--callgrind-out-file={counts}", sys.executable, __file__, *names],
            env=os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
            stdout=subprocess.PIPE,
            check=True,
        )
        return {
            name: _total(Path(f"{counts}.{2 * number}"))
            for number, name in enumerate(json.loads(ran.stdout), start=1)
        }


def _total(dump: Path) -> int:
    found = re.search(r"^totals: (\d+)", dump.read_text(errors="replace"), re.MULTILINE)
    assert found, f"callgrind wrote no total in {dump.name}"
    return int(found[1])


def _run_between_marks(names: Sequence[str]) -> None:
    """Callgrind starts a new count at each call of getppid, which nothing else here makes."""
    workloads = all_workloads()
    runnable = [name for name in names if name in workloads]
    for name in runnable:
        work = workloads[name].prepare()
        work()  # Imports, and tables that are built on first use.
        os.getppid()
        work()
        os.getppid()
    print(json.dumps(runnable))


if __name__ == "__main__":
    _run_between_marks(sys.argv[1:])
