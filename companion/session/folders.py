"""Where the table keeps things, and where it looks for decks."""

import argparse
import os
from pathlib import Path

from msgspec import Struct
from platformdirs import user_data_path

from firmware_bridge.errors import UserError
from table_words import phrase

# Where Linux and macOS mount USB sticks.
STICKS = (Path("/media"), Path("/run/media"), Path("/Volumes"))
TOURNAMENT_RECORD = "record.json"


class Folders(Struct, frozen=True):
    data: Path = Path()
    # Where decks are looked for.
    decks: tuple[Path, ...] = ()


def data_folder(options: argparse.Namespace) -> Path:
    folder: Path = options.data if "data" in options else user_data_path("smart-table")
    folder = folder.expanduser().absolute()
    if os.path.isfile(folder):  # noqa: PTH113  Path.is_file raises where it may not look.
        raise UserError(phrase("{folder}: a file is in the data folder's place", folder=str(folder)))
    return folder


def saved_wiring(data: Path) -> Path:
    """The wiring file that the wizard writes, used in place of the default."""
    return data / "wiring.toml"


def uploaded_decks(data: Path) -> Path:
    return data / "decks"


def media(data: Path) -> Path:
    """The pictures and sounds of saved games."""
    return data / ".media"


def logos(data: Path) -> Path:
    return data / ".logos"


def voices(data: Path) -> Path:
    """The speech engine, and a folder for each language's voice."""
    return data / ".voice"


def has_voice(data: Path) -> bool:
    return any(voices(data).glob("??/*.onnx"))


def listening(data: Path) -> Path:
    """Listening's engine and models."""
    return data / ".listening"


def has_listening(data: Path) -> bool:
    return any(listening(data).glob("??/*"))


def transfers(data: Path) -> Path:
    """An installed table's files on their way to or from a phone or a stick. Each start empties it."""
    return data / ".transfers"


def tournament(data: Path) -> Path:
    """All that a tournament and the lights' broker keep, keys and passwords included."""
    return data / "tournament"


def organiser(data: Path) -> Path:
    return tournament(data) / "organiser"


def tournament_record(data: Path) -> Path:
    """The organiser's teams and results, with no key."""
    return organiser(data) / TOURNAMENT_RECORD


def restored_tournament(data: Path) -> Path:
    """Where a restore leaves a backup's record."""
    return data / ".restored-tournament.json"


def member(data: Path) -> Path:
    return tournament(data) / "member"


def lights_broker(data: Path) -> Path:
    return tournament(data) / "lights.json"


def is_in_tournament(data: Path) -> bool:
    return organiser(data).exists() or member(data).exists()


def night_decks(data: Path) -> Path:
    """Hidden, so that the copies are not offered as decks of their own."""
    return data / ".night-decks"
