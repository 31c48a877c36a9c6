"""Opening a hand, laying its groups and handing it in."""

from collections.abc import Callable
from functools import partial

from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.learning.puzzle import laying, results, wording
from bot.learning.puzzle.dealer import PuzzleDealer
from bot.now import now
from bot.onion.screens import wrong_group
from bot.onion.screens.cards import cards_text
from bot.ui.controls import Control, read_number, unknown_control
from bot.ui.menu import WayOn
from bot.ui.names import Names
from bot.ui.text import in_language, say
from data import players
from data.database import Session
from data.ids import EVERYWHERE
from data.puzzles import attempts, records
from data.puzzles.attempts import Attempt
from data.records import calendar
from engine.puzzle.choosing import LEVELS
from engine.puzzle.hand import DECK, Lay
from engine.scoring import NotAGroup


async def today(request: Request, dealer: PuzzleDealer) -> None:
    request.require_server()
    server_id, user_id = request.server_id, request.user_id
    async with request.db.read() as session:
        await players.find(session, server_id, user_id)
        day = (await calendar.today(session, server_id, now())).date
        attempt = await attempts.find(session, server_id, user_id, day)
    if attempt is None:
        await dealer.daily(server_id, day)
        async with request.db.write() as session:
            me = await players.register(session, server_id, user_id, request.name)
            attempt = await attempts.begin_daily(session, server_id, user_id, me.id, day, now())
    await _show(request, attempt)


async def practise(request: Request, dealer: PuzzleDealer, level: int | None = None) -> None:
    """A new hand, unless one is unfinished and no other level is asked for."""
    user_id = request.user_id
    async with request.db.read() as session:
        last = attempt = await attempts.find(session, EVERYWHERE, user_id, None)
    if last is None or last.mark is not None or level not in (None, last.level):
        level = (last.level if last else 0) if level is None else level
        puzzle = await dealer.practice(level)
        async with request.db.write() as session:
            # Of two presses at once, the second finds the hand that the first has dealt.
            attempt = await attempts.find(session, EVERYWHERE, user_id, None)
            if attempt is None or attempt == last:
                name = request.name
                me = await players.register(session, EVERYWHERE, user_id, name)
                attempt = await attempts.begin_practice(session, me.id, level, puzzle, now())
    assert attempt is not None
    await _show(request, attempt)


async def _press_today(dealer: PuzzleDealer, request: Request, _: Control) -> None:
    await today(request, dealer)


async def _press_practice(dealer: PuzzleDealer, request: Request, _: Control) -> None:
    level = read_number("".join(request.values)) if request.values else None
    if level is not None and level not in range(len(LEVELS)):
        raise unknown_control()
    await practise(request, dealer, level)


async def _own(request: Request, session: Session, pressed: Control) -> Attempt:
    return await attempts.own(session, pressed.number(0), request.server_or_none, request.user_id)


async def _read_own(request: Request, pressed: Control) -> Attempt:
    async with request.db.read() as session:
        return await _own(request, session, pressed)


async def _is_open(session: Session, attempt: Attempt, at: float) -> bool:
    day = (await calendar.today(session, attempt.server_id, at)).date if attempt.day else None
    return attempt.mark is None and attempt.day == day


async def _show(request: Request, attempt: Attempt, note: str = "", *, words: bool = False) -> None:
    """The attempt as it stands, whatever was pressed."""
    words = words or await request.wants_words()
    record, closes = None, None
    if attempt.day:
        async with request.db.read() as session:
            day = await calendar.today(session, attempt.server_id, now())
            closes = day.ends if day.date == attempt.day else None
            if attempt.mark is not None and closes:
                record = await records.of(session, attempt.server_id, attempt.player, now())
    if attempt.mark is not None:
        shown = results.marked(attempt, record, closes, words=words, in_dm=request.in_dm)
    elif attempt.day and not closes:
        shown = results.lapsed(attempt)
    else:
        shown = laying.hand(attempt, closes, note, request.interaction.id, words=words)
    await request.turn_to(shown)


async def _look(request: Request, pressed: Control, *, words: bool) -> None:
    await _show(request, await _read_own(request, pressed), words=words)


async def _groups(request: Request, pressed: Control) -> None:
    await request.turn_to(laying.groups(await _read_own(request, pressed)))


async def _lay(request: Request, pressed: Control) -> None:
    """The menu lays a group. Undo and Start again name the groups that they were shown with."""
    words, note = await request.wants_words(), ""
    step: Callable[[Attempt], tuple[Lay, str]] = (
        partial(_taken_back, pressed) if pressed.args[1:] else partial(_with_group, request.values, words)
    )
    async with request.db.write() as session:
        attempt = await _own(request, session, pressed)
        if await _is_open(session, attempt, now()):
            laid, note = step(attempt)
            if laid != attempt.laid:
                attempt = await attempts.save_lay(session, attempt, laid)
    await _show(request, attempt, note, words=words)


def _taken_back(pressed: Control, attempt: Attempt) -> tuple[Lay, str]:
    if pressed.text(1) != wording.lay_id(attempt.laid):
        return attempt.laid, say("puzzle.moved_on")
    return attempt.laid[:-1] if pressed.args[2:] else (), ""


def _with_group(chosen: list[str], words: bool, attempt: Attempt) -> tuple[Lay, str]:
    puzzle = attempt.puzzle
    group = tuple(card for card in puzzle.left(attempt.laid) if card in chosen)
    if len(group) != len(chosen) or len(group) < 2:
        return attempt.laid, say("puzzle.moved_on")
    try:
        puzzle.laid((*attempt.laid, group))
    except NotAGroup:
        named = cards_text(group, wording.style(puzzle), words)
        return attempt.laid, wrong_group.explained(group, named, puzzle.cards, DECK, puzzle.effects)
    return (*attempt.laid, group), ""


async def _done(request: Request, pressed: Control) -> None:
    if pressed.text(1):
        await _hand_in(request, pressed, pressed.text(1))
        return
    async with request.db.read() as session:
        attempt = await _own(request, session, pressed)
        is_open = await _is_open(session, attempt, now())
    if is_open and not attempt.laid:
        await request.turn_to(laying.nothing_laid(attempt))
    else:
        await _show(request, attempt, say("puzzle.moved_on"))


async def _give_up(request: Request, pressed: Control) -> None:
    await _hand_in(request, pressed, "")


async def _hand_in(request: Request, pressed: Control, shown: str) -> None:
    async with request.db.write() as session:
        attempt, at = await _own(request, session, pressed), now()
        if await _is_open(session, attempt, at) and wording.lay_id(attempt.laid) == shown:
            attempt = await attempts.hand_in(session, attempt, at)
    await _show(request, attempt, say("puzzle.moved_on"))


async def _share(request: Request, pressed: Control) -> None:
    """In the channel once, if they may post there themselves, and otherwise as text to copy."""
    may_post = request.may_post
    async with request.db.write() as session:
        attempt = await _own(request, session, pressed)
        if attempt.mark is None or attempt.day is None:
            raise unknown_control()
        is_todays = attempt.day == (await calendar.today(session, attempt.server_id, now())).date
        record = await records.of(session, attempt.server_id, attempt.player, now()) if is_todays else None
        await players.rename(session, attempt.player, request.name)
        people = await players.by_ids(session, [attempt.player])
        first = may_post and await attempts.note_shared(session, attempt)
    if first:
        with in_language(await request.language_for(public=True)):
            shown = results.shared(Names(people)(attempt.player), results.shareable(attempt, record))
        await request.reply(shown, public=True)
    else:
        result = results.shareable(attempt, record)
        await request.reply(say("puzzle.share.again" if may_post else "puzzle.share.not_here", result=result))


def handlers(dealer: PuzzleDealer) -> Handlers:
    return {
        WayOn.TODAYS_HAND: partial(_press_today, dealer),
        "puzzle-today": partial(_press_today, dealer),
        "puzzle-practice": partial(_press_practice, dealer),
        "puzzle-show": partial(_look, words=False),
        "puzzle-words": partial(_look, words=True),
        "puzzle-groups": _groups,
        "puzzle-lay": _lay,
        "puzzle-done": _done,
        "puzzle-give-up": _give_up,
        "puzzle-share": _share,
    }
