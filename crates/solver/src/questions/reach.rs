//! Can A reach a position in her first turn, and can she go on to win from it?

use relay_mancala_board::Ring;
use relay_mancala_proof::{Claim, Destination, Goal, Invariant, Proof};
use relay_mancala_rules::{Game, Hole, Player, Position, Rules};
use relay_mancala_runtime::Run;
use relay_mancala_turn::{Cut, Journey, Verdict, find_way};
use serde::{Serialize, Serializer};

use super::find;
use crate::{
    answer::{Answer, Effort, Evidence},
    checking::{confirm_haul, repeat},
};

/// The answer to [`Question::Reach`](crate::Question::Reach).
#[derive(Clone, Debug, Serialize)]
pub struct Reached {
    /// Whether the position occurs in A's first turn.
    pub answer: Answer,
    /// On yes, the start board with as many stones.
    pub start: Option<Position>,
    /// On yes, her moves from there.
    pub line: Vec<Hole>,
    /// On yes, the position where they end, which names the player to move.
    pub reached: Option<Position>,
    /// On yes, whether the turn is still hers there.
    pub keeps_turn: bool,
    /// On no, the invariant that the position breaks, if one does, as a clause in plain words.
    pub reason: Option<String>,
    /// Whether she can get there and go on to win in the same turn. In JSON: true, false or "unknown".
    #[serde(serialize_with = "as_truth")]
    pub winnable: Answer,
    /// If she can, the moves that follow `line`.
    pub winning_line: Vec<Hole>,
    /// What a yes or a no rests on.
    pub evidence: Option<Evidence>,
    /// What a decided `winnable` rests on.
    pub winnable_evidence: Option<Evidence>,
    /// What both answers cost.
    #[serde(flatten)]
    pub effort: Effort,
    /// The proof of a yes or a no.
    #[serde(skip)]
    pub proof: Option<Proof>,
}

fn as_truth<S: Serializer>(answer: &Answer, serializer: S) -> Result<S::Ok, S::Error> {
    match answer {
        Answer::Unknown => answer.serialize(serializer),
        _ => serializer.serialize_bool(*answer == Answer::Yes),
    }
}

pub(crate) fn answer(run: &Run, rules: Rules, position: &Position, any_mover: bool) -> Reached {
    let destination =
        &Destination::new(rules, position.clone(), any_mover).expect("a query's rules suit its position");
    let denial = |invariant| Proof::new(rules, position.clone(), Claim::Unreachable { any_mover, invariant });
    let breach =
        Invariant::ALL.into_iter().find_map(|invariant| Some((invariant, invariant.breach(destination)?)));
    if let Some((invariant, reason)) = breach {
        return Reached { reason: Some(reason), ..Reached::no(run, denial(Some(invariant)), 0, "invariant") };
    }
    let start = destination.start().expect("the total was found to fit");
    let journey = Journey { run, ring: &Ring::new(&start), start: &start, position, destination };
    let method = if destination.can_be_unsown() { "both ends" } else { "listing" };
    match find_way(journey, false) {
        Ok(Verdict::Line(cells)) => go_on_from(journey, &cells, method),
        Ok(Verdict::Impossible(refutation)) => Reached::no(run, denial(None), refutation.work(), method),
        Err(Cut) => Reached::unknown(run),
    }
}

impl Reached {
    fn unknown(run: &Run) -> Self {
        Self {
            answer: Answer::Unknown,
            line: Vec::new(),
            start: None,
            reached: None,
            keeps_turn: false,
            reason: None,
            winnable: Answer::Unknown,
            winning_line: Vec::new(),
            evidence: None,
            winnable_evidence: None,
            effort: Effort::of(run, "none"),
            proof: None,
        }
    }

    fn no(run: &Run, proof: Proof, work: u64, method: &'static str) -> Self {
        let evidence = Some(Evidence::of(repeat(run, &proof, work)));
        let (answer, effort, proof) = (Answer::No, Effort::of(run, method), Some(proof));
        Self {
            answer,
            winnable: answer,
            evidence,
            winnable_evidence: evidence,
            effort,
            proof,
            ..Self::unknown(run)
        }
    }
}

/// The answer for a line that gets there, with whether she can go on to win.
fn go_on_from(journey: Journey, cells: &[u32], method: &'static str) -> Reached {
    let run = journey.run;
    let mut line = journey.ring.line(cells, Player::A);
    let (checked, replayed) = confirm_haul(run, journey.start, &mut line);
    let Some((game, keeps_turn)) = checked.end() else { return Reached::unknown(run) };
    assert!(journey.destination.is(game.position()), "the checker refused a line to {}", journey.position);

    let by_replay = Some(Evidence::of(Some(replayed)));
    let (winnable, winning_line, winnable_evidence) = if game.position().is_won_by(Player::A) {
        (Answer::Yes, Vec::new(), by_replay)
    } else if keeps_turn {
        let found = find::answer(run, game, Goal::default());
        (found.answer, if found.answer == Answer::Yes { found.line } else { Vec::new() }, found.evidence)
    } else if can_keep_turn(journey) {
        // This line ends the turn, but another may leave the same stones and keep it.
        match find_way(journey, true) {
            Ok(Verdict::Line(cells)) => return go_on_from(journey, &cells, method),
            Ok(Verdict::Impossible(_)) => (Answer::No, Vec::new(), Some(Evidence::Searched)),
            Err(Cut) => (Answer::Unknown, Vec::new(), None),
        }
    } else {
        (Answer::No, Vec::new(), by_replay)
    };
    Reached {
        answer: Answer::Yes,
        proof: Some(Proof::of_line(game, Claim::Reachable {}, line.clone())),
        line,
        start: Some(journey.start.position().clone()),
        reached: Some(game.position().clone()),
        keeps_turn,
        reason: None,
        winnable,
        winning_line,
        evidence: by_replay,
        winnable_evidence,
        effort: Effort::of(run, method),
    }
}

/// Whether she would have a move in the position, had her last stone fallen into her trough.
fn can_keep_turn(journey: Journey) -> bool {
    let hers = Position::from_cells(journey.ring.holes, journey.position.cells().to_vec(), Player::A);
    hers.and_then(|hers| Game::new(journey.ring.rules, hers)).is_ok_and(|game| {
        game.mover() == Player::A && !game.is_over() && journey.destination.is(game.position())
    })
}
