"""Games and moves, alone and beside OpenSpiel."""

import pickle
import random

import numpy as np
import pyspiel
import pytest
from relay_mancala import Game, InputError

AFTER_A3 = "4,4,0,5,5,5:1/4,4,4,4,4,4:0/a"


def test_text_rings_and_moves_give_equal_games():
    ring = [4, 4, 0, 5, 5, 5, 1, 4, 4, 4, 4, 4, 4, 0]
    games = [
        Game(AFTER_A3),
        Game(ring),
        Game(np.array(ring, dtype=np.uint8)),
        Game().play("A3"),
        Game().after([3]),
    ]
    assert len(set(games)) == 1
    assert (games[0].position, games[0].ring, games[0].troughs) == (AFTER_A3, ring, [1, 0])
    assert Game(AFTER_A3, rules="kalah") != games[0]


def test_games_come_back_from_pickle_and_repr():
    stranded = Game(rules="tchuka").play("a1")
    assert stranded.is_over and pickle.loads(pickle.dumps(stranded)).is_over
    for game in [Game(players=3).play("b2"), Game(rules="kalah", capture="always")]:
        assert pickle.loads(pickle.dumps(game)) == game == eval(repr(game))


def test_boards_and_lines_draw_themselves():
    assert Game()._repr_svg_().startswith("<svg")
    assert "A plays a3" in Game().svg("a3 a6")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (lambda: Game("2,2/2"), "different number of holes"),
        (lambda: Game(holes=-1), "holes cannot be -1"),
        (lambda: Game(holes=10**6), "10,?000"),
        (lambda: Game([4, 4, 0]), "3 numbers"),
        (lambda: Game([4.5, 0, 4, 0]), "whole numbers"),
        (lambda: Game(AFTER_A3, holes=5), "has 6 holes"),
        (lambda: Game(rules="chess"), "kalah"),
        (lambda: Game(capture="sometimes"), "capture"),
        (lambda: Game(hole="6"), "none of the switches"),
        (lambda: Game(AFTER_A3).play("a3"), "empty"),
        (lambda: Game().after("a3 a3"), "empty"),
    ],
)
def test_bad_input_names_its_cause(bad, cause):
    with pytest.raises(InputError, match=cause):
        bad()


def test_random_games_of_kalah_agree_with_open_spiel():
    chance, theirs = random.Random(0), pyspiel.load_game("mancala")
    for _ in range(500):
        state, game = theirs.new_initial_state(), Game(rules="kalah")
        while not state.is_terminal():
            cells = [int(stones) for stones in state.observation_tensor(0)[:14]]
            assert (game.ring, game.mover) == (cells[1:] + cells[:1], "ab"[state.current_player()])
            assert [int(game.write([move], "openspiel")) for move in game.moves()] == state.legal_actions()
            action = chance.choice(state.legal_actions())
            state.apply_action(action)
            game = game.after([action], "openspiel")
        assert game.is_over and np.sign(game.troughs[0] - game.troughs[1]) == state.returns()[0]
