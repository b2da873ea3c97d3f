//! One pass of the beam: a move at a time, keeping the most promising boards of each length of line.

use std::hash::BuildHasher;

use fastrand::Rng;
use hashbrown::HashMap;
use relay_mancala_board::{Board, Cell, Ending, Ring};
use relay_mancala_runtime::{Lease, Meter, OutOfMemory, Run, Stopped};

use super::{
    judge::{Judge, KINDS},
    style::Style,
};
use crate::{aim::Aim, moves::Moves};

/// The laps that clear the sinks are rare and must come early, so this many first moves get a wider beam.
const OPENING: usize = 12;
/// The score of a board that it is too early to judge, and the most that a layer of nothing else keeps.
const UNRATED: f32 = -10_000.0;
const UNRATED_WIDTH: usize = 32;

/// A move from one of the boards of a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Step {
    parent: u32,
    /// Where the move stands in the parent's list of moves.
    number: u16,
    cell: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) step: Step,
    pub(super) score: f32,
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

pub(super) struct Sweep<'a, B: Board> {
    ring: &'a Ring,
    aim: Aim,
    start: B,
    /// The boards of the current layer, one after the other.
    pub(super) layer: Vec<B::Cell>,
    next_layer: Vec<B::Cell>,
    /// How many of them have been expanded.
    expanded: usize,
    pub(super) children: Vec<Child>,
    /// The children by hash. A collision could only lose a line, and the beam never claims that there is none.
    seen: HashMap<u64, u32>,
    /// For each layer after the first, how its boards were reached.
    history: Vec<Box<[Step]>>,
    /// The line that has banked the most.
    pub(super) best: Option<Tip>,
    /// Whether a layer has had more boards than were kept.
    pub(super) was_crowded: bool,
    board: B,
    moves: Moves,
    cells_to_try: Vec<u32>,
    judge: Judge<'a>,
    style: Style<'a>,
    width: usize,
    rng: Rng,
    lease: Lease,
}

impl<'a, B: Board> Sweep<'a, B> {
    pub(super) fn new(
        run: &'a Run,
        ring: &'a Ring,
        start: &B,
        aim: Aim,
        style: Style<'a>,
        width: usize,
        rng: Rng,
    ) -> Self {
        Self {
            ring,
            aim,
            start: start.clone(),
            layer: start.cells()[..ring.len].to_vec(),
            next_layer: Vec::new(),
            expanded: 0,
            children: Vec::new(),
            seen: HashMap::new(),
            history: Vec::new(),
            best: None,
            was_crowded: false,
            board: start.clone(),
            moves: Moves::new(ring),
            cells_to_try: Vec::new(),
            judge: Judge::new(ring, style.measure),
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
    pub(super) fn line(&self, tip: Tip, meter: &mut Meter) -> Result<Vec<u32>, Stopped> {
        let earlier = self.history[..tip.layer].iter().rev().scan(tip.step, |step, layer| {
            *step = layer[step.parent as usize];
            Some(step.cell)
        });
        let choices: Vec<u16> = std::iter::once(tip.step.cell).chain(earlier).collect();
        let (mut board, mut line) = (self.start.clone(), Vec::new());
        for &cell in choices.iter().rev() {
            play_and_tidy(
                self.ring,
                &self.aim,
                self.style.tidy_within,
                &mut board,
                cell.into(),
                meter,
                |cell| line.push(cell),
            )?;
        }
        Ok(line)
    }

    fn play(&mut self, step: Step, meter: &mut Meter) -> Result<Ending, Stopped> {
        let len = self.ring.len;
        self.board.cells_mut()[..len].copy_from_slice(&self.layer[step.parent as usize * len..][..len]);
        play_and_tidy(
            self.ring,
            &self.aim,
            self.style.tidy_within,
            &mut self.board,
            step.cell.into(),
            meter,
            |_| {},
        )
    }

    /// Scores the children of the next board of the layer. Returns false if there is no such board.
    /// `watch` sees the numbers of the board and of each child.
    pub(super) fn expand(
        &mut self,
        meter: &mut Meter,
        mut watch: impl FnMut(u32, u32),
    ) -> Result<bool, Halt> {
        let (ring, parent) = (self.ring, self.expanded);
        let Some(cells) = self.layer.get(parent * ring.len..(parent + 1) * ring.len) else {
            return Ok(false);
        };
        self.expanded += 1;
        meter.count_position();
        meter.spend(3 * ring.len as u64)?;
        self.cells_to_try.clear();
        self.moves.list(ring, cells, self.aim.need, &mut self.cells_to_try);
        let mut brood = if self.layer.len() < self.width * ring.len { usize::MAX } else { self.style.brood };
        if self.cells_to_try.len() > brood {
            self.rng.shuffle(&mut self.cells_to_try);
        }
        for index in 0..self.cells_to_try.len() {
            let step =
                Step { parent: parent as u32, number: index as u16, cell: self.cells_to_try[index] as u16 };
            let ending = self.play(step, meter)?;
            let tip = Tip { haul: self.board.haul(ring), layer: self.depth(), step };
            if self.aim.is_met(ring, &self.board, ending) {
                return Err(Halt::Met(tip));
            }
            if self.best.is_none_or(|best| tip.haul > best.haul)
                && (ending != Ending::Over || !self.aim.strict)
            {
                self.best = Some(tip);
            }
            if ending == Ending::Again && !self.aim.is_lost(ring, &self.board) {
                meter.spend(100 + 3 * ring.len as u64)?;
                watch(step.parent, self.add_child(step)?);
                brood -= 1;
                if brood == 0 {
                    break;
                }
            }
        }
        Ok(true)
    }

    /// Makes the board a child, unless it is one already, and returns its number.
    fn add_child(&mut self, step: Step) -> Result<u32, OutOfMemory> {
        let (ring, cells, new) =
            (self.ring, &self.board.cells()[..self.ring.len], self.children.len() as u32);
        if self.seen.len() == self.seen.capacity() {
            self.lease.grow(2 * self.seen.allocation_size())?;
        }
        let number = *self.seen.entry(self.seen.hasher().hash_one(cells)).or_insert(new);
        if number == new {
            let (score, kind) = self.judge.rate(ring, cells).unwrap_or((UNRATED, 0));
            self.lease.reserve(&mut self.children, 1)?;
            self.children.push(Child { step, score, kind: kind as u16 });
        }
        Ok(number)
    }

    /// Keeps the most promising children.
    pub(super) fn select(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        let Style { noise, crowding, .. } = self.style;
        let mut width = if self.depth() < OPENING { 4 * self.width } else { self.width };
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
        Ok(())
    }
}

/// Plays a move, and then each hole `within` a distance that has just enough stones to reach her trough.
fn play_and_tidy<B: Board>(
    ring: &Ring,
    aim: &Aim,
    within: usize,
    board: &mut B,
    mut cell: u32,
    meter: &mut Meter,
    mut note: impl FnMut(u32),
) -> Result<Ending, Stopped> {
    loop {
        note(cell);
        let ending = board.play(ring, cell as usize, meter)?;
        if ending != Ending::Again || aim.is_met(ring, board, ending) {
            return Ok(ending);
        }
        let nearest_first = board.cells()[..ring.holes].iter().rev().take(within);
        match nearest_first.zip(1..).position(|(stones, distance)| stones.widen() == distance) {
            Some(nearer) => cell = (ring.holes - 1 - nearer) as u32,
            None => return Ok(ending),
        }
    }
}

/// Nearly the natural logarithm. Unlike `f32::ln` it is the same on every machine, so that a seed repeats there.
fn logarithm(count: u32) -> f32 {
    ((count as f32).to_bits() - 1f32.to_bits()) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}
