//! The exact engines that a solver keeps, one for each rule set and board shape.

use relay_mancala_exact::Engine;
use relay_mancala_rules::Game;
use relay_mancala_runtime::{Run, Tables};

const MOST_ENGINES: usize = 8;

pub(crate) struct Engines {
    /// The one used longest ago comes first.
    by_age: Vec<Engine>,
    tables: Option<Tables>,
}

impl Engines {
    pub(crate) fn new(tables: Option<Tables>) -> Self {
        Self { by_age: Vec::new(), tables }
    }

    /// The engine for a game, unless exact search has no prospect there.
    pub(crate) fn serving(&mut self, run: &Run, game: &Game) -> Option<Engine> {
        if !Engine::suits(game) {
            return None;
        }
        let kept = self.by_age.extract_if(.., |engine| engine.serves(game)).next();
        Some(self.by_age.push_mut(kept.or_else(|| Engine::new(run, game, self.tables.as_ref()))?).clone())
    }

    /// Drops the oldest until they hold at most so many bytes, not counting any that serves the game in hand.
    /// Returns whether any is left.
    pub(crate) fn trim(&mut self, bytes: u64, in_hand: Option<&Game>) -> bool {
        let is_spare = |engine: &Engine| in_hand.is_none_or(|game| !engine.serves(game));
        let (mut count, mut held) = (
            self.by_age.len(),
            self.by_age.iter().filter(|engine| is_spare(engine)).map(Engine::bytes).sum::<u64>(),
        );
        self.by_age.retain(|engine| {
            let is_dropped = (held > bytes || count > MOST_ENGINES) && is_spare(engine);
            if is_dropped {
                (count, held) = (count - 1, held.saturating_sub(engine.bytes()));
            }
            !is_dropped
        });
        !self.by_age.is_empty()
    }
}
