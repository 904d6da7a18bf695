"""The real table, recogniser and SDL, whose disk driver gives recorded speech in place of a microphone."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from companion.addons.engines import environment
from companion.session.play.controls import SURPRISE_NS
from tests.addons.real import shelve_listening
from tests.storage.games import wait_until
from tests.storage.running import PATIENCE_S, Running
from tests.voice.test_privacy import SEALED, outward

ROOT = Path(__file__).parents[2]
SILENCE = " "
SAID = ("Christmas.", "Is it Norway?", "Is it Portugal?", "Is it Canada?", SILENCE)
RIGHT = {"Snow": "Christmas.", "West": "Is it Portugal?"}
GAME = (
    *("play", "smart-ass", "--players", "Ann,Bob", "--set", "reader=table", "--set", "pace=10"),
    *("--set", "board=.H...", "--set", "die=2"),
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture(scope="module")
def recordings(tmp_path_factory, english_voice):
    folder = tmp_path_factory.mktemp("recordings")
    command = [sys.executable, "-m", "tests.listening.recordings", next(english_voice.glob("*.onnx")), *SAID]
    subprocess.run(command, cwd=folder, env=environment(folder) | {"PYTHONPATH": str(ROOT)}, check=True)
    return folder


class Room:
    def __init__(self, table, microphone, recordings):
        self.table, self._microphone, self._recordings = table, microphone, recordings

    def will_say(self, text):
        """SDL plays the file from its start whenever the microphone is opened."""
        new = self._microphone.with_suffix(".new")
        new.symlink_to(self._recordings / f"{text}.raw")
        new.replace(self._microphone)

    def until(self, phase):
        while (state := self.table.shown())["phase"] != phase:
            pass
        return state

    def press(self, signal, phase):
        state = self.table.press(signal)
        return state if state["phase"] == phase else self.until(phase)

    def answer(self, buzzer, text):
        """Gives the state that follows what the table heard."""
        self.will_say(text)
        self.press(buzzer, "judging")
        return self.table.shown()

    @property
    def is_open(self):
        for link in Path("/proc").glob("[0-9]*/fd/*"):
            with suppress(OSError):
                if link.readlink().parent == self._recordings:
                    return True
        return False


@contextmanager
def room_at(home, models, recordings, within=()):
    (home / "clues.csv").write_text(
        "category,answer,clue 1,clue 2,clue 3\nwhat,Christmas,Snow,Gifts,Tree\nwhere,Portugal,West,Warm,Red\n"
    )
    (home / "hard.csv").write_text("question,answer\nWhere is Ottawa?,Canada\n")
    shelve_listening(home / "data", models)
    microphone = home / "microphone"
    settings = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": os.devnull, "SDL_DISKAUDIOFILEIN": microphone}
    settings |= {"HOME": home, "TMPDIR": home, "PYTHONPATH": ROOT, "CI": ""}
    arguments = (*GAME, "--deck", home / "clues.csv", "--deck", home / "hard.csv")
    program = (*within, sys.executable, "-m", "tests.listening.listening_table")
    with Running(home / "data", *arguments, program=program, settings=settings, cwd=home) as table:
        assert table.shown()["phase"] == "ready"
        wait_until((home / "ready").exists, 2 * PATIENCE_S)
        try:
            yield Room(table, microphone, recordings)
        finally:
            os.kill(int((home / "ready").read_text()), signal.SIGTERM)
            assert table.process.wait(PATIENCE_S) == 0


def right_answer(state):
    return RIGHT[state["card"]["clues"][0]]


def test_two_play_smart_ass_to_its_winner_with_buzzers_next_and_speech(
    tmp_path, listening_models, recordings
):
    with room_at(tmp_path, listening_models, recordings) as room:
        card = room.press("next", "clues")
        state = room.answer("buzzer1", "Is it Norway?")
        assert (state["phase"], state["line"], state["card"]["answer"]) == ("clues", ["Ann"], None)
        state = room.answer("buzzer2", right_answer(card))
        assert (state["phase"], state["turn"], state["line"]) == ("judging", "Ann", ["Ann", "Bob"])
        time.sleep(SURPRISE_NS / 1e9)
        assert room.press("next", "roll")["turn"] == "Bob"
        room.press("buzzer2", "bonus")
        room.will_say("Is it Canada?")
        assert room.press("buzzer2", "roll")["turn"] == "Bob"
        room.press("next", "ready")
        state = room.answer("buzzer2", right_answer(room.press("next", "clues")))
        assert (state["phase"], state["turn"]) == ("roll", "Bob")
        assert room.press("buzzer2", "over")["winners"] == ["Bob"]


def test_the_microphone_is_shut_outside_answers_and_no_sound_is_stored_or_sent(
    tmp_path, listening_models, recordings
):
    """As in the voice's test, nothing can leave this table."""
    if subprocess.run(["env", *SEALED, "true"], cwd=tmp_path).returncode:
        pytest.skip("needs strace, and leave to make a network namespace")
    sealed = [f"{word},openat" if word.startswith("--trace=") else word for word in SEALED]
    with room_at(tmp_path, listening_models, recordings, sealed) as room:
        room.will_say(SILENCE)
        card = room.press("next", "clues")
        assert not room.is_open
        room.press("buzzer1", "judging")
        wait_until(lambda: room.is_open, PATIENCE_S)
        room.press("wrong", "clues")
        wait_until(lambda: not room.is_open, PATIENCE_S)
        assert room.answer("buzzer2", right_answer(card))["line"] == ["Ann", "Bob"]
        wait_until(lambda: not room.is_open, PATIENCE_S)
        time.sleep(SURPRISE_NS / 1e9)
        room.press("next", "roll")
    calls = (tmp_path / "calls").read_text().splitlines()
    opened = [index for index, call in enumerate(calls) if f'"{tmp_path}/microphone"' in call]
    # Once for each buzz. On a slow machine Ann may have been asked again.
    assert len(opened) in (2, 3)
    assert outward(tmp_path) == []
    written = [call for call in calls[opened[0] :] if "O_WRONLY" in call or "O_RDWR" in call]
    # SDL refuses the null device as a loudspeaker, so the table keeps trying it.
    harmless = (".pyc", "journal", f'"{os.devnull}"')
    assert [call for call in written if not any(each in call for each in harmless)] == []
    heard = (recordings / f"{right_answer(card)}.raw").read_bytes()[30_000:30_032]
    assert not any(heard in path.read_bytes() for path in (tmp_path / "data").iterdir() if path.is_file())
