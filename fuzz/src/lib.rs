//! Tiny games from a fuzzer's bytes, and their values by trying every line.

use std::collections::HashMap;

use relay_mancala_rules::{Game, Landing, Player, Position, Rules};

const MAX_STONES_IN_HOLES: u64 = 5;

/// The fuzzer's bytes, as a source of choices.
pub struct Choices<'a>(pub std::slice::Iter<'a, u8>);

impl Choices<'_> {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next().map_or(0, |&byte| usize::from(byte) % bound)
    }

    pub fn game(&mut self) -> Option<Game> {
        let (players, holes) = (1 + self.below(3), 1 + self.below(3));
        let all_rules = Rules::all(players);
        let cells = (0..players * (holes + 1)).map(|_| self.below(5) as u64).collect();
        let position = Position::from_cells(holes, cells, Player::new(self.below(players))).ok()?;
        let game = Game::new(all_rules[self.below(all_rules.len())], position).ok()?;
        (game.position().stones_left() <= MAX_STONES_IN_HOLES).then_some(game)
    }
}

pub fn children(game: &Game) -> impl Iterator<Item = (Game, bool, Landing)> {
    game.moves().map(|hole| {
        let mut next = game.clone();
        let played = next.play(hole).unwrap();
        (next, played.again, played.landing)
    })
}

pub fn final_lead(game: &Game, hero: Player, known: &mut HashMap<Game, i64>) -> i64 {
    if let Some(&lead) = known.get(game) {
        return lead;
    }
    let leads = children(game).map(|(next, ..)| final_lead(&next, hero, known));
    let best = if game.mover() == hero { leads.max() } else { leads.min() };
    *known.entry(game.clone()).or_insert(best.unwrap_or(game.position().lead(hero)))
}
