"""Korean particles, whose form follows the word before them: `{number:을}` gives 33을 or 12를."""

PARTICLES = {"은": "는", "이": "가", "을": "를", "과": "와", "으로": "로"}
_DIGIT_NAMES = "영일이삼사오육칠팔구"
_FINAL_SOUNDS = 28
_RIEUL = 8


def with_particle(word: str, particle: str) -> str:
    """Join a particle to a word in the right form. `particle` is the form that follows a consonant."""
    after_vowel = PARTICLES[particle]
    last = word[-1:]
    if last.isascii() and last.isdigit():
        last = _DIGIT_NAMES[int(last)]
    if not "가" <= last <= "힣":
        return f"{word}{particle}({after_vowel})"
    final = (ord(last) - ord("가")) % _FINAL_SOUNDS
    ends_in_vowel = final == 0 or (final == _RIEUL and particle == "으로")
    return word + (after_vowel if ends_in_vowel else particle)
