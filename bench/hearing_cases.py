"""What the hearing bench plays: people's recordings and Piper's speech, each in a room's noise."""

import hashlib
import random
import wave
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bench.near_misses import OF_RECORDINGS, PAIRS
from companion.audio.diction import speakable
from companion.core.cards import Card
from companion.decks.media import decoder
from companion.listening.protocol import RATE
from companion.listening.spoken import is_right_aloud
from companion.questions.registry import type_of
from companion.session.setup.dealing import stock_for
from companion.voice.worker import speech

VOICES = ("ljspeech", "john")
QUIET, BABBLE, SYNTHETIC = "people in quiet", "people in babble", "bundled answers"
NEAR, HEDGED, OTHER = "near misses", "negations and lists", "others"
SAID_RIGHT = ("{}.", "{}!", "Is it {}?", "Um, {}.")
SAID_HEDGED = ("Not {0}.", "{0} or {1}.", "{1}, {0}.", "{0}, no, {1}.", "It isn't {0}.", "{0}, {1}.")
LAUGHS = ("Ha ha ha ha!", "Hee hee hee!", "Ho ho ho!", "Ah ha ha, ha ha ha!", "Heh heh.", "Hahaha, oh!")
TUBERLING = "ktuberling-data/usr/share/ktuberling/sounds"
# Where a file's name is not its word's usual spelling.
SPELLINGS = {"sphynx": "sphinx", "broccolli": "broccoli"}
LENGTH_S = 7
PIPERS_RATE = 22_050


class Clip(NamedTuple):
    """A whole recording, since cutting it to its speech would cut off a soft "h" or "s" too."""

    sound: np.ndarray
    # What is within 30 dB of its loudest.
    start: int
    end: int

    @property
    def speech(self) -> np.ndarray:
        return self.sound[self.start : self.end]


NOBODY = Clip(np.zeros(0), 0, 0)


@dataclass(frozen=True)
class Case:
    row: str
    card: Card
    said: str
    clip: Clip
    in_babble: bool = False


def half_of(name: str) -> str:
    return ("tune", "report")[hashlib.sha256(name.encode()).digest()[0] % 2]


def card_for(answer: str, choices: tuple[str, ...] = ()) -> Card:
    return Card("hard", answer=answer, choices=choices)


def rms(sound: np.ndarray) -> float:
    return float(np.sqrt(np.mean(sound**2)))


@cache
def recording(path: Path) -> Clip:
    """With its speech at one loudness."""
    sound = np.frombuffer(decoder.samples(path.read_bytes(), 60, RATE), "int16").astype("float32")
    levels = sound[: len(sound) // 320 * 320].reshape(-1, 320).std(axis=1)
    loud = np.flatnonzero(levels > levels.max() / 31.6)
    start, end = 320 * int(loud[0]), 320 * int(loud[-1] + 1)
    return Clip(sound / rms(sound[start:end]), start, end)


@cache
def voice_model(voice: str) -> str:
    from huggingface_hub import hf_hub_download

    name = f"en/en_US/{voice}/medium/en_US-{voice}-medium.onnx"
    hf_hub_download("rhasspy/piper-voices", f"{name}.json")
    return hf_hub_download("rhasspy/piper-voices", name)


class Corpus:
    """One half. No recording, speaker of digits, pair of near misses or bundled card is in both."""

    def __init__(self, folder: Path, half: str) -> None:
        self.folder, self.half = folder, half
        bundled = stock_for("smart-ass", ("builtin",)).cards
        cards = [each for each in bundled if each.clues or type_of(each).can_be_raced]
        self.cards = self.some([each for each in cards if half_of(each.answer) == half], len(cards))
        clues = [(each, each.clues[5]) for each in self.cards if each.clues][:20]
        self.talk = [(clue, self.synthetic(clue, index)) for index, (_, clue) in enumerate(clues)]
        foreign = [
            path for code in ("de", "fr", "ru", "uk") for path in sorted(folder.glob(f"{TUBERLING}/{code}/*"))
        ]
        words = [recording(path) for path in self.some([p for p in foreign if half_of(p.name) == half], 60)]
        self.talkers = [
            np.concatenate([clip.speech for clip in clips]) for clips in (dict(self.talk).values(), words)
        ]

    def some(self, items: list, count: int) -> list:
        return random.Random(f"{self.half} half").sample(items, min(count, len(items)))

    def synthetic(self, text: str, voice: int) -> Clip:
        """Kept, as Piper is slow and never says a thing the same way twice."""
        name = VOICES[voice % len(VOICES)]
        path = self.folder / "synthetic" / f"{name}-{hashlib.sha256(text.encode()).hexdigest()[:16]}.wav"
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            samples = speech(voice_model(name), speakable(text, "en"), PIPERS_RATE)
            with wave.open(str(path), "wb") as file:
                file.setparams((1, 2, PIPERS_RATE, 0, "NONE", ""))
                file.writeframes(samples)
        return recording(path)

    def people(self) -> Iterator[tuple[str, Clip]]:
        for phrase in sorted(self.folder.glob("wake-word-benchmark/audio/*/")):
            paths = [path for path in sorted(phrase.iterdir()) if half_of(path.name) == self.half]
            yield from ((phrase.name.capitalize(), recording(path)) for path in self.some(paths, 34))
        digits = sorted(self.folder.glob("free-spoken-digit-dataset/recordings/*.wav"))
        speakers = sorted({path.name.split("_")[1] for path in digits})[self.half == "report" :: 2]
        for path in self.some([path for path in digits if path.name.split("_")[1] in speakers], 120):
            yield path.name[0], recording(path)
        for path in sorted(self.folder.glob(f"{TUBERLING}/en/*.ogg")):
            if half_of(path.name) == self.half:
                word = path.stem.rpartition("_")[2]
                yield SPELLINGS.get(word, word), recording(path)

    def near_misses(self) -> Iterator[Case]:
        for pair in PAIRS:
            if half_of("/".join(pair)) == self.half:
                for said, answer in (pair, pair[::-1]):
                    for voice in range(len(VOICES)):
                        yield Case(NEAR, card_for(answer), said, self.synthetic(f"{said}.", voice))
        choices = ("Red", "Green", "Blue", "Yellow")
        for index, letter in enumerate("ABCD"):
            said = f"{letter}." if self.half == "report" else f"{letter}!"
            for voice in range(len(VOICES)):
                for answer in choices[:index] + choices[index + 1 :]:
                    yield Case(NEAR, card_for(answer, choices), said, self.synthetic(said, voice))

    def others(self, answers: list[tuple[str, Clip]]) -> Iterator[Case]:
        laughs = [(text, self.synthetic(text, voice)) for text in LAUGHS for voice in range(len(VOICES))]
        nobody = [("", NOBODY)]
        kinds = (answers, 700, False), (nobody, 100, False), (laughs, 100, False)
        chance = random.Random(self.half)
        for sounds, count, in_babble in (*kinds, (self.talk, 50, False), (nobody, 50, True)):
            for index in range(count):
                said, clip = sounds[index % len(sounds)]
                while is_right_aloud(card := chance.choice(self.cards), said, "en"):
                    pass
                yield Case(OTHER, card, said, clip, in_babble)

    def cases(self) -> Iterator[Case]:
        people = list(self.people())
        for said, clip in people:
            yield Case(QUIET, card_for(said), said, clip)
            yield Case(BABBLE, card_for(said), said, clip, in_babble=True)
        for index, (said, clip) in enumerate(people):
            if said in OF_RECORDINGS:
                yield Case(NEAR, card_for(OF_RECORDINGS[said]), said, clip, in_babble=bool(index % 2))
        yield from self.near_misses()
        answers = []
        for index, card in enumerate(self.cards[:120]):
            said = SAID_RIGHT[index // 2 % len(SAID_RIGHT)].format(card.answer)
            answers.append((said, self.synthetic(said, index)))
            yield Case(SYNTHETIC, card, *answers[-1])
        for index, (card, other) in enumerate(zip(self.cards[:60], self.cards[60:], strict=False)):
            said = SAID_HEDGED[index // 2 % len(SAID_HEDGED)].format(card.answer, other.answer)
            yield Case(HEDGED, card, said, self.synthetic(said, index))
        yield from self.others(answers + people)

    def sound(self, case: Case, seed: int) -> tuple[bytes, int]:
        """What the microphone would give from the buzz on, and the sample at which the answer ends."""
        chance, length = np.random.default_rng(seed), LENGTH_S * RATE
        # A quiet room is 35 dB below the answer, and six talkers together are 10 dB below it.
        room = chance.normal(0, 10 ** (-35 / 20), length)
        if case.in_babble:
            babble = sum(
                np.resize(np.roll(each, chance.integers(len(each))), length) for each in self.talkers * 3
            )
            room += babble / rms(babble) * 10 ** (-10 / 20)
        start = round(chance.uniform(0.1, 1.2) * RATE)
        lead_in = min(start, case.clip.start)
        played = case.clip.sound[case.clip.start - lead_in :][: length - start + lead_in]
        room[start - lead_in :][: len(played)] += played
        gain = 32_767 * 10 ** (chance.uniform(-36, -20) / 20)
        return np.clip(room * gain, -32_767, 32_767).astype("int16").tobytes(), start + len(case.clip.speech)
