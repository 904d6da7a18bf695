"""Listening at the real table: whether it is on, its row in the menu, and its part of the self-test."""

from collections.abc import Callable

from companion.core.cards import Card
from companion.listening.protocol import LANGUAGE, Heard
from companion.listening.relay import Relay
from companion.menus.menu import MenuEntry
from companion.session.records.preferences import Preferences
from table_words import phrase, phrase_in

TRIAL = Card("hard", answer="Sweden")


class Station:
    def __init__(self, relay: Relay, preferences: Preferences, is_installed: Callable[[], bool]) -> None:
        self._relay, self._preferences, self._is_installed = relay, preferences, is_installed
        self._installed = is_installed()
        self._trying = False
        self._tried: Heard | None = None

    def find(self) -> None:
        """After it has been installed or removed."""
        self._installed = self._is_installed()

    def settle(self) -> None:
        preferences = self._preferences
        self._relay.switch(self._installed and preferences.listening and preferences.language == LANGUAGE)

    def entries(self) -> list[MenuEntry]:
        on = self._preferences.listening
        value = phrase_in("setting", "on") if on else phrase_in("setting", "off")
        about = (on and self._hindrance) or phrase(
            "Hears the answer after a buzz, while the table reads English cards"
        )
        return [MenuEntry(phrase("Listening"), self._switch, value, about)] if self._installed else []

    @property
    def level(self) -> float | None:
        return (self._relay.level or 0) if self._relay.can_hear else None

    @property
    def notes(self) -> list[str]:
        if not self._installed:
            return []
        if hindrance := self._hindrance:
            return [hindrance]
        if self._trying:
            return [phrase("Listening: say “{word}”", word=TRIAL.answer)]
        invitation = phrase("To try the microphone, buzz and say “{word}”", word=TRIAL.answer)
        if self._tried is None:
            return [invitation]
        if not self._tried.words:
            return [invitation, phrase("It caught nothing: speak up, or come closer")]
        if self._tried.verdict == "right":
            return [invitation, phrase("It heard “{words}”: right", words=self._tried.words)]
        return [invitation, phrase("It heard “{words}”", words=self._tried.words)]

    def try_a_word(self) -> None:
        if self._relay.can_hear and not self._trying:
            self._trying = True
            self._relay.listen(TRIAL, 0, self._take)
            self._relay.start()

    def end_trial(self) -> None:
        if self._trying:
            self._relay.stop()
        self._take(None)

    def _take(self, heard: Heard | None) -> None:
        self._tried, self._trying = heard, False

    def _switch(self) -> None:
        self._preferences.listening = not self._preferences.listening

    @property
    def _hindrance(self) -> str:
        if not self._preferences.listening:
            return phrase("Listening is turned off in the menu")
        if self._preferences.language != LANGUAGE:
            return phrase("The table listens only in English")
        if not self._relay.has_microphone:
            return phrase("There is no microphone: plug one in")
        if self._relay.failed:
            return phrase("Listening has stopped working: turn it off and on, or install it afresh")
        return "" if self._relay.can_hear else phrase("Listening is getting ready")
