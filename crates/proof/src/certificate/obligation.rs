//! A position in which a promise is still to be shown, as one number.
//!
//! From the top down, the number has for each hole a one for each stone and then a zero, and after them a byte for
//! each rival: his *demand*. Their order as numbers is thus the dictionary order of holes and demands.

use relay_mancala_rules::{Game, Player, Position, Rules};

use super::floors::Floors;
use crate::{Promise, WindowFloors};

pub(super) type Obligation = u128;

/// The most that holes, stones in holes and eight for each rival may add up to.
const MOST_MARKS: u64 = Obligation::BITS as u64;
/// The byte for a demand of zero, and the hero's trough in the game of an obligation.
const LEVEL: i64 = 128;

/// Whether a position, and so each that can follow it, is small enough for a certificate.
pub fn fits_a_certificate(position: &Position) -> bool {
    let (players, holes) = (position.players() as u64, position.holes() as u64);
    players > 1 && players * holes + position.stones_left() + 8 * (players - 1) <= MOST_MARKS
}

/// What all obligations of one walk have in common.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub(super) rules: Rules,
    pub(super) players: usize,
    pub(super) holes: usize,
    pub(super) hero: Player,
    /// In the game of an obligation the troughs are shifted, so that the bound of this promise is zero.
    pub(super) promise: Promise,
    pub(super) floors: Option<&'a Floors>,
    pub(super) windows: &'a [&'a WindowFloors],
}

impl Frame<'_> {
    /// Whether the promise is kept if each player of the promising side banks just her floor.
    pub(super) fn is_safe(&self, position: &Position) -> bool {
        if self.windows.iter().any(|window| window.secure(position, self.hero, self.promise)) {
            return true;
        }
        let floor = |player| self.floors.map_or(0, |floors| floors.of(position, player));
        let left = position.stones_left() as i64;
        if let Promise::AtLeast(_) = self.promise {
            return position.lead(self.hero) + 2 * floor(self.hero) - left >= 0;
        }
        let (mut hers, mut fullest) = (position.trough(self.hero) as i64 + left, 0);
        for rival in self.rivals() {
            let floor = floor(rival);
            (hers, fullest) = (hers - floor, fullest.max(position.trough(rival) as i64 + floor));
        }
        hers <= fullest
    }

    /// The obligation to keep a promise with this bound, which the stones left must leave open.
    pub(super) fn obligation(&self, position: &Position, bound: i64) -> Obligation {
        let mut number: Obligation = 0;
        for player in position.seats() {
            for &stones in position.side(player) {
                number = number << (stones + 1) | !(Obligation::MAX << stones) << 1;
            }
        }
        let (hers, left) = (position.trough(self.hero) as i64, position.stones_left() as i64);
        self.rivals().fold(number, |number, rival| {
            // A rival who is further behind than this cannot matter either.
            let ahead = (position.trough(rival) as i64 - hers + bound).max(-left - 1);
            number << 8 | (LEVEL + self.sign() * ahead) as Obligation
        })
    }

    /// The game in which an obligation is to keep the frame's promise.
    pub(super) fn game(&self, obligation: Obligation, mover: Player) -> Game {
        let mut cells = vec![LEVEL as u64; self.players * (self.holes + 1)];
        let mut rest = obligation;
        for rival in self.rivals().rev() {
            let ahead = self.sign() * (i64::from(rest as u8) - LEVEL);
            cells[rival.seat() * (self.holes + 1) + self.holes] = (LEVEL + ahead) as u64;
            rest >>= 8;
        }
        for side in cells.rchunks_exact_mut(self.holes + 1) {
            for stones in side[..self.holes].iter_mut().rev() {
                *stones = (rest >> 1).trailing_ones().into();
                rest >>= *stones + 1;
            }
        }
        let position = Position::from_cells(self.holes, cells, mover).expect("it was made from a position");
        Game::new(self.rules, position).expect("it was made from a game")
    }

    /// Sorts the obligations of one mover, greatest first, and drops each that follows from an earlier one: the holes
    /// are the same, and no demand is greater.
    pub(super) fn thin(&self, obligations: &mut Vec<Obligation>) {
        obligations.sort_unstable_by(|first, second| second.cmp(first));
        let (rivals, mut kept) = (self.players - 1, 0);
        let demands = |obligation: Obligation| obligation.to_le_bytes().into_iter().take(rivals);
        for at in 0..obligations.len() {
            let next = obligations[at];
            let alike =
                obligations[..kept].iter().rev().take_while(|&&other| (other ^ next) >> (8 * rivals) == 0);
            if alike.copied().all(|other| demands(next).zip(demands(other)).any(|(own, other)| own > other)) {
                (obligations[kept], kept) = (next, kept + 1);
            }
        }
        obligations.truncate(kept);
    }

    /// A rival who is further ahead makes her promise harder, and theirs easier.
    fn sign(&self) -> i64 {
        if let Promise::AtLeast(_) = self.promise { 1 } else { -1 }
    }

    fn rivals(&self) -> impl DoubleEndedIterator<Item = Player> {
        (0..self.players).map(Player::new).filter(|&player| player != self.hero)
    }
}
