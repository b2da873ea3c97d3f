//! The lemma: how many more stones a player is sure to bank, judged from her own side alone.
//!
//! A table gives three floors for each pattern of a side. It holds if no floor exceeds the stones on the side, nor
//! what is promised after any next step that she must allow for. The game ends, so by induction from its end she
//! banks her floor.

use std::mem;

use relay_mancala_rules::{Capture, Game, Pick, Player, Position, Relay, Rules, Troughs};

use super::packed::Packed;
use crate::{Allowance, Flaw, Rejection, allowance::Meter};

/// A side of nine holes has twenty million patterns.
const MOST_HOLES: usize = 8;
/// Patterns that are judged between two looks at the allowance.
const ROUND: usize = 1 << 16;

/// The stones in the holes of a side, and zeros after them.
type Side = [u64; MOST_HOLES];

/// The floors of one pattern, by what happens next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Floor {
    /// She is to move.
    pub moving: u8,
    /// Another player is to move, or is sowing beyond her side.
    pub waiting: u8,
    /// She is sowing beyond her side.
    pub sowing: u8,
}

/// A table of floors that the checker has accepted.
pub struct Floors {
    rules: Rules,
    players: usize,
    holes: usize,
    table: Vec<Floor>,
    packed: Packed,
}

/// The floors once a hand has been sown on her side, by whose hand it was.
#[derive(Clone, Copy)]
struct After {
    hers: u32,
    theirs: u32,
}

impl Floors {
    /// The number of patterns of a side, unless it is too long to have floors.
    pub fn patterns(holes: usize) -> Option<usize> {
        (holes <= MOST_HOLES).then(|| (3..holes + 3).product())
    }

    /// Judges a table, with an entry for each pattern in order, for the rules and the board of a game.
    pub fn verify(game: &Game, table: &[Floor], allowance: &Allowance) -> Result<Self, Rejection> {
        let column = |of: fn(&Floor) -> u8| table.iter().map(of).collect::<Vec<_>>();
        let columns =
            [column(|floor| floor.moving), column(|floor| floor.waiting), column(|floor| floor.sowing)];
        Self::check(game, &Packed::of(&columns.concat()), &Meter::new(allowance))
    }

    /// The table as a certificate holds it.
    pub fn packed(&self) -> &Packed {
        &self.packed
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.table[..]) + self.packed.bytes()
    }

    pub(crate) fn check(game: &Game, packed: &Packed, meter: &Meter) -> Result<Self, Rejection> {
        let (rules, players, holes) = (game.rules(), game.position().players(), game.position().holes());
        let count = Self::patterns(holes).ok_or(Flaw::NoFloors(MOST_HOLES))?;
        meter.hold(2 * count * size_of::<Floor>())?;
        let mut stream = packed.open("floors");
        let [moving, waiting, sowing] = [stream.next(count)?, stream.next(count)?, stream.next(count)?];
        stream.close()?;
        let floor = |at: usize| Floor { moving: moving[at], waiting: waiting[at], sowing: sowing[at] };
        let floors =
            Self { rules, players, holes, table: (0..count).map(floor).collect(), packed: packed.clone() };

        for first in (0..count).step_by(ROUND) {
            let round = first..count.min(first + ROUND);
            meter.generate_many(round.len())?;
            let judged = meter.in_parcels(round, |parcel| {
                parcel.map(|at| floors.side(at)).find(|&side| !floors.hold_for(side))
            })?;
            if let Some(side) = judged.into_iter().flatten().min() {
                return Err(Flaw::FloorTooHigh(side[..holes].to_vec()).into());
            }
        }
        Ok(floors)
    }

    pub(super) fn apply_to(&self, game: &Game) -> bool {
        (self.rules, self.players, self.holes)
            == (game.rules(), game.position().players(), game.position().holes())
    }

    /// The stones that a player is sure to bank from here on.
    pub(super) fn of(&self, position: &Position, player: Player) -> i64 {
        let floor = self.at(position.side(player));
        i64::from(if player == position.mover() { floor.moving } else { floor.waiting })
    }

    /// Any hand of this many stones or more passes the trough, and does the same to the side.
    fn cap(&self, hole: usize) -> usize {
        self.holes - hole + 1
    }

    fn at(&self, side: &[u64]) -> Floor {
        let digit = |hole: usize| side[hole].min(self.cap(hole) as u64) as usize;
        self.table[(0..self.holes).fold(0, |number, hole| number * (self.cap(hole) + 1) + digit(hole))]
    }

    fn side(&self, mut number: usize) -> Side {
        let mut side = Side::default();
        for hole in (0..self.holes).rev() {
            let states = self.cap(hole) + 1;
            (number, side[hole]) = (number / states, (number % states) as u64);
        }
        side
    }

    fn hold_for(&self, side: Side) -> bool {
        let Floor { moving, waiting, sowing } = self.at(&side);
        let (moving, waiting, sowing) = (u32::from(moving), u32::from(waiting), u32::from(sowing));
        // Where an empty side ends the game, she banks what she has. A rival may do nothing that she can see, and
        // her own hand may come to rest out there.
        let mut holds = u64::from(moving) <= side.iter().sum() && waiting <= moving && sowing <= waiting;

        let mut her_best = 0;
        for hole in (0..self.holes).filter(|&hole| side[hole] > 0) {
            let after = self.after_hand(emptied(side, hole), hole + 1, side[hole] as usize);
            her_best = her_best.max(after.hers);
            holds &= self.rules.pick == Pick::Own || waiting <= after.theirs;
        }
        for hand in 1..=self.holes + 2 {
            let after = self.after_hand(side, 0, hand);
            holds &= sowing <= after.hers && waiting <= after.theirs;
        }
        // Her last hole faces a rival's first, where only a hand that has just crossed her side can end.
        holds && moving <= her_best && (0..self.holes - 1).all(|hole| waiting <= self.if_captured(side, hole))
    }

    /// Her floor once a rival has captured a hole, and no limit if he cannot.
    fn if_captured(&self, side: Side, hole: usize) -> u32 {
        match self.rules.capture {
            Capture::None => u32::MAX,
            _ => self.at(&emptied(side, hole)).moving.into(),
        }
    }

    /// Sows a hand from the hole `first` on, with any relays on this side.
    fn after_hand(&self, mut side: Side, mut first: usize, mut hand: usize) -> After {
        let (holes, rules) = (self.holes, self.rules);
        let last = loop {
            let last = first + hand - 1;
            side[first..holes.min(last + 1)].iter_mut().for_each(|stones| *stones += 1);
            if last >= holes || side[last] == 1 || rules.relay == Relay::Off {
                break last;
            }
            (first, hand) = (last + 1, mem::take(&mut side[last]) as usize);
        };

        let Floor { moving, waiting, sowing } = self.at(&side);
        let (moving, waiting, sowing) = (u32::from(moving), u32::from(waiting), u32::from(sowing));
        let after_their_turn = if self.players == 2 { moving } else { waiting };
        if last < holes {
            let after_capture = || u32::from(self.at(&emptied(side, last)).waiting);
            let hers = match rules.capture {
                Capture::Always if side[last] == 1 => 1 + after_capture(),
                Capture::Occupied if side[last] == 1 => waiting.min(2 + after_capture()),
                _ => waiting,
            };
            return After { hers, theirs: after_their_turn };
        }
        let feeds_her = rules.troughs == Troughs::All;
        let theirs = match feeds_her && last == holes {
            true => 1 + after_their_turn,
            false => u32::from(feeds_her) + waiting.min(self.if_captured(side, holes - 1)),
        };
        After { hers: 1 + if last == holes { moving } else { sowing }, theirs }
    }
}

fn emptied(mut side: Side, hole: usize) -> Side {
    side[hole] = 0;
    side
}
