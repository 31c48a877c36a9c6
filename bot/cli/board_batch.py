"""`cmo board --batch`: a game's moves in; its legal moves, result and the computer's choice out."""

from typing import Any

from bot.cli.board_position import bad_move, game_named, house_rules, no_such_game, why
from bot.cli.json_lines import BadLine, answer_lines
from bot.ui.text import listed, say
from engine.boards.battle import Battle
from engine.boards.computer.player import best_move
from engine.boards.model import BadMove
from engine.boards.move_list import read_recorded
from engine.computer.characters import Strength


def answer_file(paths: list[str]) -> None:
    answer_lines(paths, _answer, lambda count, first: say("board_cli.batch.failed", count=count, first=first))


def _answer(request: object) -> dict[str, Any]:
    if not isinstance(request, dict) or "game" not in request:
        raise BadLine(say("board_cli.batch.not_object"))
    given = {key: value for key, value in request.items() if value is not None}
    thinking = _thinking(given) if "think" in given else None
    battle = _battle(given)
    answer: dict[str, Any] = {"legal": sorted(move.text for move in battle.legal), "result": _result(battle)}
    if thinking:
        answer["best"] = None if battle.result else best_move(battle, *thinking).text
    return answer


def _battle(given: dict[str, Any]) -> Battle:
    if (game := game_named(given.get("game"))) is None:
        raise BadLine(no_such_game())
    try:
        battle = Battle.begin(game, house_rules(_texts(given, "rules")))
    except BadMove as error:
        raise BadLine(why(error)) from None
    for number, typed in enumerate(_texts(given, "moves"), start=1):
        try:
            battle = battle.play(read_recorded(battle, typed))
        except BadMove as error:
            raise BadLine(bad_move(number, typed, error)) from None
    return battle


def _texts(given: dict[str, Any], key: str) -> list[str]:
    texts = given.get(key, [])
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise BadLine(say("board_cli.batch.not_texts", key=key))
    return texts


def _thinking(given: dict[str, Any]) -> tuple[Strength, int]:
    try:
        strength = Strength(str(given["think"]).strip().lower())
    except ValueError:
        raise BadLine(say("board_cli.batch.think", strengths=listed(Strength, "unit"))) from None
    if type(seed := given.get("seed", 0)) is not int:
        raise BadLine(say("board_cli.batch.seed"))
    return strength, seed


def _result(battle: Battle) -> str | None:
    if battle.result is None:
        return None
    return "draw" if battle.result.winner is None else battle.game.sides[battle.result.winner]
