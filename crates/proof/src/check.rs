//! The checker's front door: what each claim takes to hold.

use relay_mancala_rules::{Game, Hole};

use crate::{
    Allowance, Claim, Flaw, Floors, Goal, Outcome, Proof, Rejection, WindowFloors,
    allowance::Meter,
    certificate,
    first_turn::rule_out,
    line::{counts, replay},
    minimax::rule_out_more,
    promise::Promise,
    reach, strategy,
};

/// The checker's word on a proof that it accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verified {
    /// The whole claim is true.
    Wholly,
}

/// Judges a proof by its content alone.
pub fn verify(proof: &Proof, allowance: &Allowance) -> Result<Verified, Rejection> {
    refuse_unused_evidence(proof)?;
    let meter = &Meter::new(allowance);
    let game = &Game::new(proof.rules, proof.position.clone()).map_err(Flaw::from)?;
    let line = &proof.line;
    let hero = proof.hero.unwrap_or(game.mover());
    game.position().check_seat(hero).map_err(Flaw::from)?;
    let floors = proof.certificate().and_then(|certificate| certificate.floors.as_ref());
    let floors = floors.map(|table| Floors::check(game, table, meter)).transpose()?;
    let windows = proof.windows().iter().map(|&width| WindowFloors::within(game, width, meter));
    let windows = windows.collect::<Result<Vec<_>, _>>()?;
    let windows = &windows.iter().collect::<Vec<_>>();
    let promised = |promise| match proof.certificate().and_then(|certificate| certificate.moves(promise)) {
        Some(moves) => certificate::check(game, hero, promise, moves, floors.as_ref(), windows, meter),
        None => strategy::check(game, hero, &proof.strategy, promise, windows, meter),
    };
    match proof.claim {
        Claim::OneTurnWin(goal) => meets(game, line, goal, meter)?,
        Claim::NoOneTurnWin(goal) => nothing_meets(game, goal, usize::MAX, meter)?,
        Claim::Shortest(goal) => {
            meets(game, line, goal, meter)?;
            if let Some(fewer) = line.len().checked_sub(1) {
                nothing_meets(game, goal, fewer, meter).map_err(once_attained)?;
            }
        }
        Claim::Most { most, strict } => {
            banks(game, line, most, strict, meter)?;
            if most < game.position().trough(game.mover()) + game.position().stones_left() {
                let more = Goal { target: Some(most + 1), strict };
                nothing_meets(game, more, usize::MAX, meter).map_err(once_attained)?;
            }
        }
        Claim::Outcome { .. } | Claim::Margin { .. } | Claim::MarginAtLeast { .. }
            if game.position().players() == 1 =>
        {
            Err(Flaw::Solitaire)?
        }
        Claim::Outcome { outcome: Outcome::Win } => promised(Promise::AtLeast(1))?,
        Claim::Outcome { outcome: Outcome::Loss } => promised(Promise::AtMost(-1))?,
        Claim::Outcome { outcome: Outcome::Draw } => {
            promised(Promise::AtLeast(0)).and_then(|()| promised(Promise::AtMost(0)))?
        }
        Claim::Margin { margin } => {
            promised(Promise::AtLeast(margin))?;
            // The others' strategy is optional, but one that is given must hold.
            let has_theirs = proof.strategy.keys().any(|position| position.mover() != hero);
            let nothing_better = match promised(Promise::AtMost(margin)) {
                Err(Rejection::Flawed(Flaw::Uncovered(_))) if !has_theirs && hero == game.mover() => {
                    rule_out_more(game, margin, meter)
                }
                walked => walked,
            };
            nothing_better.map_err(once_attained)?
        }
        Claim::MarginAtLeast { margin } => promised(Promise::AtLeast(margin))?,
        Claim::Reachable {} => reach::check_reachable(proof, meter)?,
        Claim::Unreachable { any_mover, invariant } => {
            reach::check_unreachable(proof, any_mover, invariant, meter)?
        }
    }
    Ok(Verified::Wholly)
}

/// Moves that nothing would look at must not pass as checked.
fn refuse_unused_evidence(proof: &Proof) -> Result<(), Flaw> {
    let uses_strategy =
        matches!(proof.claim, Claim::Outcome { .. } | Claim::Margin { .. } | Claim::MarginAtLeast { .. });
    let uses_line =
        !uses_strategy && !matches!(proof.claim, Claim::NoOneTurnWin(_) | Claim::Unreachable { .. });
    (uses_line || proof.line.is_empty()).ok_or(Flaw::Unused("line"))?;
    (uses_strategy || proof.windows().is_empty()).ok_or(Flaw::Unused("window"))?;
    (uses_strategy || proof.hero.is_none()).ok_or(Flaw::Unused("player"))?;
    (uses_strategy || proof.strategy.is_empty()).ok_or(Flaw::Unused("strategy"))?;

    let Some(certificate) = proof.certificate() else { return Ok(()) };
    let needed = match proof.claim {
        Claim::Outcome { outcome } => [outcome != Outcome::Loss, outcome != Outcome::Win],
        Claim::MarginAtLeast { .. } => [true, false],
        _ => [uses_strategy; 2],
    };
    let given = [certificate.at_least.is_some(), certificate.at_most.is_some()];
    (given != [false; 2] && (given == needed || needed == [true; 2])).ok_or(Flaw::Unused("certificate"))?;
    (given != needed || proof.strategy.is_empty()).ok_or(Flaw::Unused("strategy"))
}

fn once_attained(rejection: Rejection) -> Rejection {
    if rejection == Rejection::Undecided { Rejection::OnlyAttained } else { rejection }
}

fn end_of(start: &Game, line: &[Hole], strict: bool, meter: &Meter) -> Result<Game, Rejection> {
    let mut game = start.clone();
    let last = replay(&mut game, line, meter, |_| ())?;
    counts(last, strict).ok_or(Flaw::NotStrict)?;
    Ok(game)
}

fn meets(start: &Game, line: &[Hole], goal: Goal, meter: &Meter) -> Result<(), Rejection> {
    let end = end_of(start, line, goal.strict, meter)?;
    goal.is_met(end.position(), start.mover()).ok_or_else(|| Flaw::GoalMissed(end.position().clone()).into())
}

fn banks(start: &Game, line: &[Hole], claimed: u64, strict: bool, meter: &Meter) -> Result<(), Rejection> {
    let found = end_of(start, line, strict, meter)?.position().trough(start.mover());
    (found == claimed).ok_or(Flaw::WrongHaul { claimed, found }.into())
}

fn nothing_meets(start: &Game, goal: Goal, max_moves: usize, meter: &Meter) -> Result<(), Rejection> {
    let mover = start.mover();
    let is_in_reach = |game: &Game| goal.is_in_reach(game);
    if !is_in_reach(start) && !goal.is_met(start.position(), mover) {
        return Ok(());
    }
    rule_out(start, max_moves, meter, is_in_reach, |game, last| {
        counts(last, goal.strict) && goal.is_met(game.position(), mover)
    })
}
