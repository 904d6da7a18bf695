"""The ways of saying a text, so that 1984 and "nineteen eighty-four" can be compared as words."""

import re
from functools import cache
from itertools import islice, product

from unicode_rbnf import RbnfEngine

from companion.listening.homophones import SOUNDS_LIKE
from companion.questions.numbers import number, without_thousands_marks

# A text with very many numbers is not tried in every way.
MOST_WAYS = 32

_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_NUMERALS = {"X" * (value // 10) + _UNITS[value % 10]: value for value in range(1, 40)}
_ENGLISH = {
    "&": ("and",),
    "%": ("percent",),
    "dr": ("doctor",),
    "mr": ("mister",),
    "mt": ("mount",),
    "st": ("saint", "street"),
    "jr": ("junior",),
    "nought": ("zero",),
}
_PART = re.compile(r"((?<![\w-])-?\d+(?:[.,]\d+)*(?:st|nd|rd|th)?(?!\w)|\w+|[&%])")
_LARGE = "(?:hundred|thousand|million|billion)"


@cache
def _engine(language: str) -> RbnfEngine:
    return RbnfEngine.for_language(language)


def _spelled(value: int, language: str, form: str = "numbering") -> str:
    return _engine(language).format_number(value, ruleset_names=[f"spellout-{form}"]).text


@cache
def _number_words(language: str) -> frozenset[str]:
    values = (*range(20), *range(20, 101, 10), 10**3, 10**6, 10**9)
    spelled = (_spelled(value, language, form) for value in values for form in ("numbering", "ordinal"))
    return frozenset(word for each in spelled for word in each.split())


def has_a_number(text: str, language: str) -> bool:
    words = re.findall(r"\w+", ways_to_say(text, language)[0].lower())
    return any(word[0].isdigit() or word in _number_words(language) for word in words)


def _number_ways(written: str, language: str) -> tuple[str, ...]:
    found = number(written, language)
    if not found or found.may_be_a_name or len(written) > 15:
        return (written,)
    whole, _, decimals = f"{abs(found.value):f}".partition(".")
    if language != "en" and (decimals or found.value < 0):
        return (written,)
    sign = "minus " if found.value < 0 else ""
    after = "".join(f" {_spelled(int(digit), language)}" for digit in decimals)
    plain = sign + _spelled(int(whole), language) + (after and f" point{after}")
    is_year = re.fullmatch(r"1\d{3}|20\d\d", written)
    return (plain, _spelled(int(whole), language, "numbering-year")) if is_year else (plain,)


def _part_ways(part: str, follows_a_word: bool, language: str) -> tuple[str, ...]:
    if language == "en":
        if ordinal := re.fullmatch(r"(\d{1,9})(?:st|nd|rd|th)", part):
            return (_spelled(int(ordinal[1]), language, "ordinal"),)
        if follows_a_word and (value := _NUMERALS.get(part)):
            nth = _spelled(value, language, "ordinal")
            return (f"the {nth}", _spelled(value, language), nth)
        if words := _ENGLISH.get(part.lower()):
            return tuple(f" {word} " for word in words)
        if alike := SOUNDS_LIKE.get(part.lower()):
            return (alike,)
    return _number_ways(part, language)


def ways_to_say(text: str, language: str) -> list[str]:
    """With its numbers and abbreviations in words, and one spelling for words that sound the same."""
    parts = _PART.split(without_thousands_marks(text, language))
    each_part = (_part_ways(part, index > 1, language) for index, part in enumerate(parts))
    ways = (" ".join("".join(way).split()) for way in islice(product(*each_part), MOST_WAYS))
    # "A hundred and one" is "one hundred one".
    ways = (re.sub(rf"(?i)\b(?:a|^) ?(?={_LARGE}\b)", "one ", way) for way in ways)
    return list(dict.fromkeys(re.sub(rf"(?i)\b({_LARGE}),? and\b", r"\1", way) for way in ways))
