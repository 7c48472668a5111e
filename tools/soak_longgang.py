"""Plays Longgang mahjong under random mixes of all options, with ASan, UBSan and every invariant on."""

import argparse
import subprocess
import sys
from pathlib import Path

from soak import ROOT, build


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1_000_000, help="play at least so many")
    parser.add_argument("--first-mix", type=int, default=0, help="the seed of the first mix")
    parser.add_argument("--build", type=Path, default=ROOT / "build" / "soak", help="where to compile")
    arguments = parser.parse_args()
    program = build(arguments.build, "longgang_soak")
    sys.exit(subprocess.run([program, str(arguments.hands), str(arguments.first_mix)]).returncode != 0)


if __name__ == "__main__":
    main()
