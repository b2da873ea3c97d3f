//! The network as it learns, in floating point.

use fastrand::Rng;
use fearless_simd::Simd;
use relay_mancala_board::Ring;

use super::lanes::{Lanes, Row};
use crate::{
    forecast::Forecast,
    ordering::{
        Network,
        features::{COUNTS, Features, LONGEST_RING, ROWS},
        network::{DAMPING, SPARE_ROWS, UNIT},
    },
};

type Group = [Row; ROWS + SPARE_ROWS];
const LEAK: f32 = 1.0 / (1 << DAMPING) as f32;

pub(super) struct Learner {
    groups: Vec<Group>,
    /// The groups as they were when they last shared what they had learned.
    shared: Vec<Group>,
    odds: Row,
    size: Row,
}

/// A position, with its chance and size as the team that moves next sees them.
#[derive(Clone, Copy)]
pub(super) struct Lesson {
    pub(super) features: Features,
    pub(super) chance: f32,
    pub(super) size: f32,
}

/// How much of a group's common trend a row has.
#[inline(always)]
fn trend(row: usize) -> f32 {
    (row % COUNTS).min(16) as f32 * 0.25 - 0.5
}

impl Learner {
    /// The memory for one and for the copies of its network, if the board is short enough to have one.
    pub(super) fn bytes(ring: &Ring) -> Option<usize> {
        (ring.players * ring.holes <= LONGEST_RING).then_some(4 * Features::count(ring) * size_of::<Group>())
    }

    pub(super) fn new(ring: &Ring, rng: &mut Rng) -> Self {
        let mut random =
            |spread: f32| Row([[(); 16]; 2].map(|half| half.map(|()| spread * (rng.f32() - 0.5))));
        let group = |_| {
            let slope = random(0.3);
            std::array::from_fn(|at| {
                let mut row = random(0.2);
                let lanes = row.0.as_flattened_mut().iter_mut().zip(slope.0.as_flattened());
                lanes.for_each(|(lane, slope)| *lane += slope * trend(at));
                row
            })
        };
        let groups: Vec<Group> = (0..Features::count(ring)).map(group).collect();
        Self { shared: groups.clone(), groups, odds: random(1.0), size: random(1.0) }
    }

    /// Every weight, in the order of a file.
    pub(super) fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        let rows = self.groups.iter_mut().flat_map(|group| &mut group[..ROWS]);
        rows.chain([&mut self.odds, &mut self.size]).flat_map(|row| row.0.as_flattened_mut())
    }

    pub(super) fn set_weights(&mut self, weights: impl Iterator<Item = f32>) {
        self.weights().zip(weights).for_each(|(weight, new)| *weight = new);
        self.shared.clone_from(&self.groups);
    }

    /// Moves the forecast towards a lesson.
    #[inline(always)]
    pub(super) fn learn<V: Simd>(&mut self, simd: V, Lesson { features, chance, size }: &Lesson, rate: f32) {
        let mut sum = Lanes::of(simd, &Row::default());
        for (group, &feature) in self.groups.iter().zip(features.all()) {
            sum = sum.plus(Lanes::of(simd, &group[usize::from(feature) % ROWS]));
        }
        let hidden = sum.gated(sum, LEAK);
        let said = Forecast {
            odds: hidden.dot(Lanes::of(simd, &self.odds)),
            size: hidden.dot(Lanes::of(simd, &self.size)),
        };
        let odds_error = 1.5 * rate * (chance - said.chance());
        let size_error = 0.3 * rate * (size - said.size).clamp(-3.0, 3.0);
        let step =
            Lanes::of(simd, &self.odds).times(odds_error).plus(Lanes::of(simd, &self.size).times(size_error));
        let step = step.gated(hidden, LEAK);
        // These two rows take part in every lesson, so they learn more slowly.
        hidden.times(0.1 * odds_error).add_to(simd, &mut self.odds);
        hidden.times(0.1 * size_error).add_to(simd, &mut self.size);
        for (group, &feature) in self.groups.iter_mut().zip(features.all()) {
            step.add_to(simd, &mut group[usize::from(feature) % ROWS]);
        }
    }

    /// Passes on what each row has learned to its twin in the other half, and as a trend to its whole group.
    /// So rare counts learn too.
    #[inline(always)]
    pub(super) fn share<V: Simd>(&mut self, simd: V) {
        for (rows, before) in self.groups.iter_mut().zip(&mut self.shared) {
            let zero = Lanes::of(simd, &Row::default());
            let (mut slope, mut threat) = (zero, zero);
            let exposure = |row: usize| (row / COUNTS) as f32 * (1.0 + trend(row));
            for (at, (row, before)) in rows[..ROWS].iter().zip(&mut *before).enumerate() {
                let change = Lanes::of(simd, row).plus(Lanes::of(simd, before).times(-1.0));
                slope = slope.plus(change.times(0.1 * trend(at)));
                threat = threat.plus(change.times(0.1 * exposure(at)));
                change.store(before);
            }
            for (at, row) in rows[..ROWS].iter_mut().enumerate() {
                let twins = Lanes::of(simd, &before[at ^ COUNTS]);
                twins.plus(slope.times(trend(at))).plus(threat.times(exposure(at))).add_to(simd, row);
            }
            *before = *rows;
        }
    }

    #[inline(always)]
    pub(super) fn round_into<V: Simd>(&self, simd: V, network: &mut Network) {
        for (rows, rounded) in self.groups.iter().zip(&mut network.groups) {
            for (row, rounded) in rows[..ROWS].iter().zip(rounded) {
                Lanes::of(simd, row).times(UNIT).round_into(rounded);
            }
        }
        Lanes::of(simd, &self.odds).times(UNIT).round_into(&mut network.odds);
        Lanes::of(simd, &self.size).times(UNIT).round_into(&mut network.size);
    }
}
