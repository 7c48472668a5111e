"""`python -m rulelab`."""

import sys

from rulelab._cli import main

if __name__ == "__main__":
    sys.exit(main())
