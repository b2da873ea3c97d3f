//! Games of the network against itself, and the lessons that they give.
//!
//! A game is one path through the proof that the search would make: a team that expects to succeed plays its
//! cheapest move, and one that expects to fail plays any, the more often the larger its search. A position's lesson is
//! what the forecasts of its moves imply, corrected by how the game went on.

use fastrand::Rng;
use fearless_simd::{Simd, dispatch};
use relay_mancala_board::{Board, Ring};
use relay_mancala_runtime::{Meter, Stopped};

use super::learner::Lesson;
use crate::{
    child::{Child, Node, Slots},
    expansion::{Expansion, Plan},
    forecast::{Forecast, exp2},
    knowledge::Knowledge,
    ordering::{Network, features::Features},
    score_state::ScoreState,
};

/// How much of a surprise later in the game is passed back a move.
const TRACE: f32 = 0.7;
/// How often a move is picked at random, and how often a team that expects to fail plays its best chance.
const WHIM: f32 = 0.04;
const DEFIANCE: f32 = 0.3;
/// Games start with thresholds this far to either side of the one asked for.
const SPREAD: i64 = 4;
/// A longer game is cut off.
const MOST_MOVES: usize = 500;

pub(super) struct SelfPlay<'a, B, S> {
    knowledge: &'a Knowledge,
    root: &'a Node<B, S>,
    rng: Rng,
    plies: Vec<Ply<B, S>>,
    children: Vec<Child<B, S>>,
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

impl<'a, B: Board, S: ScoreState> SelfPlay<'a, B, S> {
    pub(super) fn new(knowledge: &'a Knowledge, root: &'a Node<B, S>, rng: Rng) -> Self {
        let children = vec![Child::blank(root); Slots::needed(&knowledge.ring)];
        Self { knowledge, root, rng, plies: Vec::new(), children }
    }

    /// Plays one game and appends its lessons.
    pub(super) fn play(
        &mut self,
        network: &Network,
        lessons: &mut Vec<Lesson>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let mut node = Node { beta: self.root.beta + self.rng.i64(-SPREAD..=SPREAD), ..self.root.clone() };
        let plan = Plan { network: Some(network), is_tabled: false, takes_any: true, lone: None };
        while self.plies.len() < MOST_MOVES {
            let Expansion { best, open } = node.expand(self.knowledge, plan, meter, &mut self.children)?;
            if open.is_empty() {
                self.plies
                    .last_mut()
                    .into_iter()
                    .for_each(|ply| ply.implied = Forecast::settled(best.0 >= node.beta));
                break;
            }
            let implied = Forecast::of_moves(open.map(|slot| self.children[slot].forecast));
            let (next, reliance) = self.choose(open, implied.chance());
            let child = self.children[next].clone();
            if let Some(ply) = self.plies.last_mut() {
                (ply.implied, ply.expected, ply.reliance) = (implied, child.forecast, reliance);
            }
            let (beta, implied) = (node.beta, child.forecast.seen_by(child.same_team));
            node = child.node(beta);
            self.plies.push(Ply { child, beta, implied, expected: implied, reliance: (0.0, 0.0) });
        }
        let ring = &*self.knowledge.ring;
        dispatch!(ring.level, simd => self.draw_lessons(simd, ring, lessons));
        Ok(())
    }

    /// The move to play, and how far the position's chance and size rest on it.
    #[inline(always)]
    fn choose(&mut self, mut open: Slots, chance: f32) -> (usize, (f32, f32)) {
        let children = &self.children;
        let least = |by: fn(&Child<B, S>) -> f32| {
            open.reduce(|best, at| if by(&children[at]) < by(&children[best]) { at } else { best })
                .unwrap_or(0)
        };
        let (cheapest, surest) = (least(|child| child.price), least(|child| -child.forecast.odds));
        let next = if self.rng.f32() < WHIM {
            open.nth(self.rng.usize(..open.count())).unwrap_or(surest)
        } else if self.rng.f32() < chance {
            cheapest
        } else if self.rng.f32() < DEFIANCE {
            surest
        } else {
            let size = |slot: usize| exp2(children[slot].forecast.size);
            let mut pick = self.rng.f32() * open.map(size).sum::<f32>();
            let found = open.find(|&slot| {
                pick -= size(slot);
                pick <= 0.0
            });
            found.unwrap_or(surest)
        };
        let is = |best: usize| f32::from(u8::from(next == best));
        (next, (is(surest), chance * is(cheapest) + (1.0 - chance) * TRACE))
    }

    /// Goes through the game from its end.
    #[inline(always)]
    fn draw_lessons<V: Simd>(&mut self, simd: V, ring: &Ring, lessons: &mut Vec<Lesson>) {
        let (mut chance, mut size) = (0.0, 0.0);
        while let Some(Ply { child, beta, implied, expected, reliance }) = self.plies.pop() {
            chance = (implied.chance() + TRACE * reliance.0 * (chance - expected.chance())).clamp(0.0, 1.0);
            size = implied.size + TRACE * reliance.1 * (size - expected.size);
            lessons
                .push_mut(Lesson { features: Features::ZERO, chance, size })
                .features
                .read(simd, ring, &child, beta);
            chance = if child.same_team { chance } else { 1.0 - chance };
        }
    }
}
