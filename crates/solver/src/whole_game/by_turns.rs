//! Proving a promise by whole turns: a quiet turn, then for each reply a line that settles the game in one turn.
//!
//! The promising side chooses its turn first and proves it second, and a reply that stays undecided spoils only
//! that candidate. So a failure proves nothing, and a success is a complete strategy.

use std::{collections::VecDeque, sync::Mutex};

use hashbrown::{HashMap, HashSet};
use relay_mancala_board::Ring;
use relay_mancala_proof::{Promise, Strategy};
use relay_mancala_rules::{Game, Hole, Player, Position};
use relay_mancala_runtime::{Lease, Meter, Run, Stopped};
use relay_mancala_turn::{Aim, Portfolio, Verdict};

use super::plain::{after, bytes_to_keep};
use crate::checking::{CheckedStrategy, confirm_strategy};

/// The levels of effort between one more turn of depth and the next.
const LEVELS_PER_TURN: u32 = 4;

/// A resumable search for one promise, with a prover for each thread.
pub(crate) struct ByTurns<'a> {
    task: Task<'a>,
    provers: Vec<Mutex<Prover<'a>>>,
}

#[derive(Clone)]
struct Task<'a> {
    run: &'a Run,
    ring: &'a Ring,
    root: Game,
    hero: Player,
    promise: Promise,
}

impl<'a> ByTurns<'a> {
    pub(crate) fn new(run: &'a Run, ring: &'a Ring, root: &Game, hero: Player, promise: Promise) -> Self {
        Self { task: Task { run, ring, root: root.clone(), hero, promise }, provers: Vec::new() }
    }

    /// Whether the promising side is to move, and may yet settle it all in this turn.
    pub(crate) fn hopes_for_one_turn(&self) -> bool {
        self.provers
            .first()
            .is_none_or(|prover| prover.lock().expect("no holder panics").first_turn.is_some())
    }

    /// Searches on for about `work` on each thread. After a strategy or `Stopped` it must not be asked again.
    pub(crate) fn advance(&mut self, work: u64) -> Result<Option<CheckedStrategy>, Stopped> {
        let run = self.task.run;
        let threads = run.threads_for(work);
        while self.provers.len() < threads {
            self.provers.push(Mutex::new(Prover::new(self.task.clone(), self.provers.len())));
        }
        let (provers, hopes) = (&self.provers, self.hopes_for_one_turn());
        let results = run.in_parallel(threads, |number| {
            let mut prover = provers[number].lock().expect("no holder panics");
            prover.first_turn.take_if(|_| !hopes);
            let result = prover.advance(&mut run.meter(), work);
            if matches!(result, Ok(Some(_))) {
                run.halt();
            }
            result.map(|first| first.map(|first| prover.strategy(first)))
        });
        let has_stopped = results.iter().any(Result::is_err);
        let Task { ref root, hero, promise, .. } = self.task;
        match results.into_iter().flatten().flatten().next() {
            Some(strategy) => confirm_strategy(run, root, hero, promise, strategy).map(Some).ok_or(Stopped),
            None if has_stopped => Err(Stopped),
            None => Ok(None),
        }
    }
}

/// How hard to try.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Attempt {
    /// Quiet turns that may come before the settling one.
    quiet_turns: u32,
    /// Each level doubles the work of a hunt and the positions listed for a turn.
    level: u32,
}

/// A turn that is proved to keep the promise, and the positions in which the same side is next to move.
struct Turn {
    line: Vec<Hole>,
    next: Vec<Position>,
}

struct Prover<'a> {
    task: Task<'a>,
    number: usize,
    /// The hunt from the root, which goes on from call to call until it is refuted.
    first_turn: Option<Portfolio<'a>>,
    round: u32,
    pause_at: u64,
    proved: HashMap<Position, Turn>,
    /// The level up to which a hunt has failed, and the last attempt at a quiet turn that did.
    failed: HashMap<Position, (Option<u32>, Attempt)>,
    lease: Lease,
}

impl<'a> Task<'a> {
    /// Pays for keeping a position, once for each thread: the allocator does not hand to one thread what another
    /// has freed, so all may come to hold as much as one ever did.
    fn keep(&self, lease: &mut Lease, game: &Game, moves: usize) -> Result<(), Stopped> {
        lease.grow(self.run.most_threads() * bytes_to_keep(game, moves)).map_err(|_| Stopped)
    }

    fn hunt(&self, game: &Game, number: usize) -> Portfolio<'a> {
        // A rival's lead over everybody is a lead over the hero too.
        let lead = match self.promise {
            Promise::AtLeast(bound) => bound,
            Promise::AtMost(bound) => -bound,
        };
        Portfolio::new(self.run, self.ring, game.position(), &Aim::securing(game.position(), lead), number)
    }
}

impl<'a> Prover<'a> {
    fn new(task: Task<'a>, number: usize) -> Self {
        let first_turn =
            task.promise.is_to_move(&task.root, task.hero).then(|| task.hunt(&task.root, number));
        let lease = task.run.lease();
        Self {
            task,
            number,
            first_turn,
            round: 0,
            pause_at: 0,
            proved: HashMap::new(),
            failed: HashMap::new(),
            lease,
        }
    }

    /// Once the promise is proved, returns the first positions in which the promising side is to move.
    fn advance(&mut self, meter: &mut Meter, mut work: u64) -> Result<Option<Vec<Position>>, Stopped> {
        let root = self.task.root.clone();
        if let Some(is_kept) = self.task.promise.is_kept(&root, self.task.hero) {
            return Ok(is_kept.then(Vec::new));
        }
        if let Some(hunt) = &mut self.first_turn {
            match hunt.advance(meter, work)? {
                Some(Verdict::Line(cells)) => {
                    self.note(&root, self.task.ring.line(&cells, root.mover()), Vec::new())?;
                    return Ok(Some(vec![root.position().clone()]));
                }
                Some(Verdict::Impossible(_)) => self.first_turn = None,
                None => work /= 8,
            }
        }
        self.failed.entry(root.position().clone()).or_default().0 = Some(u32::MAX);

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
        (self.task.ring.len * self.task.ring.players) << attempt.level
    }

    /// Lets the other side play on in every way, and proves each position in which the promising side is then to
    /// move. Returns those positions.
    fn answer_all(
        &mut self,
        game: &Game,
        attempt: Attempt,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Position>>, Stopped> {
        let Task { run, hero, promise, .. } = self.task;
        let (mut seen, mut lease) = (HashSet::new(), run.lease());
        let (mut pending, mut replies) = (vec![game.clone()], Vec::new());
        while let Some(game) = pending.pop() {
            match promise.is_kept(&game, hero) {
                Some(true) => {}
                Some(false) => return Ok(None),
                None if promise.is_to_move(&game, hero) => replies.push(game),
                None => {
                    meter.count_position();
                    for hole in game.moves() {
                        let (next, _) = after(&game, hole, meter)?;
                        if seen.len() > self.breadth(attempt)
                            || self.task.keep(&mut lease, &next, 0).is_err()
                            || meter.work() >= self.pause_at
                        {
                            return Ok(None);
                        }
                        if seen.insert(next.position().clone()) {
                            pending.push(next);
                        }
                    }
                }
            }
        }
        // What failed before is the likeliest to spoil this candidate too.
        replies.sort_by_key(|reply| !self.failed.contains_key(reply.position()));
        for reply in &replies {
            if !self.prove_turn(reply, attempt, meter)? {
                return Ok(None);
            }
        }
        Ok(Some(replies.iter().map(|reply| reply.position().clone()).collect()))
    }

    /// Looks for a turn that keeps the promise, where the promising side is to move.
    fn prove_turn(&mut self, game: &Game, attempt: Attempt, meter: &mut Meter) -> Result<bool, Stopped> {
        let position = game.position();
        if self.proved.contains_key(position) || meter.work() >= self.pause_at {
            return Ok(self.proved.contains_key(position));
        }
        let known = self.failed.get(position).copied();
        let (mut hunted, mut tried) = known.unwrap_or_default();
        if hunted < Some(attempt.level) {
            let ring = self.task.ring;
            let work = (20_000 + 50 * (ring.len as u64).pow(2)).saturating_mul(1 << attempt.level);
            match self.task.hunt(game, 0).advance(meter, work)? {
                Some(Verdict::Line(cells)) => {
                    return self.note(game, ring.line(&cells, game.mover()), Vec::new());
                }
                Some(Verdict::Impossible(_)) => hunted = Some(u32::MAX),
                None => hunted = Some(attempt.level),
            }
        }
        if attempt.quiet_turns > 0 && tried != attempt {
            if self.prove_quiet_turn(game, attempt, meter)? {
                return Ok(true);
            }
            tried = if meter.work() < self.pause_at { attempt } else { tried };
        }
        if known.is_none() {
            self.task.keep(&mut self.lease, game, 0)?;
        }
        self.failed.insert(position.clone(), (hunted, tried));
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
                    return self.note(game, line, replies);
                }
            }
        }
        Ok(false)
    }

    fn note(&mut self, game: &Game, line: Vec<Hole>, next: Vec<Position>) -> Result<bool, Stopped> {
        // Each of the next positions has paid for a second copy of itself.
        self.task.keep(&mut self.lease, game, 2 * line.len())?;
        self.proved.insert(game.position().clone(), Turn { line, next });
        Ok(true)
    }

    /// The proved turns that `pending` leads to, without those of spoilt candidates.
    fn strategy(&mut self, mut pending: Vec<Position>) -> Strategy {
        let mut strategy = Strategy::new();
        while let Some(position) = pending.pop() {
            if let Some(Turn { line, next }) = self.proved.remove(&position) {
                pending.extend(next);
                strategy.insert(position, line);
            }
        }
        strategy
    }
}
