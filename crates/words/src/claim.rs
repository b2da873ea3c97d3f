//! A proof's claim in words.

use relay_mancala_proof::{Claim, Goal, Outcome, Proof};
use relay_mancala_rules::{Game, Position, Preset, Rules};

use super::words::{counted, grouped, name};

/// The longest position that is quoted whole.
const QUOTED_LENGTH: usize = 120;

/// What a proof claims, about which position and under which rules.
pub fn statement(proof: &Proof) -> String {
    // A player with no move passes, so the claim may be about a later one than the position names.
    let game = Game::new(proof.rules, proof.position.clone());
    let mover = name(proof.hero.unwrap_or(game.map_or(proof.position.mover(), |game| game.mover())));
    let moves = counted(proof.line.len() as u64, "move");
    let best_play = best_play(&proof.position);
    let claim = match proof.claim {
        Claim::OneTurnWin(goal) => format!("{mover} can {}, in {moves}", aim(goal)),
        Claim::NoOneTurnWin(goal) => format!("{mover} cannot {}", aim(goal)),
        Claim::Shortest(goal) => format!("{mover} can {}, in {moves} and no fewer", aim(goal)),
        Claim::Most { most, strict } => {
            format!("{mover} can {}, and no further", aim(Goal { target: Some(most), strict }))
        }
        Claim::Outcome { outcome } => format!("{mover} {} {best_play}", fares(outcome)),
        Claim::Margin { margin } => format!("{mover}'s margin {best_play} is {margin:+}"),
        Claim::MarginAtLeast { margin } => format!("{mover}'s margin {best_play} is at least {margin:+}"),
        Claim::Reachable {} => format!("A reaches this position in her first turn, in {moves}"),
        Claim::Unreachable { any_mover, .. } => {
            let whoever = if any_mover { ", whoever is to move in it" } else { "" };
            format!("this position does not occur in A's first turn{whoever}")
        }
    };
    format!("{claim}.\n  Board: {}; {}.", board(&proof.position), rule_set(proof.rules))
}

/// With three or more players every result is that against a coalition, which a reader must be told.
pub fn best_play(position: &Position) -> &'static str {
    if position.players() > 2 { "when all the others play against her" } else { "under best play" }
}

/// What a goal asks, to follow "can": `win in this turn`.
pub fn aim(goal: Goal) -> String {
    let what = goal.target.map_or("win".into(), |target| format!("fill her trough to {}", grouped(target)));
    format!("{what} in this turn{}", if goal.strict { " with every move ending in her trough" } else { "" })
}

/// An outcome as a verb: `wins`.
pub fn fares(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "wins",
        Outcome::Draw => "draws",
        Outcome::Loss => "loses",
    }
}

fn board(position: &Position) -> String {
    let (players, holes, stones) = (position.players(), position.holes(), position.cells()[0]);
    let shape = format!("{} and {} a side", counted(players as u64, "player"), counted(holes as u64, "hole"));
    match position.to_string() {
        _ if Position::start(players, holes, stones).as_ref() == Ok(position) => {
            format!("the start for {shape}, {} a hole", counted(stones, "stone"))
        }
        text if text.len() <= QUOTED_LENGTH => text,
        text => format!("{}… with {shape}", &text[..QUOTED_LENGTH / 3]),
    }
}

fn rule_set(rules: Rules) -> String {
    let Rules { pick, troughs, relay, capture, end } = rules;
    match Preset::ALL.iter().find(|preset| preset.rules() == rules) {
        Some(preset) => format!("{preset} rules"),
        None => format!("pick {pick}, troughs {troughs}, relay {relay}, capture {capture}, end {end}"),
    }
}
