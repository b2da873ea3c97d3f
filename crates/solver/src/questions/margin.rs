//! By how much does the player to move win or lose under best play?

use relay_mancala_board::Ring;
use relay_mancala_exact::{Bounds, Engine};
use relay_mancala_proof::{Claim, Outcome, Promise, Proof};
use relay_mancala_rules::{Game, Hole, Player};
use relay_mancala_runtime::{Run, Stopped};
use serde::{Deserialize, Serialize};

use super::outcome::settle;
use crate::{
    answer::{Effort, Evidence, or_unknown},
    checking::{Checked, confirm_haul},
    whole_game::{Concentration, MtdDriver, Searches, Shortfall, after, show},
};

/// How much to spend on the proof of a margin, which can take several times as long as its search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Proving {
    /// Nothing, so the margin is only "searched". This is for timing the search alone, and for labelling many positions.
    Never,
    /// Up to a few hundredths of a second, and a small part of what a longer search took.
    #[default]
    IfCheap,
    /// Whatever is left of the budget.
    IfPossible,
}

/// A margin was asked of a game for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a lone player has no margin: she wins by banking every stone in one turn")]
pub struct NoMargin;

/// The answer to [`Question::Margin`](crate::Question::Margin).
#[derive(Clone, Debug, Serialize)]
pub struct Margin {
    /// The final lead that the player who was asked about can force, once it is exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<i64>,
    /// She can force at least this.
    pub low: i64,
    /// She can force at most this.
    pub high: i64,
    /// The outcome, if the bounds show it.
    #[serde(serialize_with = "or_unknown")]
    pub outcome: Option<Outcome>,
    /// Best play by all, over all turns. If the margin is not exact, her most promising start, not proved best.
    pub line: Vec<Hole>,
    /// Whether the bounds have met.
    pub exact: bool,
    /// What an exact margin rests on.
    pub evidence: Option<Evidence>,
    /// What the answer cost.
    #[serde(flatten)]
    pub effort: Effort,
    /// A strategy or a certificate for each side. With hers alone, it claims only that the margin is at least this.
    #[serde(skip)]
    pub proof: Option<Proof>,
    /// Why an exact margin has no proof, or that of a bound only.
    #[serde(skip)]
    pub shortfall: Option<Shortfall>,
}

pub(crate) fn answer(
    run: &Run,
    engine: Option<Engine>,
    game: &Game,
    hero: Player,
    proving: Proving,
) -> Margin {
    let ring = Ring::new(game);
    let mut searches = Searches::new(run, &ring, engine, game);
    searches.hero = hero;
    let mut known = MtdDriver::new(game.position(), &searches);
    let margin = narrow(game, &mut searches, &mut known).ok();
    let Bounds { low, high } = known.bounds;
    let outcome = known.bounds.outcome();

    let (mut line, mut proof, mut proved) = (Vec::new(), None, None);
    if margin.is_some() {
        let has_line =
            best_line(game, &mut searches, &known, &mut line).map_err(|Stopped| Shortfall::of(run));
        let most_moves = match proving {
            Proving::Never => Err(Shortfall::NotAsked),
            Proving::IfCheap => Ok(cheap_moves(searches.exact_work())),
            Proving::IfPossible => Ok(u64::MAX),
        };
        let most_moves = has_line.and(most_moves);
        proved = Some(most_moves.and_then(|most| prove(game, &mut searches, known, most, &mut proof)));
    } else {
        line = known.opening;
        confirm_haul(run, game, &mut line);
    }
    let (evidence, shortfall) =
        (proved.map(|proved| Evidence::of(proved.ok())), proved.and_then(Result::err));
    let effort = Effort::of(run, if searches.has_exact_search() { "alpha-beta" } else { "by turns" });
    Margin { margin, low, high, outcome, line, exact: margin.is_some(), evidence, effort, proof, shortfall }
}

pub(super) fn narrow(game: &Game, searches: &mut Searches, known: &mut MtdDriver) -> Result<i64, Stopped> {
    if !searches.has_exact_search() {
        // The bounds will hardly meet, so the first aim is that they show who wins, in about half the time.
        let most_work = u64::try_from(searches.run.budget.time.as_nanos() / 6).unwrap_or(u64::MAX);
        settle(game, searches, known, most_work)?;
    }
    let mut concentration = Concentration::default();
    loop {
        let Bounds { low, high } = known.bounds;
        if low == high {
            return Ok(low);
        }
        searches.run.budget.monitor.set_note(format!("margin between {low} and {high}"));
        concentration.keep_pace(game, searches, known)?;
        if known.bounds.exact().is_none() {
            known.step(game, searches)?;
        }
    }
}

/// Plays the two guides against each other with the plain rules, which must end in the margin.
fn best_line(
    start: &Game,
    searches: &mut Searches,
    known: &MtdDriver,
    line: &mut Vec<Hole>,
) -> Result<(), Stopped> {
    let (mut game, margin, mut meter) = (start.clone(), known.bounds.low, searches.run.meter());
    while !game.is_over() {
        let moves = match game.mover() == searches.hero {
            true => searches.next_moves(&game, Promise::AtLeast(margin), &known.low_end.guide)?,
            false => searches.next_moves(&game, Promise::AtMost(margin), &known.high_end.guide)?,
        };
        for hole in moves {
            game = after(&game, hole, &mut meter)?.0;
            line.push(hole);
        }
    }
    assert_eq!(
        game.position().lead(searches.hero),
        margin,
        "best play from {} misses the margin",
        start.position()
    );
    Ok(())
}

/// Leaves in `proved` as much as the checker has accepted: first the bound, and then the margin.
pub(super) fn prove(
    game: &Game,
    searches: &mut Searches,
    known: MtdDriver,
    most_moves: u64,
    proved: &mut Option<Proof>,
) -> Result<Checked, Shortfall> {
    let margin = known.bounds.low;
    let bound = Claim::MarginAtLeast { margin };
    let mut proof = Proof::new(game.rules(), game.position().clone(), bound).about(searches.hero);
    show(searches, game, Promise::AtLeast(margin), known.low_end.guide, most_moves, &mut proof)?;
    let proof = proved.insert(proof);
    let theirs = show(searches, game, Promise::AtMost(margin), known.high_end.guide, most_moves, proof)?;
    proof.claim = Claim::Margin { margin };
    Ok(theirs.checked)
}

/// The moves that each side's proof may take after so much search: about as long again as a short search, and a small
/// part of a long one.
fn cheap_moves(work: u64) -> u64 {
    4000 + (work / 500).min(50_000) + work / 10_000
}
