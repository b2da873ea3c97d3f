//! One thread of the search by turns.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard},
};

use hashbrown::HashSet;
use relay_mancala_board::Ring;
use relay_mancala_proof::{Promise, WindowFloors};
use relay_mancala_rules::{Game, Hole, Player, Position};
use relay_mancala_runtime::{Lease, Meter, Run, Stopped};
use relay_mancala_turn::{Aim, Portfolio, Verdict};

use super::{
    findings::{Attempt, Failure, Findings, Turn},
    plain::{after, bytes_to_keep},
};

/// The levels of effort between one more turn of depth and the next.
const LEVELS_PER_TURN: u32 = 4;

/// What all provers of one promise have in common.
#[derive(Clone)]
pub(super) struct Task<'a> {
    pub(super) run: &'a Run,
    pub(super) ring: &'a Ring,
    pub(super) root: Game,
    pub(super) hero: Player,
    pub(super) promise: Promise,
    pub(super) floors: Option<Arc<WindowFloors>>,
    pub(super) findings: Arc<Mutex<Findings>>,
}

impl<'a> Task<'a> {
    pub(super) fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().expect("no holder panics")
    }

    /// Pays for keeping a position, once for each thread: the allocator does not hand to one thread what another
    /// has freed, so all may come to hold as much as one ever did.
    fn keep(&self, lease: &mut Lease, game: &Game, moves: usize) -> Result<(), Stopped> {
        lease.grow(self.run.most_threads() * bytes_to_keep(game, moves)).map_err(|_| Stopped)
    }

    fn is_kept(&self, game: &Game) -> Option<bool> {
        let by_floors =
            || self.floors.as_ref()?.secure(game.position(), self.hero, self.promise).then_some(true);
        self.promise.is_kept(game, self.hero).or_else(by_floors)
    }

    fn hunt(&self, game: &Game, number: usize) -> Portfolio<'a> {
        // A rival's lead over everybody is a lead over the hero too.
        let lead = match self.promise {
            Promise::AtLeast(bound) => bound,
            Promise::AtMost(bound) => -bound,
        };
        let aim = Aim::securing(game.position(), lead).with_floors(self.floors.clone());
        Portfolio::new(self.run, self.ring, game.position(), &aim, number)
    }
}

pub(super) struct Prover<'a> {
    task: Task<'a>,
    number: usize,
    /// The hunt from the root, which goes on from call to call until it is refuted.
    pub(super) first_turn: Option<Portfolio<'a>>,
    round: u32,
    pause_at: u64,
    /// Each proved position earns it another slice of work, up to the last pause.
    slice: u64,
    last_pause: u64,
    lease: Lease,
}

impl<'a> Prover<'a> {
    pub(super) fn new(task: Task<'a>, number: usize) -> Self {
        let first_turn =
            task.promise.is_to_move(&task.root, task.hero).then(|| task.hunt(&task.root, number));
        let lease = task.run.lease();
        Self { task, number, first_turn, round: 0, pause_at: 0, slice: 0, last_pause: 0, lease }
    }

    /// Once the promise is proved, returns the first positions in which the promising side is to move.
    pub(super) fn advance(
        &mut self,
        meter: &mut Meter,
        mut work: u64,
        mut at_most: u64,
    ) -> Result<Option<Vec<Position>>, Stopped> {
        let root = self.task.root.clone();
        if let Some(is_kept) = self.task.is_kept(&root) {
            return Ok(is_kept.then(Vec::new));
        }
        if let Some(hunt) = &mut self.first_turn {
            match hunt.advance(meter, work)? {
                Some(Verdict::Line(cells)) => {
                    self.note(&root, self.task.ring.line(&cells, root.mover()), Vec::new(), meter)?;
                    return Ok(Some(vec![root.position().clone()]));
                }
                Some(Verdict::Impossible(_)) => self.first_turn = None,
                None => (work, at_most) = (work / 8, at_most / 8),
            }
        }
        self.task.findings().fail(root.position(), Failure { hunted: Some(u32::MAX), ..Failure::default() });

        (self.slice, self.last_pause) = (work, meter.work().saturating_add(at_most));
        self.pause_at = meter.work().saturating_add(work);
        while meter.work() < self.pause_at && self.round < 40 {
            for depth in 0..=self.round / LEVELS_PER_TURN {
                let quiet_turns = depth + u32::from(self.task.promise.is_to_move(&root, self.task.hero));
                let attempt = Attempt { quiet_turns, level: self.round - depth * LEVELS_PER_TURN };
                if let Some(first) = self.answer_all(&root, attempt, meter)? {
                    return Ok(Some(first));
                }
            }
            self.round += u32::from(meter.work() < self.pause_at);
        }
        Ok(None)
    }

    fn breadth(&self, attempt: Attempt) -> usize {
        (self.task.ring.len * self.task.ring.players).saturating_mul(2usize.saturating_pow(attempt.level))
    }

    /// Proves each position in which the promising side is next to move, and returns those positions.
    fn answer_all(
        &mut self,
        game: &Game,
        attempt: Attempt,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Position>>, Stopped> {
        let mut lease = self.task.run.lease();
        let Some(mut replies) = self.list_replies(game, attempt, &mut lease, meter)? else { return Ok(None) };
        // What failed before is the likeliest to spoil this candidate too.
        replies.sort_by_cached_key(|reply| !self.task.findings().failed.contains_key(reply.position()));
        let mut queue: VecDeque<(&Game, bool)> = replies.iter().map(|reply| (reply, false)).collect();
        while let Some((reply, has_waited)) = queue.pop_front() {
            let is_claimed = self.task.findings().under_way.insert(reply.position().clone());
            if !is_claimed && !has_waited {
                queue.push_back((reply, true));
                continue;
            }
            let is_proved = self.prove_turn(reply, attempt, meter);
            if is_claimed {
                self.task.findings().under_way.remove(reply.position());
            }
            if !is_proved? {
                return Ok(None);
            }
        }
        Ok(Some(replies.iter().map(|reply| reply.position().clone()).collect()))
    }

    /// Lets the other side play on in every way. `None` if one way breaks the promise, or they look too many.
    fn list_replies(
        &self,
        game: &Game,
        attempt: Attempt,
        lease: &mut Lease,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Game>>, Stopped> {
        let Task { hero, promise, .. } = self.task;
        let (mut seen, mut pending, mut replies) = (HashSet::new(), Vec::new(), Vec::new());
        // Counting the moves that lie ahead, and not those made, gives up on a lively board after a few of them.
        let mut moves = 0;
        let mut meet = |game: Game, pending: &mut Vec<Game>| match self.task.is_kept(&game) {
            Some(is_kept) => is_kept,
            None if !seen.insert(game.position().clone()) => true,
            // The first is its caller's, who must get as far as to find that the memory is spent.
            None if seen.len() > 1 && self.task.keep(lease, &game, 0).is_err() => false,
            None if promise.is_to_move(&game, hero) => {
                replies.push(game);
                true
            }
            None => {
                moves += pending.push_mut(game).moves().count();
                moves <= self.breadth(attempt)
            }
        };
        let mut is_hopeful = meet(game.clone(), &mut pending);
        while is_hopeful && let Some(game) = pending.pop() {
            meter.count_position();
            for hole in game.moves() {
                is_hopeful = meet(after(&game, hole, meter)?.0, &mut pending) && meter.work() < self.pause_at;
                if !is_hopeful {
                    break;
                }
            }
        }
        Ok(is_hopeful.then_some(replies))
    }

    /// Looks for a turn that keeps the promise, where the promising side is to move.
    fn prove_turn(&mut self, game: &Game, attempt: Attempt, meter: &mut Meter) -> Result<bool, Stopped> {
        let position = game.position();
        let is_proved = self.task.findings().proved.contains_key(position);
        if is_proved || meter.work() >= self.pause_at {
            return Ok(is_proved);
        }
        let known = self.task.findings().failed.get(position).copied();
        let Failure { mut hunted, mut tried } = known.unwrap_or_default();
        if hunted < Some(attempt.level) {
            let ring = self.task.ring;
            let work = (20_000 + 50 * (ring.len as u64).pow(2)).saturating_mul(1 << attempt.level);
            match self.task.hunt(game, 0).advance(meter, work)? {
                Some(Verdict::Line(cells)) => {
                    return self.note(game, ring.line(&cells, game.mover()), Vec::new(), meter);
                }
                Some(Verdict::Impossible(_)) => hunted = Some(u32::MAX),
                None => hunted = Some(attempt.level),
            }
        }
        if attempt.quiet_turns > 0 && !tried.covers(attempt) {
            if self.prove_quiet_turn(game, attempt, meter)? {
                return Ok(true);
            }
            tried = if meter.work() < self.pause_at { attempt } else { tried };
        }
        if known.is_none() {
            self.task.keep(&mut self.lease, game, 0)?;
        }
        self.task.findings().fail(position, Failure { hunted, tried });
        Ok(false)
    }

    /// Tries the ways to end her turn, the shortest first.
    fn prove_quiet_turn(
        &mut self,
        game: &Game,
        attempt: Attempt,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        let later = Attempt { quiet_turns: attempt.quiet_turns - 1, ..attempt };
        let (mut seen, mut lease) = (HashSet::new(), self.task.run.lease());
        let mut pending = VecDeque::from([(game.clone(), Vec::new())]);
        while let Some((from, line)) = pending.pop_front() {
            let mut holes: Vec<Hole> = from.moves().collect();
            let share = holes.len() * self.number / self.task.run.most_threads();
            holes.rotate_left(share);
            for hole in holes {
                let (next, played) = after(&from, hole, meter)?;
                if seen.len() > self.breadth(attempt)
                    || self.task.keep(&mut lease, &next, line.len()).is_err()
                    || meter.work() >= self.pause_at
                {
                    return Ok(false);
                }
                if !seen.insert(next.position().clone()) {
                    continue;
                }
                let line = [&line[..], &[hole]].concat();
                if played.again && !next.is_over() {
                    pending.push_back((next, line));
                } else if let Some(replies) = self.answer_all(&next, later, meter)? {
                    return self.note(game, line, replies, meter);
                }
            }
        }
        Ok(false)
    }

    fn note(
        &mut self,
        game: &Game,
        line: Vec<Hole>,
        next: Vec<Position>,
        meter: &Meter,
    ) -> Result<bool, Stopped> {
        // Each of the next positions has paid for a second copy of itself.
        self.task.keep(&mut self.lease, game, 2 * line.len())?;
        self.task.findings().proved.entry(game.position().clone()).or_insert(Turn { line, next });
        self.pause_at = meter.work().saturating_add(self.slice).min(self.last_pause);
        Ok(true)
    }
}
