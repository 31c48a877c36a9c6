"""The messages that have been sent, and the rules for writing one."""

import time
from collections import defaultdict
from dataclasses import dataclass
from io import BytesIO

import orjson
from multipart import MultipartParser, parse_options_header

from tests.process.standin import limits, payloads
from tests.process.standin.network import KEPT, BadPayload, Refused, keep

MESSAGES_KEPT = 12
"""In each channel, so that a long benchmark does not swell the stand-in."""
NONCE_SECONDS = 300
_UPLOADED = "attachment://"


@dataclass
class Body:
    fields: dict
    files: dict
    """Their sizes by their names."""


async def read_body(request):
    """aiohttp's own reader of uploads takes a third of the stand-in's time, on cores that the bot shares."""
    (kind, options), body = parse_options_header(request.headers["Content-Type"]), await request.read()
    if kind != "multipart/form-data":
        return Body(orjson.loads(body), {})
    form = MultipartParser(BytesIO(body), options["boundary"], strict=True)
    parts = {part.filename: part.raw for part in form}
    fields = orjson.loads(parts.pop(None))
    return Body(fields, {name: len(content) for name, content in parts.items()})


class Messages:
    def __init__(self, places, gateway, clock):
        self.public = defaultdict(dict)
        """By channel id and then message id, oldest first."""
        self.nonces = {}
        self.uploads = 0
        self.kept_picture = "kept"
        """What comes of an edit that names a file without sending or listing it: kept, refused or lost."""
        self.on_write = lambda message: None
        self._deleted = {}
        self._places, self._gateway, self._clock = places, gateway, clock

    def find(self, channel, message_id):
        if (message := self.public[channel].get(message_id)) is None:
            raise Refused(404, 10008)
        return message

    async def send(self, channel, body):
        nonce = body.fields.get("nonce") if body.fields.get("enforce_nonce") else None
        earlier, forgotten_at = self.nonces.get(nonce, (None, 0))
        if time.monotonic() < forgotten_at:
            self._require_there(earlier)
            return earlier
        message = self._drafted(channel, body)
        if nonce:
            keep(self.nonces, nonce, (message, time.monotonic() + NONCE_SECONDS), KEPT)
        return await self._post(message, nonce)

    async def create(self, channel, body):
        return await self._post(self._drafted(channel, body))

    async def think(self, channel, flags):
        """What a deferred command shows until it is edited."""
        message = payloads.message(self._clock.new_id(), channel)
        return await self._post(message | {"flags": flags & payloads.EPHEMERAL | payloads.LOADING})

    async def edit(self, message, body):
        self._require_there(message)
        # A message keeps its privacy, and Components V2, for good.
        flags = message["flags"] & ~payloads.LOADING | (body.fields.get("flags") or 0) & ~payloads.EPHEMERAL
        message.update(self._written(message | {"flags": flags}, body))
        self.on_write(message)
        await self._announce("MESSAGE_UPDATE", message)
        return message

    async def delete(self, message):
        self._require_there(message)
        self.public[int(message["channel_id"])].pop(message["id"], None)
        keep(self._deleted, message["id"], True, KEPT)
        await self._announce("MESSAGE_DELETE", message)

    def _require_there(self, message):
        if message["id"] in self._deleted:
            raise Refused(404, 10008)

    def _drafted(self, channel, body):
        blank = payloads.message(self._clock.new_id(), channel)
        message = self._written(blank | {"flags": body.fields.get("flags") or 0}, body)
        if not (message["content"] or message["components"] or message["attachments"]):
            raise BadPayload("an empty message", 50006)
        return message

    def _written(self, message, body):
        """A changed copy, so that a refused request changes nothing."""
        fields = body.fields
        message = message | {
            name: fields[name] or blank
            for name, blank in (("content", ""), ("components", []))
            if name in fields
        }
        BadPayload.if_any(limits.of_message(message, fields, body.files))
        if any(size > limits.FILE_BYTES for size in body.files.values()):
            raise BadPayload("a file over 10 MiB", 40005, status=413)
        channel = self._places.channels.get(int(message["channel_id"]))
        if body.files and channel and channel.server in self._places.uploads_limited:
            raise Refused(403, 400001)
        if fields.get("attachments") is not None:
            listed = {str(one["id"]) for one in fields["attachments"]}
            message["attachments"] = [one for one in message["attachments"] if one["id"] in listed]
        uploaded = [payloads.attachment(self._clock.new_id(), name) for name in body.files]
        message["attachments"] = message["attachments"] + uploaded
        for media in limits.media(fields.get("components") or ()):
            if media["url"].startswith(_UPLOADED):
                self._resolve(media, message, body)
        self.uploads += len(uploaded)
        return message

    def _resolve(self, media, message, body):
        name = media["url"].removeprefix(_UPLOADED)
        found = next((one for one in reversed(message["attachments"]) if one["filename"] == name), None)
        if found is None:
            raise BadPayload(f"{name} is named but not attached")
        outcome = "kept" if name in body.files or "attachments" in body.fields else self.kept_picture
        if outcome == "refused":
            raise Refused(400, 50035)
        if outcome == "kept":
            media.update(url=found["url"], attachment_id=found["id"])

    async def _post(self, message, nonce=None):
        if not message["flags"] & payloads.EPHEMERAL:
            keep(self.public[int(message["channel_id"])], message["id"], message, MESSAGES_KEPT)
            if channel := self._places.channels.get(int(message["channel_id"])):
                channel.last_message = message["id"]
        self.on_write(message)
        await self._announce("MESSAGE_CREATE", message | {"nonce": nonce})
        return message

    async def _announce(self, event, message):
        """A bot hears of its own messages in a server, and discord.py parses each one."""
        channel = self._places.channels.get(int(message["channel_id"]))
        if channel and channel.visible and not message["flags"] & payloads.EPHEMERAL:
            await self._gateway.dispatch(event, message | {"guild_id": str(channel.server)})
