import json
from pathlib import Path

TESTS = Path(__file__).parent.parent
ROOT = TESTS.parent


def cases(name):
    return json.loads((TESTS / "cases" / f"{name}.json").read_text(encoding="utf-8"))
