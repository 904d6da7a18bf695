"""How well, how soon and in how much memory the real recogniser's process hears answers.

Its argument is a folder outside the project, with recordings of people. docs/developers/listening.md says
how to get them. `--tune` takes the half that settings may be chosen on, and lists what it got wrong.
"""

import argparse
import os
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil

from bench.hearing_cases import BABBLE, HEDGED, NEAR, OTHER, QUIET, SYNTHETIC, TUBERLING, Case, Corpus
from companion.addons import engines
from companion.listening import shelf
from companion.listening.ear import Ear, wait_for_verdict, worker_command
from companion.listening.protocol import RATE

# The least and the most of each row that may be called right.
TARGETS = {
    QUIET: (0.85, 1),
    BABBLE: (0.4, 1),
    SYNTHETIC: (0, 1),
    NEAR: (0, 0.005),
    HEDGED: (0, 0),
    OTHER: (0, 0),
}
MOST_DELAY, MOST_MB = 0.7, 350
# The target was set on clips this long. For one syllable it would leave no time to tell a word from a list.
SHORTEST_S = 1.4
TIMED = 100
# As the microphone gives it.
CHUNK = 512
RECORDINGS = ("wake-word-benchmark/audio", "free-spoken-digit-dataset/recordings", TUBERLING)


def report(measure: str, met: bool) -> bool:
    print(measure + ("" if met else " MISSED"), flush=True)
    return met


def models() -> Path:
    from huggingface_hub import hf_hub_download

    files = {name: hf_hub_download(shelf.REPOSITORY, name, revision=shelf.REVISION) for name in shelf.SHA256}
    return Path(files[shelf.TOKENIZER]).parent


def accuracy(ear: Ear, corpus: Corpus, cases: list[Case]) -> Iterator[bool]:
    for row, (least, most) in TARGETS.items():
        verdicts: Counter[str] = Counter()
        for seed, case in enumerate(cases):
            if case.row == row:
                heard = wait_for_verdict(ear, case.card, [corpus.sound(case, seed)[0]])
                assert heard, "the recogniser's process has stopped"
                verdicts[heard.verdict] += 1
                wrongly_right = heard.verdict == "right" and most < 1
                if wrongly_right or (corpus.half == "tune" and heard.verdict != "right" and most == 1):
                    print(f"  {case.said!r} for {case.card.answer!r}: {heard.verdict}, {heard.words!r}")
        right, count = verdicts["right"], verdicts.total()
        figures = f"{right} of {count} called right, {right / count:.1%}; {verdicts['unsure']} unsure"
        yield report(f"{row}: {figures} (from {least:.1%} to {most:.1%})", least <= right / count <= most)


def in_real_time(sound: bytes, start: float) -> Iterator[bytes]:
    for end in range(CHUNK, len(sound) // 2, CHUNK):
        time.sleep(max(0, start + end / RATE - time.monotonic()))
        yield sound[2 * (end - CHUNK) : 2 * end]


def delay(ear: Ear, corpus: Corpus, cases: list[Case]) -> bool:
    delays, unpaused, lengths = [], [], []
    answers = [each for each in cases if each.row in (QUIET, SYNTHETIC)]
    for seed, case in enumerate(corpus.some(answers, TIMED)):
        sound, end = corpus.sound(case, seed)
        start = time.monotonic()
        wait_for_verdict(ear, case.card, in_real_time(sound, start))
        delays.append(time.monotonic() - start - end / RATE)
        # Given all at once, the closing pause takes no time, and what is left is the work.
        start = time.monotonic()
        wait_for_verdict(ear, case.card, [sound])
        unpaused.append(time.monotonic() - start)
        lengths.append(len(case.clip.speech) / RATE)
    for name, seconds in (
        ("the speech", lengths),
        ("its end to the verdict", delays),
        ("the work", unpaused),
    ):
        median, high = np.percentile(seconds, [50, 95])
        print(f"{name}: {median:.2f} s at the median of {TIMED}, {high:.2f} s at the 95th")
    print(f"the delay against the speech, at the 95th: {np.percentile(np.divide(delays, lengths), 95):.2f}")
    ratio = np.percentile(np.divide(delays, np.maximum(lengths, SHORTEST_S)), 95)
    measure = f"  counting shorter speech as {SHORTEST_S} s: {ratio:.2f} (at most {MOST_DELAY})"
    return report(measure, ratio <= MOST_DELAY)


def memory() -> bool:
    (child,) = psutil.Process().children()
    peak_kib = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{child.pid}/status").read_text())[1]
    peak = int(peak_kib) * 1024 / 1e6
    return report(f"its memory's peak: {peak:.0f} MB (at most {MOST_MB})", peak <= MOST_MB)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tune", action="store_true")
    options = parser.parse_args()
    for name in RECORDINGS:
        if not (options.folder / name).is_dir():
            parser.error(f"{options.folder / name} is missing")
    os.environ.update(engines.NO_TELEMETRY)
    corpus = Corpus(options.folder, "tune" if options.tune else "report")
    cases = list(corpus.cases())
    with closing(Ear(worker_command(models()), engines.environment(options.folder))) as ear:
        met = [*accuracy(ear, corpus, cases), delay(ear, corpus, cases), memory()]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
