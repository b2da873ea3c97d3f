//! Following one side's moves against every reply, layer by layer.
//!
//! Each move banks a stone or carries stones nearer to a trough, so it leads to a later layer. The walk holds only the
//! layers that are still to come, and the positions of one layer can be judged side by side.

use std::ops::Range;

use relay_mancala_rules::{Game, Hole, Player, Position};

use super::{
    floors::Floors,
    obligation::{Frame, Obligation, fits_a_certificate},
};
use crate::{Flaw, Promise, Rejection, WindowFloors, allowance::Meter};

/// Obligations that are judged between two looks at the allowance, unless its memory is too small for their moves.
const ROUND: usize = 1 << 14;

/// Positions with the same player to move, none of which can follow another.
pub struct Layer<'a> {
    frame: Frame<'a>,
    mover: Player,
    obligations: &'a [Obligation],
}

impl Layer<'_> {
    /// The number of its positions.
    pub fn size(&self) -> usize {
        self.obligations.len()
    }

    /// One of them, with its troughs shifted so that the bound of the promise is zero.
    pub fn game(&self, index: usize) -> Game {
        self.frame.game(self.obligations[index], self.mover)
    }

    /// What the chosen moves leave to be shown, or all moves if none are chosen.
    fn expand(&self, parcel: Range<usize>, chosen: Option<&[u8]>, depths: Depths) -> Result<Expanded, Flaw> {
        let mut expanded = Expanded::default();
        for index in parcel {
            let game = self.game(index);
            let mut follow = |mut next: Game, hole: Hole| {
                next.play(hole).ok()?;
                if !self.frame.is_safe(next.position()) {
                    self.frame.promise.is_kept(&next, self.frame.hero).is_none().then_some(())?;
                    expanded
                        .owed
                        .push((depths.of(next.position()), self.frame.obligation(next.position(), 0)));
                }
                Some(())
            };
            let is_kept = match chosen {
                Some(cells) => {
                    game.position().hole_at(cells[index].into()).and_then(|hole| follow(game, hole))
                }
                None => game.moves().try_for_each(|hole| {
                    expanded.generated += 1;
                    follow(game.clone(), hole)
                }),
            };
            is_kept.ok_or_else(|| Flaw::Strays(self.holes(index)))?;
        }
        Ok(expanded)
    }

    /// A position without its troughs, which the walk does not know.
    fn holes(&self, index: usize) -> String {
        let game = self.game(index);
        let side =
            |player| game.position().side(player).iter().map(u64::to_string).collect::<Vec<_>>().join(",");
        game.position().seats().map(|player| side(player) + "/").collect::<String>() + &self.mover.to_string()
    }
}

#[derive(Default)]
struct Expanded {
    /// Each with the depth of its layer.
    owed: Vec<(usize, Obligation)>,
    generated: usize,
}

/// Numbers the layers by stones left, then by their distances to the next trough, then by the mover.
#[derive(Clone, Copy)]
struct Depths {
    distances: usize,
}

impl Depths {
    fn of(self, position: &Position) -> usize {
        let (mut stones, mut distance) = (0, 0);
        for player in position.seats() {
            for (away, &count) in (1..).zip(position.side(player).iter().rev()) {
                (stones, distance) = (stones + count, distance + away * count);
            }
        }
        (stones as usize * self.distances + distance as usize) * position.players() + position.mover().seat()
    }
}

/// Shows a promise about the lead of `hero`. `choose` gives a cell for each position where the promising side moves.
pub(super) fn walk(
    start: &Game,
    hero: Player,
    promise: Promise,
    floors: Option<&Floors>,
    windows: &[&WindowFloors],
    meter: &Meter,
    choose: &mut dyn FnMut(&Layer) -> Result<Vec<u8>, Rejection>,
) -> Result<(), Rejection> {
    let position = start.position();
    fits_a_certificate(position).ok_or(Flaw::NoCertificate)?;
    if let Some(is_kept) = promise.is_kept(start, hero) {
        return Ok(is_kept.ok_or_else(|| Flaw::ResultMissed(position.clone()))?);
    }
    let (bound, promise) = match promise {
        Promise::AtLeast(bound) => (bound, Promise::AtLeast(0)),
        Promise::AtMost(bound) => (bound, Promise::AtMost(0)),
    };
    let (players, holes) = (position.players(), position.holes());
    let frame = Frame { rules: start.rules(), players, holes, hero, promise, floors, windows };
    let depths = Depths { distances: position.stones_left() as usize * holes + 1 };

    let mut layers = vec![Vec::new(); depths.of(position)];
    layers.push(vec![frame.obligation(position, bound)]);
    // The moves of a round are held until all are judged, in lists with room to spare.
    let bytes_each = 2 * players * holes * size_of::<(usize, Obligation)>();
    let round = (meter.free_memory() / 8 / bytes_each as u64).clamp(1, ROUND as u64) as usize;
    let fixed = size_of_val(&layers[..]) + round * bytes_each;
    meter.hold(fixed + size_of::<Obligation>())?;

    while let Some(mut obligations) = layers.pop() {
        frame.thin(&mut obligations);
        let mover = Player::new(layers.len() % players);
        let is_choosing = (mover == hero) == matches!(promise, Promise::AtLeast(_));
        for obligations in obligations.chunks(round) {
            let layer = Layer { frame, mover, obligations };
            let chosen = is_choosing.then(|| choose(&layer)).transpose()?;
            chosen
                .as_ref()
                .is_none_or(|cells| cells.len() == layer.size())
                .ok_or(Flaw::StreamBroken("moves"))?;
            for expanded in
                meter.in_parcels(0..layer.size(), |parcel| layer.expand(parcel, chosen.as_deref(), depths))?
            {
                let Expanded { owed, generated } = expanded?;
                meter.generate_many(generated)?;
                for (depth, obligation) in owed {
                    meter.push(&mut layers[depth], obligation)?;
                }
            }
        }
        meter.release(obligations.capacity() * size_of::<Obligation>());
    }
    meter.release(fixed);
    Ok(())
}
