//! Adding a layer to the table: what it costs, and sharing its splits out among the threads.

use std::sync::{Arc, Mutex};

use fearless_simd::{Level, dispatch};
use relay_mancala_board::{Board, Ring};
use relay_mancala_rules::End;
use relay_mancala_runtime::{Meter, Pages, Run, Stopped};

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

impl Endgame {
    /// Adds layers for up to `stones` stones, as long as all of them take at most `work`, and they leave more memory free than they hold.
    pub(crate) fn grow<B: Board>(
        &mut self,
        run: &Run,
        ring: &Ring,
        stones: u64,
        work: u64,
    ) -> Result<(), Stopped> {
        for left in self.layers.len()..=MOST_STONES.min(stones as usize) {
            let sides =
                |stones: usize| fillings(ring.holes - 1, stones as u64).filter(|&sides| sides <= MOST_SIDES);
            let Some(sides) = (0..=left).map(sides).collect::<Option<Vec<u64>>>() else { break };
            let sizes: Vec<u64> =
                (0..=left).map(|own| sides[own] * sides[left - own].div_ceil(LANES as u64)).collect();
            let lines: u64 = sizes.iter().sum();
            let groups =
                |class: &Arc<Class>| class.groups.len() as u64 * sizes[class.stones] / sides[class.stones];
            let groups: u64 = self.classes.iter().map(groups).sum();
            let cost =
                self.work + 2 * WORK_A_LINE * lines + WORK_A_GROUP * groups + WORK_A_SIDE * sides[left];
            let held: usize = self.layers.iter().map(|layer| layer.lines.len()).sum();
            if cost > work || held as u64 + 2 * lines * LANES as u64 > run.free_memory() {
                break;
            }

            let pages = |lines: u64| Pages::zeroed(run, lines as usize * LANES).ok();
            let Some(mut values) = pages(lines) else { break };
            let threads = if (lines as usize) < SOLO_LINES { 1 } else { run.threads().min(left / 2 + 1) };
            let largest = sizes.iter().copied().max().unwrap_or(0);
            let spares: Vec<Pages> = (0..threads).map_while(|_| pages(largest)).collect();
            let mut lease = run.lease();
            if spares.is_empty() || lease.grow(sides[left] as usize * ring.holes * BYTES_A_HOLE).is_err() {
                break;
            }
            let starts = sizes.iter().scan(0, |start, size| Some(std::mem::replace(start, *start + size)));
            let blocks: Vec<_> =
                starts.zip(sides).map(|(start, sides)| (start as usize, sides as usize)).collect();
            let class = self.fill::<B>(run, ring, &mut values, &blocks, spares)?;
            self.classes.push(Arc::new(class));
            self.layers.push(Layer { lines: Arc::new(values), blocks, lease: Arc::new(lease) });
            self.work = cost;
        }
        Ok(())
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
