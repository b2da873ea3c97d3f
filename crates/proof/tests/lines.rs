//! Claims about one turn: each flaw, and lines damaged at every step.

mod common;

use std::assert_matches;

use common::{flaw, start};
use relay_mancala_proof::{
    Allowance, Claim, Flaw, Goal, Invariant, Outcome, Proof, Rejection, Verified, verify,
};
use relay_mancala_rules::{Game, Hole, IllegalMove, InputError, Player, Preset, Rules};

const WIN: Goal = Goal { target: None, strict: false };
const PUZZLE_WIN: &str = "a3 a6 a6 b3 a3 a6 b3 a3 a3 b3 a6 a5 a2 a4 a3 a4 a6";

fn line(text: &str) -> Vec<Hole> {
    text.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

fn on_puzzle(claim: Claim, moves: &str) -> Proof {
    Proof::of_line(&start(2, 6, 4), claim, line(moves))
}

fn about(position: &str, claim: Claim, moves: &str) -> Proof {
    Proof::of_line(&Game::new(Rules::default(), position.parse().unwrap()).unwrap(), claim, line(moves))
}

fn wins_in_one_turn(mut game: Game, line: &[Hole]) -> bool {
    let stays_in_turn = (1..)
        .zip(line)
        .all(|(step, &hole)| game.play(hole).is_ok_and(|played| played.again || step == line.len()));
    stays_in_turn && game.position().trough(Player::A) > 24
}

#[test]
fn a_line_damaged_at_any_step_holds_only_if_it_still_wins() {
    let (game, whole) = (start(2, 6, 4), line(PUZZLE_WIN));
    assert_eq!(flaw(&on_puzzle(Claim::OneTurnWin(WIN), PUZZLE_WIN)), None);
    for step in 0..whole.len() {
        let (before, rest) = whole.split_at(step);
        let mut damaged = vec![before.to_vec(), [before, &rest[1..]].concat()];
        for hole in game.moves() {
            damaged.extend([[before, &[hole], &rest[1..]].concat(), [before, &[hole], rest].concat()]);
        }
        let mut refused = 0;
        for line in damaged {
            let holds = flaw(&Proof::of_line(&game, Claim::OneTurnWin(WIN), line.clone())).is_none();
            assert_eq!(holds, wins_in_one_turn(game.clone(), &line), "{line:?}");
            refused += usize::from(!holds);
        }
        assert!(refused > 12, "step {step}");
    }
}

#[test]
fn an_illegal_move_is_named_by_its_step() {
    let hole = "c1".parse().unwrap();
    for step in 1..=17 {
        let mut proof = on_puzzle(Claim::OneTurnWin(WIN), PUZZLE_WIN);
        proof.line[step - 1] = hole;
        assert_eq!(flaw(&proof), Some(Flaw::Illegal { step, cause: IllegalMove::NoSuchHole(hole) }));
    }
}

#[test]
fn a_line_may_not_run_into_the_next_turn() {
    let proof = on_puzzle(Claim::OneTurnWin(WIN), &format!("{PUZZLE_WIN} a1"));
    assert_eq!(flaw(&proof), Some(Flaw::TurnOver { step: 18 }));
}

#[test]
fn a_line_may_not_go_on_after_a_pass() {
    let game = Game::new(Preset::Dakon.rules(), "1,0,1/0,0,0".parse().unwrap()).unwrap();
    let proof = Proof::of_line(&game, Claim::OneTurnWin(WIN), line("a1 a3"));
    assert_eq!(flaw(&proof), Some(Flaw::TurnOver { step: 2 }));
}

#[test]
fn a_target_must_be_reached() {
    let reaching = |target| flaw(&on_puzzle(Claim::OneTurnWin(Goal { target: Some(target), ..WIN }), "a3"));
    assert_eq!(reaching(1), None);
    assert_eq!(reaching(2), Some(Flaw::GoalMissed("4,4,0,5,5,5:1/4,4,4,4,4,4".parse().unwrap())));
}

#[test]
fn half_of_the_stones_is_no_win() {
    assert_matches!(flaw(&about("0,1:1/0,0:2", Claim::OneTurnWin(WIN), "a2")), Some(Flaw::GoalMissed(_)));
    assert_eq!(flaw(&about("0,1:2/0,0:2", Claim::OneTurnWin(WIN), "a2")), None);
    assert_eq!(flaw(&about("0,1:4/0,0:2", Claim::OneTurnWin(WIN), "")), None);
}

#[test]
fn a_strict_line_ends_in_her_trough() {
    let proof = on_puzzle(Claim::OneTurnWin(Goal { strict: true, ..WIN }), PUZZLE_WIN);
    assert_eq!(flaw(&proof), Some(Flaw::NotStrict));
}

#[test]
fn a_false_no_is_refuted_by_a_shortest_win() {
    assert_eq!(flaw(&Proof::of_line(&start(2, 6, 6), Claim::NoOneTurnWin(WIN), Vec::new())), None);
    let Some(Flaw::Refuted(shortest)) = flaw(&on_puzzle(Claim::NoOneTurnWin(WIN), "")) else { panic!() };
    assert_eq!(shortest.len(), 15);
    let proof = Proof::of_line(&start(2, 6, 4), Claim::Shortest(WIN), shortest);
    assert_eq!(verify(&proof, &Allowance::default()), Ok(Verified::Wholly));
    assert_matches!(flaw(&on_puzzle(Claim::Shortest(WIN), PUZZLE_WIN)), Some(Flaw::Refuted(_)));
    assert_eq!(flaw(&about("0,1:4/0,0:2", Claim::NoOneTurnWin(WIN), "")), Some(Flaw::Refuted(Vec::new())));
}

#[test]
fn the_most_must_be_attained_and_unbeaten() {
    let most = |most, moves| flaw(&about("2,1/0,0", Claim::Most { most, strict: false }, moves));
    assert_eq!(most(3, "a2 a1 a2"), None);
    assert_eq!(most(2, "a2 a1 a2"), Some(Flaw::WrongHaul { claimed: 2, found: 3 }));
    assert_eq!(most(2, "a2 a1"), Some(Flaw::Refuted(line("a2 a1 a2"))));
}

#[test]
fn a_spent_allowance_never_confirms_that_nothing_is_better() {
    let false_most = on_puzzle(Claim::Most { most: 25, strict: false }, PUZZLE_WIN);
    for allowance in [
        Allowance { memory: 10_000, ..Allowance::default() },
        Allowance { generated_moves: 100, ..Allowance::default() },
        Allowance { must_stop: &|| true, ..Allowance::default() },
    ] {
        assert_eq!(verify(&on_puzzle(Claim::NoOneTurnWin(WIN), ""), &allowance), Err(Rejection::Undecided));
        assert_eq!(verify(&false_most, &allowance), Err(Rejection::OnlyAttained));
        let false_shortest = on_puzzle(Claim::Shortest(WIN), PUZZLE_WIN);
        assert_eq!(verify(&false_shortest, &allowance), Err(Rejection::OnlyAttained));
    }
}

#[test]
fn a_reachable_position_is_where_the_line_ends() {
    let after_a3 = "4,4,0,5,5,5:1/4,4,4,4,4,4:0";
    assert_eq!(flaw(&about(after_a3, Claim::Reachable {}, "a3")), None);
    let wrong_mover = about(&format!("{after_a3}/b"), Claim::Reachable {}, "a3");
    assert_eq!(flaw(&wrong_mover), Some(Flaw::WrongEnd(after_a3.parse().unwrap())));
    assert_eq!(flaw(&about("1,1/1,2", Claim::Reachable {}, "")), Some(Flaw::NoStart));
}

#[test]
fn an_unreachable_position_must_be_so_for_the_reason_given() {
    let unreachable = |position, any_mover, invariant| {
        flaw(&about(position, Claim::Unreachable { any_mover, invariant }, ""))
    };
    let after_a3_but_for_b = "4,4,0,5,5,5:1/4,4,4,4,4,4:0/b";
    assert_eq!(unreachable(after_a3_but_for_b, false, None), None);
    assert_eq!(unreachable(after_a3_but_for_b, true, None), Some(Flaw::Refuted(line("a3"))));
    let total = Some(Invariant::Total);
    assert_eq!(unreachable("1,1/1,2", true, total), None);
    assert_eq!(unreachable("1,1/1,1", true, total), Some(Flaw::InvariantHolds(Invariant::Total)));
}

#[test]
fn evidence_that_nothing_checks_is_refused() {
    assert_eq!(flaw(&on_puzzle(Claim::NoOneTurnWin(WIN), "a3")), Some(Flaw::Unused("line")));
    assert_eq!(flaw(&on_puzzle(Claim::Outcome { outcome: Outcome::Win }, "a3")), Some(Flaw::Unused("line")));
    let mut proof = on_puzzle(Claim::OneTurnWin(WIN), PUZZLE_WIN);
    proof.strategy.insert(proof.position.clone(), line("a3"));
    assert_eq!(flaw(&proof), Some(Flaw::Unused("strategy")));
}

#[test]
fn the_rules_must_suit_the_board() {
    let proof = Proof::new(Preset::Kalah.rules(), "1/1/1".parse().unwrap(), Claim::NoOneTurnWin(WIN));
    assert_eq!(flaw(&proof), Some(Flaw::Rules(InputError::CapturePlayers(3))));
}
