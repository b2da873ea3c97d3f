"""The answers. Their attributes are the keys of the command's JSON, which docs/formats.md defines."""

import json
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, Literal, Self

Answer = Literal["yes", "no", "unknown"]
Outcome = Literal["win", "draw", "loss", "unknown"]
Evidence = Literal["checked", "searched", "theorem"]


class Report:
    """What every answer has. `evidence` is None unless the question is settled."""

    position: str
    evidence: Evidence | None
    reason: str | None = None
    method: str
    positions_searched: int
    seconds: float
    proof: bytes | None
    """The contents of a proof file, for `Solver.verify` or `mancala verify`."""
    _json: str

    @classmethod
    def _of(cls, answer: tuple[str, bytes | None]) -> Self:
        report = cls()
        report._json, report.proof = answer
        vars(report).update(vars(json.loads(report._json, object_hook=lambda keys: SimpleNamespace(**keys))))
        return report

    def to_dict(self) -> dict[str, Any]:
        """The answer as plain dicts and lists."""
        return dict(json.loads(self._json))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in self.to_dict().items())})"


class Found(Report):
    """Whether a line meets the goal in one turn: on yes `line`, and else the greediest `best_line`."""

    answer: Answer
    line: list[str] | None = None
    best_line: list[str] | None = None
    haul: int
    atlas: Answer | None = None


class Shortest(Found):
    """The same, and whether no line is shorter."""

    exact: bool


class Count(Report):
    """How many lines meet the goal, or None if the budget ran out."""

    count: int | None
    at_least: int


class Lines(Report):
    """Lines that meet the goal, and whether there are more."""

    lines: list[list[str]]
    more: Answer


class Most(Report):
    """How full her trough can get in one turn."""

    most: int
    line: list[str]
    exact: bool
    at_most: int


class Level(SimpleNamespace):
    """The positions of a turn with the same number of stones left."""

    stones_left: int
    positions: int
    winnable: int


class Census(Report):
    """The positions of one turn."""

    positions: int
    winnable: int
    most: int
    dead_ends: int
    shortest_win: int | None
    by_stones_left: list[Level]
    exact: bool
    status: Literal["complete", "unknown"]


class Reached(Report):
    """Whether A's first turn can come to a position, and go on to win."""

    answer: Answer
    start: str | None
    line: list[str]
    reached: str | None
    keeps_turn: bool
    winnable: bool | Literal["unknown"]
    winning_line: list[str]
    winnable_evidence: Evidence | None


class Rebuttal(SimpleNamespace):
    """The winning reply to one first move of a lost game."""

    move: str
    rest: list[str]
    reply: list[str]


class Solved(Report):
    """Who wins under best play."""

    outcome: Outcome
    line: list[str]
    one_turn: bool
    atlas: Outcome | None = None
    replies: list[Rebuttal] | None = None


class Margin(Report):
    """The final lead under best play, or None beside proved bounds."""

    margin: int | None = None
    low: int
    high: int
    outcome: Outcome
    line: list[str]
    exact: bool


class Standing(SimpleNamespace):
    """What is proved of a player's margin."""

    margin: int | None
    low: int
    high: int
    outcome: Outcome


class MoveValue(Standing):
    """The mover's margin after one move."""

    move: str
    again: bool
    guess: int


class Moves(Report):
    """What each move is worth."""

    moves: list[MoveValue]
    best: str | None
    best_proved: bool
    line: list[str]
    exact: bool


class MoveCost(SimpleNamespace):
    """What one move of a game cost its player."""

    move: str
    player: str
    best: str | None
    loss: int | None
    loss_low: int
    loss_high: int
    before: Standing
    after: Standing
    changed_outcome: bool | None
    better: list[str]


class Review(Report):
    """What each move of a game cost, and where the game turned."""

    verdict: str
    moves: list[MoveCost]
    exact: bool


@dataclass(frozen=True)
class Verification:
    """The checker's word on a proof. It is true only if the proof holds; `holds` is None if the budget ran out."""

    holds: bool | None
    sentence: str

    def __bool__(self) -> bool:
        return self.holds is True
