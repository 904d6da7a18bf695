"""`smart-table listen`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from companion.cli.addons import add_actions, add_data_option, sayer
from companion.cli.arguments import Commands
from table_words import phrase

if TYPE_CHECKING:
    from companion.addons.installing import Addon


def register(commands: Commands) -> None:
    listen = commands.add_parser("listen", help="have the table hear spoken answers, through a microphone")
    listen.set_defaults(addon=_addon)
    actions = listen.add_subparsers(title="actions", metavar="ACTION", required=True)
    add_actions(actions, "the Moonshine model", install, remove)
    trying = actions.add_parser("try", help="judge recordings, or an answer said into the microphone")
    trying.add_argument("--answer", metavar="TEXT", required=True, help="the right answer")
    trying.add_argument("files", metavar="FILE", nargs="*", type=Path, help="in any format that a deck takes")
    add_data_option(trying)
    trying.set_defaults(run=try_out)


def install(options: argparse.Namespace) -> None:
    from companion.listening import shelf

    say = sayer(options)
    _addon(options).install(shelf.LANGUAGE, options.source, say)
    say(phrase("Done. With a microphone, the table listens from its next start."))


def remove(options: argparse.Namespace) -> None:
    _addon(options).remove()
    sayer(options)(phrase("Done. From its next start, the table does not listen."))


def try_out(options: argparse.Namespace) -> int:
    from companion.cli.listen_try import try_answers

    return try_answers(options)


def _addon(options: argparse.Namespace) -> "Addon":
    from companion.listening.installing import ListeningAddon
    from companion.session import folders

    return ListeningAddon(folders.listening(folders.data_folder(options)))
