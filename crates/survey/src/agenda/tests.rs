//! The order of the searches, with none of them run.

use relay_mancala_solver::Evidence;

use super::*;
use crate::{Finding, Settled, Spent, State, Value};

/// A search by N, K, its question and its milliseconds.
type Search = (usize, u64, Question, u128);

/// The searches for both questions with up to 2.5 s each, if just those that `wins` names find a one-turn win.
fn searches(grid: Grid, wins: impl Fn(Search) -> bool) -> Vec<Search> {
    searches_within(1000, grid, wins)
}

fn searches_within(room: usize, grid: Grid, wins: impl Fn(Search) -> bool) -> Vec<Search> {
    let plan = Plan { grid, questions: vec![Question::Turn, Question::Solve], total_time: Duration::MAX };
    let last = Budget { time: Duration::from_millis(2500), ..Budget::default() };
    let mut agenda = Agenda::new(
        &plan,
        &last,
        room as u64 * CELL_BYTES,
        plan.grid.boards().map(|board| Ok(Cell::untried(board))),
    );
    let mut searches = Vec::new();
    while let Some(mut cell) = agenda.next().unwrap() {
        for question in Question::ALL {
            let Some(time) = agenda.due(&cell, question) else { continue };
            let (search, seconds) =
                ((cell.board.holes, cell.board.stones, question, time.as_millis()), time.as_secs_f64());
            let state = if wins(search) {
                State::Settled(Settled { value: Value::OneTurn(true), evidence: Evidence::Checked })
            } else {
                State::Open(Spent { seconds, bytes: last.memory })
            };
            let method = String::new();
            cell.set(Finding { question, state, method, positions_searched: 0, seconds, seed: last.seed });
            searches.push(search);
        }
        agenda.hand_in(cell);
        let held = [
            agenda.this_round.len() + agenda.next_round.len(),
            agenda.left_open.len(),
            agenda.resisted.len(),
        ];
        assert!(held.iter().all(|&held| held <= room), "{held:?}");
    }
    assert_eq!(agenda.unfinished(), 0);
    searches
}

#[test]
fn every_cell_is_swept_first_and_has_the_full_time_once_in_the_end() {
    let grid = Grid::new(1..=30, 1..=3).unwrap();
    let searches = searches(grid.clone(), |_| false);
    for (place, Board { holes, stones }) in grid.boards().enumerate() {
        assert_eq!(searches[place], (holes, stones, Question::Turn, 20));
        for question in [Question::Turn, Question::Solve] {
            assert_eq!(
                searches.iter().filter(|&&search| search == (holes, stones, question, 2500)).count(),
                1
            );
        }
    }
}

#[test]
fn a_lone_open_cell_gets_its_time_before_the_far_end_of_an_open_column() {
    let searches =
        searches(Grid::new(1..=40, 1..=2).unwrap(), |(holes, stones, ..)| stones == 2 && holes < 40);
    let place = |search: Search| searches.iter().position(|&other| other == search).unwrap();
    assert!(place((40, 2, Question::Turn, 2500)) < place((30, 1, Question::Turn, 500)));
}

#[test]
fn solve_is_spared_where_a_second_try_finds_a_one_turn_win() {
    let searches = searches(Grid::new(9..=9, 5..=5).unwrap(), |(.., milliseconds)| milliseconds >= 100);
    assert_eq!(searches, [(9, 5, Question::Turn, 20), (9, 5, Question::Turn, 100)]);
}

#[test]
fn more_open_cells_than_fit_in_memory_all_have_the_full_time() {
    let searches = searches_within(7, Grid::new(1..=5, 1..=20).unwrap(), |_| false);
    assert_eq!(searches.iter().filter(|search| search.3 == 2500).count(), 2 * 100);
}
