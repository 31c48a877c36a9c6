"""What every board game should be, worked out from the moves that members asked for."""

from collections import Counter
from dataclasses import dataclass, field

from data.games import GAMES
from data.table_record import TableRecord
from engine.boards.battle import Battle
from engine.boards.games import BOARD_GAMES
from engine.boards.model import BattleEnding, PieceKind, Side
from engine.game import Closing
from engine.values import is_computer

EARLY = 0.01
"""By how much a timer may beat its moment."""


@dataclass
class Followed:
    record: TableRecord
    users: dict = field(default_factory=dict)
    """Discord ids by player."""
    battles: list = field(default_factory=list)
    """Each replayed here, move by move, and never taken from the match."""
    ended: int = 0
    turn_began: float = 0

    @property
    def moment(self):
        playing = len(self.battles) > self.ended
        return len(self.battles), len(self.battles[-1].moves) if playing else -1

    @property
    def to_move(self):
        """Sides take turns, and are swapped for the second battle."""
        match, (number, made) = self.record.table, self.moment
        swaps = (match.terms.side is Side.SECOND) + number - 1 + made
        return (match.host, match.guest)[swaps % 2]

    @property
    def texts(self):
        return [[move.text for move in battle.moves] for battle in self.battles]


def texts_of(match):
    live = [[move.text for move in match.live.moves]] if match.live else []
    return [list(one.moves) for one in match.ended] + live


def _drawn_too_soon(game):
    """By agreement, before each has made ten moves. They swap sides for a second battle."""
    match, (first, second) = game.record.table, [*map(len, game.texts), 0][:2]
    fewest = min((first + 1) // 2 + second // 2, first // 2 + (second + 1) // 2)
    return (
        match.winner is None
        and fewest < 10
        and BattleEnding.AGREED in [one.result.why for one in match.ended]
    )


class BoardModel:
    def __init__(self, now, counts):
        self.now, self.counts = now, counts
        self.games, self.open = {}, {}
        self.tapped = set()
        """Each move that was pressed: the table and moment on its control, who pressed, and the move."""
        self.typed = None
        """Who is typing a move just now, and the move."""
        self.out_of_time = Counter()
        """By table and player."""
        self.faults = []
        self._history, self._rated, self._alone = Counter(), Counter(), Counter()
        self._unchecked = False

    def follow(self, live):
        """Take in a new table, or one change to a table. The bot would swallow an error, so it is kept."""
        try:
            self._follow(live)
        except AssertionError as fault:
            self.faults.append(f"table {live.id}: {fault}")

    def _follow(self, live):
        record, match = live.record, live.table
        game = self.games.get(live.id) or self._opened(record)
        game.record, game.users = record, {one.id: one.discord_id for one in live.players.values()}
        texts = texts_of(match)
        if len(texts) > len(game.battles):
            game.battles.append(Battle.begin(BOARD_GAMES[match.terms.game], match.terms.house))
            game.turn_began = self.now()
        if texts != game.texts:
            self._move(game, texts)
        if len(match.ended) > game.ended:
            self._battle_ended(game, match.ended[-1].result)
        if match.closing:
            assert self.open.pop(live.id, None), "it closed twice"
            self._closed(game)

    def _opened(self, record):
        if not record.private:
            channels = [one.record.channel_id for one in self.open.values()]
            assert record.channel_id not in channels, "its channel has two board games"
        assert not record.mode.wallets, "it is played for money"
        self.counts["board games alone" if record.private else "challenges"] += 1
        self.games[record.id] = self.open[record.id] = Followed(record)
        return self.games[record.id]

    def _move(self, game, texts):
        *earlier, latest = texts
        assert [*earlier, latest[:-1]] == game.texts, f"{game.texts} became {texts}"
        battle, player, text = game.battles[-1], game.to_move, latest[-1]
        legal = {move.text: move for move in battle.legal}
        assert len(game.battles) > game.ended, f"{text} came after the end"
        assert text in legal, f"{text} is not legal"
        if not is_computer(player):
            asked = game.users[player], text
            tapped = (game.record.id, game.moment, *asked) in self.tapped
            assert tapped or self.typed == asked, f"the player to move did not ask for {text} there"
            self.typed = None
        game.battles[-1], game.turn_began = battle.play(legal[text]), self.now()
        self.counts[f"{battle.game.key} moves"] += 1

    def _battle_ended(self, game, result):
        record, battle = game.record, game.battles[-1]
        if result.why is BattleEnding.OUT_OF_TIME:
            theirs = [
                one.kind
                for one in battle.game.pieces(battle.position).values()
                if one.side is battle.turn.other
            ]
            assert result.winner is (None if theirs == [PieceKind.KING] else battle.turn.other), (
                "the wrong result on time"
            )
            assert self.now() - game.turn_began > record.options.turn_seconds - EARLY, "a turn was cut short"
            self.out_of_time[record.id, game.to_move] += 1
        elif result.why not in (BattleEnding.RESIGNED, BattleEnding.LEFT, BattleEnding.AGREED):
            assert result == battle.result, f"it ended with {result}"
        game.ended += 1
        if not record.private:
            self._history[record.id, game.ended] += 1
        self.counts[f"battles ended: {result.why}"] += 1
        self._unchecked = True

    def _closed(self, game):
        record, match = game.record, game.record.table
        self._unchecked = True
        if match.closing is not Closing.FINISHED:
            return
        if record.private:
            self._alone[match.host, record.game] += 1
        elif sum(map(len, game.texts)) >= 2 and not _drawn_too_soon(game):
            self._rated.update((match.terms.game, player) for player in (match.host, match.guest))
            self.counts["rated matches"] += 1

    def check(self, connection):
        """The records are read only when something has ended."""
        assert not self.faults, self.faults[0]
        if self._unchecked:
            self._unchecked = False
            self._check_records(connection)

    def _check_records(self, connection):
        def read(sql):
            return Counter({(first, second): count for first, second, count in connection.execute(sql)})

        kept = read("SELECT table_id, number, count(*) FROM rounds WHERE game <> 'onion' GROUP BY 1, 2")
        assert kept == self._history, f"history differs from the model: {kept}"
        rated = read("SELECT game, player, rounds FROM ratings WHERE game <> 'onion'")
        assert rated == self._rated, f"ratings differ from the model: {rated} != {self._rated}"
        alone = read("SELECT player, game, played FROM personal_records WHERE game <> 'onion'")
        assert alone == self._alone, f"personal records differ from the model: {alone} != {self._alone}"

    def check_kept(self, connection):
        """Every move that the bot has told of is on the disk, and nothing else has been recorded."""
        stored = connection.execute(
            "SELECT id, game, state FROM tables WHERE game <> 'onion' AND closed_at IS NULL"
        )
        kept = {table: texts_of(GAMES[game].decode(state)) for table, game, state in stored}
        assert kept == {table: game.texts for table, game in self.open.items()}, "a move or a game was lost"
        self._check_records(connection)
