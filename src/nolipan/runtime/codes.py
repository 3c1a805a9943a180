"""Short codes that are read aloud or copied from a screen."""

import secrets
import unicodedata

from nolipan.files.textfile import normalized

LENGTH = 6
_MOST_TYPED = 200  # what is longer is no code, however it goes on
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
    "WAE": "HO",
    "OE": "HL",
    "WE": "NP",
    "WEO": "NJ",
    "WI": "NL",
    "YI": "ML",
}


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(text: str) -> str:
    """Return the code that was meant, ignoring case, spaces, hyphens, width and a keyboard in Hangul mode."""
    chars = normalized("NFKD", text.strip()[:_MOST_TYPED])
    code = "".join(map(_keys, chars)).upper()
    # ㄲ is Shift and R, but some keyboards also make it of R twice. The length tells which.
    doubled = "".join(_keys(char) * (2 if "SSANG" in unicodedata.name(char, "") else 1) for char in chars)
    return doubled.upper() if len(doubled) == LENGTH else code


def _keys(char: str) -> str:
    name = unicodedata.name(char, "")
    if name.startswith("HANGUL"):
        return "".join(_KEYS_BY_JAMO.get(jamo, "?") for jamo in name.split()[-1].split("-"))
    return char if char.isalnum() else ""
