//! Claims about the whole game, with strategies from a plain minimax, damaged at every entry.

mod common;

use std::{
    assert_matches,
    collections::{HashMap, HashSet},
};

use common::{flaw, start};
use relay_mancala_proof::{Allowance, Claim, Flaw, Outcome, Proof, Rejection, Strategy, Verified, verify};
use relay_mancala_rules::{Game, Hole, Player, Position, Preset};

fn after(game: &Game, hole: Hole) -> Game {
    let mut next = game.clone();
    next.play(hole).unwrap();
    next
}

/// A's final lead under best play, and a best move, in every position that can occur.
#[derive(Default)]
struct Minimax {
    leads: HashMap<Position, i64>,
    strategy: Strategy,
}

impl Minimax {
    fn lead(&mut self, game: &Game) -> i64 {
        if let Some(&lead) = self.leads.get(game.position()) {
            return lead;
        }
        let values = game.moves().map(|hole| (self.lead(&after(game, hole)), hole));
        let best = if game.mover() == Player::A { values.max() } else { values.min() };
        let Some((lead, hole)) = best else { return game.position().lead(Player::A) };
        self.leads.insert(game.position().clone(), lead);
        self.strategy.insert(game.position().clone(), vec![hole]);
        lead
    }
}

fn solved(game: &Game) -> (i64, Strategy) {
    let mut minimax = Minimax::default();
    (minimax.lead(game), minimax.strategy)
}

/// The positions where A must choose on her way to a lead of `bound`, whatever the others do.
fn choices(game: &Game, strategy: &Strategy, bound: i64, met: &mut HashSet<Position>) {
    let position = game.position();
    if position.lead(Player::A) - position.stones_left() as i64 >= bound {
        return;
    }
    if game.mover() != Player::A {
        game.moves().for_each(|hole| choices(&after(game, hole), strategy, bound, met));
    } else if met.insert(position.clone()) {
        choices(&after(game, strategy[position][0]), strategy, bound, met);
    }
}

fn small_games() -> [Game; 6] {
    let kalah = Game::start(Preset::Kalah.rules(), 2, 3, 2).unwrap();
    [start(2, 2, 2), start(2, 2, 3), start(2, 2, 6), start(2, 3, 1), start(3, 2, 1), kalah]
}

#[test]
fn only_the_true_outcome_and_margin_hold() {
    for game in small_games() {
        let (lead, strategy) = solved(&game);
        let holds = |claim| flaw(&Proof::of_strategy(&game, claim, strategy.clone())).is_none();
        for outcome in [Outcome::Win, Outcome::Draw, Outcome::Loss] {
            assert_eq!(holds(Claim::Outcome { outcome }), outcome == Outcome::of_margin(lead));
        }
        for margin in (lead - 3..=lead + 3).chain([i64::MIN, i64::MAX]) {
            assert_eq!(holds(Claim::Margin { margin }), margin == lead, "{} at {margin}", game.position());
            assert_eq!(holds(Claim::MarginAtLeast { margin }), margin <= lead);
        }
    }
}

#[test]
fn each_entry_that_is_needed_is_missed_when_removed_or_altered() {
    let mut mistakes = 0;
    for game in small_games() {
        let mut minimax = Minimax::default();
        let margin = minimax.lead(&game);
        let mut needed = HashSet::new();
        choices(&game, &minimax.strategy, margin, &mut needed);
        let whole = Proof::of_strategy(&game, Claim::Margin { margin }, minimax.strategy.clone());
        for position in needed {
            let with_entry = |moves: Option<Vec<Hole>>| {
                let mut proof = whole.clone();
                proof.strategy.remove(&position);
                proof.strategy.extend(moves.map(|moves| (position.clone(), moves)));
                flaw(&proof)
            };
            assert_eq!(with_entry(None), Some(Flaw::Uncovered(position.clone())));
            assert_eq!(with_entry(Some(Vec::new())), Some(Flaw::Uncovered(position.clone())));
            let illegal = with_entry(Some(vec!["a9".parse().unwrap()]));
            assert_matches!(illegal, Some(Flaw::Entry { position: named, .. }) if named == position);

            let here = Game::new(game.rules(), position.clone()).unwrap();
            for hole in here.moves() {
                let is_mistake = minimax.lead(&after(&here, hole)) < margin;
                assert_eq!(matches!(with_entry(Some(vec![hole])), Some(Flaw::ResultMissed(_))), is_mistake);
                mistakes += usize::from(is_mistake);
            }
        }
    }
    assert!(mistakes > 20);
}

#[test]
fn an_entry_may_not_move_for_the_other_side() {
    let game = start(2, 2, 2);
    let moves = vec!["b1".parse().unwrap(), "a1".parse().unwrap()];
    let strategy = Strategy::from([(game.position().clone(), moves)]);
    let proof = Proof::of_strategy(&game, Claim::Outcome { outcome: Outcome::Win }, strategy);
    let cause = Box::new(Flaw::TurnOver { step: 2 });
    assert_eq!(flaw(&proof), Some(Flaw::Entry { position: game.position().clone(), cause }));
}

#[test]
fn with_her_strategy_alone_only_the_true_margin_holds() {
    let (mut beaten, mut cut_short) = (0, 0);
    for game in small_games() {
        let (lead, mut strategy) = solved(&game);
        strategy.retain(|position, _| position.mover() == Player::A);
        for margin in lead - 4..=lead + 1 {
            let proof = Proof::of_strategy(&game, Claim::Margin { margin }, strategy.clone());
            let found = flaw(&proof);
            assert_eq!(found.is_none(), margin == lead, "{} at {margin}", game.position());
            beaten += usize::from(found == Some(Flaw::Beaten(margin)));
            for generated_moves in [0, 10, 100, 1000] {
                match verify(&proof, &Allowance { generated_moves, ..Allowance::default() }) {
                    Ok(Verified::Wholly) => assert_eq!(margin, lead),
                    Err(Rejection::Flawed(_)) => assert_ne!(margin, lead),
                    Err(rejection) => cut_short += usize::from(rejection == Rejection::OnlyAttained),
                }
            }
        }
    }
    assert!(beaten > 0 && cut_short > 0, "{beaten} beaten, {cut_short} cut short");
}

#[test]
fn her_strategy_alone_proves_no_draw() {
    let game = start(2, 2, 2);
    let (margin, mut strategy) = solved(&game);
    strategy.retain(|position, _| position.mover() == Player::A);
    let draw = Proof::of_strategy(&game, Claim::Outcome { outcome: Outcome::Draw }, strategy);
    assert_matches!((margin, flaw(&draw)), (0, Some(Flaw::Uncovered(_))));
}

#[test]
fn a_lone_player_has_no_margin() {
    for claim in [Claim::Margin { margin: 8 }, Claim::MarginAtLeast { margin: 0 }] {
        assert_eq!(flaw(&Proof::of_strategy(&start(1, 4, 2), claim, Strategy::new())), Some(Flaw::Solitaire));
    }
}
