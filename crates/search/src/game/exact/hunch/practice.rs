//! Teaching the network by games against itself.
//!
//! A game is one path through the proof that the search would make: a team that expects to succeed plays its
//! cheapest move, and one that expects to fail plays any, the more often the larger its search. Each position's
//! forecast is then moved towards what those of its moves imply, corrected by how the game went on.

use std::collections::VecDeque;

use fastrand::Rng;
use fearless_simd::{Simd, dispatch};

use super::{
    Forecast, Network,
    features::Features,
    forecast::{exp2, log2},
    pupil::Pupil,
};
use crate::{
    board::{Board, Ring},
    game::exact::{
        child::{Child, Node},
        knowledge::Knowledge,
        standing::Standing,
    },
    run::{Meter, Stopped},
};

const RATE: f32 = 0.05;
/// How much of a surprise later in the game is passed back a move.
const TRACE: f32 = 0.7;
/// How often a move is picked at random, and how often a team that expects to fail plays its best chance.
const WHIM: f32 = 0.04;
const DEFIANCE: f32 = 0.3;
/// Games start with thresholds this far to either side of the one asked for.
const SPREAD: i64 = 4;
const GAMES_BETWEEN_SHARING: u64 = 6;
/// Learning from a position is much cheaper than playing to it, so each new one brings up this many recent ones again.
const REVIEWS: usize = 3;
const LESSONS: usize = 4096;
/// A longer game is cut off.
const MOST_MOVES: usize = 500;

/// A recent position, with its chance and size.
type Lesson = (Features, (f32, f32));

pub(crate) struct Practice {
    pupil: Pupil,
    lessons: VecDeque<Lesson>,
    rng: Rng,
    /// The positions that it has learned from.
    positions: u64,
}

/// A position of a game.
struct Ply<B, S> {
    /// The move that led to it, and that move's threshold.
    child: Child<B, S>,
    beta: i64,
    /// What its own moves imply, for the team that makes them.
    implied: Forecast,
    /// The forecast of the move that was made next, and how far the implied chance and size rest on it.
    expected: Forecast,
    reliance: (f32, f32),
}

impl Practice {
    /// The memory that it takes, if the board is short enough to have a network.
    pub(crate) fn bytes(ring: &Ring) -> Option<usize> {
        Some(Pupil::bytes(ring)? + LESSONS * size_of::<Lesson>())
    }

    pub(crate) fn new(ring: &Ring, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self { pupil: Pupil::new(ring, &mut rng), rng, positions: 0, lessons: VecDeque::new() }
    }

    pub(crate) fn network(&self) -> &Network {
        &self.pupil.network
    }

    /// How many positions to have learned from beside a search of `searched` positions.
    /// The share falls as the search grows, since a small network can learn only so much.
    fn warranted(searched: u64) -> u64 {
        (24.0 * exp2(0.65 * log2(searched as f32 + 1.0))) as u64
    }

    pub(crate) fn is_due(&self, searched: u64) -> bool {
        Self::warranted(searched) > 2 * self.positions
    }

    /// Plays from `root` and learns, ever more gently, as much as a search of `searched` positions warrants.
    pub(in crate::game::exact) fn run<B: Board, S: Standing>(
        &mut self,
        knowledge: &Knowledge,
        root: &Node<B, S>,
        searched: u64,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (end, mut plies, mut open) = (Self::warranted(searched), Vec::new(), Vec::new());
        let positions = end.saturating_sub(self.positions);
        let first_rate = RATE * exp2(-0.3 * log2(end as f32 / 3e5)).min(1.0);
        while self.positions < end {
            for _ in 0..GAMES_BETWEEN_SHARING {
                let start = Node { beta: root.beta + self.rng.i64(-SPREAD..=SPREAD), ..root.clone() };
                self.play(knowledge, start, &mut plies, &mut open, meter)?;
                let rate = first_rate * (end.saturating_sub(self.positions) as f32 / positions as f32 + 0.02);
                self.positions += plies.len() as u64 + 1;
                dispatch!(knowledge.ring.level, simd => self.learn(simd, knowledge, &mut plies, rate));
            }
            self.pupil.share(knowledge.ring.level);
        }
        Ok(())
    }

    fn play<B: Board, S: Standing>(
        &mut self,
        knowledge: &Knowledge,
        mut node: Node<B, S>,
        plies: &mut Vec<Ply<B, S>>,
        open: &mut Vec<Child<B, S>>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        while plies.len() < MOST_MOVES {
            open.clear();
            let succeeds = node.list_children(knowledge, node.beta, meter, open)?.0 >= node.beta;
            if succeeds || open.is_empty() {
                plies.last_mut().into_iter().for_each(|ply| ply.implied = Forecast::settled(succeeds));
                break;
            }
            self.pupil.network.forecast(knowledge.ring, open, node.beta);
            let implied = Forecast::of_moves(open.iter().map(|child| child.forecast));
            let (next, reliance) = self.choose(open, implied.chance());
            let child = open.swap_remove(next);
            if let Some(ply) = plies.last_mut() {
                (ply.implied, ply.expected, ply.reliance) = (implied, child.forecast, reliance);
            }
            let (beta, implied) = (node.beta, child.forecast.seen_by(child.same_team));
            node = child.node(beta);
            plies.push(Ply { child, beta, implied, expected: implied, reliance: (0.0, 0.0) });
        }
        Ok(())
    }

    /// The move to play, and how far the position's chance and size rest on it.
    #[inline(always)]
    fn choose<B, S>(&mut self, open: &[Child<B, S>], chance: f32) -> (usize, (f32, f32)) {
        let least = |by: fn(&Child<B, S>) -> f32| {
            (0..open.len())
                .reduce(|best, at| if by(&open[at]) < by(&open[best]) { at } else { best })
                .unwrap_or(0)
        };
        let (cheapest, surest) = (least(|child| child.price), least(|child| -child.forecast.odds));
        let next = if self.rng.f32() < WHIM {
            self.rng.usize(..open.len())
        } else if self.rng.f32() < chance {
            cheapest
        } else if self.rng.f32() < DEFIANCE {
            surest
        } else {
            let mut sizes = open.iter().map(|child| exp2(child.forecast.size));
            let mut pick = self.rng.f32() * sizes.clone().sum::<f32>();
            let found = sizes.position(|size| {
                pick -= size;
                pick <= 0.0
            });
            found.unwrap_or(surest)
        };
        let is = |best: usize| f32::from(u8::from(next == best));
        (next, (is(surest), chance * is(cheapest) + (1.0 - chance) * TRACE))
    }

    /// Goes through a game from its end.
    #[inline(always)]
    fn learn<V: Simd, B: Board, S: Standing>(
        &mut self,
        simd: V,
        knowledge: &Knowledge,
        plies: &mut Vec<Ply<B, S>>,
        rate: f32,
    ) {
        let (mut chance, mut size, mut features) = (0.0, 0.0, Features::ZERO);
        while let Some(Ply { child, beta, implied, expected, reliance }) = plies.pop() {
            chance = (implied.chance() + TRACE * reliance.0 * (chance - expected.chance())).clamp(0.0, 1.0);
            size = implied.size + TRACE * reliance.1 * (size - expected.size);
            features.read(simd, knowledge.ring, &child, beta);
            self.pupil.learn(simd, &features, (chance, size), rate);
            if self.lessons.len() == LESSONS {
                self.lessons.pop_front();
            }
            self.lessons.push_back((features, (chance, size)));
            for _ in 0..REVIEWS {
                let (features, target) = &self.lessons[self.rng.usize(..self.lessons.len())];
                self.pupil.learn(simd, features, *target, rate);
            }
            chance = if child.same_team { chance } else { 1.0 - chance };
        }
    }
}
