"""Settles a relay-sowing Mancala puzzle and its neighbours, with checkable proofs.

>>> Solver().margin(Game(holes=6, stones=4)).margin
24
"""

from ._native import Game, InputError, StoreError
from .reports import (
    Census,
    Count,
    Found,
    Lines,
    Margin,
    Most,
    Moves,
    Reached,
    Report,
    Review,
    Shortest,
    Solved,
    Verification,
)
from .solver import Solver, read_survey

__all__ = [
    "Census",
    "Count",
    "Found",
    "Game",
    "InputError",
    "Lines",
    "Margin",
    "Most",
    "Moves",
    "Reached",
    "Report",
    "Review",
    "Shortest",
    "Solved",
    "Solver",
    "StoreError",
    "Verification",
    "read_survey",
]
