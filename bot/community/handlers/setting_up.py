"""`/cmo-admin setup`, and the greeting's button. Nothing is saved until the last press."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import discord
from msgspec import structs

from bot.community.handlers.configuring import OnChange
from bot.community.handlers.people import moderator_order
from bot.community.screens import setting_up as screens
from bot.community.screens.setting_up import Setting, SetUpChoices, read_channel
from bot.delivery.posts import Post, post_once
from bot.discord_io import languages, permissions, render, sight
from bot.discord_io.api import DiscordApi
from bot.discord_io.errors import DISCORD_FAILURES, describe
from bot.discord_io.pacer import Priority
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.now import now
from bot.tables.opening import is_listed, server_settings
from bot.ui import menu
from bot.ui.controls import Control, read_among
from bot.ui.text import ENGLISH, LANGUAGES, in_language, say
from bot.ui.zone_menus import ELSEWHERE
from bot.ui.zones import read_zone
from data import servers, setting_up
from data.database import Database
from data.ids import NO_CHANNEL, ChannelId, MessageId, ServerId
from data.moderation import actions
from data.records import calendar
from data.servers import ServerSettings
from data.setting_up import PostedPanel

log = logging.getLogger(__name__)


async def show(request: Request, api: DiscordApi, draft: SetUpChoices | None = None) -> None:
    request.require_moderator()
    settings = await server_settings(request)
    draft = draft.over(settings) if draft else _as_it_stands(request, api, settings)
    if not _is_open_to(request, api, draft.channel):
        draft = structs.replace(draft, channel=NO_CHANNEL)
    obstacle = _obstacle(request, api, draft.channel)
    notes = [] if obstacle else _notes(request, api, settings, draft)
    await request.turn_to(screens.choices(draft, now(), obstacle=obstacle, notes=notes))


async def _choose(api: DiscordApi, request: Request, pressed: Control) -> None:
    """A menu's last argument says what it chooses."""
    request.require_moderator()
    draft, value = SetUpChoices.of(pressed) if pressed.args else None, "".join(request.values)
    if draft and value == ELSEWHERE:
        await request.turn_to(screens.zones(draft, now()))
        return
    if draft and pressed.args[6:] == ("channel",):
        draft = draft.choosing(Setting.CHANNEL, channel=read_channel(value))
    elif draft and pressed.args[6:] == ("language",):
        draft = draft.choosing(Setting.LANGUAGE, language=read_among(value, LANGUAGES))
    elif draft and value:
        draft = draft.choosing(Setting.ZONE, zone=read_zone(value))
    await show(request, api, draft)


def _as_it_stands(request: Request, api: DiscordApi, settings: ServerSettings) -> SetUpChoices:
    parent = getattr(request.interaction.channel, "parent_id", None)
    likely = (settings.home_channel, request.channel_id, parent)
    channel = next((one for one in likely if one and _is_open_to(request, api, one)), NO_CHANNEL)
    # One that can no longer be used must not come back.
    touched = Setting.CHANNEL.value if settings.home_channel not in (None, channel) else 0
    daily_post = settings.puzzle_channel is not None
    draft = SetUpChoices(channel, settings.zone, daily_post, settings.calls, settings.language, touched)
    if not languages.is_decided(settings) and (suggested := _likely_language(request)) != ENGLISH:
        return draft.choosing(Setting.LANGUAGE, language=suggested)
    return draft


def _likely_language(request: Request) -> str:
    """Discord gives English for every server that is not a Community, so then the moderator's says more."""
    locale = request.interaction.guild_locale
    servers_own = languages.of_locale(locale) if locale else ENGLISH
    return request.language if servers_own == ENGLISH else servers_own


def _is_open_to(request: Request, api: DiscordApi, channel_id: ChannelId) -> bool:
    """Whether it is a text channel of this server that the moderator can see."""
    channel = api.cached(request.server_id, channel_id)
    return isinstance(channel, discord.TextChannel) and not sight.is_hidden(request, channel_id)


def _obstacle(request: Request, api: DiscordApi, channel_id: ChannelId) -> str | None:
    if not _is_open_to(request, api, channel_id):
        return say("setup.channel.none")
    lacking = api.lacking(request.server_id, channel_id)
    return say("setup.channel.cannot_post", names=lacking) if lacking else None


def _notes(request: Request, api: DiscordApi, settings: ServerSettings, draft: SetUpChoices) -> list[str]:
    """What will not work in that channel as a moderator might expect."""
    channel, notes = api.cached(request.server_id, draft.channel), []
    held = permissions.held_in(channel)
    if held and not held.attach_files:
        notes.append(say("setup.channel.no_pictures"))
    if held and (lacking := permissions.lacking_for_thread(held)):
        notes.append(say("setup.channel.no_threads", names=lacking))
    if not is_listed(settings, draft.channel, channel):
        notes.append(say("setup.channel.not_listed"))
    if _daily_channel(settings, draft) not in (None, draft.channel):
        notes.append(say("setup.daily_post.elsewhere"))
    if not settings.results:
        notes.append(say("setup.channel.no_results"))
    return notes


def _daily_channel(old: ServerSettings, draft: SetUpChoices) -> ChannelId | None:
    """The daily post moves with the panel, unless it was given a channel of its own."""
    if not draft.daily_post:
        return None
    return draft.channel if old.puzzle_channel in (None, old.home_channel) else old.puzzle_channel


async def _finish(
    api: DiscordApi, changed: OnChange, post_daily: Callable[[], None], request: Request, pressed: Control
) -> None:
    request.require_moderator()
    draft, server_id = SetUpChoices.of(pressed).over(await server_settings(request)), request.server_id
    if _obstacle(request, api, draft.channel):
        await show(request, api, draft)
        return
    order = await moderator_order(request)
    async with request.db.write() as session:
        old = await servers.settings(session, server_id)
        draft = draft.choosing(Setting.CHANNEL).over(old)
        daily = _daily_channel(old, draft)
        new = replace(
            old,
            home_channel=draft.channel,
            zone=draft.zone,
            puzzle_channel=daily,
            calls=draft.calls,
            language=draft.language,
        )
        await actions.change_settings(session, order, new, restart_post=draft.daily_post)
        day_ends = (await calendar.today(session, server_id, order.at)).ends
    try:
        await changed(server_id)
        panel = await _put_up_panel(request, api, draft.channel, new.language)
    except DISCORD_FAILURES as error:
        log.info("Channel %d: the panel was not posted: %s", draft.channel, describe(error))
        panel = None
    finally:
        # Only now, so that the panel comes first.
        post_daily()
    await request.turn_to(
        screens.done(server_id, draft.channel, panel, day_ends if new.zone != old.zone else None)
        if panel
        else screens.not_posted(draft)
    )


async def _put_up_panel(
    request: Request, api: DiscordApi, channel_id: ChannelId, language: str
) -> MessageId | None:
    """One that is in that channel already is brought up to date, so it stays pinned."""
    async with request.db.read() as session:
        last = await setting_up.panel(session, request.server_id)
    if last and last.channel_id == channel_id and await _renew(api, last, language):
        return last.message_id
    # Named after the one that it follows, so that a second press finds the first's message.
    post = Post(request.server_id, channel_id, f"panel:{last and last.message_id}")
    sent = await post_once(api, post, language, menu.panel)
    if sent:
        async with request.db.write() as session:
            await setting_up.note_panel(session, request.server_id, PostedPanel(channel_id, sent))
    return sent


async def translate_panel(db: Database, api: DiscordApi, server_id: ServerId) -> None:
    """After a change of language, which stands even if Discord refuses this."""
    async with db.read() as session:
        posted = await setting_up.panel(session, server_id)
    if posted:
        try:
            await _renew(api, posted, await languages.of_server(db, server_id))
        except DISCORD_FAILURES as error:
            log.info("Channel %d: the panel was not translated: %s", posted.channel_id, describe(error))


async def _renew(api: DiscordApi, posted: PostedPanel, language: str) -> bool:
    """False if it has been deleted."""
    with in_language(language):
        parts = render.message_parts(menu.panel())
    await api.pacer.turn(Priority.PROMPT)
    try:
        await api.channel(posted.channel_id).get_partial_message(posted.message_id).edit(**parts)
    except discord.NotFound:
        return False
    return True


def handlers(api: DiscordApi, changed: OnChange, post_daily: Callable[[], None]) -> Handlers:
    return {"setup": partial(_choose, api), "setup-finish": partial(_finish, api, changed, post_daily)}
