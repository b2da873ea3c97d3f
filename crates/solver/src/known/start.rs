//! Telling a start board from other positions.

use relay_mancala_rules::{Game, Player};

/// A board with as many stones in every hole, empty troughs, and A to move.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub(super) players: usize,
    pub(super) holes: usize,
    pub(super) stones: u64,
}

impl Start {
    pub(super) fn of(game: &Game) -> Option<Self> {
        let position = game.position();
        let stones = position.cells()[0];
        let is_untouched =
            |player| position.trough(player) == 0 && position.side(player).iter().all(|&pile| pile == stones);
        let is_start = !game.is_over() && game.mover() == Player::A && position.seats().all(is_untouched);
        is_start.then_some(Self { players: position.players(), holes: position.holes(), stones })
    }
}
