"""`cmo doctor --channel`: what the bot assumes of Discord, tried with messages that are then deleted."""

import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import discord

from bot.discord_io import errors, permissions, render
from bot.discord_io.errors import DISCORD_FAILURES
from bot.process.channel_check_screens import Samples, samples
from bot.process.connection import explain
from bot.process.findings import Finding, failure, note
from bot.ui.screens import Screen
from data.ids import ChannelId, ServerId

THREAD_NAME = "Cripple Mr Onion trial"
TRIES = 3
_PLAIN = Screen(("This is a trial by `cmo doctor`, and will be deleted.",), plain=True)

PostableChannel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread


class Trial:
    def __init__(self, client: discord.Client, report: Callable[[Finding], None]) -> None:
        self._client = client
        self._report = report
        self._posted: dict[int, discord.Message] = {}
        self._in_doubt: dict[str, PostableChannel] = {}
        """Where each send whose answer never came was going, by its nonce."""
        self._thread: discord.Thread | None = None
        self._held = discord.Permissions.none()

    async def run(self, channel_id: int) -> None:
        place = None
        with self._checking("Channel"):
            place = await self._find(channel_id)
        if place is None:
            return
        try:
            await self._try_a_table(place)
            with self._checking("Thread"):
                await self._try_a_thread(place)
        finally:
            await self._clean_up()

    @contextmanager
    def _checking(self, subject: str, what: str = "") -> Iterator[None]:
        """One check's failure does not stop the next."""
        try:
            yield
        except DISCORD_FAILURES as error:
            code = f" (code {error.code})" if isinstance(error, discord.HTTPException) and error.code else ""
            self._report(failure(subject, f"{what} {explain(error)}{code}".strip()))

    async def _find(self, channel_id: int) -> PostableChannel | None:
        try:
            place = await self._client.fetch_channel(channel_id)
        except (discord.NotFound, discord.Forbidden):
            advice = "Check the id, invite the bot, and give it View Channel or add it to the private thread."
            self._report(failure("Channel", f"The bot cannot see {channel_id}. {advice}"))
            return None
        if not isinstance(place, PostableChannel):
            self._report(failure("Channel", "A table needs a server's text channel, or a thread."))
            return None
        self._held = await self._permissions_in(place)
        if lacking := permissions.lacking(self._held, place):
            self._report(failure("Channel", f"A table in #{place.name} needs: {lacking}."))
            return None
        self._report(
            Finding("Channel", f"The bot has what a table needs in #{place.name}.")
            if self._held.attach_files
            else note("Channel", f"Without Attach Files, a table in #{place.name} has no pictures.")
        )
        return place

    async def _permissions_in(self, place: PostableChannel) -> discord.Permissions:
        """With no gateway nothing is cached, so the roles are fetched."""
        assert self._client.user is not None
        server = await self._client.fetch_guild(place.guild.id)
        me = await server.fetch_member(self._client.user.id)
        if not isinstance(place, discord.Thread):
            return (await server.fetch_channel(place.id)).permissions_for(me)
        parent = await server.fetch_channel(place.parent_id)
        assert not isinstance(parent, discord.Thread)
        # The channel's own method takes Attach Files away with Send Messages, which threads do not need.
        return discord.abc.GuildChannel.permissions_for(parent, me)

    async def _try_a_table(self, place: PostableChannel) -> None:
        shown = samples(ServerId(place.guild.id), ChannelId(place.id), pictures=self._held.attach_files)
        nonce, table = secrets.token_hex(12), None
        with self._checking("Table", "It could not be posted."):
            table = await self._send(place, shown.table, nonce)
        if table is None:
            return
        self._report(
            Finding("Table", "Discord took it, as Components V2.")
            if table.flags.components_v2 and _has_picture(table) == bool(shown.table.image)
            else failure("Table", "Discord took it, but without its layout or its picture.")
        )
        with self._checking("Resending"):
            self._report(
                Finding("Resending", "A send that is tried again makes one message.")
                if (await self._send(place, shown.table, nonce)).id == table.id
                else failure("Resending", "The nonce was ignored, so a lost answer can post a table twice.")
            )
        with self._checking("Editing"):
            self._report(await _edit_without_uploading(table, shown))
        await self._try_the_largest(table, shown)
        with self._checking("Deleting"):
            await self._delete(table)
            self._report(await self._reuse(place, nonce))

    async def _try_the_largest(self, table: discord.Message, shown: Samples) -> None:
        accepted = []
        for name, screen in shown.largest.items():
            with self._checking("Screens", f"Discord did not take {name}."):
                await table.edit(
                    **render.message_parts(screen), attachments=await render.picture_files(screen)
                )
                accepted.append(name)
        if accepted:
            self._report(Finding("Screens", f"Discord took {', '.join(accepted)}."))

    async def _reuse(self, place: PostableChannel, nonce: str) -> Finding:
        try:
            await self._send(place, _PLAIN, nonce)
        except discord.NotFound as error:
            if error.code != errors.MESSAGE_GONE:
                raise
            return Finding("Deleting", "It was deleted, and its nonce is then refused, as the bot expects.")
        return note("Deleting", "It was deleted, and its nonce can be used again, which does no harm.")

    async def _try_a_thread(self, place: PostableChannel) -> None:
        if not isinstance(place, discord.TextChannel):
            return
        if lacking := permissions.lacking_for_thread(self._held):
            self._report(note("Thread", f"To open a thread for a table, the bot needs: {lacking}."))
            return
        kind = discord.ChannelType.news_thread if place.is_news() else discord.ChannelType.public_thread
        self._thread = await place.create_thread(name=THREAD_NAME, type=kind)
        await self._send(self._thread, _PLAIN, secrets.token_hex(12))
        self._report(Finding("Thread", "The bot opened one, and posted in it."))

    async def _send(self, place: PostableChannel, screen: Screen, nonce: str) -> discord.Message:
        files = await render.picture_files(screen)
        self._in_doubt[nonce] = place
        try:
            message = await place.send(**render.message_parts(screen), files=files, nonce=nonce)
        except discord.HTTPException as error:
            if error.status < 500:
                del self._in_doubt[nonce]
            raise
        del self._in_doubt[nonce]
        self._posted[message.id] = message
        return message

    async def _delete(self, message: discord.Message) -> None:
        with suppress(discord.NotFound):
            await message.delete()
        del self._posted[message.id]

    async def _clean_up(self) -> None:
        left = []
        for nonce, place in list(self._in_doubt.items()):
            # The same nonce brings back the message, if it arrived.
            await _persistently(partial(self._send, place, _PLAIN, nonce))
            if nonce in self._in_doubt:
                left.append(f"perhaps a message in {place.jump_url}")
        for message in list(self._posted.values()):
            if not await _persistently(partial(self._delete, message)):
                left.append(message.jump_url)
        thread, may_delete = self._thread, self._held.manage_threads
        if thread and not await _persistently(
            thread.delete if may_delete else partial(thread.edit, archived=True)
        ):
            left.append(thread.jump_url)
        if left:
            self._report(failure("Tidying", f"Delete by hand: {', '.join(left)}"))
        elif thread and not may_delete:
            self._report(
                note("Tidying", "The messages are deleted. Without Manage Threads, the thread is archived.")
            )
        else:
            self._report(Finding("Tidying", "Everything that the trial posted is deleted."))


async def _edit_without_uploading(table: discord.Message, shown: Samples) -> Finding:
    try:
        edited = await table.edit(**render.message_parts(shown.next_move))
    except discord.HTTPException as error:
        if not shown.table.image or error.code != errors.BAD_PAYLOAD:
            raise
        return note("Editing", "Discord wants the picture again with each edit, so the bot will upload it.")
    if not shown.table.image:
        return Finding("Editing", "Discord took an edit.")
    if not _has_picture(edited):
        return failure(
            "Editing", "An edit that does not upload the picture again loses it. Please report this."
        )
    return Finding("Editing", "The picture survives an edit that does not upload it again.")


def _has_picture(message: discord.Message) -> bool:
    """Discord puts its own address in place of `attachment://` once it has the file."""
    return any(
        item.media.url.startswith("https://")
        for container in message.components
        if isinstance(container, discord.Container)
        for gallery in container.children
        if isinstance(gallery, discord.MediaGalleryComponent)
        for item in gallery.items
    )


async def _persistently(request: Callable[[], Awaitable[object]]) -> bool:
    for _ in range(TRIES):
        with suppress(*DISCORD_FAILURES):
            await request()
            return True
    return False
