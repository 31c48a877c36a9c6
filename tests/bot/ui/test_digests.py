from msgspec import structs

from bot.onion.pictures.model import Cluster, PicturedCard, Row
from bot.onion.pictures.seats import ShowdownPicture, TablePicture
from bot.ui.controls import control
from bot.ui.screens import Accent, Button, Buttons, Choice, Divider, Image, Menu, Screen, Tone
from engine.cards import DeckName

BUTTON = Button("Fold", control("fold", 1))
MENU = Menu("More", control("more", 1), (Choice("Rules", "rules"),))


def picture(face, kind=TablePicture):
    return kind(DeckName.STANDARD, False, (Row("Nanny", "", (Cluster("", (face,)),)),))


def test_any_difference_between_screens_changes_their_digests():
    blocks = [
        "Fold",
        "{}",
        Divider(),
        Buttons((BUTTON,)),
        Buttons((structs.replace(BUTTON, tone=Tone.DANGER),)),
        Buttons((structs.replace(BUTTON, disabled=True),)),
        Buttons((structs.replace(BUTTON, target=control("fold", 2)),)),
        MENU,
        structs.replace(MENU, serial=1),
        structs.replace(MENU, choices=(Choice("Rules", "rules", chosen=True),)),
        Image(picture(PicturedCard("Ah")), "cards"),
        Image(picture(PicturedCard("Ah")), "other words"),
        Image(picture(PicturedCard("Ah", hidden=True)), "cards"),
        Image(picture(PicturedCard(None)), "cards"),
        Image(picture(PicturedCard("Ah"), ShowdownPicture), "cards"),
    ]
    screens = [Screen((block,)) for block in blocks]
    screens += [Screen(("Fold",), Accent.TURN), Screen(("Fold",), pings=(2**62,)), Screen(("Fo", "ld"))]
    assert len({shown.digests.whole for shown in screens}) == len(screens)


def test_an_equal_picture_is_shared_whatever_is_said_about_it():
    first, second = (
        Screen((words, Image(picture(PicturedCard("Ah")), words))).digests for words in ("one", "two")
    )
    assert first.shares_picture(second)
    assert not first.shares_picture(Screen((Image(picture(PicturedCard("As")), "one"),)).digests)
