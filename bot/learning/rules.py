"""`/cmo rules` and `/cmo help`."""

from collections.abc import Mapping

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.onion.pictures.model import Cluster, Face, Row
from bot.onion.pictures.ranking import RankingPicture
from bot.onion.screens.cards import kind_name
from bot.onion.screens.table import rules_button
from bot.ui.controls import Control, control
from bot.ui.screens import Button, Choice, Image, Menu, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from engine.cards import cards
from engine.round.state import Phase
from engine.scoring import Kind, ranking

TOPICS = (
    *("overview", "ranking", "cards", "draw", "betting", "auction", "second-deal", "money", "showdown"),
    *("crippling", "eights", "declaring", "lady", "atuin", "sender", "death", "archchancellor", "fool"),
    *("caroc", "house"),
)

_FOR_PHASE: Mapping[str, str] = {
    Phase.EXTRAS: "second-deal",
    Phase.LAYING: "ranking",
    Phase.COMPARISON: "showdown",
    Phase.OVER: "showdown",
}

EXAMPLES: Mapping[Kind, str] = {
    Kind.BAGEL: "Kc Th",
    Kind.DOUBLE_BAGEL: "Kc Th Qd Js",
    Kind.TRIPLE_BAGEL: "Kc Th Qd Js Ts Kh",
    Kind.LESSER_BAGEL: "Kc Th Qd Js Ts Kh Qc Td",
    Kind.GREAT_BAGEL: "Kc Th Qd Js Ts Kh Qc Td Jh Ks",
    Kind.TWO_CARD_ONION: "Kc Ah",
    Kind.BROKEN_FLUSH: "4h 6u 9c",
    Kind.THREE_CARD_ONION: "4h 7s Kc",
    Kind.FLUSH: "4h 6u 9h",
    Kind.FOUR_CARD_ONION: "2c 4h 6s 9d",
    Kind.BROKEN_ROYAL: "6c 7h 8s",
    Kind.FIVE_CARD_ONION: "2c 3h 4s 5d 7c",
    Kind.ROYAL: "7c 7h 7s",
    Kind.SIX_CARD_ONION: "Ac 2h 3s 4d 5c 6h",
    Kind.WILD_ROYAL: "8c 8h 8s",
    Kind.SEVEN_CARD_ONION: "Ac 2h 2s 3d 4c 4h 5s",
    Kind.ELEPHANTS_DOUBLE_ONION: "9c 9h Ts Td Qo",
    Kind.DOUBLE_ONION: "Kc Ah Qd As",
    Kind.TRIPLE_ONION: "Kc Ah Qd As Jh Ac",
    Kind.LESSER_ONION: "Kc Ah Qd As Jh Ac Ks Ad",
    Kind.OCTAVO: "8c 8w 8s 8v 8h 8u 8d 8o",
    Kind.GREAT_ONION: "Kc Ah Qd As Jh Ac Ks Ad Qh Au",
}


def _title(topic: str) -> str:
    return say(f"rules.{topic}.title")


def matching(typed: str) -> list[tuple[str, str]]:
    """Titles and keys of the topics that mention what was typed, those named for it first."""
    wanted = typed.strip().lower()
    named = [topic for topic in TOPICS if wanted == topic or wanted in _title(topic).lower()]
    mentioning = [topic for topic in TOPICS if wanted in say(f"rules.{topic}.text").lower()]
    return [(_title(topic), topic) for topic in dict.fromkeys(named + mentioning)]


def _page(topic: str, note: str | None = None) -> Screen:
    choices = tuple(Choice(_title(one), one, chosen=one == topic) for one in TOPICS)
    return screen(
        lines(note, f"### {_title(topic)}", say(f"rules.{topic}.text")),
        *(_ranking() if topic == "ranking" else ()),
        Menu(say("rules.choose"), control("rules-topic"), choices),
    )


def _ranking() -> tuple[Image, str]:
    kinds = ranking(fool=False)[::-1]
    what = {kind: say(f"rules.group.{kind}") for kind in kinds}
    drawn = (Row(kind_name(k), what[k], (Cluster("", tuple(map(Face, cards(EXAMPLES[k])))),)) for k in kinds)
    listed = (f"{place}. **{kind_name(kind)}**: {what[kind]}" for place, kind in enumerate(kinds, 1))
    return Image(RankingPicture(tuple(drawn)), say("rules.ranking_alt")), lines(*listed)


async def show(request: Request, typed: str | None) -> None:
    topic = typed if typed in TOPICS else next((key for _, key in matching(typed or "")), None)
    await request.reply(_page(topic) if topic else _page(TOPICS[0], say("rules.unknown")))


async def open_at(request: Request, pressed: Control) -> None:
    await show(request, _FOR_PHASE.get(pressed.text(0), pressed.text(0)))


async def turn_to(request: Request, _: Control) -> None:
    await request.update(_page(next((topic for topic in request.values if topic in TOPICS), TOPICS[0])))


async def show_help(request: Request) -> None:
    learn = Button(say("rules.tutorial_button"), control("tutorial"), Tone.MAIN)
    await request.reply(screen(say("rules.help"), *rows([learn, rules_button(TOPICS[0])])))


HANDLERS: Handlers = {"rules": open_at, "rules-topic": turn_to}
