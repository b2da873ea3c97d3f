//! The two ends of a search: sowing from the start, un-sowing from the destination, and where they meet.

use relay_mancala_board::{Board, Cell, Ending};
use relay_mancala_rules::{End, Pick, unsow};

use super::{journey::Journey, progress::Progress, visits};
use crate::complete::{
    layers::{Cut, Frontier, Layer, Step, Trail, Worker},
    verdict::Verdict,
};

/// The index of the end that sows from the start.
pub(super) const AHEAD: usize = 0;
/// The index of the end that un-sows from the destination.
pub(super) const BEHIND: usize = 1;

type Placer<'p, C> = &'p (dyn Fn(&[C]) -> Option<Progress> + Sync);

pub(super) struct Ends<'a, B: Board> {
    journey: Journey<'a>,
    pub(super) frontiers: [Frontier<'a, B, Step>; 2],
    trails: [Trail; 2],
    /// The positions that were sown or un-sown from so far.
    pub(super) expanded: usize,
}

impl<'a, B: Board> Ends<'a, B> {
    /// Has the start ahead, under the least key, and behind it the boards before the last move, under `key_of`.
    /// With `in_her_trough`, that move must end there.
    pub(super) fn new(
        journey: Journey<'a>,
        in_her_trough: bool,
        key_of: &dyn Fn(&[B::Cell]) -> Progress,
    ) -> Result<Self, Cut> {
        let Journey { run, ring, start, destination, .. } = journey;
        let mut frontiers = [(); 2].map(|()| Frontier::new(run, ring));
        frontiers[AHEAD].plant((0, 0), &B::load(ring, start.position()), Step::NONE)?;
        let (mut meter, work) = (run.meter(), 300 + 10 * ring.len as u64);
        for (last, cells) in destination.landings() {
            meter.spend(work)?;
            if in_her_trough && last != ring.holes {
                continue;
            }
            destination.take_back(last, cells, |cell, before| {
                meter.spend(work)?;
                let Some(board) = before.map(|game| B::of_counts(ring, game.position().cells())) else {
                    return Ok(());
                };
                if visits::add_up(ring, start.position().cells()[0], board.cells()) {
                    frontiers[BEHIND].plant(key_of(board.cells()), &board, Step::first(cell))?;
                }
                Ok::<(), Cut>(())
            })?;
        }
        Ok(Self { journey, frontiers, trails: [(); 2].map(|()| Trail::new(run)), expanded: 0 })
    }

    /// The verdict once an end has nowhere left to go.
    pub(super) fn impossible(&self) -> Verdict {
        Verdict::refuted(self.frontiers.iter().map(|frontier| frontier.work).sum())
    }

    /// The line through a board that a layer ahead and a layer behind share.
    pub(super) fn meet(&self, layers: &[Layer<B::Cell, Step>; 2]) -> Result<Option<Verdict>, Cut> {
        let small = smaller(layers);
        let mut meter = self.journey.run.meter();
        for (board, step) in layers[small].iter() {
            meter.spend(30 + board.len() as u64)?;
            if let Some(other) = layers[1 - small].get(board) {
                let (there, onwards) = if small == AHEAD { (step, other) } else { (other, step) };
                let mut line = self.trails[AHEAD].line(there);
                line.extend(self.trails[BEHIND].line(onwards).iter().rev());
                return Ok(Some(Verdict::Line(line)));
            }
        }
        Ok(None)
    }

    /// Goes one move on from the layer last taken at an end. `key_of` places each new board, or drops it.
    pub(super) fn expand(
        &mut self,
        end: usize,
        layer: &Layer<B::Cell, Step>,
        key_of: Placer<B::Cell>,
    ) -> Result<(), Cut> {
        let Journey { run, ring, start, .. } = self.journey;
        let (rules, stones) = (ring.rules, start.position().cells()[0]);
        let sow = |Worker { meter, post, .. }: &mut Worker<_, _, ()>, from, board: &B, _| {
            board.for_each_gainful_move(ring, meter, |cell, ending, next| {
                if ending == Ending::Again
                    && let Some(key) = key_of(next.cells())
                {
                    post.send(key, next.cells(), Step { from, cell: cell as u32 })?;
                }
                Ok(())
            })
        };
        let take_back = |Worker { meter, post, .. }: &mut Worker<_, _, ()>, from, board: &B, _| {
            unsow(
                rules,
                ring.holes,
                &mut board.clone().cells_mut()[..ring.len],
                ring.holes,
                |cell, before| {
                    meter.spend(20 + 3 * ring.len as u64)?;
                    let has_empty_side = || (0..ring.players).any(|seat| ring.side_is_empty(before, seat));
                    if (rules.pick == Pick::Any || cell < ring.holes)
                        && let Some(key) = key_of(before)
                        && visits::add_up(ring, stones, before)
                        && !(rules.end == End::Side && has_empty_side())
                    {
                        post.send(key, before, Step { from, cell: cell as u32 })?;
                    }
                    Ok(())
                },
            )
        };
        self.expanded += layer.len();
        self.trails[end].record(layer)?;
        match end {
            AHEAD => self.frontiers[end].expand(layer, run.threads(), &sow, &mut drop),
            _ => self.frontiers[end].expand(layer, run.threads(), &take_back, &mut drop),
        }
    }
}

/// The end whose layer has fewer boards.
pub(super) fn smaller<C: Cell>(layers: &[Layer<C, Step>; 2]) -> usize {
    if layers[AHEAD].len() <= layers[BEHIND].len() { AHEAD } else { BEHIND }
}
