"""`/cmo score`: settle any hand, for people at a real table too."""

from bot.discord_io.request import Request
from bot.onion.pictures.hand import HandPicture
from bot.onion.screens import faces
from bot.onion.screens.card_errors import card_error_text
from bot.onion.screens.cards import Style, explain_hand
from bot.ui.names import inert
from bot.ui.screens import Image, lines, screen
from bot.ui.text import say
from engine.cards import DECKS, DeckName
from engine.reading import CardError, read_cards, read_effects
from engine.scoring import Effect, arrange

EIGHTS = {"null": f"{Effect.NULL}", "wild": f"{Effect.WILD} {Effect.OCTAVO}", "plain": ""}


async def score(
    request: Request, typed: str, deck_name: DeckName, eights: str | None, more_effects: str, *, public: bool
) -> None:
    deck = DECKS[deck_name]
    try:
        hand = read_cards(typed, deck)
        eights = eights or ("wild" if Effect.WILD in read_effects(more_effects) else "null")
        effects = read_effects(f"{EIGHTS[eights]} {more_effects}")
    except CardError as error:
        await request.reply(inert(card_error_text(error)))
        return
    words = await request.prefers_text()
    picture = HandPicture(deck_name, False, faces.clusters(arrange(hand, deck, effects)))
    explained = lines(*explain_hand(hand, Style(deck), effects, words))
    await request.reply(screen(Image(picture, say("commands.score.alt")), explained), public=public)
