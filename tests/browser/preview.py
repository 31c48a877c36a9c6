"""Spares the simulator's preview some work that changes nothing on its page. It reaches into simcord."""

from contextlib import contextmanager
from functools import cache, partial
from unittest.mock import patch

from simcord.preview import _markdown, _media


@contextmanager
def quick_previews():
    """It would start a Python to check each picture, and build a parser for each text, four times."""
    new_parser, parsers = _markdown._markdown_parser, {}

    def parser_for(policy, context):
        if (key := repr((policy, context))) not in parsers:
            parser = parsers[key] = new_parser(policy, context)
            parse = cache(partial(parser.parse, env={"context": context}))
            parser.parse = lambda text, _: parse(text)
        return parsers[key]

    async def check_picture(_worker, _key, picture, moment):
        return _media._process_media(picture, moment)

    with (
        patch.object(_markdown, "_markdown_parser", parser_for),
        patch.object(_media.MediaWorker, "_decode", check_picture),
    ):
        yield
