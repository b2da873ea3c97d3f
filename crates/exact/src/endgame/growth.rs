//! Adding a layer to the table: what it costs, and sharing its splits out among the threads.

use std::{
    mem::replace,
    sync::{Arc, Mutex},
};

use fearless_simd::{Level, dispatch};
use relay_mancala_board::{Board, Ring};
use relay_mancala_rules::End;
use relay_mancala_runtime::{Lease, Meter, Pages, Run, Stopped};

use super::{
    class::{Class, WORK_A_SIDE},
    lines::{EVEN, LANES, Line},
    numbering::MOST_STONES,
    retrograde::{WORK_A_GROUP, WORK_A_LINE, banking_moves, quiet_moves, transpose_block},
    table::{Endgame, Layer},
};
use crate::rank::fillings;

/// The blocks of one split of the stones: for the fuller side to move, and for the emptier one unless they are even.
type Split<'b> = (&'b mut [Line], &'b mut [Line]);

/// The memory for a side and its moves, for each of its holes.
const BYTES_A_HOLE: usize = 16;
/// Fewer lines than this are filled sooner than a thread starts.
const SOLO_LINES: usize = 1 << 13;
/// With more sides in a class, a move would not fit 32 bits.
const MOST_SIDES: u64 = u32::MAX as u64 / LANES as u64;
/// A mapped layer is checked in pieces of so many bytes.
const CHECKED_BYTES: usize = 1 << 20;

/// The sizes of a layer's blocks, by the mover's stones.
struct Shape {
    sides: Vec<u64>,
    lines: Vec<u64>,
}

impl Shape {
    fn of(ring: &Ring, left: usize) -> Option<Self> {
        let sides =
            |stones: usize| fillings(ring.holes - 1, stones as u64).filter(|&sides| sides <= MOST_SIDES);
        let sides = (0..=left).map(sides).collect::<Option<Vec<u64>>>()?;
        let lines = (0..=left).map(|own| sides[own] * sides[left - own].div_ceil(LANES as u64)).collect();
        Some(Self { sides, lines })
    }

    fn bytes(&self) -> u64 {
        self.lines.iter().sum::<u64>() * LANES as u64
    }

    fn blocks(&self) -> Vec<(usize, usize)> {
        let starts = self.lines.iter().scan(0, |start, lines| Some(replace(start, *start + lines)));
        starts.zip(&self.sides).map(|(start, &sides)| (start as usize, sides as usize)).collect()
    }

    fn lease_for_class(&self, run: &Run, ring: &Ring) -> Option<Arc<Lease>> {
        let mut lease = run.lease();
        lease.grow(*self.sides.last()? as usize * ring.holes * BYTES_A_HOLE).ok()?;
        Some(Arc::new(lease))
    }
}

impl Endgame {
    /// Adds the layers for up to `stones` stones that lie in the folder of tables.
    pub(crate) fn map_layers(&mut self, run: &Run, ring: &Ring, stones: u64) {
        while let Some(shape) = self.next_shape(run, ring, stones)
            && let Some(layer) = self.mapped(run, ring, &shape)
        {
            self.layers.push(layer);
        }
    }

    /// Adds layers for up to `stones` stones, as long as all of them take at most `work`.
    pub(crate) fn grow<B: Board>(
        &mut self,
        run: &Run,
        ring: &Ring,
        stones: u64,
        work: u64,
    ) -> Result<(), Stopped> {
        self.map_layers(run, ring, stones);
        self.next_work = work.saturating_add(1);
        while let Some(shape) = self.next_shape(run, ring, stones) {
            let (left, meter) = (self.layers.len(), &mut run.meter());
            let cost = self.work_with(&shape);
            if cost > work {
                self.next_work = cost;
                break;
            }
            if let Some(damaged) = self.first_damaged(meter)? {
                self.layers.truncate(damaged);
                self.classes.truncate(damaged);
                continue;
            }
            for &count in &shape.sides[self.classes.len()..left] {
                let fewer = self.classes.last().expect("the empty side is listed");
                self.classes.push(Arc::new(fewer.next::<B>(ring, &self.numbering, count as usize, meter)?));
            }
            let note = run.budget.monitor.progress().note;
            run.budget.monitor.set_note(format!("building the endgame table for {left} stones"));
            let built = self.build::<B>(run, ring, &shape);
            run.budget.monitor.set_note(note);
            if !built? {
                break;
            }
            self.map_layers(run, ring, stones);
        }
        Ok(())
    }

    /// The next layer, if it is for at most `stones` stones, and would leave more memory free than all layers hold.
    fn next_shape(&self, run: &Run, ring: &Ring, stones: u64) -> Option<Shape> {
        let left = self.layers.len();
        let shape = (left as u64 <= stones && left <= MOST_STONES).then(|| Shape::of(ring, left))??;
        let held: usize = self.layers.iter().map(|layer| layer.lines.len()).sum();
        (held as u64 + 2 * shape.bytes() <= run.free_memory()).then_some(shape)
    }

    /// The work of all layers, once the next is among them.
    fn work_with(&self, next: &Shape) -> u64 {
        let groups = |class: &Arc<Class>| {
            class.groups.len() as u64 * next.lines[class.stones] / next.sides[class.stones]
        };
        self.work()
            + 2 * WORK_A_LINE * next.bytes() / LANES as u64
            + WORK_A_GROUP * self.classes.iter().map(groups).sum::<u64>()
            + WORK_A_SIDE * next.sides[self.layers.len()]
    }

    fn next_name(&self) -> String {
        format!("endgame-{}", self.layers.len())
    }

    fn mapped(&self, run: &Run, ring: &Ring, shape: &Shape) -> Option<Layer> {
        let (lines, seal) = self.kept.as_ref()?.map(run, &self.next_name(), shape.bytes() as usize)?;
        let (blocks, lease) = (shape.blocks(), shape.lease_for_class(run, ring)?);
        Some(Layer {
            lines: Arc::new(lines),
            seal: Some(Arc::new(seal)),
            blocks,
            lease,
            work: self.work_with(shape),
        })
    }

    /// A new layer may read any value of the earlier ones.
    fn first_damaged(&self, meter: &mut Meter) -> Result<Option<usize>, Stopped> {
        for (left, Layer { lines, seal, .. }) in self.layers.iter().enumerate() {
            let Some(seal) = seal else { continue };
            for start in (0..lines.len()).step_by(CHECKED_BYTES) {
                meter.spend(CHECKED_BYTES as u64 / 8)?;
                if !seal.holds(lines, start..lines.len().min(start + CHECKED_BYTES)) {
                    return Ok(Some(left));
                }
            }
        }
        Ok(None)
    }

    /// Adds the next layer, and returns whether there was memory for it.
    fn build<B: Board>(&mut self, run: &Run, ring: &Ring, shape: &Shape) -> Result<bool, Stopped> {
        let (bytes, left) = (shape.bytes() as usize, self.layers.len());
        let Ok(mut values) = Pages::zeroed(run, bytes) else { return Ok(false) };
        let threads = if bytes < SOLO_LINES * LANES { 1 } else { run.threads().min(left / 2 + 1) };
        let largest = shape.lines.iter().copied().max().unwrap_or(0) as usize * LANES;
        let spares: Vec<Pages> = (0..threads).map_while(|_| Pages::zeroed(run, largest).ok()).collect();
        let Some(lease) = shape.lease_for_class(run, ring).filter(|_| !spares.is_empty()) else {
            return Ok(false);
        };
        let (blocks, work) = (shape.blocks(), self.work_with(shape));
        let class = self.fill::<B>(run, ring, &mut values, &blocks, spares)?;
        if let Some(kept) = &self.kept {
            kept.keep(run, &self.next_name(), &values);
        }
        self.classes.push(Arc::new(class));
        self.layers.push(Layer { lines: Arc::new(values), seal: None, blocks, lease, work });
        Ok(true)
    }

    /// Fills the next layer, on a thread for each spare block. Returns the class with as many stones.
    fn fill<B: Board>(
        &self,
        run: &Run,
        ring: &Ring,
        values: &mut [u8],
        blocks: &[(usize, usize)],
        spares: Vec<Pages>,
    ) -> Result<Class, Stopped> {
        let (left, mut lines) = (self.layers.len(), values.as_chunks_mut().0);
        let cut =
            |&(start, _): &(usize, usize)| lines.split_off_mut(start..).expect("a block lies in its layer");
        let mut fuller: Vec<&mut [Line]> = blocks.iter().rev().map(cut).collect();
        let mut emptier = fuller.split_off(left / 2 + 1);
        let mut splits: Vec<(usize, Split)> =
            fuller.into_iter().map(|block| (block, emptier.pop().unwrap_or_default())).enumerate().collect();
        // They are taken from the end: first the one that has to list a class, then the largest.
        splits.rotate_left(1);

        let (threads, count) = (spares.len(), blocks[left].1);
        let (splits, spares) = (Mutex::new(splits), Mutex::new(spares));
        let fill = |_| {
            let mut spare = spares.lock().expect("no holder panics").pop().expect("one for each thread");
            let (spare, meter, mut new) = (spare.as_chunks_mut().0, &mut run.meter(), None);
            let next = || splits.lock().expect("no holder panics").pop();
            while let Some((fewer, split)) = next() {
                let fuller = match fewer {
                    0 => new.insert(self.classes[left - 1].next::<B>(ring, &self.numbering, count, meter)?),
                    _ => &*self.classes[left - fewer],
                };
                if fewer == 0 && ring.rules.end == End::Side {
                    split.0.as_flattened_mut().fill(EVEN + left as u8);
                    split.1.as_flattened_mut().fill(EVEN - left as u8);
                } else {
                    self.fill_split(ring.level, (fuller, &self.classes[fewer]), split, spare, meter)?;
                }
            }
            Ok(new)
        };
        let new = run.in_parallel(threads, fill).into_iter().collect::<Result<Vec<_>, Stopped>>()?;
        Ok(new.into_iter().flatten().next().expect("one split has listed it"))
    }

    fn fill_split(
        &self,
        level: Level,
        (fuller, emptier): (&Class, &Class),
        (block, other): Split,
        spare: &mut [Line],
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (many, few, replies) = (fuller.sides.len(), emptier.sides.len(), &mut spare[..block.len()]);
        for (sides, block) in [((fuller, emptier), &mut *block), ((emptier, fuller), &mut *other)] {
            dispatch!(level, simd => banking_moves(simd, self, sides, block, meter))?;
        }

        let is_even = fuller.stones == emptier.stones;
        transpose_block(level, if is_even { block } else { other }, (few, many), replies, meter)?;
        dispatch!(level, simd => quiet_moves(simd, (fuller, emptier), block, replies, meter))?;
        if is_even { Ok(()) } else { transpose_block(level, replies, (many, few), other, meter) }
    }
}
