"""Why typed cards or effects could not be read."""

from bot.onion.screens.cards import CardStyle, card_name
from bot.ui.text import listed, say
from engine import reading
from engine.scoring import MAX_CARDS, Effect

_LONGEST_QUOTE = 40


def card_error_text(error: reading.CardError) -> str:
    """One line that names the cause. It may quote what was typed, unescaped."""
    match error:
        case reading.PluralRank(text):
            return say("cards.error.plural", text=quoted(text), rank=say(f"cards.rank.name.{error.rank}"))
        case reading.UnreadableCard(text):
            return say("cards.error.unreadable", text=quoted(text))
        case reading.RepeatedCard(card, deck):
            return say("cards.error.repeated", card=card, name=card_name(card, CardStyle(deck)))
        case reading.TooManyCards(count, limit):
            return say("cards.error.too_many", count=count, limit=limit)
        case reading.NoCards():
            return say("cards.error.none", limit=MAX_CARDS)
        case reading.EffectsAmongCards():
            return say("cards.error.effects_among_cards")
        case reading.TextTooLong(length):
            return say("cards.error.too_long", length=length, limit=reading.MAX_TEXT)
        case reading.UnknownEffect(text):
            return say("cards.error.unknown_effect", text=quoted(text), effects=listed(Effect, "unit"))
        case reading.DoubtfulEffect(text):
            return say("cards.error.doubtful_effect", text=quoted(text))
        case reading.ContradictoryEffects(first, second):
            return say("cards.error.contradictory", first=first, second=second)
    return say("cards.error.other")


def quoted(text: str) -> str:
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:_LONGEST_QUOTE])
    return shown + "…" if len(text) > _LONGEST_QUOTE else shown
