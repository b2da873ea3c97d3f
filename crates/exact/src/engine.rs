//! All that is learned about one rule set and board shape, for as long as it is kept.

use std::sync::Arc;

use relay_mancala_board::{Board, Lanes, Layout, Ring, Wide};
use relay_mancala_rules::Game;
use relay_mancala_runtime::{Run, Tables};

use crate::{
    knowledge::Knowledge,
    rank::fillings,
    score_state::{Paranoid, TwoPlayer},
    search::{ExactSearch, Sliced},
    shared::Shared,
    training::Trainer,
};

/// The transposition table, static bounds, endgame table and network of one game. Its clones share them.
#[derive(Clone)]
pub struct Engine(Arc<Shared>);

impl Engine {
    /// Whether exact search has any prospect: the positions can be numbered, or there are hardly any moves.
    pub fn suits(game: &Game) -> bool {
        let position = game.position();
        let holes = position.players() * position.holes();
        position.players() > 1 && (holes <= 6 || fillings(holes, position.stones_left()).is_some())
    }

    /// An engine that knows only what is in the tables, for a game that it suits. `None` if the memory is too small.
    pub fn new(run: &Run, game: &Game, tables: Option<&Tables>) -> Option<Self> {
        let position = game.position();
        // Room for the earlier positions of the game costs little, except in the keys of many players.
        let is_small = position.total() <= u8::MAX.into() && position.players() <= 3;
        let stones = if is_small { position.total() } else { position.stones_left() };
        let ring = Ring::for_stones(game.rules(), position.players(), position.holes(), stones);
        let knowledge = match ring.players {
            2 => Knowledge::new::<TwoPlayer>(run, ring, tables),
            _ => Knowledge::new::<Paranoid>(run, ring, tables),
        };
        let mut knowledge = knowledge.ok()?;
        let trainer = knowledge.kept.as_ref().and_then(|kept| Trainer::read(run, &knowledge.ring, kept));
        knowledge.network = trainer.as_ref().map(|trainer| Arc::new(trainer.network(&knowledge.ring)));
        Some(Self(Arc::new(Shared::new(knowledge, trainer))))
    }

    /// Whether it can search a game, and on the board that is fastest for it.
    pub fn serves(&self, game: &Game) -> bool {
        let (ring, position) = (&self.0.knowledge().ring, game.position());
        let fits_a_byte = |stones: u64| stones <= u8::MAX.into();
        (ring.rules, ring.players, ring.holes) == (game.rules(), position.players(), position.holes())
            && position.stones_left() <= ring.stones
            && fits_a_byte(position.stones_left()) == fits_a_byte(ring.stones)
    }

    /// About the memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.0.knowledge().bytes()
    }

    /// Begins a question about a game that it serves, and the positions that can follow.
    pub fn begin<'a>(&self, run: &'a Run, game: &Game) -> Box<dyn ExactSearch + 'a> {
        assert!(self.serves(game), "the engine is for another game than {}", game.position());
        let stones = game.position().stones_left();
        // Nearly all boards in reach are small, and each further width would add much to the time of a build.
        match self.0.knowledge().ring.layout {
            Layout::Lanes16 => self.begin_on::<Lanes<16>>(run, stones),
            Layout::Lanes32 => self.begin_on::<Lanes<32>>(run, stones),
            _ => self.begin_on::<Wide<u64>>(run, stones),
        }
    }

    fn begin_on<'a, B: Board>(&self, run: &'a Run, stones: u64) -> Box<dyn ExactSearch + 'a> {
        match self.0.knowledge().ring.players {
            2 => Box::new(Sliced::<B, TwoPlayer>::new(run, self.0.clone(), stones)),
            _ => Box::new(Sliced::<B, Paranoid>::new(run, self.0.clone(), stones)),
        }
    }
}
