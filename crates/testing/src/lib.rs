//! Random games and plain minimax, which the tests of every search share.

use std::collections::HashMap;

use fastrand::Rng;
use fearless_simd::Level;
use relay_mancala_rules::{Game, Player, Position, Rules};

/// A game under random rules, with `stones` stones dealt unevenly into the holes and a few in the troughs.
pub fn random_game(rng: &mut Rng, players: usize, holes: usize, stones: u64) -> Game {
    let mut cells = vec![0; players * (holes + 1)];
    let mut left = stones;
    let largest_share = if rng.u8(..8) == 0 { stones } else { stones.div_ceil((players * holes) as u64) };
    while left > 0 {
        let share = rng.u64(1..=largest_share).min(left);
        cells[rng.usize(..players) * (holes + 1) + rng.usize(..holes)] += share;
        left -= share;
    }
    (0..players).for_each(|seat| cells[seat * (holes + 1) + holes] = rng.u64(..4));
    let position = Position::from_cells(holes, cells, Player::new(rng.usize(..players))).unwrap();
    Game::new(rng.choice(Rules::all(players)).unwrap(), position).unwrap()
}

/// The vector levels that this machine can run.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[allow(unused_mut, reason = "only x86 has levels between these")]
    let mut levels = vec![Level::baseline(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels
        .extend([best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)].into_iter().flatten());
    levels
}

/// The final lead of `hero` by plain sowing and no pruning. `known` must serve one rule set and hero.
pub fn minimax(game: &Game, hero: Player, known: &mut HashMap<Position, i64>) -> i64 {
    if let Some(&value) = known.get(game.position()) {
        return value;
    }
    let values = game.moves().map(|hole| {
        let mut next = game.clone();
        next.play(hole).unwrap();
        minimax(&next, hero, known)
    });
    let value =
        if game.mover() == hero { values.max() } else { values.min() }.unwrap_or(game.position().lead(hero));
    known.insert(game.position().clone(), value);
    value
}
