"""From what the model wrote to a verdict, which is `right` only when it is sure.

Sounding like the answer is never enough, since near misses do. docs/developers/listening.md has the figures.
"""

import re
from itertools import combinations
from typing import NamedTuple

from companion.core.cards import Card
from companion.listening.protocol import LANGUAGE, Heard
from companion.listening.rude_words import without_rude_words
from companion.listening.saying import has_a_number
from companion.listening.spoken import (
    is_only_a_lead_in,
    is_right_aloud,
    judge_spoken,
    readings,
    with_its_choice,
)
from companion.questions.judge import closeness, right_texts
from companion.questions.numbers import value_of

# The right wordings together must be this many times as likely as all their rivals together.
LEAD = 3
# And have this chance in all. In a noise, even the model's best guess has little.
LEAST_CHANCE = 0.05
# A rival's weight. The model expects small talk, where a player gives an answer.
ANOTHER_ANSWER, ANY_WORDS, SMALL_TALK = 2, 1, 0.05
# Words that are spelt this much like the answer may be the answer, misheard.
CLOSE = 0.6
# Words with less chance than this may be anything, misheard.
CLEAR = 0.6
NOTHING = Heard("unsure")
# The model writes "It is a" for "It isn't".
_MAY_BE_DENIED = re.compile(r"\b(?:it|that|he|she|answer) (?:is|was) an?\b", re.IGNORECASE)


class Transcript(NamedTuple):
    words: str
    chance: float


def decide(card: Card, transcripts: list[Transcript]) -> Heard:
    """The likeliest transcript comes first."""
    right = [
        each
        for each in transcripts
        if is_right_aloud(card, each.words, LANGUAGE) and not _MAY_BE_DENIED.search(each.words)
    ]
    # An answer's chance is spread over its wordings, such as "Five.", "five" and "5".
    chance = sum(each.chance for each in right)
    against = (each.chance * _weight(card, each.words) for each in transcripts if each not in right)
    if chance > LEAST_CHANCE and chance > LEAD * sum(against):
        return Heard("right", right[0].words)
    words = transcripts[0].words
    if is_only_a_lead_in(words) and transcripts[0] not in right:
        return NOTHING
    shown = with_its_choice(card, without_rude_words(words), LANGUAGE)
    return Heard("no" if _is_plainly_not(card, transcripts) else "unsure", shown)


def _is_plainly_not(card: Card, transcripts: list[Transcript]) -> bool:
    """Unclear words are unsure whatever the card says, or being unsure would give the answer away."""
    words, reading = transcripts[0].words, readings(transcripts[0].words)[-1]
    alike = (each for each in transcripts if readings(each.words)[-1].lower() == reading.lower())
    if sum(each.chance for each in alike) < CLEAR:
        return False
    verdict = judge_spoken(card, words, LANGUAGE)
    return verdict == "wrong" or (verdict == "doubtful" and closeness(card, reading, LANGUAGE) < CLOSE)


def _weight(card: Card, rival: str) -> float:
    card, reading = card.in_language(LANGUAGE), readings(rival)[-1]
    if card.choices:
        # Letters sound much alike.
        return ANOTHER_ANSWER
    rights = right_texts(card)
    if all(value_of(each, LANGUAGE) is not None for each in rights):
        if has_a_number(rival, LANGUAGE):
            return ANOTHER_ANSWER
        # "Hey" for 8. But clues do not say that they lead to a number.
        return ANY_WORDS if card.clues else SMALL_TALK
    if reading.endswith("s") and is_right_aloud(card, reading[:-1], LANGUAGE):
        # A hiss after the answer.
        return SMALL_TALK
    words = reading.split()
    parts = (" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))
    if any(is_right_aloud(card, part, LANGUAGE) for part in parts):
        # A list or a negation.
        return ANOTHER_ANSWER
    # "Don't keep" for Donkey.
    return SMALL_TALK if all(len(words) > len(each.split()) for each in rights) else ANY_WORDS
