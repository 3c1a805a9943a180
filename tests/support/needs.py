import os

import pytest


def missing(reason):
    """Skips a test that lacks a program, except in CI, where everything must run."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
