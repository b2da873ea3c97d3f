//! Who wins under best play?

use relay_mancala_board::Ring;
use relay_mancala_exact::Engine;
use relay_mancala_proof::{Claim, Goal, Outcome, Promise, Proof};
use relay_mancala_rules::{Game, Hole, Player};
use relay_mancala_runtime::{Run, Stopped};
use serde::Serialize;

use super::find::{self, Found};
use crate::{
    answer::{Answer, Effort, Evidence, or_unknown},
    whole_game::{Concentration, Guide, MtdDriver, Rebuttal, Searches, Shortfall, rebut_each_move, show},
};

/// The answer to [`Question::Outcome`](crate::Question::Outcome).
#[derive(Clone, Debug, Serialize)]
pub struct Solved {
    /// The outcome for the player who was asked about, unless the budget ran out.
    #[serde(serialize_with = "or_unknown")]
    pub outcome: Option<Outcome>,
    /// Her first turn, if she is to move and wins or draws.
    pub line: Vec<Hole>,
    /// Whether `line` wins before anyone else moves.
    pub one_turn: bool,
    /// If she is to move and loses to others: the reply to each first move, unless the budget ran out.
    pub replies: Vec<Rebuttal>,
    /// What the outcome rests on.
    pub evidence: Option<Evidence>,
    /// If the outcome is unknown, the verdict of the atlas if it has one. Its proof is not at hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub atlas: Option<Outcome>,
    /// What the answer cost.
    #[serde(flatten)]
    pub effort: Effort,
    /// A strategy or a certificate, both sides' for a draw.
    #[serde(skip)]
    pub proof: Option<Proof>,
    /// Why an outcome has no proof.
    #[serde(skip)]
    pub shortfall: Option<Shortfall>,
}

const FIRST_QUOTA: u64 = 100_000;
/// A proof may take this many moves, and after a long search about as long again as that.
const MOST_MOVES: u64 = 8_000_000;
const WORK_A_MOVE: u64 = 200;

pub(crate) fn answer(run: &Run, engine: Option<Engine>, game: &Game, hero: Player) -> Solved {
    if game.position().players() == 1 {
        let Found { answer, mut line, evidence, effort, proof, .. } =
            find::answer(run, game, Goal::default());
        let outcome = (answer != Answer::Unknown).then_some(if answer == Answer::Yes {
            Outcome::Win
        } else {
            Outcome::Loss
        });
        line.retain(|_| answer == Answer::Yes);
        return Solved {
            outcome,
            line,
            one_turn: answer == Answer::Yes,
            replies: Vec::new(),
            evidence,
            atlas: None,
            effort,
            proof,
            shortfall: None,
        };
    }
    let ring = Ring::new(game);
    let mut searches = Searches::new(run, &ring, engine, game);
    searches.hero = hero;
    let mut known = MtdDriver::new(game.position(), &searches);
    let solved = settle(game, &mut searches, &mut known, u64::MAX)
        .ok()
        .and_then(|()| prove(game, &mut searches, known));
    solved.unwrap_or_else(|| Solved {
        outcome: None,
        line: Vec::new(),
        one_turn: false,
        replies: Vec::new(),
        evidence: None,
        atlas: None,
        effort: Effort::of(run, "none"),
        proof: None,
        shortfall: None,
    })
}

/// Narrows the bounds until they show the outcome, or each search has had about `most_work`.
pub(super) fn settle(
    game: &Game,
    searches: &mut Searches,
    known: &mut MtdDriver,
    most_work: u64,
) -> Result<(), Stopped> {
    let (win, loss) = (Promise::AtLeast(1), Promise::AtMost(-1));
    let (mut winning, mut losing) = (searches.by_turns(game, win), searches.by_turns(game, loss));
    let (mut quota, mut concentration) = (FIRST_QUOTA, Concentration::default());
    while known.bounds.outcome().is_none() && quota <= most_work {
        if searches.run.is_spent() {
            return Err(Stopped);
        }
        let is_concentrating = Concentration::suits(game, searches, quota);
        if is_concentrating && known.bounds.high > 0 {
            concentration.advance(game, searches, known, (1, 1), quota.saturating_mul(4))?;
            if known.bounds.low > 0 {
                break;
            }
        }
        // By then the search by turns has little chance.
        let by_turns = if is_concentrating { quota / 8 } else { quota };
        if known.bounds.high > 0
            && let Some(strategy) = winning.advance(by_turns)?
        {
            known.learn_strategy(game, win, strategy);
            break;
        }
        // A one-turn win is the likeliest answer and the shortest proof, so it gets most of the work.
        let share = if known.bounds.high > 0 && winning.hopes_for_one_turn() { quota / 8 } else { quota };
        if known.bounds.low < 0
            && let Some(strategy) = losing.advance(share.min(by_turns))?
        {
            known.learn_strategy(game, loss, strategy);
            break;
        }
        let promise = if known.bounds.high > 0 { win } else { loss };
        match searches.test(game, promise, 2 * share)? {
            Some(tested) => known.learn(tested.bounds, || Guide::Search),
            None => quota = quota.saturating_mul(2).min(u64::MAX / 4),
        }
    }
    Ok(())
}

/// Writes out and checks the proof of an outcome that the bounds show.
fn prove(game: &Game, searches: &mut Searches, known: MtdDriver) -> Option<Solved> {
    let outcome = known.bounds.outcome()?;
    let (hers, theirs) = (known.low_end.guide, known.high_end.guide);
    let promises = match outcome {
        Outcome::Win => vec![(Promise::AtLeast(1), hers)],
        Outcome::Draw => vec![(Promise::AtLeast(0), hers), (Promise::AtMost(0), theirs)],
        Outcome::Loss => vec![(Promise::AtMost(-1), theirs)],
    };
    let is_by_turns = promises.iter().any(|(_, guide)| matches!(guide, Guide::Table(_)));
    let is_to_move = game.mover() == searches.hero;
    let mut line = match &promises[0] {
        (promise @ Promise::AtLeast(_), guide) if is_to_move => searches.first_turn(game, *promise, guide),
        _ => Vec::new(),
    };

    let mut proof =
        Proof::new(game.rules(), game.position().clone(), Claim::Outcome { outcome }).about(searches.hero);
    let most_moves = MOST_MOVES + searches.exact_work() / WORK_A_MOVE;
    let shown = promises
        .into_iter()
        .map(|(promise, guide)| show(searches, game, promise, guide, most_moves, &mut proof));
    let shown = shown.collect::<Result<Vec<_>, _>>();
    let shortfall = shown.as_ref().err().copied();
    let one_turn =
        is_to_move && outcome == Outcome::Win && shown.as_ref().is_ok_and(|hers| hers[0].needs_no_reply);
    let evidence = Some(Evidence::of(shown.ok().map(|all| all[0].checked)));
    if is_to_move && shortfall.is_none() {
        line = proof.opening();
    }
    let replies = match is_to_move && outcome == Outcome::Loss {
        true => rebut_each_move(searches.run, game, &proof.strategy, Some(searches)).unwrap_or_default(),
        false => Vec::new(),
    };
    let method = match (one_turn, is_by_turns) {
        (true, _) => "one turn",
        (false, true) => "by turns",
        (false, false) => "alpha-beta",
    };
    Some(Solved {
        outcome: Some(outcome),
        line,
        one_turn,
        replies,
        evidence,
        atlas: None,
        effort: Effort::of(searches.run, method),
        proof: shortfall.is_none().then_some(proof),
        shortfall,
    })
}
