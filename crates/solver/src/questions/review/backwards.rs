//! The margins along a line, from its end to its start.
//!
//! The move that was played is sure of the margin after it, which is a low end to start from. And each search
//! finds in the engine's tables much of what the one before it proved.

use relay_mancala_board::Ring;
use relay_mancala_exact::{Bounds, Engine};
use relay_mancala_proof::Promise;
use relay_mancala_rules::{Game, Hole, Player};
use relay_mancala_runtime::{Run, Stopped};

use super::cost::{Choice, MoveCost};
use crate::{
    checking::confirm_haul,
    whole_game::{FIRST_QUOTA, Guide, MtdDriver, Searches},
};

const FIRST_WORK: u64 = 4_000_000;
/// While the last open margin is searched, all earlier ones together get about this fraction as much.
const EARLIER_SHARE: u64 = 8;
/// Once one margin has taken this fraction of the time, the review will hardly finish, and all get equal shares.
const HOPEFUL_SHARE: u64 = 8;
/// The MTD driver gives the exact search up to about this much work for each unit of a quota.
const WORK_A_QUOTA: u64 = 32;

/// One player's margin in one position of the line.
struct Point<'a> {
    game: Game,
    searches: Searches<'a>,
    known: MtdDriver,
    /// Her move from here, which leads to the next point.
    choice: Option<Choice>,
}

/// What each move of a legal line cost, and the method that found it.
pub(super) fn costs(
    run: &Run,
    engine_for: impl Fn(&Game) -> Option<Engine>,
    start: &Game,
    line: &[Hole],
) -> (Vec<MoveCost>, &'static str) {
    let ring = Ring::new(start);
    let point = |game: &Game, hero: Player, choice: Option<Choice>| {
        let mut searches = Searches::new(run, &ring, engine_for(game), game);
        searches.hero = hero;
        let known = MtdDriver::new(game.position(), &searches);
        Point { game: game.clone(), searches, known, choice }
    };
    let (mut points, mut game) = (Vec::new(), start.clone());
    for (number, &hole) in (1..).zip(line) {
        let player = game.mover();
        let choice = Choice { hole, player, is_forced: game.moves().nth(1).is_none() };
        points.push(point(&game, player, Some(choice)));
        game.play(hole).expect("the line has been checked");
        // Only with two players does the next mover's margin give this one's.
        if number == line.len() || game.mover() != player && ring.players > 2 {
            points.push(point(&game, player, None));
        }
    }
    // A search that is stopped leaves true bounds.
    let _ = narrow_all(run, &mut points);
    let is_by_turns = points.iter().any(|point| !point.searches.has_exact_search());
    (report(run, &mut points), if is_by_turns { "by turns" } else { "alpha-beta" })
}

fn narrow_all(run: &Run, points: &mut [Point]) -> Result<(), Stopped> {
    let hopeful = u64::try_from(run.budget.time.as_nanos()).unwrap_or(u64::MAX) / HOPEFUL_SHARE;
    let mut work = FIRST_WORK;
    for last in (0..points.len()).rev() {
        loop {
            run.budget.monitor.set_note(format!("{} of {} margins left", last + 1, points.len()));
            pass_back(points, last);
            if !points[last].is_open() {
                break;
            }
            points[last].narrow(work, false)?;
            if points[last].is_open() {
                let share = work / (last + 1) as u64 / if work < hopeful { EARLIER_SHARE } else { 1 };
                for earlier in (0..=last).rev() {
                    pass_back(points, earlier);
                    points[earlier].narrow(share, true)?;
                }
                work = work.saturating_mul(2);
            }
        }
        points[last].spell_out_better_turn();
    }
    Ok(())
}

/// Tells a point what its move is worth, as far as the next point knows.
fn pass_back(points: &mut [Point], index: usize) {
    let [Point { choice: Some(choice), known, .. }, next, ..] = &mut points[index..] else { return };
    let after = seen_by(choice.player, next.searches.hero, next.known.bounds);
    if after.low > known.bounds.low {
        known.learn(Bounds { low: after.low, ..known.bounds }, || Guide::Search);
        known.opening = vec![choice.hole];
    }
    if choice.is_forced {
        known.learn(Bounds { high: after.high, ..known.bounds }, || Guide::Search);
    }
}

/// One player's bounds as those of the same player, or of her only opponent.
fn seen_by(player: Player, hero: Player, bounds: Bounds) -> Bounds {
    if player == hero { bounds } else { Bounds { low: -bounds.high, high: -bounds.low } }
}

impl Point<'_> {
    fn is_open(&self) -> bool {
        self.known.bounds.exact().is_none()
    }

    /// Narrows the bounds with about so much work. The verdict rests on outcomes, so those may come first.
    fn narrow(&mut self, work: u64, outcome_first: bool) -> Result<(), Stopped> {
        let Self { game, searches, known, choice } = self;
        if choice.is_some_and(|choice| choice.is_forced) {
            return Ok(());
        }
        let quota = work / if searches.has_exact_search() { WORK_A_QUOTA } else { 4 };
        while outcome_first
            && quota >= FIRST_QUOTA
            && known.bounds.outcome().is_none()
            && known.step_to_outcome(game, searches, quota)?
        {}
        while known.bounds.exact().is_none() && known.quota() <= quota {
            known.step(game, searches)?;
        }
        Ok(())
    }

    /// Lengthens a better move to the end of her turn, while the tables still hold its proof.
    fn spell_out_better_turn(&mut self) {
        let Self { game, searches, known, choice: Some(choice), .. } = self else { return };
        if known.opening.first() != Some(&choice.hole) {
            let turn = searches.first_turn(game, Promise::AtLeast(known.bounds.low), &known.low_end.guide);
            if !turn.is_empty() {
                known.opening = turn;
            }
        }
    }
}

fn report(run: &Run, points: &mut [Point]) -> Vec<MoveCost> {
    (0..points.len()).rev().for_each(|index| pass_back(points, index));
    let mut bounds: Vec<Bounds> = points.iter().map(|point| point.known.bounds).collect();
    let mut costs = Vec::new();
    for (index, point) in points.iter().enumerate() {
        let Some(choice) = point.choice else { continue };
        let (before, next_hero) = (bounds[index], points[index + 1].searches.hero);
        // No move is worth more than the position before it, and the only move is worth as much.
        let mut after = seen_by(choice.player, next_hero, bounds[index + 1]);
        after.high = after.high.min(before.high);
        if choice.is_forced {
            after.low = after.low.max(before.low);
        }
        bounds[index + 1] = seen_by(next_hero, choice.player, after);
        let mut surest = point.known.opening.clone();
        confirm_haul(run, &point.game, &mut surest);
        costs.push(MoveCost::new(choice, before, after, (point.known.bounds.low, surest)));
    }
    costs
}
