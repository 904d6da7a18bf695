"""What the model may write for harmless words, and a family's screen must not show. Model-written."""

import re

# Anywhere in a word.
_ROOTS = "fuck shit bitch cunt nigg fagg wank whore porn dildo vagina orgasm masturbat bollock"
_WORDS = """
    anal anus arse arsehole ass asses asshole bastard blowjob boner boob bugger butthole chink clit cock
    coon crap cum damn dick dickhead dyke erection fag goddamn gook horny jizz kike milf negro paki penis
    piss pissed poof prick pussy pussies rape raped rapist retard retarded semen sex sexy slut spastic spic
    tit titty titties tranny turd twat
"""
_RUDE = re.compile(
    rf"\w*(?:{'|'.join(_ROOTS.split())})\w*|\b(?:{'|'.join(_WORDS.split())})s?\b", re.IGNORECASE
)


def without_rude_words(text: str) -> str:
    return _RUDE.sub("***", text)
