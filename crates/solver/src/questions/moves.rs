//! What is each move worth?

use relay_mancala_board::Ring;
use relay_mancala_exact::{Bounds, Engine};
use relay_mancala_proof::{Goal, Outcome};
use relay_mancala_rules::{Game, Hole};
use relay_mancala_runtime::{Run, Stopped};
use relay_mancala_turn::{Aim, Portfolio, Verdict};
use serde::Serialize;

use crate::{
    answer::{Effort, Evidence, or_unknown},
    whole_game::{MtdDriver, Searches, after},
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

pub(crate) fn answer(run: &Run, engine: Option<Engine>, game: &Game) -> Moves {
    let ring = Ring::new(game);
    let mut searches = Searches::new(run, &ring, engine, game);
    let mut candidates = Vec::new();
    let exact = narrow_all(game, &mut searches, &mut candidates).is_ok();

    let value = |&Candidate { hole, again, ref known }: &Candidate| {
        let bounds @ Bounds { low, high } = known.bounds;
        let margin = bounds.exact().filter(|_| ring.players > 1);
        MoveValue { hole, again, low, high, margin, outcome: bounds.outcome(), guess: low.midpoint(high) }
    };
    let moves: Vec<MoveValue> = candidates.iter().map(value).collect();
    let proved = proved_best(&moves).filter(|_| moves.len() == game.moves().count());
    let promising =
        moves.iter().max_by_key(|value| (value.low > 0, value.high >= 0, value.guess, value.again));
    let (best, best_proved) = (proved.or(promising).map(|value| value.hole), proved.is_some());
    let effort = Effort::of(run, if searches.has_exact_search() { "alpha-beta" } else { "by turns" });
    Moves { moves, best, best_proved, exact, evidence: exact.then_some(Evidence::Searched), effort }
}

/// A move that is sure of as much as any other can hope for.
pub(super) fn proved_best(moves: &[MoveValue]) -> Option<&MoveValue> {
    let surest = moves.iter().max_by_key(|value| (value.low, value.high, value.again))?;
    moves.iter().all(|other| other.hole == surest.hole || other.high <= surest.low).then_some(surest)
}

fn narrow_all(game: &Game, searches: &mut Searches, candidates: &mut Vec<Candidate>) -> Result<(), Stopped> {
    let (is_alone, mut meter) = (searches.ring.players == 1, searches.run.meter());
    for hole in game.moves() {
        let (next, played) = after(game, hole, &mut meter)?;
        let mut known = MtdDriver::new(next.position(), searches);
        if is_alone {
            let has_won = next.position().stones_left() == 0;
            known.bounds = Bounds {
                low: if has_won { 1 } else { -1 },
                high: if has_won || played.again { 1 } else { -1 },
            };
        }
        candidates.push(Candidate { hole, again: played.again, known });
    }

    let mut quota = 100_000;
    while candidates.iter().any(|candidate| candidate.known.bounds.exact().is_none()) {
        for Candidate { hole, known, .. } in
            candidates.iter_mut().filter(|candidate| candidate.known.bounds.exact().is_none())
        {
            // Sowing again is cheaper than keeping thousands of large boards.
            let (next, _) = after(game, *hole, &mut meter)?;
            if is_alone {
                let aim = Aim::new(next.position(), Goal::default());
                match Portfolio::new(searches.run, searches.ring, next.position(), &aim, 0)
                    .advance(&mut meter, quota)?
                {
                    Some(Verdict::Line(_)) => known.bounds.low = 1,
                    Some(Verdict::Impossible(_)) => known.bounds.high = -1,
                    None => {}
                }
            }
            while !is_alone && known.bounds.exact().is_none() && known.quota() <= quota {
                known.step(&next, searches)?;
            }
        }
        quota = quota.saturating_mul(2);
    }
    Ok(())
}
