//! How much the network practises, and the turns that threads take at teaching it.

use std::{collections::VecDeque, sync::Mutex};

use fastrand::Rng;
use fearless_simd::{Simd, dispatch};
use relay_mancala_board::{Board, Ring};
use relay_mancala_runtime::{Lease, Meter, Pages, Run, Stopped};

use super::{
    learner::{Learner, Lesson},
    self_play::SelfPlay,
};
use crate::{
    child::Node,
    forecast::{exp2, log2},
    kept::Kept,
    knowledge::Knowledge,
    ordering::Network,
    score_state::ScoreState,
};

const NAME: &str = "network";
const RATE: f32 = 0.05;
/// The positions that are practised, for a power of those searched.
const PRACTICE: u64 = 24;
/// A bout that is less than this fraction of all practice would unsettle the network more than it would teach it.
const LEAST_BOUT: u64 = 8;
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
    _lease: Lease,
}

impl Trainer {
    /// Teaching takes about as long as playing, so two threads can take turns at it.
    pub(crate) const THREADS: usize = 2;

    /// The memory that it takes, if the board is short enough to have a network.
    fn bytes(ring: &Ring) -> Option<usize> {
        // The rounds in play hold about as many lessons as are kept for review.
        Some(Learner::bytes(ring)? + 2 * LESSONS * size_of::<Lesson>())
    }

    /// `None` if the board is too long for a network, or the memory too small.
    pub(crate) fn new(run: &Run, ring: &Ring) -> Option<Self> {
        let (mut rng, mut lease) = (Rng::with_seed(run.budget.seed), run.lease());
        lease.grow(Self::bytes(ring)?).ok()?;
        Some(Self {
            learner: Learner::new(ring, &mut rng),
            rng,
            positions: 0,
            bout: (0, 0),
            recent: VecDeque::new(),
            unshared: 0,
            _lease: lease,
        })
    }

    /// One that goes on from the network in the folder, if there is one.
    pub(crate) fn read(run: &Run, ring: &Ring, kept: &Kept) -> Option<Self> {
        let mut trainer = Self::new(run, ring)?;
        let file;
        (trainer.positions, file) = trainer.better_in(run, kept)?;
        trainer.learner.set_weights(file[8..].as_chunks().0.iter().map(|&weight| f32::from_le_bytes(weight)));
        Some(trainer)
    }

    /// Puts the network into the folder, unless that has one with more practice.
    pub(crate) fn keep(&mut self, run: &Run, kept: &Kept) {
        if self.better_in(run, kept).is_none() {
            let weights = self.learner.weights().flat_map(|weight| weight.to_le_bytes());
            kept.keep(
                run,
                NAME,
                &self.positions.to_le_bytes().into_iter().chain(weights).collect::<Vec<_>>(),
            );
        }
    }

    /// The file holds the positions practised, and then the weights.
    fn better_in(&mut self, run: &Run, kept: &Kept) -> Option<(u64, Pages)> {
        let file = kept.read(run, NAME, 8 + 4 * self.learner.weights().count())?;
        let positions = u64::from_le_bytes(*file.first_chunk()?);
        (positions > self.positions).then_some((positions, file))
    }

    pub(crate) fn network(&self, ring: &Ring) -> Network {
        let mut network = Network::zero(ring);
        dispatch!(ring.level, simd => self.learner.round_into(simd, &mut network));
        network
    }

    /// Begins a bout, if the search warrants as much practice again as there has been: either all search, or that of
    /// the root in hand, from which it has `practised` so many positions. Returns the length of the bout.
    pub(crate) fn begin_bout(&mut self, searched: u64, from_root: u64, practised: u64) -> Option<u64> {
        let length = |searched: u64, practised: u64| {
            // The share falls as the search grows, since a small network can learn only so much.
            let warranted = (PRACTICE as f32 * exp2(0.65 * log2(searched as f32 + 1.0))) as u64;
            (warranted > 2 * practised).then(|| warranted - practised)
        };
        let for_root = length(from_root, practised).filter(|&length| length > self.positions / LEAST_BOUT);
        let length = length(searched, self.positions).max(for_root)?;
        self.bout = (self.positions, self.positions + length);
        Some(length)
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
