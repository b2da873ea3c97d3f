//! What a strategy sets out to show.

use relay_mancala_rules::{Game, Player};

/// What one side promises about the final lead of the player who is to move at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Promise {
    /// She makes it at least this.
    AtLeast(i64),
    /// The others, together, keep it to at most this.
    AtMost(i64),
}

impl Promise {
    /// Whether the promising side is to move, where `hero` is the player whose lead is meant.
    pub fn is_to_move(self, game: &Game, hero: Player) -> bool {
        (game.mover() == hero) == matches!(self, Self::AtLeast(_))
    }

    /// Whether the promise is kept or broken whatever follows. Each stone left moves a lead by at most one.
    pub fn is_kept(self, game: &Game, hero: Player) -> Option<bool> {
        let (lead, left) = (game.position().lead(hero), game.position().stones_left() as i64);
        let (kept, broken) = match self {
            Self::AtLeast(bound) => (lead - left >= bound, lead + left < bound),
            Self::AtMost(bound) => (lead + left <= bound, lead - left > bound),
        };
        (kept || broken).then_some(kept)
    }
}
