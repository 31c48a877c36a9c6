"""Members at a board game on the stand-in, who tap out their moves on the boards that they have been sent."""

from bot.boards.controls import BoardVerb
from bot.boards.menus import SO_FAR
from bot.demo.board_text import options_for
from engine.boards.match_rules import TABLE_KEYS
from tests.process.party import Choice, Party, answered, control_for, controls
from tests.process.standin.server import until


class Pair(Party):
    def __init__(self, discord, number, game, people=2):
        super().__init__(discord, number, people)
        self.game, self.key = game, TABLE_KEYS[game]
        self._opened = {}
        """By user: the press or command that opened their board. With none, they play by DM."""

    def board(self, user):
        opened = self._opened.get(user)
        return self.dm(user) if opened is None else next(reversed(opened.replies), None)

    def showing(self, verb):
        """The latest message in the channel with such a control."""
        newest_first = reversed(self.discord.messages[self.channel].values())
        return next((message for message in newest_first if control_for(message, verb)), None)

    async def slash(self, user, subcommand, /, **options):
        return await answered(await self.discord.slash(user, self.channel, subcommand, self.key, **options))

    async def press(self, user, verb, message=None):
        message = message or await until(lambda: self.showing(verb))
        pressed = await until(lambda: control_for(message, verb))
        return await answered(await self.discord.press(user, message, str(pressed)))

    async def start(self, **options):
        host, *guests = self.users
        self._opened[host] = await self.slash(host, "start", **options_for(self.game), **options)
        for guest in guests:
            self._opened[guest] = await self.press(guest, BoardVerb.ACCEPT.at(self.key))
            self._opened[host] = await self.press(host, BoardVerb.BOARD.at(self.key))

    def choose(self):
        offered = filter(None, map(self._tap, self.users))
        return next((choice for choice in offered if choice.question not in self.answered), None)

    async def make(self, choice):
        """Choose a piece if need be. Returns the press that makes the move."""
        while choice.values[0].startswith(SO_FAR):
            await self.discord.press(choice.user, choice.message, str(choice.control), choice.values)
            choice = await until(lambda last=choice: self._tap(last.user, after=last.control), seconds=None)
        return await super().make(choice)

    def _tap(self, user, after=None):
        board = self.board(user)
        menus = {control: part for control, part in controls(board) if "options" in part} if board else {}
        if not menus or after in menus:
            return None
        control, menu = self._rng.choice(list(menus.items()))
        return Choice(user, board, control, (self._rng.choice(menu["options"])["value"],))
