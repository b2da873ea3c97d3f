//! The exact engines that a solver keeps, one for each rule set and board shape.

use relay_mancala_exact::Engine;
use relay_mancala_rules::Game;
use relay_mancala_runtime::Run;

const MOST_ENGINES: usize = 8;

/// The one used longest ago comes first.
#[derive(Default)]
pub(crate) struct Engines(Vec<Engine>);

impl Engines {
    /// The engine for a game, unless exact search has no prospect there.
    pub(crate) fn serving(&mut self, run: &Run, game: &Game) -> Option<Engine> {
        if !Engine::suits(game) {
            return None;
        }
        let kept = self.0.extract_if(.., |engine| engine.serves(game)).next();
        Some(self.0.push_mut(kept.or_else(|| Engine::new(run, game))?).clone())
    }

    /// Drops the oldest until they hold at most so many bytes, not counting any that serves the game in hand.
    /// Returns whether any is left.
    pub(crate) fn trim(&mut self, bytes: u64, in_hand: Option<&Game>) -> bool {
        let is_spare = |engine: &Engine| in_hand.is_none_or(|game| !engine.serves(game));
        let (mut count, mut held) =
            (self.0.len(), self.0.iter().filter(|engine| is_spare(engine)).map(Engine::bytes).sum::<u64>());
        self.0.retain(|engine| {
            let is_dropped = (held > bytes || count > MOST_ENGINES) && is_spare(engine);
            if is_dropped {
                (count, held) = (count - 1, held.saturating_sub(engine.bytes()));
            }
            !is_dropped
        });
        !self.0.is_empty()
    }
}
