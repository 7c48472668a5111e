"""The rules as the manual states them."""

import re
from pathlib import Path

_MANUAL = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
WORDING = dict(re.findall(r"^- \*\*(\w+)\*\*(.*(?:\n+  .*)*)", _MANUAL, flags=re.M))
RULE_IDS = set(WORDING)
