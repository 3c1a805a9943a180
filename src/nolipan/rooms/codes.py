"""Short codes that are read aloud or copied from a screen."""

import secrets
import unicodedata

LENGTH = 6
# Nothing that looks like something else: no 0/O/Q, 1/I/L, 2/Z, 5/S, 8/B or U/V.
ALPHABET = "34679ACDEFGHJKMNPRTWXY"
# What the letter keys give while a Korean keyboard is still in Hangul mode.
_HANGUL_KEYS = dict(
    zip(
        "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㅃㅉㄸㄲㅆㅒㅖ",
        "QWERTYUIOPASDFGHJKLZXCVBNMQWERTOP",
        strict=True,
    )
)
_KEYS_BY_JAMO = {unicodedata.name(jamo).split()[-1]: key for jamo, key in _HANGUL_KEYS.items()} | {
    "WA": "HK",
    "WE": "NP",
    "WEO": "NJ",
}


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(text: str) -> str:
    """A code as typed: in either case, spaced or hyphenated, full-width, or in Hangul mode."""
    return "".join(map(_keys, unicodedata.normalize("NFKD", text))).upper()


def _keys(char: str) -> str:
    name = unicodedata.name(char, "")
    if name.startswith("HANGUL"):
        return "".join(_KEYS_BY_JAMO.get(jamo, "?") for jamo in name.split()[-1].split("-"))
    return char if char.isalnum() else ""
