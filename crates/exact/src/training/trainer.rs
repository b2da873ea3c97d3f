//! How much the network practises, and the turns that threads take at teaching it.

use std::{collections::VecDeque, sync::Mutex};

use fastrand::Rng;
use fearless_simd::{Simd, dispatch};
use relay_mancala_board::{Board, Ring};
use relay_mancala_runtime::{Meter, Stopped};

use super::{
    learner::{Learner, Lesson},
    self_play::SelfPlay,
};
use crate::{
    child::Node,
    forecast::{exp2, log2},
    knowledge::Knowledge,
    ordering::Network,
    score_state::ScoreState,
};

const RATE: f32 = 0.05;
/// Learning from a position is much cheaper than playing to it, so each new one brings up this many recent ones again.
const REVIEWS: usize = 3;
const LESSONS: usize = 4096;
/// The rows share what they have learned after this many lessons. Sharing much more at once makes them overshoot.
const SHARED_LESSONS: usize = 150;
/// A thread plays a round of games with one network. Rounds grow to this many positions as the network settles.
const LONGEST_ROUND: usize = 600;

pub(crate) struct Trainer {
    learner: Learner,
    recent: VecDeque<Lesson>,
    /// The lessons since the rows last shared.
    unshared: usize,
    rng: Rng,
    /// The positions that it has learned from.
    positions: u64,
    /// What they were when the current bout began, and will be at its end.
    bout: (u64, u64),
}

impl Trainer {
    /// Teaching takes about as long as playing, so two threads can take turns at it.
    pub(crate) const THREADS: usize = 2;

    /// The memory that it takes, if the board is short enough to have a network.
    pub(crate) fn bytes(ring: &Ring) -> Option<usize> {
        // The rounds in play hold about as many lessons as are kept for review.
        Some(Learner::bytes(ring)? + 2 * LESSONS * size_of::<Lesson>())
    }

    pub(crate) fn new(ring: &Ring, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self {
            learner: Learner::new(ring, &mut rng),
            rng,
            positions: 0,
            bout: (0, 0),
            recent: VecDeque::new(),
            unshared: 0,
        }
    }

    pub(crate) fn network(&self, ring: &Ring) -> Network {
        let mut network = Network::zero(ring);
        dispatch!(ring.level, simd => self.learner.round_into(simd, &mut network));
        network
    }

    /// Begins a bout, if a search of `searched` positions warrants as much practice again as there has been.
    pub(crate) fn begin_bout(&mut self, searched: u64) -> bool {
        // The share falls as the search grows, since a small network can learn only so much.
        self.bout = (self.positions, (24.0 * exp2(0.65 * log2(searched as f32 + 1.0))) as u64);
        self.bout.1 > 2 * self.bout.0
    }

    /// Plays from `root` and teaches, by turns with any other thread, until the bout is over.
    pub(crate) fn take_part<B: Board, S: ScoreState>(
        practice: &Mutex<&mut Self>,
        knowledge: &Knowledge,
        root: &Node<B, S>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (ring, mut lessons, mut turn) =
            (&*knowledge.ring, Vec::new(), practice.lock().expect("no holder panics"));
        let (mut self_play, mut network) =
            (SelfPlay::new(knowledge, root, turn.rng.fork()), turn.network(ring));
        while turn.positions < turn.bout.1 {
            let (round, mut games) =
                ((turn.positions as usize / 100).clamp(SHARED_LESSONS, LONGEST_ROUND), 0);
            drop(turn);
            turn = loop {
                self_play.play(&network, &mut lessons, meter)?;
                games += 1;
                // Up to a point, another game is better than waiting for the other thread.
                match (lessons.len() + games) / round {
                    0 => {}
                    1 => {
                        if let Ok(turn) = practice.try_lock() {
                            break turn;
                        }
                    }
                    _ => break practice.lock().expect("no holder panics"),
                }
            };
            turn.positions += (lessons.len() + games) as u64;
            dispatch!(ring.level, simd => turn.teach(simd, &lessons, &mut network));
            lessons.clear();
        }
        Ok(())
    }

    /// Teaches the more gently the later in the bout, and brings a network up to date.
    #[inline(always)]
    fn teach<V: Simd>(&mut self, simd: V, lessons: &[Lesson], network: &mut Network) {
        let (start, end) = self.bout;
        let first_rate = RATE * exp2(-0.3 * log2(end as f32 / 3e5)).min(1.0);
        let rate = first_rate * (end.saturating_sub(self.positions) as f32 / (end - start) as f32 + 0.02);
        for lesson in lessons {
            self.learner.learn(simd, lesson, rate);
            if self.recent.len() == LESSONS {
                self.recent.pop_front();
            }
            self.recent.push_back(*lesson);
            for _ in 0..REVIEWS {
                self.learner.learn(simd, &self.recent[self.rng.usize(..self.recent.len())], rate);
            }
            self.unshared = (self.unshared + 1) % SHARED_LESSONS;
            if self.unshared == 0 {
                self.learner.share(simd);
            }
        }
        self.learner.round_into(simd, network);
    }
}
