"""A perfect Kalah player for OpenSpiel's `mancala`, and one game of it against random moves."""

import random

import pyspiel
from relay_mancala import Game, Solver

START = Game(rules="kalah")


class PerfectPlayer(pyspiel.Bot):
    """Its first move takes a few seconds. The solver keeps what it learns, so the rest come quickly."""

    def __init__(self) -> None:
        super().__init__()
        self.solver = Solver(time=600)

    def restart_at(self, state: pyspiel.State) -> None:
        pass

    def step(self, state: pyspiel.State) -> int:
        game = START.after(state.history(), numbering="openspiel")
        best = self.solver.margin(game, proving="never").line[0]
        return int(game.write([best], numbering="openspiel"))


def main() -> None:
    state, player, chance = (
        pyspiel.load_game("mancala").new_initial_state(),
        PerfectPlayer(),
        random.Random(1),
    )
    while not state.is_terminal():
        state.apply_action(player.step(state) if state.current_player() == 0 else chance.choice(state.legal_actions()))
    troughs = START.after(state.history(), numbering="openspiel").troughs
    print(f"The game ends {troughs[0]} to {troughs[1]}.")
    assert state.returns()[0] == 1, "the first player wins Kalah"


if __name__ == "__main__":
    main()
