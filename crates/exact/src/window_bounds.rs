//! Bounds from the checker's [`WindowFloors`], for three or more players and for sides of over eight holes.
//!
//! A side's own floor says little of a lead over the fullest of several troughs. These also count the stones that each
//! rival cannot help banking, whose turn it is, and the stones that are bound to flow in from the side before.

use std::sync::Arc;

use fearless_simd::{Simd, prelude::*, u8x16};
use relay_mancala_board::{Board, Ring};
use relay_mancala_proof::{Allowance, ByTurn, WindowFloors};
use relay_mancala_rules::{Game, limits};
use relay_mancala_runtime::{Lease, Run};

use crate::{
    child::seen_by,
    score_state::ScoreState,
    side::{Holes, Patterns, packed},
};

/// The window on a longer side than any window. One more hole would take ten times as long to table.
const PART_OF_A_SIDE: usize = 7;

fn width(ring: &Ring) -> usize {
    if ring.holes <= WindowFloors::WIDEST { ring.holes } else { PART_OF_A_SIDE }
}

pub(super) struct WindowBounds {
    pub(super) floors: Arc<WindowFloors>,
    patterns: Patterns,
    /// From each hole to the trough, twice, for two sides.
    distances: [Holes; 2],
    lease: Lease,
}

impl WindowBounds {
    /// About the work that they take, or `None` if the board can have none.
    pub(super) fn cost(ring: &Ring) -> Option<u64> {
        ((ring.players > 2 || ring.holes > WindowFloors::WIDEST) && WindowFloors::suit(ring.rules))
            .then(|| WindowFloors::work(width(ring)))
    }

    /// `None` if the memory or the time is too little.
    pub(super) fn new(run: &Run, ring: &Ring) -> Option<Self> {
        let (mut lease, bytes) = (run.lease(), WindowFloors::bytes_to_make(width(ring)));
        lease.grow(bytes).ok()?;
        let game = Game::start(ring.rules, ring.players, ring.holes, 1).ok()?;
        let allowance = Allowance { must_stop: &|| run.is_spent(), ..Allowance::default() };
        let floors = Arc::new(WindowFloors::new(&game, width(ring), &allowance).ok()?);
        lease.shrink(bytes - floors.bytes());
        let distance = |hole: usize| if hole < ring.holes { (ring.holes - hole) as u8 } else { u8::MAX };
        let distances = [std::array::from_fn(distance); 2];
        Some(Self { floors, patterns: Patterns::new(width(ring)), distances, lease })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.lease.bytes()
    }

    /// Bounds on the value of a position, for sides of any length.
    #[inline(never)]
    pub(super) fn get_plainly<B: Board, S: ScoreState>(
        &self,
        ring: &Ring,
        board: &B,
        score: S,
        left: i64,
    ) -> (i64, i64) {
        let (players, mut floors) = (S::PLAYERS.unwrap_or(ring.players), [[0; _]; limits::PLAYERS]);
        for side in 0..players {
            floors[(score.seat().unwrap_or(0) + side) % players] =
                self.floors.of_seat(side, |cell| board.get(cell));
        }
        value_bounds(&floors[..players], score, left)
    }

    /// The same, where the window is the whole side.
    #[inline(always)]
    pub(super) fn get<V: Simd, B: Board, S: ScoreState>(
        &self,
        simd: V,
        ring: &Ring,
        board: &B,
        score: S,
        left: i64,
    ) -> (i64, i64) {
        // Three is by far the commonest number, and a constant unrolls the loops.
        match ring.players {
            3 => self.for_players(simd, ring, board, score, left, 3),
            players => self.for_players(simd, ring, board, score, left, players),
        }
    }

    #[inline(always)]
    fn for_players<V: Simd, B: Board, S: ScoreState>(
        &self,
        simd: V,
        ring: &Ring,
        board: &B,
        score: S,
        left: i64,
        players: usize,
    ) -> (i64, i64) {
        let (mut patterns, mut overflows) = ([[0; 2]; limits::PLAYERS / 2], [[0; 2]; limits::PLAYERS / 2]);
        for pair in 0..players.div_ceil(2) {
            let sides = board.two_sides(simd, ring, pair);
            let beyond = sides.saturating_sub(u8x16::from_slice(simd, self.distances.as_flattened()));
            patterns[pair] = self.patterns.numbers(simd, sides);
            overflows[pair] = packed(beyond.min(u8x16::splat(simd, 31)));
        }
        let (mover, mut floors) = (score.seat().unwrap_or(0), [[0; _]; limits::PLAYERS]);
        for side in 0..players {
            // The product sums the bytes in its highest.
            let owed =
                overflows.as_flattened()[(side + players - 1) % players].wrapping_mul(u64::MAX / 255) >> 56;
            floors[(mover + side) % players] = self.floors.get(patterns.as_flattened()[side], owed as usize);
        }
        value_bounds(&floors[..players], score, left)
    }
}

/// For the team that is to move, from the floors of each seat, counted from the hero's.
#[inline(always)]
fn value_bounds<S: ScoreState>(floors: &[ByTurn], score: S, left: i64) -> (i64, i64) {
    let mover = score.seat().unwrap_or(0);
    seen_by(mover == 0, WindowFloors::lead_bounds(floors, mover, |seat| -score.behind(seat), left))
}
