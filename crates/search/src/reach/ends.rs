//! The search from both ends: sowing from the start and un-sowing from the destination until they meet.
//!
//! Positions fall into layers by their [`Progress`]. If there is a line, it has a position in the forward frontier
//! and the same or a later one in the backward frontier. Expanding a layer that none of its own frontier comes before
//! keeps that true, unless the two meet in that layer. Taking always the smallest such layer, of either end, lets the
//! border between the two searches settle where it is cheapest.

use relay_mancala_rules::{End, Pick, unsow};

use super::{
    Question,
    progress::{Horizon, Progress, mirrored, progress},
    visits,
};
use crate::{
    board::{Board, Cell, Ending},
    first_turn::{Cut, Frontier, Layer, Step, Trail, Worker},
    turn::Verdict,
};

/// One of the two searches. The backward one has its keys mirrored.
struct Half<'a, B: Board> {
    frontier: Frontier<'a, Progress, B, Step>,
    trail: Trail<'a>,
}

impl<B: Board> Half<'_, B> {
    /// The layers that no other comes before in both counts.
    fn ready(&self) -> Vec<Progress> {
        let mut ready: Vec<Progress> = Vec::new();
        let next_lead = |&(lead, _): &Progress| self.frontier.key_after(Some((lead, u64::MAX)));
        for key in std::iter::successors(self.frontier.key_after(None), next_lead) {
            if ready.last().is_none_or(|last| key.1 < last.1) {
                ready.push(key);
            }
        }
        ready
    }
}

pub(super) fn search<B: Board>(question: Question, in_her_trough: bool) -> Result<Verdict, Cut> {
    let Question { run, ring, start, .. } = question;
    let mut halves =
        [(); 2].map(|()| Half::<B> { frontier: Frontier::new(run, ring), trail: Trail::new(run) });
    halves[0].frontier.plant((0, 0), &B::load(ring, start.position()), Step::NONE)?;
    take_back_last_move(question, in_her_trough, &mut halves[1])?;
    loop {
        let ready = [halves[0].ready(), halves[1].ready()];
        let choices = (0..2).flat_map(|end| ready[end].iter().map(move |&key| (end, key)));
        let cost = |&(end, key): &(usize, Progress)| {
            if Horizon::new(key, &ready[1 - end]).covers(key) { halves[end].frontier.size(key) } else { 0 }
        };
        let Some((end, key)) = choices.min_by_key(cost).filter(|_| ready.iter().all(|keys| !keys.is_empty()))
        else {
            return Ok(Verdict::Impossible { work: halves.iter().map(|half| half.frontier.work).sum() });
        };
        let [ahead, behind] = &mut halves;
        let forward_key = if end == 0 { key } else { mirrored(key) };
        let (early, late) = (ahead.frontier.take(forward_key)?, behind.frontier.take(mirrored(forward_key))?);
        if let Some((there, onwards)) = meet(question, &early, &late)? {
            let onwards = behind.trail.line(onwards).into_iter().rev();
            return Ok(Verdict::Line(ahead.trail.line(there).into_iter().chain(onwards).collect()));
        }
        let horizon = Horizon::new(key, &halves[1 - end].ready());
        if !horizon.covers(key) {
            continue;
        }
        if end == 0 {
            drop(late);
            sow(question, &mut halves[0], &early, &horizon)?;
        } else {
            drop(early);
            take_back(question, &mut halves[1], &late, &horizon)?;
        }
    }
}

fn take_back_last_move<B: Board>(
    question: Question,
    in_her_trough: bool,
    behind: &mut Half<B>,
) -> Result<(), Cut> {
    let Question { run, ring, destination, .. } = question;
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
            if visits::add_up(ring, question.start.position().cells()[0], board.cells()) {
                behind.frontier.plant(mirrored(progress(ring, board.cells())), &board, Step::first(cell))?;
            }
            Ok::<(), Cut>(())
        })?;
    }
    Ok(())
}

/// The steps of both ends to a board that their layers share.
fn meet<C: Cell>(
    question: Question,
    early: &Layer<C, Step>,
    late: &Layer<C, Step>,
) -> Result<Option<(Step, Step)>, Cut> {
    let is_early_smaller = early.len() < late.len();
    let (small, large) = if is_early_smaller { (early, late) } else { (late, early) };
    let mut meter = question.run.meter();
    for (board, step) in small.iter() {
        meter.spend(30 + board.len() as u64)?;
        if let Some(other) = large.get(board) {
            return Ok(Some(if is_early_smaller { (step, other) } else { (other, step) }));
        }
    }
    Ok(None)
}

fn sow<B: Board>(
    Question { run, ring, .. }: Question,
    ahead: &mut Half<B>,
    layer: &Layer<B::Cell, Step>,
    horizon: &Horizon,
) -> Result<(), Cut> {
    let visit = |Worker { meter, post, .. }: &mut Worker<_, _, _, ()>, from, board: &B, _| {
        board.for_each_move(ring, meter, |cell, ending, next| {
            let key = progress(ring, next.cells());
            if ending == Ending::Again && horizon.covers(key) {
                post.send(key, next.cells(), Step { from, cell: cell as u32 })?;
            }
            Ok(())
        })
    };
    ahead.trail.record(layer)?;
    ahead.frontier.expand(layer, run.threads(), visit, drop)
}

fn take_back<B: Board>(
    Question { run, ring, start, .. }: Question,
    behind: &mut Half<B>,
    layer: &Layer<B::Cell, Step>,
    horizon: &Horizon,
) -> Result<(), Cut> {
    let (rules, stones) = (ring.rules, start.position().cells()[0]);
    let visit = |Worker { meter, post, .. }: &mut Worker<_, _, _, ()>, from, board: &B, _| {
        unsow(rules, ring.holes, &mut board.clone().cells_mut()[..ring.len], ring.holes, |cell, before| {
            meter.spend(20 + 3 * ring.len as u64)?;
            let key = mirrored(progress(ring, before));
            let had_ended =
                || rules.end == End::Side && (0..ring.players).any(|seat| ring.side_is_empty(before, seat));
            let may_lift = rules.pick == Pick::Any || cell < ring.holes;
            if may_lift && horizon.covers(key) && visits::add_up(ring, stones, before) && !had_ended() {
                post.send(key, before, Step { from, cell: cell as u32 })?;
            }
            Ok(())
        })
    };
    behind.trail.record(layer)?;
    behind.frontier.expand(layer, run.threads(), visit, drop)
}
