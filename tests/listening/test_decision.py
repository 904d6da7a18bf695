import pytest

from companion.core.cards import Card
from companion.listening.decision import Transcript, decide
from companion.listening.protocol import Heard

SWEDEN = Card("hard", answer="Sweden")


def decided(card, *transcripts):
    return decide(card, [Transcript(*each) for each in transcripts])


def test_the_answer_is_right_when_nothing_else_comes_near():
    others = ("is it sweden", 0.3), ("Sudan", 0.02)
    assert decided(SWEDEN, ("Is it Sweden?", 0.6), *others) == Heard("right", "Is it Sweden?")


def test_the_right_wordings_count_together():
    transcripts = ("Five", 0.3), ("5", 0.25), ("Five.", 0.2), ("Bye", 0.1)
    assert decided(Card("hard", answer="5"), *transcripts) == Heard("right", "Five")


def test_it_is_unsure_when_faint_rivals_add_up():
    rivals = ((words, 0.09) for words in ("Sudan", "Sweeten", "Swindon"))
    assert decided(SWEDEN, ("Sweden", 0.7), *rivals) == Heard("unsure", "Sweden")


def test_a_wild_guess_is_unsure_even_with_no_rival():
    assert decided(SWEDEN, ("Sweden", 0.04)) == Heard("unsure", "Sweden")


@pytest.mark.parametrize(
    ("card", "words", "rival"),
    [
        (SWEDEN, "Sweden", "Sweden or"),
        (SWEDEN, "Sweden", "Not Sweden."),
        (Card("hard", answer="Fish"), "It's a fish", "It is a fish"),
        (Card("hard", answer="Paris", accept=("City of Light",)), "Paris", "Not Paris"),
        (Card("hard", answer="Wales"), "Wales", "Whales, no, Spain"),
        (Card("hard", answer="13"), "Thirteen", "Is it thirty?"),
        (Card("hard", answer="8"), "Eight", "Not eight"),
        (Card("hard", answer="13"), "13", "30"),
    ],
)
def test_a_fair_chance_of_a_list_or_another_number_makes_it_unsure(card, words, rival):
    assert decided(card, (words, 0.8), (rival, 0.18)) == Heard("unsure", words)


def test_a_fair_chance_of_another_letter_makes_it_unsure():
    card = Card("hard", answer="Green", choices=("Red", "Green", "Blue", "Yellow"))
    assert decided(card, ("B", 0.8), ("D", 0.18)) == Heard("unsure", "B (Green)")


@pytest.mark.parametrize(("rivals_chance", "verdict"), [(0.15, "right"), (0.25, "unsure")])
def test_it_is_unsure_when_another_word_is_nearly_as_likely(rivals_chance, verdict):
    assert decided(SWEDEN, ("Sweden", 0.7), ("Sudan", rivals_chance)) == Heard(verdict, "Sweden")


@pytest.mark.parametrize(
    ("answer", "words", "rival"),
    [("8", "Eight.", "Hey."), ("Donkey", "Donkey", "Don't keep"), ("Computer", "Computer", "Computers.")],
)
def test_small_talk_counts_for_little_against_the_answer(answer, words, rival):
    card = Card("hard", answer=answer)
    assert decided(card, (rival, 0.5), (words, 0.3)) == Heard("right", words)
    assert decided(card, (rival, 0.85), (words, 0.1)).verdict != "right"


@pytest.mark.parametrize(("words", "verdict"), [("It is a fish.", "unsure"), ("It's a fish.", "right")])
def test_what_may_have_been_isnt_is_unsure(words, verdict):
    assert decided(Card("hard", answer="Fish"), (words, 1)) == Heard(verdict, words)


def test_any_word_may_be_a_guess_at_clues_that_lead_to_a_number():
    card = Card("hard", answer="7", clues=("I am lucky.",))
    assert decided(card, ("Heaven", 0.5), ("Seven", 0.3)).verdict != "right"


@pytest.mark.parametrize("words", ["Sweeten", "Not Sweden", "Sweden or Norway", "Norway"])
def test_being_the_second_choice_makes_nothing_right(words):
    assert decided(SWEDEN, (words, 0.5), ("Sweden", 0.5)).verdict != "right"


@pytest.mark.parametrize(
    ("answer", "words", "verdict"),
    [("Sweden", "Norway", "no"), ("Australia", "Is it Austria?", "unsure"), ("1914", "1915", "no")],
)
def test_words_that_may_be_the_answer_misheard_are_unsure(answer, words, verdict):
    assert decided(Card("hard", answer=answer), (words, 1)) == Heard(verdict, words)


@pytest.mark.parametrize("words", ["", "Um.", "Uh, is it..."])
def test_a_hesitation_is_nothing_caught(words):
    assert decided(SWEDEN, (words, 1)) == Heard("unsure", "")


@pytest.mark.parametrize("answer", ["Norway", "Sweden"])
def test_unclear_words_are_unsure_whatever_the_card_says(answer):
    assert decided(Card("hard", answer=answer), ("Norway", 0.4), ("Doorway", 0.35)).verdict == "unsure"


def test_clear_words_are_clear_in_any_of_their_wordings():
    assert decided(SWEDEN, ("Norway", 0.35), ("norway.", 0.3), ("Doorway", 0.1)).verdict == "no"


@pytest.mark.parametrize(
    ("answer", "words", "shown"),
    [
        ("Piano", "The anal.", "The ***."),
        ("Ship", "Shit", "***"),
        ("Piano", "A classic canal in Essex", "A classic canal in Essex"),
        ("Moby Dick", "Moby Dick", "Moby Dick"),
    ],
)
def test_rude_words_are_not_shown_unless_they_are_right(answer, words, shown):
    assert decided(Card("hard", answer=answer), (words, 1)).words == shown


@pytest.mark.parametrize(
    ("words", "heard"),
    [
        ("The letter D.", Heard("right", "The letter D.")),
        ("Is it B?", Heard("no", "B (Tin)")),
        ("Tin.", Heard("no", "Tin.")),
    ],
)
def test_a_letter_that_waits_for_people_is_shown_with_its_choice(words, heard):
    assert decided(Card("hard", answer="Iron", choices=("Gold", "Tin", "Lead", "Iron")), (words, 1)) == heard
