import pytest

from companion.core.cards import Card
from companion.listening.spoken import is_right_aloud, judge_spoken


def card(answer, **more):
    return Card("hard", answer=answer, **more)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("Sweden", "Sweden."),
        ("Sweden", "Um, is it Sweden?"),
        ("Sweden", "On Sweden."),
        ("On the Road", "On the road."),
        ("Sweden", "I think it’s Sweden, maybe"),
        ("Sweden", "Sweden! Sweden!"),
        ("Giraffe", "Are you a giraffe?"),
        ("It", "Is it It?"),
        ("It's a Wonderful Life", "Uh, it's a wonderful life."),
        ("Wales", "Whales."),
        ("4", "For"),
        ("13", "Thirteen."),
        ("13", "Is it 13?"),
        ("Seven", "7."),
        ("101", "a hundred and one"),
        ("1984", "nineteen eighty-four"),
        ("1,500", "one thousand five hundred"),
        ("-40", "minus forty"),
        ("3.14", "three point one four"),
        ("50%", "fifty per cent"),
        ("Henry VIII", "Henry the Eighth"),
        ("Henry VIII", "Henry the 8th."),
        ("World War II", "World War 2"),
        ("Apollo 11", "Apollo eleven"),
        ("St. Louis", "Saint Louis"),
        ("Tom & Jerry", "Tom and Jerry"),
    ],
)
def test_an_answer_is_right_as_people_say_it(answer, words):
    assert is_right_aloud(card(answer), words, "en")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        *(
            ("Sweden", words)
            for words in ("", "um", "not Sweden", "It's not Sweden", "Sweden or Norway", "Norway, Sweden")
        ),
        ("Sweden", "Sweden. No, Norway."),
        ("Sweden", "Sweden, " * 100),
        ("Australia", "Austria"),
        ("13", "thirty"),
        ("13", "thirteen, fourteen"),
        ("12", "one, two"),
        ("40", "minus forty"),
        ("40", "-40"),
        ("314", "3.14"),
        ("007", "seven"),
        ("Henry VIII", "Henry the seventh"),
        ("Henry VIII", "Henry"),
    ],
)
def test_nothing_else_is(answer, words):
    assert not is_right_aloud(card(answer), words, "en")


def test_what_the_card_accepts_is_right():
    assert is_right_aloud(card("Santa Claus", accept=("Father Christmas",)), "It's Father Christmas", "en")


def test_numbers_are_said_in_the_tables_language():
    assert is_right_aloud(card("13"), "dreizehn", "de")


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        *((words, "right") for words in ("B.", "Bee", "Is it B?", "option b", "B, lake", "A lake")),
        *((words, "wrong") for words in ("A", "river", "D.")),
        *((words, "doubtful") for words in ("B or C", "B, river", "not B")),
    ],
)
def test_a_choice_is_named_by_its_words_or_its_letter(words, verdict):
    assert judge_spoken(card("Lake", choices=("River", "Lake", "Pond", "Bay")), words, "en") == verdict


def test_choices_that_sound_the_same_are_for_the_people():
    assert judge_spoken(card("Flour", choices=("Flour", "Flower")), "flour", "en") == "doubtful"


def test_a_word_that_is_also_another_choices_letter_is_for_the_people():
    assert judge_spoken(card("Sea", choices=("Sea", "Lake", "Pond")), "sea", "en") == "doubtful"
