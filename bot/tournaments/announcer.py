"""A tournament's messages in its channel: its mentions, and the one card that says how things stand."""

import logging
from collections.abc import Callable, Collection
from functools import partial
from itertools import count

from bot.delivery.writer import MessageWriter, standing_alone
from bot.discord_io import errors, render
from bot.discord_io.errors import DISCORD_FAILURES
from bot.discord_io.pacer import Priority
from bot.now import now
from bot.scheduler import Job
from bot.tournaments import admission
from bot.tournaments.parts import RECHECK_SECONDS, TournamentParts, a_few_at_a_time
from bot.tournaments.screens import cards, notices
from bot.ui.names import Names
from bot.ui.screens import Screen
from data import players
from data.ids import MessageId
from data.players import Player
from data.records.calendar import DAY
from data.tournaments import starts, store
from data.tournaments.model import OVER, SIGNING_UP, Progress, Tournament, TournamentEnding, TournamentId
from data.tournaments.store import REMINDER_SECONDS
from engine.values import PlayerId

log = logging.getLogger(__name__)

FIRST_RETRY = 6
LONGEST_RETRY = 3600
CLOSING_SECONDS = 10
"""How long the end waits for a table in the same channel to post its last result."""
MENTIONS_AT_ONCE = 70
"""As many as fit in a plain message."""


async def tell_places(parts: TournamentParts, progress: Progress) -> bool:
    """Sends each player of the last stage their place, if their DM is open already.

    False while Discord is down. Otherwise each is tried once, since Standings says the same.
    """
    tournament = progress.tournament
    if tournament.ending not in (None, TournamentEnding.PLAYED):
        return True
    async with parts.db.read() as session:
        due = await store.results_due(session, tournament.id)
        known = await players.by_ids(session, due)
    down = False

    async def tell(player: PlayerId) -> None:
        nonlocal down
        chosen = known[player].preferences if player in known else None
        if chosen and chosen.gets_dms and chosen.dm_channel_id:
            if down:
                return
            nonce = render.nonce(f"tournament:{tournament.id}:{due[player]}:result:{player}")
            try:
                await parts.api.post(
                    chosen.dm_channel_id, notices.result(progress, due[player], player), nonce
                )
            except DISCORD_FAILURES as error:
                log.info("Tournament %d: a result was not sent: %s", tournament.id, errors.describe(error))
                if errors.is_outage(error) and not await parts.api.answers_requests(
                    tournament.plan.channel_id
                ):
                    down = True
                    return
        async with parts.db.write() as session:
            await store.set_result_due(session, tournament.id, [player], 0)

    await a_few_at_a_time(tell, due)
    return not down


class Announcer:
    def __init__(
        self, tournament_id: TournamentId, parts: TournamentParts, ended: Callable[[], None]
    ) -> None:
        """`ended` is told when the end has been posted, or has had its first chance to be."""
        self._id = tournament_id
        self._parts = parts
        self._ended = ended
        self._writer: MessageWriter | None = None
        self._phase_shown: int | None = None
        self._mentions: dict[str, MessageWriter] = {}
        self._retry_after: float = FIRST_RETRY
        self._not_before = 0.0
        self._deleted_at = 0.0
        self._repost_after: float = 0
        self.wake = Job(parts.tasks, self._work).wake

    def messages_deleted(self, message_ids: Collection[int]) -> None:
        if self._writer is None or self._writer.message_id not in message_ids:
            return
        self._writer.let_go()
        # Another bot may be clearing the channel, and the two would never stop.
        again = now() - self._deleted_at < self._repost_after + LONGEST_RETRY
        self._repost_after = min(max(2 * self._repost_after, FIRST_RETRY), DAY) if again else 0
        self._deleted_at, self._not_before = now(), now() + self._repost_after
        self.wake()

    async def _work(self) -> float | None:
        progress = await self._parts.progress(self._id)
        if progress is None or progress.tournament.card_phase == OVER:
            return None
        tournament = progress.tournament
        if not self._parts.outages.can_hear(tournament.plan.server_id):
            return now() + RECHECK_SECONDS
        if tournament.ended_at and now() < tournament.ended_at + CLOSING_SECONDS and self._closing(progress):
            return tournament.ended_at + CLOSING_SECONDS
        try:
            await self._remind(progress)
            if 0 < starts.notice_due(tournament) <= now():
                await self._tell_of_move(progress)
            else:
                await self._correct_notices(tournament)
            if now() >= self._not_before or tournament.phase != self._phase_shown:
                await self._write_card(progress)
                self._retry_after, self._not_before = FIRST_RETRY, 0
        except DISCORD_FAILURES as error:
            log.warning("Tournament %d: a message was not delivered: %s", self._id, errors.describe(error))
            if tournament.ended_at and (errors.is_channel_gone(error) or now() > tournament.ended_at + DAY):
                await self._parts.save(self._id, card_phase=OVER)
            self._not_before = now() + self._retry_after
            self._retry_after = min(2 * self._retry_after, LONGEST_RETRY)
        finally:
            if tournament.ending:
                self._ended()
        reminder_at = (tournament.starts_at or 0) - REMINDER_SECONDS if tournament.phase == SIGNING_UP else 0
        due = [at for at in (self._not_before, reminder_at, starts.notice_due(tournament)) if at > now()]
        return min(due, default=None)

    def _closing(self, progress: Progress) -> bool:
        here = (one for one in progress.tables if one.channel_id == progress.tournament.plan.channel_id)
        return any(one.table_id and self._parts.tables.is_running(one.table_id) for one in here)

    async def _remind(self, progress: Progress) -> None:
        tournament = progress.tournament
        if tournament.phase != SIGNING_UP or tournament.reminded is None or tournament.starts_at is None:
            return
        if not 0 < tournament.starts_at - now() <= REMINDER_SECONDS:
            return
        if not await admission.is_allowed(self._parts, tournament.plan):
            return
        entrants = await self._entrants(progress)
        for entrant in entrants:
            # A restart may have cut short the opening of their DM, which began when they joined.
            self._parts.api.dms.open_soon(entrant)
        users = [one.discord_id for one in entrants if one.discord_id and one.preferences.reminders]
        for number in count(tournament.reminded):
            batch = users[number * MENTIONS_AT_ONCE :][:MENTIONS_AT_ONCE]
            if not batch:
                break
            name = f"reminder:{tournament.starts_at}:{number}"
            await self._mention(tournament, name, notices.reminder(tournament, batch))
            await self._parts.save(self._id, reminded=number + 1)
        await self._parts.save(self._id, reminded=None)

    async def _tell_of_move(self, progress: Progress) -> None:
        """Those with reminders off are told too, since they rely on the time."""
        tournament = progress.tournament
        users = [one.discord_id for one in await self._entrants(progress) if one.discord_id]
        sent = []
        for first in range(0, len(users), MENTIONS_AT_ONCE):
            shown = notices.moved(tournament, users[first:][:MENTIONS_AT_ONCE])
            sent.append(await self._mention(tournament, f"moved:{tournament.told_at}:{first}", shown))
        async with self._parts.db.write() as session:
            await starts.told(session, tournament, list(filter(None, sent)), now())

    async def _correct_notices(self, tournament: Tournament) -> None:
        """An edit notifies no one, so it can follow every change."""
        if tournament.phase != SIGNING_UP or tournament.notices_show in (None, tournament.starts_at):
            return
        api, plan = self._parts.api, tournament.plan
        writers = [
            standing_alone(f"tournament:{self._id}:corrected", api, plan.server_id, plan.channel_id, notice)
            for notice in tournament.notices
        ]
        for writer in writers:
            await writer.write(partial(notices.moved_again, tournament))
        async with self._parts.db.write() as session:
            await starts.note_notices(
                session, tournament, [one.message_id for one in writers if one.message_id]
            )

    async def _entrants(self, progress: Progress) -> list[Player]:
        async with self._parts.db.read() as session:
            known = await players.by_ids(session, progress.places)
        return [known[player] for player in progress.places if player in known]

    async def _mention(self, tournament: Tournament, name: str, shown: Screen) -> MessageId | None:
        api, plan = self._parts.api, tournament.plan
        writer = standing_alone(f"tournament:{self._id}:{name}", api, plan.server_id, plan.channel_id)
        writer = self._mentions.setdefault(name, writer)
        await writer.write(_always(shown))
        return writer.message_id

    async def _write_card(self, progress: Progress) -> None:
        """Each phase's card is a new message, in place of the last."""
        tournament, api = progress.tournament, self._parts.api
        server_id, channel_id = tournament.plan.server_id, tournament.plan.channel_id
        if self._writer is None:
            self._writer = standing_alone(
                f"tournament:{self._id}:card", api, server_id, channel_id, tournament.card
            )
            self._phase_shown = tournament.card_phase
        writer = self._writer
        if tournament.ending is not TournamentEnding.UNREACHABLE:
            async with self._parts.db.read() as session:
                names = Names(await players.by_ids(session, progress.places))
            allowed = tournament.phase != SIGNING_UP or await admission.is_allowed(
                self._parts, tournament.plan
            )
            trouble = notices.trouble(api, progress, allowed=allowed)
            card = cards.TournamentCard(progress, names, self._parts.tables.settings.clocks, trouble)
            before, writer.moving = writer.message_id, tournament.phase != self._phase_shown
            try:
                await api.uploads.or_in_words(
                    server_id,
                    channel_id,
                    lambda: card.screen(pictures=api.may_attach(server_id, channel_id)),
                    partial(writer.write, priority=Priority.PROMPT if writer.moving else Priority.UPKEEP),
                )
            finally:
                if writer.message_id not in (None, before):
                    self._phase_shown = tournament.phase
        if (writer.message_id, tournament.phase) != (tournament.card, tournament.card_phase):
            await self._parts.save(self._id, card=writer.message_id, card_phase=tournament.phase)


def _always(shown: Screen) -> Callable[[], Screen]:
    return lambda: shown
