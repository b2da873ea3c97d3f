//! Certificates: a promise shown by one move for each position that a walk meets, and by a lemma that ends the walk early.
//!
//! docs/certificates.md defines the format and says why it is sound.

mod floors;
mod obligation;
mod packed;
mod walk;

pub use floors::{Floor, Floors};
pub use obligation::fits_a_certificate;
pub use packed::Packed;
use packed::Packer;
use relay_mancala_rules::{Game, Hole, Player};
use serde::{Deserialize, Serialize};
pub use walk::Layer;

use crate::{Allowance, Flaw, Promise, Rejection, WindowFloors, allowance::Meter};

/// The evidence for either side's promise, or for both.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    /// The table of [`Floors`], if the walks use one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub floors: Option<Packed>,
    /// Her moves, which make her lead at least the bound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_least: Option<Packed>,
    /// The others' moves, which keep it to at most the bound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_most: Option<Packed>,
}

impl Certificate {
    /// The moves of the side that makes a promise.
    pub fn moves(&self, promise: Promise) -> Option<&Packed> {
        match promise {
            Promise::AtLeast(_) => self.at_least.as_ref(),
            Promise::AtMost(_) => self.at_most.as_ref(),
        }
    }

    /// How the hero begins, if she is to move. Until her turn ends each layer is one position, so the moves are a line.
    pub(crate) fn opening(&self, mut game: Game) -> Vec<Hole> {
        let Some(mut moves) = self.at_least.as_ref().map(|moves| moves.open("moves")) else {
            return Vec::new();
        };
        let mut again = true;
        let next = || {
            again.then_some(())?;
            let hole = game.position().hole_at(moves.next(1).ok()?[0].into())?;
            again = game.play(hole).ok()?.again;
            Some(hole)
        };
        std::iter::from_fn(next).collect()
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        [&self.floors, &self.at_least, &self.at_most].into_iter().flatten().map(Packed::bytes).sum()
    }
}

/// Judges one side's moves for a promise about the lead of `hero`.
pub(crate) fn check(
    start: &Game,
    hero: Player,
    promise: Promise,
    moves: &Packed,
    floors: Option<&Floors>,
    windows: &[&WindowFloors],
    meter: &Meter,
) -> Result<(), Rejection> {
    let mut moves = moves.open("moves");
    walk::walk(start, hero, promise, floors, windows, meter, &mut |layer| Ok(moves.next(layer.size())?))?;
    Ok(moves.close()?)
}

/// Gives a cell to lift for each position of a layer, or gives up.
pub type Adviser<'a> = dyn FnMut(&Layer) -> Option<Vec<u8>> + 'a;

/// Judges a promise with moves that an adviser gives as they are needed, and returns those moves.
///
/// This is the walk that judges a certificate, so nothing rests on the adviser, and the moves need no second check.
pub fn certify(
    start: &Game,
    hero: Player,
    promise: Promise,
    floors: Option<&Floors>,
    window: Option<&WindowFloors>,
    adviser: &mut Adviser,
    allowance: &Allowance,
) -> Result<Packed, Rejection> {
    floors.is_none_or(|floors| floors.apply_to(start)).ok_or(Flaw::Unused("table of floors"))?;
    window.map_or(Ok(()), |window| window.check_game(start))?;
    let (meter, mut packer) = (&Meter::new(allowance), Packer::new());
    walk::walk(start, hero, promise, floors, window.as_slice(), meter, &mut |layer| {
        let cells = adviser(layer).ok_or(Rejection::Undecided)?;
        meter.hold(packer.add(&cells))?;
        Ok(cells)
    })?;
    Ok(packer.finish())
}
