"""Times the installed Python package: a batch beside the command, and a move beside OpenSpiel."""

import json
import random
import subprocess
import sys
import timeit
from collections.abc import Callable

import pyspiel
from relay_mancala import Game, Solver


def least_time(job: Callable[[], object], number: int = 1) -> float:
    return min(timeit.repeat(job, number=number, repeat=5)) / number


def endgames(count: int, stones: int) -> list[Game]:
    """Where seeded random games of Kalah first have at most so many stones in play."""
    chance, games = random.Random(1), []
    for _ in range(count):
        game = Game(rules="kalah")
        while sum(game.ring) - sum(game.troughs) > stones:
            game = game.play(chance.choice(game.moves()))
        games.append(game)
    return games


def compare_batch(command: str, count: int, stones: int) -> None:
    games = endgames(count, stones)
    text = "".join(f"{game.position}\n" for game in games)

    def by_command() -> str:
        arguments = [command, "solve", "--moves", "--rules", "kalah", "--json", "--position", "-"]
        return subprocess.run(arguments, input=text, capture_output=True, text=True, check=True).stdout

    values = [[move["margin"] for move in json.loads(line)["moves"]] for line in by_command().splitlines()]
    assert values == [
        [row[move] for move in game.moves()] for game, row in zip(games, Solver().move_values(games), strict=True)
    ]
    ours, theirs = least_time(lambda: Solver().move_values(games)), least_time(by_command)
    print(f"every move of {count} positions with {stones} stones: Python {ours:.3f} s, the command {theirs:.3f} s")


def compare_move() -> None:
    game, state = Game(rules="kalah"), pyspiel.load_game("mancala").new_initial_state()
    ours, theirs = least_time(lambda: game.play("a1"), 200_000), least_time(lambda: state.child(1), 200_000)
    print(f"a move: {ours * 1e9:.0f} ns, OpenSpiel's child {theirs * 1e9:.0f} ns")


if __name__ == "__main__":
    compare_batch(sys.argv[1], 300, 24)
    compare_batch(sys.argv[1], 10_000, 12)
    compare_move()
