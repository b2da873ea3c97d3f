//! What is each move worth?

use relay_mancala_board::Ring;
use relay_mancala_exact::{Bounds, Engine};
use relay_mancala_proof::{Goal, Outcome, Promise};
use relay_mancala_rules::{Game, Hole};
use relay_mancala_runtime::{Meter, Run, Stopped};
use relay_mancala_turn::{Aim, Portfolio, Verdict};
use serde::Serialize;

use super::best_turn;
use crate::{
    answer::{Effort, Evidence, or_unknown},
    whole_game::{FIRST_QUOTA, MtdDriver, Searches, after},
};

/// What is known of one move. Values are final leads of the player who makes it.
/// For a lone player they are just 1 for a win and -1 for a loss.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct MoveValue {
    /// The move.
    #[serde(rename = "move")]
    pub hole: Hole,
    /// Whether she keeps the turn.
    pub again: bool,
    /// After it she can force at least this.
    pub low: i64,
    /// After it she can force at most this.
    pub high: i64,
    /// Its margin, once that is exact. A lone player has none.
    pub margin: Option<i64>,
    /// Its outcome, if the bounds show it.
    #[serde(serialize_with = "or_unknown")]
    pub outcome: Option<Outcome>,
    /// An estimate between the bounds, not proved.
    pub guess: i64,
}

/// The answer to [`Question::Moves`](crate::Question::Moves).
#[derive(Clone, Debug, Serialize)]
pub struct Moves {
    /// The legal moves in sowing order, but for any that there was not even time to sow.
    pub moves: Vec<MoveValue>,
    /// The best move or, unless `best_proved`, the most promising one.
    pub best: Option<Hole>,
    /// Whether the bounds show that no move is better than `best`.
    pub best_proved: bool,
    /// `best`, and how she goes on to the end of her turn, as far as that is known and matters.
    pub line: Vec<Hole>,
    /// Whether every move has its exact value.
    pub exact: bool,
    /// What exact values rest on.
    pub evidence: Option<Evidence>,
    /// What the answer cost.
    #[serde(flatten)]
    pub effort: Effort,
}

struct Candidate {
    hole: Hole,
    again: bool,
    known: MtdDriver,
}

/// The quota grows by this factor in each round. The longer the search stays with one move, the better its aids suit it.
const ROUND_FACTOR: u64 = 4;
/// While one aim is open, the later ones get this fraction of its quota, in case it is out of reach.
const LATER_SHARE: u64 = 64;

pub(crate) fn answer(run: &Run, engine: Option<Engine>, game: &Game) -> Moves {
    let ring = Ring::new(game);
    let searches = Searches::new(run, &ring, engine, game);
    let mut table = Table { game, searches, meter: run.meter(), candidates: Vec::new() };
    let narrow = if ring.players == 1 { Table::settle_alone } else { Table::narrow };
    let exact = table.list().and_then(|()| narrow(&mut table)).is_ok();
    let Table { mut searches, mut meter, candidates, .. } = table;

    let value = |&Candidate { hole, again, ref known }: &Candidate| {
        let bounds @ Bounds { low, high } = known.bounds;
        let margin = bounds.exact().filter(|_| ring.players > 1);
        let next = (low < high && searches.has_exact_search()).then(|| after(game, hole, &mut meter).ok());
        let guess = next.flatten().and_then(|(next, _)| known.guess(&next, &searches));
        let guess = guess.unwrap_or(low.midpoint(high));
        MoveValue { hole, again, low, high, margin, outcome: bounds.outcome(), guess }
    };
    let moves: Vec<MoveValue> = candidates.iter().map(value).collect();
    let proved = proved_best(&moves).filter(|_| moves.len() == game.moves().count());
    let promising =
        moves.iter().max_by_key(|value| (value.low > 0, value.high >= 0, value.guess, value.again));
    let (best, best_proved) = (proved.or(promising).map(|value| value.hole), proved.is_some());
    let chosen = candidates.iter().find(|candidate| Some(candidate.hole) == best);
    let line =
        chosen.map_or_default(|best| best_turn::beginning_with(best.hole, game, &best.known, &mut searches));
    let effort = Effort::of(run, if searches.has_exact_search() { "alpha-beta" } else { "by turns" });
    Moves { moves, best, best_proved, line, exact, evidence: exact.then_some(Evidence::Searched), effort }
}

/// A move that is sure of as much as any other can hope for.
pub(super) fn proved_best(moves: &[MoveValue]) -> Option<&MoveValue> {
    let surest = moves.iter().max_by_key(|value| (value.low, value.high, value.again))?;
    moves.iter().all(|other| other.hole == surest.hole || other.high <= surest.low).then_some(surest)
}

/// What is known of each move so far.
struct Table<'a> {
    game: &'a Game,
    searches: Searches<'a>,
    meter: Meter<'a>,
    candidates: Vec<Candidate>,
}

impl<'a> Table<'a> {
    fn list(&mut self) -> Result<(), Stopped> {
        for hole in self.game.moves() {
            let (next, played) = after(self.game, hole, &mut self.meter)?;
            let mut known = MtdDriver::new(next.position(), &self.searches);
            if self.searches.ring.players == 1 {
                let has_won = next.position().stones_left() == 0;
                known.bounds = Bounds {
                    low: if has_won { 1 } else { -1 },
                    high: if has_won || played.again { 1 } else { -1 },
                };
            }
            self.candidates.push(Candidate { hole, again: played.again, known });
        }
        Ok(())
    }

    fn is_exact(&self) -> bool {
        self.candidates.iter().all(|candidate| candidate.known.bounds.exact().is_some())
    }

    /// Visits each move whose value is open, with the game after it.
    fn each_open(
        &mut self,
        mut visit: impl FnMut(&mut MtdDriver, &Game, &mut Searches<'a>) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        for Candidate { hole, known, .. } in &mut self.candidates {
            if known.bounds.exact().is_none() {
                // Sowing again is cheaper than keeping thousands of large boards.
                visit(known, &after(self.game, *hole, &mut self.meter)?.0, &mut self.searches)?;
            }
        }
        Ok(())
    }

    fn settle_alone(&mut self) -> Result<(), Stopped> {
        let mut quota = FIRST_QUOTA;
        while !self.is_exact() {
            self.each_open(|known, next, Searches { run, ring, .. }| {
                let aim = Aim::new(next.position(), Goal::default());
                match Portfolio::new(run, ring, next.position(), &aim, 0).advance(&mut run.meter(), quota)? {
                    Some(Verdict::Line(_)) => known.bounds.low = 1,
                    Some(Verdict::Impossible(_)) => known.bounds.high = -1,
                    None => {}
                }
                Ok(())
            })?;
            quota = quota.saturating_mul(2);
        }
        Ok(())
    }

    /// Aims at the best move first, then at each move's outcome, and then at their values.
    fn narrow(&mut self) -> Result<(), Stopped> {
        let (mut whole, mut round) = (MtdDriver::new(self.game.position(), &self.searches), FIRST_QUOTA);
        while !self.is_exact() {
            let mut quota = round;
            // By turns the bounds of the whole will hardly meet, and its search is that of its moves over again.
            if self.searches.has_exact_search() && !self.seek_best(&mut whole, quota)? {
                quota /= LATER_SHARE;
            }
            self.each_open(|known, next, searches| {
                known.recall(next, searches);
                while quota >= FIRST_QUOTA
                    && known.bounds.outcome().is_none()
                    && known.step_to_outcome(next, searches, quota)?
                {}
                Ok(())
            })?;
            if self.searches.has_exact_search()
                && self.candidates.iter().any(|candidate| candidate.known.bounds.outcome().is_none())
            {
                quota /= LATER_SHARE;
            }
            self.each_open(|known, next, searches| {
                while known.bounds.exact().is_none() && known.quota() <= quota {
                    known.step(next, searches)?;
                }
                Ok(())
            })?;
            round = round.saturating_mul(if self.searches.has_exact_search() { ROUND_FACTOR } else { 2 });
        }
        Ok(())
    }

    /// Narrows the margin of the whole, which bounds each move's. Returns whether the best move is known.
    fn seek_best(&mut self, whole: &mut MtdDriver, quota: u64) -> Result<bool, Stopped> {
        while whole.bounds.exact().is_none() && whole.quota() <= quota {
            whole.step(self.game, &mut self.searches)?;
            let Bounds { low, high } = whole.bounds;
            if low == high && whole.opening.is_empty() {
                whole.opening =
                    self.searches.next_moves(self.game, Promise::AtLeast(low), &whole.low_end.guide)?;
            }
            for Candidate { hole, known, .. } in &mut self.candidates {
                known.bounds.high = known.bounds.high.min(high);
                if whole.opening.first() == Some(hole) {
                    known.bounds.low = known.bounds.low.max(low);
                }
            }
        }
        Ok(whole.bounds.exact().is_some())
    }
}
