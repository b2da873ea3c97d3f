//! One pass of the beam: a move at a time, keeping the most promising boards of each length of line.

use std::hash::BuildHasher;

use fastrand::Rng;
use hashbrown::HashSet;
use relay_mancala_board::{Board, Chains, Ending, Ring, Wide};
use relay_mancala_runtime::{Lease, Meter, OutOfMemory, Run, Stopped};

use super::{
    costs::{Costs, KINDS, Mark},
    ripple::Ripple,
    style::Style,
};
use crate::aim::Aim;

/// The laps that clear the sinks are rare and must come early, so up to this many first moves of a harvest get a wider
/// beam, and a more varied one.
const OPENING: usize = 100;
const OPENING_CROWDING: f32 = 2.7;
/// The score of a board that it is too early to judge, and the most that a layer of nothing else keeps.
const UNRATED: f32 = -10_000.0;
const UNRATED_WIDTH: usize = 32;

/// A move from one of the boards of a layer.
#[derive(Clone, Copy, Debug)]
struct Step {
    parent: u32,
    cell: u32,
}

#[derive(Clone, Copy)]
struct Child {
    step: Step,
    score: f32,
    kind: u16,
}

/// A line, by the layer that its last move starts from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tip {
    pub(super) haul: u64,
    layer: usize,
    step: Step,
}

/// Why a pass cannot go on.
#[derive(Debug)]
pub(super) enum Halt {
    Met(Tip),
    OutOfMemory,
    Stopped,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<OutOfMemory> for Halt {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

pub(super) struct Sweep<'a> {
    ring: &'a Ring,
    aim: Aim,
    /// The boards of the current layer, one after the other.
    pub(super) layer: Vec<u16>,
    next_layer: Vec<u16>,
    /// How many of them have been expanded.
    expanded: usize,
    children: Vec<Child>,
    /// The children's hashes. A collision could only lose a line, and the beam never claims that there is none.
    seen: HashSet<u64>,
    /// For each layer after the first, how its boards were reached.
    history: Vec<Box<[Step]>>,
    /// The line that has banked the most.
    pub(super) best: Option<Tip>,
    /// Whether a layer has had more boards than were kept.
    pub(super) was_crowded: bool,
    /// A beam needs only this one type of board, and so is compiled once.
    board: Wide<u16>,
    chains: Chains,
    cells_to_try: Vec<u32>,
    foreseen: Vec<(u32, Mark)>,
    /// Without these, `ripple` judges.
    costs: Option<Costs>,
    ripple: Ripple,
    style: Style,
    width: usize,
    rng: Rng,
    lease: Lease,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(
        run: &'a Run,
        ring: &'a Ring,
        start: &Wide<u16>,
        aim: Aim,
        style: Style,
        width: usize,
        mut rng: Rng,
    ) -> Self {
        let chains = Chains::new(ring);
        Self {
            ring,
            costs: style.way.map(|way| Costs::new(ring, &chains, way, aim.need, &mut rng)),
            ripple: Ripple::default(),
            aim,
            layer: start.cells()[..ring.len].to_vec(),
            next_layer: Vec::new(),
            expanded: 0,
            children: Vec::new(),
            seen: HashSet::new(),
            history: Vec::new(),
            best: None,
            was_crowded: false,
            board: start.clone(),
            chains,
            cells_to_try: Vec::new(),
            foreseen: Vec::new(),
            style,
            width,
            rng,
            lease: run.lease(),
        }
    }

    /// The number of moves that lead to the current layer.
    fn depth(&self) -> usize {
        self.history.len()
    }

    /// The moves that lead to a tip.
    pub(super) fn line(&self, tip: Tip) -> Vec<u32> {
        let earlier = self.history[..tip.layer].iter().rev().scan(tip.step, |step, layer| {
            *step = layer[step.parent as usize];
            Some(step.cell)
        });
        let mut line: Vec<u32> = std::iter::once(tip.step.cell).chain(earlier).collect();
        line.reverse();
        line
    }

    /// Plays a move from the current layer, and returns whether the board is worth playing on from.
    fn play(&mut self, step: Step, meter: &mut Meter) -> Result<bool, Halt> {
        let (ring, len) = (self.ring, self.ring.len);
        self.board.cells_mut()[..len].copy_from_slice(&self.layer[step.parent as usize * len..][..len]);
        let ending = self.board.play(ring, step.cell as usize, meter)?;
        let tip = Tip { haul: self.board.haul(ring), layer: self.depth(), step };
        if self.aim.is_met(ring, &self.board, ending) {
            return Err(Halt::Met(tip));
        }
        if self.best.is_none_or(|best| tip.haul > best.haul) && self.aim.allows(ending) {
            self.best = Some(tip);
        }
        Ok(ending == Ending::Again && !self.aim.is_lost(ring, &self.board))
    }

    /// Scores the children of the next board of the layer. Returns false if there is no such board.
    pub(super) fn expand(&mut self, meter: &mut Meter) -> Result<bool, Halt> {
        let (ring, parent) = (self.ring, self.expanded as u32);
        let Some(cells) = self.layer.get(self.expanded * ring.len..(self.expanded + 1) * ring.len) else {
            return Ok(false);
        };
        self.expanded += 1;
        meter.count_position();
        meter.spend(3 * ring.len as u64)?;
        self.cells_to_try.clear();
        self.foreseen.clear();
        match &mut self.costs {
            Some(costs)
                if ring.banks_only_by_sowing() && u64::from(cells[ring.holes]) + 1 < self.aim.need =>
            {
                costs.foresee(&mut self.chains, cells, &mut self.foreseen, &mut self.cells_to_try);
                meter.spend(2 * ring.len as u64 + 20 * self.foreseen.len() as u64)?;
            }
            _ => self.chains.worth_sowing(ring, cells, self.aim.need, &mut self.cells_to_try),
        }
        for index in 0..self.foreseen.len() {
            let (cell, mark) = self.foreseen[index];
            self.add_marked(Step { parent, cell }, mark)?;
        }

        for index in 0..self.cells_to_try.len() {
            let step = Step { parent, cell: self.cells_to_try[index] };
            if self.play(step, meter)? {
                meter.spend(100 + 3 * ring.len as u64)?;
                let cells = &self.board.cells()[..ring.len];
                if let Some(costs) = &self.costs {
                    self.add_marked(step, costs.mark(&self.chains, cells))?;
                } else if self.is_new(self.seen.hasher().hash_one(cells))? {
                    let (score, length) =
                        self.ripple.score(ring, &self.board.cells()[..ring.len]).unwrap_or((UNRATED, 0));
                    self.children.push(Child { step, score, kind: (length % KINDS) as u16 });
                }
            }
        }
        Ok(true)
    }

    #[inline]
    fn add_marked(&mut self, step: Step, mark: Mark) -> Result<(), OutOfMemory> {
        if self.is_new(mark.0)? {
            self.children.push(Child { step, score: mark.score(), kind: mark.kind() as u16 });
        }
        Ok(())
    }

    /// Whether no child has this hash yet. Makes room for one more.
    #[inline]
    fn is_new(&mut self, hash: u64) -> Result<bool, OutOfMemory> {
        if self.seen.len() == self.seen.capacity() {
            self.lease.grow(2 * self.seen.allocation_size())?;
        }
        self.lease.reserve(&mut self.children, 1)?;
        Ok(self.seen.insert(hash))
    }

    /// Keeps the most promising children.
    pub(super) fn select(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        let Style { noise, mut crowding, .. } = self.style;
        let mut width = self.width;
        if self.depth() < OPENING && self.costs.as_ref().is_some_and(Costs::is_opening) {
            (width, crowding) = (4 * width, OPENING_CROWDING * crowding);
        }
        if self.children.iter().all(|child| child.score == UNRATED) {
            width = width.min(UNRATED_WIDTH);
        }
        if self.children.len() <= width {
            return Ok(());
        }
        for child in &mut self.children {
            child.score += noise * (self.rng.f32() + self.rng.f32());
        }
        self.was_crowded = true;
        let best_first = |a: &Child, b: &Child| b.score.total_cmp(&a.score);
        self.children.sort_unstable_by(best_first);
        let mut crowd = [0u32; KINDS];
        for child in &mut self.children {
            crowd[usize::from(child.kind)] += 1;
            child.score -= crowding * logarithm(crowd[usize::from(child.kind)]);
        }
        self.children.select_nth_unstable_by(width, best_first);
        meter.spend(30 * self.children.len() as u64)?;
        self.children.truncate(width);
        Ok(())
    }

    /// Makes the children the current layer.
    pub(super) fn descend(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let (len, count) = (self.ring.len, self.children.len());
        self.next_layer.clear();
        self.lease.reserve(&mut self.next_layer, count * len)?;
        for index in 0..count {
            self.play(self.children[index].step, meter)?;
            self.next_layer.extend_from_slice(&self.board.cells()[..len]);
        }
        self.lease.reserve(&mut self.history, 1)?;
        self.lease.grow(count * size_of::<Step>() + 16)?;
        self.history.push(self.children.drain(..).map(|child| child.step).collect());
        if self.depth() == 1 {
            // The lease does not pay for the start.
            self.layer = Vec::new();
        }
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        self.seen.clear();
        self.expanded = 0;
        if let Some(costs) = &mut self.costs {
            costs.advance(self.history.len());
            meter.spend(4 * len as u64)?;
        }
        Ok(())
    }
}

/// Nearly the natural logarithm. Unlike `f32::ln` it is the same on every machine, so that a seed repeats there.
fn logarithm(count: u32) -> f32 {
    ((count as f32).to_bits() - 1f32.to_bits()) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}
