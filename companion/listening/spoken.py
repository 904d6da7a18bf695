"""Whether the words of a spoken answer are right at once.

All of them must be the answer, bar a few set phrases. So "not Sweden" and "Sweden or Norway" are never right.
"""

import re
from string import ascii_uppercase

from companion.core.cards import Card
from companion.listening.saying import ways_to_say
from companion.questions.judge import Verdict, is_right_for, judge, right_texts

# More than this is talk, and no answer.
MOST_CHARACTERS = 300

_HESITATION = r"u+[hm]+|e+r+m*|a+h+|o+[hm]+|h+m+|m{2,}"
# "On" is how the model often writes "Um".
_BEFORE = re.compile(
    rf"""(?:{_HESITATION}|on|ok|okay|well|so|maybe|(?:is|was)\ (?:it|that|he|she)|are\ (?:you|they)
    |am\ i|i\ am|i'm|(?:it|that|he|she)(?:'s|\ is|\ was)|(?:you|they)(?:'re|\ are)|it\ must\ be|could\ it\ be
    |i\ (?:think|guess|reckon|know|say)|i'(?:ll|d)\ say|(?:the|my)\ answer(?:'s|\ is))[ ,.!?:…]+(?=\S)""",
    re.IGNORECASE | re.VERBOSE,
)
_AFTER = re.compile(rf"[ ,.!?…]+(?:{_HESITATION}|i think|i guess|maybe|perhaps|please)$", re.IGNORECASE)
_REPEATED = re.compile(r"(.+?)(?:[,.!?]+ \1)+", re.IGNORECASE)
_LETTER = re.compile(r"(?:(?:the )?(?:letter|option|answer|choice) )?(\w+)(?:[,.:]? (.+))?", re.IGNORECASE)
# How a recogniser may write a letter's name.
_LETTER_NAMES = {"ay": "A", "be": "B", "bee": "B", "see": "C", "sea": "C", "dee": "D"}


def readings(words: str) -> list[str]:
    """The words, and then with less and less around them: a card's answer may itself start with "It's"."""
    found = [" ".join(words.replace("’", "'").split())]
    while True:
        last = found[-1]
        repeated = _REPEATED.fullmatch(last)
        before = _BEFORE.match(last)
        shorter = (
            last.rstrip(" ,.!?…"),
            last[before.end() :] if before else last,
            _AFTER.sub("", last),
            repeated[1] if repeated else last,
        )
        if not (following := next((each for each in shorter if each and each != last), None)):
            return found
        found.append(following)


def _says(expected: str, reading: str, language: str) -> bool:
    return any(
        is_right_for(way, said, language)
        for way in (expected, *ways_to_say(expected, language))
        for said in (reading, *ways_to_say(reading, language))
    )


def _choices_named(card: Card, reading: str, language: str) -> set[str]:
    """Both, if it may be one's words or another's letter, as "sea" may."""
    named = {choice for choice in card.choices if _says(choice, reading, language)}
    if found := _LETTER.fullmatch(reading):
        letter = _LETTER_NAMES.get(found[1].lower(), found[1].upper())
        choice = dict(zip(ascii_uppercase, card.choices, strict=False)).get(letter)
        if choice and (not found[2] or _says(choice, found[2], language)):
            named.add(choice)
    return named


def judge_spoken(card: Card, words: str, language: str) -> Verdict:
    """As the shared judge's: `wrong` is only for no answer, another choice or another number."""
    if len(words) > MOST_CHARACTERS:
        return "doubtful"
    card = card.in_language(language)
    verdict: Verdict = "doubtful"
    for reading in readings(words):
        if named := _choices_named(card, reading, language):
            verdicts = {judge(card, choice, language) for choice in named}
            return verdicts.pop() if len(verdicts) == 1 else "doubtful"
        verdict = judge(card, reading, language)
        if verdict == "right" or any(_says(each, reading, language) for each in right_texts(card)):
            return "right"
    return verdict


def with_its_choice(card: Card, words: str, language: str) -> str:
    """D (Iron) for D, since the choices have left the screen when people judge."""
    card, reading = card.in_language(language), readings(words)[-1]
    named = _choices_named(card, reading, language)
    if len(named) == 1 and (choice := named.pop()).casefold() not in reading.casefold():
        return f"{reading} ({choice})"
    return words


def is_right_aloud(card: Card, words: str, language: str) -> bool:
    return judge_spoken(card, words, language) == "right"


def is_only_a_lead_in(words: str) -> bool:
    """Such as "Um, is it", after which the answer is still to come."""
    return readings(f"{words} x")[-1] == "x"
