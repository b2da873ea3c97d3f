//! The network that makes forecasts.
//!
//! Each feature of a position picks one row of weights from a group of its own: each hole by its stones and whether
//! it can be captured, each team by the stones that it still needs, and each side by its moves into its trough.
//! The rows are summed, negative lanes are damped, and two more rows turn that into the odds and the size.

use std::hint::select_unpredictable;

use fastrand::Rng;
use fearless_simd::{Level, Simd, dispatch};

use super::{
    Forecast,
    lanes::{Lanes, Row},
};
use crate::{
    board::{Board, Ring},
    game::exact::{child::Child, knowledge::Knowledge, side::MOST_HOLES, standing::Standing},
};

/// Larger counts look like the last of these.
const COUNTS: usize = 32;
/// The second half of a group is for a hole that can be captured.
type Group = [Row; 2 * COUNTS];
const LEAK: f32 = 0.05;
/// On a longer board there is too much to learn.
const MOST_GROUPS: usize = 64;

#[derive(Clone)]
pub(crate) struct Network {
    /// The groups that are indexed by a count, then the two for the moves into a trough.
    groups: Vec<Group>,
    /// The former, as they were when they last shared what they had learned.
    shared: Vec<Group>,
    odds: Row,
    size: Row,
}

/// How much of a group's common trend a row has.
#[inline(always)]
fn trend(row: usize) -> f32 {
    (row % COUNTS).min(16) as f32 * 0.25 - 0.5
}

impl Network {
    /// The memory that one takes, if the board is short enough to have one.
    pub(crate) fn bytes(ring: &Ring) -> Option<usize> {
        let groups = ring.players * ring.holes + 4;
        (groups <= MOST_GROUPS).then_some(2 * groups * size_of::<Group>())
    }

    pub(super) fn new(ring: &Ring, rng: &mut Rng) -> Self {
        let mut random =
            |spread: f32| Row([[(); 16]; 2].map(|half| half.map(|()| spread * (rng.f32() - 0.5))));
        let counted = ring.players * ring.holes + 2;
        let group = |number: usize| {
            let slope = random(if number < counted { 0.3 } else { 0.0 });
            std::array::from_fn(|at| {
                let mut row = random(0.2);
                let lanes = row.0.as_flattened_mut().iter_mut().zip(slope.0.as_flattened());
                lanes.for_each(|(lane, slope)| *lane += slope * trend(at));
                row
            })
        };
        let groups: Vec<Group> = (0..counted + 2).map(group).collect();
        Self { shared: groups[..counted].to_vec(), groups, odds: random(1.0), size: random(1.0) }
    }

    /// Gives a forecast to each move, whose bounds must leave `beta` open.
    #[inline(never)]
    pub(in crate::game::exact) fn forecast<B: Board, S: Standing>(
        &self,
        knowledge: &Knowledge,
        children: &mut [Child<B, S>],
        beta: i64,
    ) {
        dispatch!(knowledge.ring.level, simd => for child in children {
            child.expect(self.read(simd, self.hidden(simd, knowledge, child, beta)).seen_by(child.same_team));
        });
    }

    /// Moves the forecast towards a chance and a size, as the team that moves next sees them.
    #[inline(always)]
    pub(super) fn learn<V: Simd, B: Board, S: Standing>(
        &mut self,
        simd: V,
        knowledge: &Knowledge,
        (child, beta): (&Child<B, S>, i64),
        (chance, size): (f32, f32),
        rate: f32,
    ) {
        let hidden = self.hidden(simd, knowledge, child, beta);
        let said = self.read(simd, hidden);
        let odds_error = 1.5 * rate * (chance - said.chance());
        let size_error = 0.3 * rate * (size - said.size).clamp(-3.0, 3.0);
        let step =
            Lanes::of(simd, &self.odds).times(odds_error).plus(Lanes::of(simd, &self.size).times(size_error));
        let step = step.gated(hidden, LEAK);
        // These two rows take part in every lesson, so they learn more slowly.
        hidden.times(0.1 * odds_error).add_to(simd, &mut self.odds);
        hidden.times(0.1 * size_error).add_to(simd, &mut self.size);
        for_each_row(
            knowledge,
            child,
            beta,
            #[inline(always)]
            |group, row| step.add_to(simd, &mut self.groups[group][row]),
        );
    }

    /// Passes on what each row has learned to its twin in the other half, and as a trend to its whole group.
    /// So rare counts learn too.
    pub(super) fn share(&mut self, level: Level) {
        dispatch!(level, simd => self.share_with(simd));
    }

    #[inline(always)]
    fn share_with<V: Simd>(&mut self, simd: V) {
        for (rows, before) in self.groups.iter_mut().zip(&mut self.shared) {
            let zero = Lanes::of(simd, &Row::default());
            let (mut slope, mut threat) = (zero, zero);
            let exposure = |row: usize| (row / COUNTS) as f32 * (1.0 + trend(row));
            for (at, (row, before)) in rows.iter().zip(&mut *before).enumerate() {
                let change = Lanes::of(simd, row).plus(Lanes::of(simd, before).times(-1.0));
                slope = slope.plus(change.times(0.3 * trend(at)));
                threat = threat.plus(change.times(0.3 * exposure(at)));
                change.store(before);
            }
            for (at, row) in rows.iter_mut().enumerate() {
                let twins = Lanes::of(simd, &before[at ^ COUNTS]);
                twins.plus(slope.times(trend(at))).plus(threat.times(exposure(at))).add_to(simd, row);
            }
            *before = *rows;
        }
    }

    #[inline(always)]
    fn hidden<V: Simd, B: Board, S: Standing>(
        &self,
        simd: V,
        knowledge: &Knowledge,
        child: &Child<B, S>,
        beta: i64,
    ) -> Lanes<V> {
        let mut sum = Lanes::of(simd, &Row::default());
        for_each_row(
            knowledge,
            child,
            beta,
            #[inline(always)]
            |group, row| sum = sum.plus(Lanes::of(simd, &self.groups[group][row])),
        );
        sum.gated(sum, LEAK)
    }

    #[inline(always)]
    fn read<V: Simd>(&self, simd: V, hidden: Lanes<V>) -> Forecast {
        Forecast {
            odds: hidden.dot(Lanes::of(simd, &self.odds)),
            size: hidden.dot(Lanes::of(simd, &self.size)),
        }
    }
}

/// The features of a child whose bounds leave `beta` open, as the player who moves next sees it.
#[inline(always)]
fn for_each_row<B: Board, S: Standing>(
    knowledge: &Knowledge,
    child: &Child<B, S>,
    beta: i64,
    mut visit: impl FnMut(usize, usize),
) {
    let [movers, others] = child.marks;
    let mut threatened =
        usize::from(others.threatens) | usize::from(movers.threatens) << knowledge.ring.holes.min(MOST_HOLES);
    let mut group = 0;
    for stones in child.holes(knowledge) {
        visit(group, stones.min(COUNTS - 1) + threatened % 2 * COUNTS);
        (group, threatened) = (group + 1, threatened / 2);
    }
    // Between two players a stone changes the lead by two.
    let per_stone = if S::PLAYERS == Some(2) { 2 } else { 1 };
    let (short, over) = ((beta - child.low) as usize / per_stone, (child.high - beta) as usize / per_stone);
    let (needed, spare) = select_unpredictable(child.same_team, (short, over), (over, short));
    visit(group, needed.min(COUNTS - 1));
    visit(group + 1, spare.min(COUNTS - 1));
    visit(group + 2, usize::from(movers.homing) % (2 * COUNTS));
    // With more than two players, the mover's seat says more than the next side does.
    visit(group + 3, child.standing.seat().unwrap_or(others.homing.into()) % (2 * COUNTS));
}
