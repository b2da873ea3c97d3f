"""Every question, batches, surveys and the command."""

import doctest
import pickle
import re
import signal
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path
from typing import get_type_hints

import numpy as np
import pandas as pd
import pytest
from relay_mancala import Game, InputError, Solver, StoreError, read_survey

SMALL = Game(holes=3, stones=2, rules="kalah")
HARD = Game(holes=200, stones=5)


@cache
def minimax(game):
    """The final lead of A."""
    leads = [minimax(game.play(move)) for move in game.moves()] or [game.troughs[0] - game.troughs[1]]
    return max(leads) if game.mover == "a" else min(leads)


def test_the_manual_is_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest(re.sub("```.*", "", page), {}, "python.md", None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert results.attempted > 10 and results.failed == 0


def test_each_report_has_the_attributes_that_its_class_promises():
    solver, game = Solver(), Game(holes=4, stones=3)
    asked = "turn shortest count lines most census outcome margin moves".split()  # noqa: SIM905
    reports = [getattr(solver, question)(game) for question in asked]
    reports += [
        solver.review(game, "a2 b1"),
        solver.reach(game.play("a2").position),
        solver.outcome(Game(stones=14)),
    ]
    for report in reports:
        promised = get_type_hints(type(report)).keys()
        assert report.evidence and all(hasattr(report, name) for name in promised)
        assert report.to_dict().keys() <= promised
        assert pickle.loads(pickle.dumps(report)).to_dict() == report.to_dict()


def test_margins_and_values_of_moves_are_those_of_minimax():
    solver, rings = Solver(), np.random.default_rng(0).integers(1, 4, size=(30, 8))
    assert solver.margin(SMALL).margin == minimax(SMALL) == -solver.margin(SMALL, player="b").margin
    table = pd.DataFrame(solver.move_values(rings, rules="kalah"))
    assert table.exact.all() and table.b1.isna().all() and len(table) == 30
    for row in table.itertuples():
        game = Game(row.position, rules="kalah")
        assert [row.a1, row.a2, row.a3] == [minimax(game.play(move)) for move in game.moves()]
        assert minimax(game.play(row.best)) == minimax(game)


def test_a_proof_holds_only_as_it_is(tmp_path):
    solver = Solver()
    proof = solver.turn(Game()).proof
    (tmp_path / "win.json").write_bytes(proof)
    assert solver.verify(proof) and solver.verify(tmp_path / "win.json")
    assert solver.verify(proof.replace(b"4,4:0/a", b"4,5:0/a")).holds is False
    with pytest.raises(FileNotFoundError, match="none"):
        solver.verify(tmp_path / "none")


def test_a_search_that_is_cut_short_says_unknown():
    margin = Solver().margin(Game(holes=12, stones=12), time=0.01)
    assert (margin.margin, margin.evidence) == (None, None) and margin.low < margin.high


def test_bad_questions_name_their_cause(tmp_path):
    solver = Solver()
    with pytest.raises(InputError, match="game 1: a lone player"):
        solver.batch("margin", [SMALL, Game(rules="tchuka")])
    with pytest.raises(InputError, match="cannot be -1"):
        solver.turn(SMALL, time=-1)
    with pytest.raises(InputError, match="steps of 1"):
        solver.survey(range(1, 9, 2), 4)
    (tmp_path / "notes.txt").write_text("not a store")
    with pytest.raises(StoreError, match="notes"):
        solver.survey(2, 2, store=tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "not a store"


def test_a_survey_goes_into_a_store(tmp_path):
    rows = Solver().survey(range(1, 4), "N+1", questions=["margin"], store=tmp_path / "s.db", rules="kalah")
    assert [row["margin"] for row in rows[:2]] == [minimax(Game(holes=n, stones=n + 1, rules="kalah")) for n in (1, 2)]
    assert read_survey(tmp_path / "s.db") == rows


@pytest.mark.parametrize(
    "search",
    [
        lambda solver: solver.turn(HARD),
        lambda solver: solver.batch("turn", [HARD] * 9),
        lambda solver: solver.survey(200, 5),
    ],
)
def test_other_threads_run_during_a_search_and_ctrl_c_ends_it(search):
    # A process that was started in the background ignores Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    solver = Solver(time=3600, fresh=True)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        search(solver)
    assert solver.margin(SMALL).margin == minimax(SMALL)


def test_the_command_is_installed():
    def mancala(*arguments):
        return subprocess.run([Path(sys.executable).with_name("mancala"), *arguments], capture_output=True, text=True)

    assert mancala("solve").stdout.startswith("A wins, before anyone else")
    assert mancala("turn", "-n", "200", "-k", "5", "--time", "0").returncode == 3
    assert mancala("turn", "--nonsense").returncode == 2
