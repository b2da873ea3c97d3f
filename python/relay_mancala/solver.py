"""The solver: a method for each question, batches and surveys."""

import json
import operator
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, SupportsIndex, TypeAlias

from . import _native
from ._native import Game, InputError
from .reports import (
    Census,
    Count,
    Found,
    Lines,
    Margin,
    Most,
    Moves,
    Reached,
    Review,
    Shortest,
    Solved,
    Verification,
)

Positions: TypeAlias = Iterable[Game | str | Iterable[SupportsIndex]]
Row: TypeAlias = dict[str, Any]


class Solver:
    """Answers questions, and keeps what it learns, so that the positions of one game get cheaper.

    `time` is in seconds for each question, and every method takes a `time` of its own. `memory` is in bytes for all of
    them, by default half of what is available. `fresh` searches even where a theorem or a record has the answer.
    `tables` is a folder in which to keep what is costly to learn.
    A search that runs out of budget says "unknown". Threads may share a solver, and Ctrl-C stops a search.
    """

    def __init__(
        self,
        *,
        time: float = 60,
        memory: int | None = None,
        threads: int | None = None,
        seed: int = 0,
        fresh: bool = False,
        tables: str | PathLike[str] | None = None,
    ) -> None:
        self._native = _native.Solver(time, memory, threads, seed, fresh, tables)

    def turn(self, game: Game, *, target: int | None = None, strict: bool = False, time: float | None = None) -> Found:
        """Can the player to move win in this turn, or bring her trough to `target`?

        With `strict`, the last move too must end in her trough.
        """
        return Found._of(self._native.ask(game, _question("turn", target=target, strict=strict), None, time))

    def shortest(
        self, game: Game, *, target: int | None = None, strict: bool = False, time: float | None = None
    ) -> Shortest:
        """Which line that `turn` would accept has the fewest moves?"""
        return Shortest._of(self._native.ask(game, _question("shortest", target=target, strict=strict), None, time))

    def count(self, game: Game, *, target: int | None = None, strict: bool = False, time: float | None = None) -> Count:
        """How many lines would `turn` accept?"""
        return Count._of(self._native.ask(game, _question("count", target=target, strict=strict), None, time))

    def lines(
        self,
        game: Game,
        *,
        limit: int = 100,
        target: int | None = None,
        strict: bool = False,
        time: float | None = None,
    ) -> Lines:
        """Which lines would `turn` accept, up to `limit` of them?"""
        return Lines._of(
            self._native.ask(
                game, _question("lines", limit=limit, goal={"target": target, "strict": strict}), None, time
            )
        )

    def most(self, game: Game, *, strict: bool = False, time: float | None = None) -> Most:
        """How full can her trough get in this turn? The greediest line need not be the best."""
        return Most._of(self._native.ask(game, _question("most", strict=strict), None, time))

    def census(self, game: Game, *, strict: bool = False, time: float | None = None) -> Census:
        """How many positions has this turn, and from how many can she win in it?"""
        return Census._of(self._native.ask(game, _question("census", strict=strict), None, time))

    def outcome(self, game: Game, *, player: str | None = None, time: float | None = None) -> Solved:
        """Does the player to move, or `player`, win under best play? All others play against her."""
        return Solved._of(self._native.ask(game, _question("outcome"), player, time))

    def margin(
        self,
        game: Game,
        *,
        proving: Literal["never", "if-cheap", "if-possible"] = "if-cheap",
        player: str | None = None,
        time: float | None = None,
    ) -> Margin:
        """What final lead can she force? `proving` says how much to spend on a proof."""
        return Margin._of(self._native.ask(game, _question("margin", proving=proving), player, time))

    def moves(self, game: Game, *, time: float | None = None) -> Moves:
        """What is each move worth to the player who makes it?"""
        return Moves._of(self._native.ask(game, _question("moves"), None, time))

    def review(
        self,
        game: Game,
        line: str | Iterable[str | SupportsIndex],
        *,
        numbering: str | None = None,
        time: float | None = None,
    ) -> Review:
        """What did each move of a line from `game` cost? The line is read as by `Game.after`."""
        return Review._of(self._native.ask(game, _question("review", line=game._line(line, numbering)), None, time))

    def reach(self, position: str, *, rules: str = "puzzle", time: float | None = None, **switches: str) -> Reached:
        """Can A's first turn come to a position, and go on to win? If it names no player, anyone may be to move."""
        return Reached._of(self._native.reach(position, rules, switches, time))

    def verify(self, proof: bytes | str | PathLike[str], *, time: float | None = None) -> Verification:
        """Puts a report's `proof`, or the file at a path, through the independent checker."""
        return Verification(**json.loads(self._native.verify(proof, time)))

    def batch(self, question: str, games: Iterable[Game], *, time: float | None = None, **options: Any) -> list[Row]:
        """Asks many games one question, on all cores: a dict for each, in order, as `pandas.DataFrame` takes them.

        `question` is "turn", "shortest", "count", "most", "census", "outcome", "margin" or "moves", and `options` are
        that method's `target`, `strict` or `proving`.
        """
        return list(json.loads(self._native.ask_each(list(games), _question(question, **options), time)))

    def move_values(self, positions: Positions, *, time: float | None = None, **game: Any) -> list[Row]:
        """The exact margin after every move of many positions, on all cores, as `pandas.DataFrame` takes them.

        Each position is a `Game`, or text or a ring for `Game(position, **game)`, such as a row of a NumPy array.
        Each row has `position`, `best`, `exact` and a key for each hole. A hole has None if it is no legal move or,
        where `exact` is false, if the time ran out; so has `best`, unless it is proved.
        """
        games = [item if isinstance(item, Game) else Game(item, **game) for item in positions]
        return [
            {
                "position": row["position"],
                "best": row["best"] if row["best_proved"] else None,
                "exact": row["exact"],
            }
            | dict.fromkeys(asked.hole_names)
            | {value["move"]: value["margin"] for value in row["moves"]}
            for asked, row in zip(games, self.batch("moves", games, time=time), strict=True)
        ]

    def survey(
        self,
        holes: int | range,
        stones: int | range | str,
        *,
        questions: Sequence[str] = ("turn", "solve"),
        store: str | PathLike[str] | None = None,
        players: int | None = None,
        strict: bool = False,
        rules: str = "puzzle",
        time: float | None = None,
        total_time: float = 600,
        **switches: str,
    ) -> list[Row]:
        """Answers every start board of a grid, or of a line such as `stones="2N+2"`: a dict for each.

        `questions` may also have "most", "shortest", "margin", "lines" and "positions". A `store` is the file of
        `mancala survey`: it keeps the answers, also after Ctrl-C, and a later call goes on from it.
        """
        with TemporaryDirectory() as scratch:
            request = {
                "store": store or Path(scratch, "survey.db"),
                "holes": _ends(holes),
                "stones": stones if isinstance(stones, str) else _ends(stones),
                "questions": [questions] if isinstance(questions, str) else questions,
                "players": players,
                "strict": strict,
                "rules": rules,
                "switches": switches,
                "total_time": total_time,
            }
            return _rows(self._native.survey(request, time))


def read_survey(store: str | PathLike[str]) -> list[Row]:
    """The recorded cells of a survey's store."""
    return _rows(_native.read_survey(store))


def _question(kind: str, **options: Any) -> str:
    return json.dumps({"kind": kind, **options}, default=operator.index)


def _rows(json_lines: bytes) -> list[Row]:
    return [json.loads(line) for line in json_lines.splitlines()]


def _ends(values: int | range) -> tuple[int, int]:
    values = values if isinstance(values, range) else range(values, values + 1)
    if not values or values.step != 1 or values.start < 1:
        raise InputError(f"a survey takes a range from 1 or more in steps of 1, not {values}")
    return values[0], values[-1]
