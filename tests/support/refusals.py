from contextlib import contextmanager

import pytest

from nolipan import NolipanError


@contextmanager
def refused(code):
    with pytest.raises(NolipanError) as raised:
        yield raised
    assert raised.value.code == code
