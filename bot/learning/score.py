"""`/cmo score`: settle any hand, for people at a real table too."""

from bot.call import Call
from bot.pictures.model import HandPicture
from bot.screens import faces
from bot.screens.card_errors import card_error_text
from bot.screens.cards import Style, explain_hand
from bot.screens.model import Image, lines, screen
from bot.screens.names import inert
from bot.text import say
from engine.cards import DECKS, DeckName
from engine.reading import CardError, read_cards, read_effects
from engine.scoring import Effect, arrange

EIGHTS = {"null": f"{Effect.NULL}", "wild": f"{Effect.WILD} {Effect.OCTAVO}", "plain": ""}


async def score(
    call: Call, typed: str, deck_name: DeckName, eights: str | None, more_effects: str, *, public: bool
) -> None:
    deck = DECKS[deck_name]
    try:
        hand = read_cards(typed, deck)
        eights = eights or ("wild" if Effect.WILD in read_effects(more_effects) else "null")
        effects = read_effects(f"{EIGHTS[eights]} {more_effects}")
    except CardError as error:
        await call.reply(inert(card_error_text(error)))
        return
    words = await call.prefers_text()
    picture = HandPicture(deck_name, False, faces.clusters(arrange(hand, deck, effects)))
    explained = lines(*explain_hand(hand, Style(deck), effects, words))
    await call.reply(screen(Image(picture, say("commands.score.alt")), explained), public=public)
