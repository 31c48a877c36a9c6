"""A reader who notes each word that is shown in the wrong language.

Members read German, but for one who reads English. Servers have a made-up third language, which is English
in the Greek alphabet. So a single run shows every way of mixing up a server's, a member's and English.
"""

import json
import re
import sys
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from string import ascii_lowercase
from types import SimpleNamespace
from unittest.mock import Mock

from bot.demo.world import Seen
from bot.discord_io.layout import PICTURE_NAME
from bot.tournaments.screens.common import Act
from bot.ui import text
from bot.ui.controls import MORE, read_control
from bot.ui.copies import COPY_TABLE
from bot.ui.language_menu import language_names
from bot.ui.text import ENGLISH, LANGUAGES, in_language
from data import servers

MEMBERS, SERVERS = "de", "el"
"""Real codes, since they travel as Discord's locales and choose Babel's rules."""
READS_ENGLISH = "Bert"
_SETTINGS = {"language": {"locale": SERVERS}, "rules": {"search.stemmer": "greek"}}
_GREEK = "αβψδεφγηιξκλμνοπάρστυωέχόζ"
_INTO = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), _GREEK + _GREEK.upper())
_BACK = {new: old for old, new in _INTO.items()}
_GREEK_WORD, _LATIN_WORD = re.compile(r"[\u0370-\u03ff]+"), re.compile(r"[A-Za-zÄÖÜäöüß]{2,}")
_NEVER_SHOWN = re.compile(r"(time_words|typed_words|typed\.move|typed\.same)\.|.*\.also$|.*\.search\.")
"""Words that may be typed, which include English ones in any language."""

_TYPED = r"`[^`]*`|/(?:cmo|thud|stealth-chess)[a-z -]*"
_KEPT = re.compile(rf"({_TYPED}|<t:[^>]*>|^\[[a-z_! ]+\] |\{{[^}}]*\}})", re.MULTILINE)
"""What a translator leaves alone: what is to be typed, Discord's times, a rules line's tags, and blanks."""
_NOTATION = re.compile(
    rf"{_TYPED}|<t:[^>]*>|https?://\S+|\bUTC\b|\b[A-Z][a-z]+/[A-Za-z_/]+(?: [A-Z][a-z]+)?"
    r"|\b[A-Za-z]{0,2}(?:x?[A-Pa-h][0-9]{1,2})+\b"
)
"""The same in every language: those, time zones, and moves on a board."""
_ONLY_READ = ("time_words",)
"""What people type is still read in English."""
_SAID_IN_PICTURE = re.compile(r"""<[^<>]*>|\b(?:game|files|board|deck)=\(?'[^']*'|(['"])(.*?)\1""")
_CARD = re.compile(r"[2-9TJQKALX][a-z]")
_FORM_AND_CHOICE_WORDS = re.compile(r"'(?:title|label|placeholder|name)': (['\"])(.*?)\1")


def translated(entry):
    parts = _KEPT.split(entry)
    return "".join(part if place % 2 else part.translate(_INTO) for place, part in enumerate(parts))


def is_made_up(screen):
    return any(_GREEK_WORD.search(block) for block in screen.blocks if isinstance(block, str))


def add_language(folder, monkeypatch):
    """The servers', which is one folder and no code."""
    by_file = defaultdict(dict)
    for key, entry in text.catalogue().items():
        name, _, rest = key.partition(".")
        by_file[name][rest] = entry
    (folder / SERVERS).mkdir()
    for name in by_file.keys() - _ONLY_READ:
        entries = {key: translated(entry) for key, entry in by_file[name].items()} | _SETTINGS.get(name, {})
        lines = (f'"{key}" = {json.dumps(entry, ensure_ascii=False)}' for key, entry in entries.items())
        (folder / SERVERS / f"{name}.toml").write_text("\n".join(lines), "utf-8")
    monkeypatch.setitem(LANGUAGES, SERVERS, folder / SERVERS)


def vocabulary(language):
    """Every word that is written in its folder, and those that Babel adds to dates and lists."""
    folder = LANGUAGES[language]
    entries = [entry for key, entry in text.read_folder(folder).items() if not _NEVER_SHOWN.match(key)]
    nouns = (noun for pattern in text.read_forms(folder).values() for noun in pattern.values())
    entries += [form for noun in nouns for form in noun.values()]
    with in_language(language):
        for names in (text.locale().months, text.locale().days):
            entries += [name for width in names["format"].values() for name in width.values()]
        entries += [text.listed("xy"), text.listed("xy", "or")]
    return set(_LATIN_WORD.findall(re.sub(r"\{[^}]*\}|`[^`]*`", " ", " ".join(entries)).lower()))


def _noting_english(monkeypatch):
    """By each thing that is said in the members' language, what was meant by it in English, latest last."""
    meant, say = defaultdict(dict), text.say

    def noted(key, /, **values):
        said = say(key, **values)
        if text.language() == MEMBERS:
            values = {name: _latest(meant, one) if type(one) is str else one for name, one in values.items()}
            with in_language(ENGLISH):
                english = say(key, **values)
            for german, line in (said, english), *zip(said.split("\n"), english.split("\n"), strict=False):
                meant[german][line] = meant[german].pop(line, None)
        return said

    for name, module in list(sys.modules.items()):
        if name.startswith("bot.") and getattr(module, "say", None) is say:
            monkeypatch.setattr(module, "say", noted)
    return meant


def _latest(meant, words):
    return next(reversed(meant.get(words) or [words]))


def read_back_in_english(monkeypatch):
    """Lets the other tests' ways of playing find their buttons by the English labels."""
    look, meant = Seen.__init__, _noting_english(monkeypatch)

    def translate(part):
        for field in part.keys() & {"label", "placeholder", "content"}:
            part[field] = "\n".join(_latest(meant, line) for line in part[field].split("\n"))
        return part

    def in_english(seen, message):
        written = json.dumps(message.components, ensure_ascii=False).translate(_BACK)
        content = (message.content or "").translate(_BACK)
        parts = json.loads(written, object_hook=translate)
        look(
            seen,
            SimpleNamespace(id=message.id, ephemeral=message.ephemeral, components=parts, content=content),
        )
        seen.message = message

    monkeypatch.setattr(Seen, "__init__", in_english)


class Proofreader:
    """Every server has the made-up language, and every member but one reads German."""

    def __init__(self, watch, monkeypatch):
        self._backend = backend = watch.world.env.backend
        self.strays = {}
        """By the words that were out of place: for whom, and the first line that had them."""
        self.read = defaultdict(int)
        """How many messages there were in each language."""
        self.used = set()
        """The commands and control verbs that were used in the members' language."""
        self._asked = []
        self._checked = defaultdict(set)
        self._german = vocabulary(MEMBERS)
        self._only_german = self._german - vocabulary(ENGLISH)
        self._language_names = set(language_names().values())
        # It knows cards only by their English names.
        watch.secrets = Mock()
        watch.on_shown = self._message
        emit = backend.emit
        backend.emit = lambda event, payload: emit(event, self._with_locales(event, payload))
        stored = servers.settings

        async def settings(*args):
            return replace(await stored(*args), language=SERVERS)

        monkeypatch.setattr(servers, "settings", settings)

    def _language_of(self, user_id):
        return ENGLISH if self._backend.users[user_id].name == READS_ENGLISH else MEMBERS

    def _with_locales(self, event, payload):
        if event != "INTERACTION_CREATE":
            return payload
        record = self._backend.interaction_by_token(payload["token"])
        self._asked.append(record)
        language = self._language_of(record.user_id)
        if language == MEMBERS:
            self.used.add(_what_is_used(payload))
        if menu := {"my-language": language, "language": SERVERS}.get(_last_word(payload)):
            # Whoever is pressing at random must not change what anyone is expected to read.
            payload["data"]["values"] = [menu]
        return payload | {"locale": "en-US" if language == ENGLISH else language}

    def _shared_language(self, shown):
        """That of those whom it mentions, unless it has In words for them or they read several."""
        read = {self._language_of(int(one)) for one in re.findall(r"<@(\d+)>", shown.message.content)}
        has_copy = shown.has(COPY_TABLE) or any(one.args[:1] == (Act.COPY,) for one in shown.controls)
        return read.pop() if len(read) == 1 and not has_copy else SERVERS

    def _message(self, shown):
        language = self._language_of(shown.viewer) if shown.viewer else self._shared_language(shown)
        self.read[language] += 1
        # The only other file is someone's exported data, whose format is the same for everyone.
        is_picture = any(file["filename"] == PICTURE_NAME for file in shown.message.attachments)
        in_picture = (
            found[2] or "" for found in _SAID_IN_PICTURE.finditer(shown.picture if is_picture else "")
        )
        drawn = [one.replace("\\n", " ") for one in in_picture if not _CARD.fullmatch(one)]
        self._check(language, [*shown.words.splitlines(), *(f"🖼 {one}" for one in drawn)])

    def _check(self, language, lines):
        named = *self._backend.users.values(), *self._backend.guilds.values()
        names = _any_of(frozenset(one.name for one in named) | {"Cup"} | self._language_names)
        for line in [one for one in lines if one not in self._checked[language]]:
            self._checked[language].add(line)
            if words := self._foreign(language, names.sub("", _NOTATION.sub("", line))):
                self.strays.setdefault(" ".join(words[:4]), f"for a reader of {language}: {line}")

    def _foreign(self, language, line):
        latin = _LATIN_WORD.findall(line)
        if language == SERVERS:
            return latin
        if language == MEMBERS:
            wrong = [word for word in latin if word.lower() not in self._german]
        else:
            wrong = [word for word in latin if word.lower() in self._only_german]
        return wrong + _GREEK_WORD.findall(line)

    def finish(self):
        """Forms, suggestions and the names of threads are not messages, so they are read here."""
        self._check(SERVERS, [one.name for one in self._backend.channels.values() if one.is_thread])
        for record in self._asked:
            shown = repr((record.modal, record.autocomplete_choices))
            words = [found[2] for found in _FORM_AND_CHOICE_WORDS.finditer(shown)]
            self._check(self._language_of(record.user_id), words)
        return self.strays


@lru_cache(1)
def _any_of(names):
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b")


def _last_word(interaction):
    """Of a menu's id."""
    data = interaction["data"]
    return data["custom_id"].rpartition(":")[2] if "values" in data else None


def _what_is_used(interaction):
    data = interaction["data"]
    if "custom_id" in data:
        verb = read_control(data["custom_id"]).verb
        return read_control(data["values"][0]).verb if verb == MORE else verb
    words = [data["name"]]
    while data := next((one for one in data.get("options", ()) if "value" not in one), None):
        words.append(data["name"])
    return " ".join(words)
