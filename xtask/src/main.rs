//! `cargo xtask gains` measures what each search of the one-turn portfolio gains, as a table for docs/performance.md.

use std::{env, process::ExitCode, time::Duration};

use relay_mancala_board::Ring;
use relay_mancala_proof::Goal;
use relay_mancala_rules::{Game, Preset};
use relay_mancala_runtime::{Budget, Run};
use relay_mancala_turn::{Aim, Portfolio};

const MEMBERS: [&str; 5] = ["dive", "harvest", "laps", "ripple", "exhaustive"];
/// Rules, holes and stones, and the trough to fill if that is not a win.
const BOARDS: [(Preset, usize, u64, Option<u64>); 9] = [
    (Preset::Puzzle, 40, 37, None),
    (Preset::Puzzle, 150, 131, None),
    (Preset::Puzzle, 29, 4, None),
    (Preset::Puzzle, 44, 5, None),
    (Preset::Puzzle, 120, 13, None),
    (Preset::Puzzle, 18, 3, None),
    (Preset::Puzzle, 30, 2, None),
    (Preset::Avalanche, 23, 6, None),
    (Preset::Dakon, 16, 16, Some(497)),
];
/// The work after which a search is given up.
const PATIENCE: u64 = 500_000_000;

/// The millions of work until a verdict.
fn work(game: &Game, goal: Goal, without: &[&str]) -> String {
    let run = Run::new(&Budget { threads: 1, time: Duration::MAX, ..Budget::default() });
    let (ring, aim, mut meter) = (Ring::new(game), Aim::new(game.position(), goal), run.meter());
    match Portfolio::new(&run, &ring, game.position(), &aim, 0).without(without).advance(&mut meter, PATIENCE)
    {
        Ok(Some(_)) => format!("{:.1}", meter.work() as f64 / 1e6),
        _ => "none".into(),
    }
}

fn main() -> ExitCode {
    if env::args().skip(1).ne(["gains"]) {
        eprintln!("usage: cargo xtask gains");
        return ExitCode::from(2);
    }
    println!("| Board | All | No {} |\n|---|--:|{}", MEMBERS.join(" | No "), "--:|".repeat(MEMBERS.len()));
    for (preset, holes, stones, target) in BOARDS {
        let game = Game::start(preset.rules(), 2, holes, stones).expect("the boards are within the limits");
        let goal = Goal { target, strict: false };
        let without = MEMBERS.map(|member| work(&game, goal, &[member]));
        println!("| {preset} {holes}x{stones} | {} | {} |", work(&game, goal, &[]), without.join(" | "));
    }
    ExitCode::SUCCESS
}
