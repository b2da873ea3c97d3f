//! Can A reach a position in her first turn, and can she go on to win from it?

mod by_moves;
mod by_troughs;
mod ends;
mod forwards;
mod progress;
mod race;
mod visits;

use relay_mancala_proof::{Claim, Destination, Goal, Invariant, Proof};
use relay_mancala_rules::{Game, Hole, InputError, Player, Position, Rules, TypedPosition};
use serde::{Serialize, Serializer};

use crate::{
    Answer, Budget, Effort, Evidence,
    board::{Ring, with_board},
    checking::{confirm, confirm_haul},
    first_turn::Cut,
    run::Run,
    turn::{Verdict, find_in},
};

/// The answer of [`reach`].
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

/// The largest refutation that the checker is asked to repeat, and the moves that it gets for that.
const REPEATABLE_WORK: u64 = 3_000_000;
const REPEATABLE_MOVES: u64 = 300_000;

/// Finds A's moves from the start board with as many stones to a position, or proves that there are none.
/// If the position names no player, anyone may be to move in it. Fails if the rules do not suit its players.
///
/// ```
/// # use relay_mancala_rules::Rules;
/// # use relay_mancala_search::{Answer, Budget, reach::reach};
/// let reached = reach(Rules::default(), &"4,4,0,5,5,5:1/4,4,4,4,4,4:0".parse()?, &Budget::default())?;
/// assert_eq!((reached.answer, reached.winnable), (Answer::Yes, Answer::Yes));
/// assert_eq!(reached.line, ["a3".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn reach(rules: Rules, typed: &TypedPosition, budget: &Budget) -> Result<Reached, InputError> {
    let (position, any_mover) = (&typed.position, !typed.names_mover);
    let run = &Run::on_cells(budget, position.cells().len());
    let destination = &Destination::new(rules, position.clone(), any_mover)?;
    let denial = |invariant| Proof::new(rules, position.clone(), Claim::Unreachable { any_mover, invariant });
    let breach =
        Invariant::ALL.into_iter().find_map(|invariant| Some((invariant, invariant.breach(destination)?)));
    if let Some((invariant, reason)) = breach {
        return Ok(Reached {
            reason: Some(reason),
            ..Reached::no(run, denial(Some(invariant)), 0, "invariant")
        });
    }
    let start = destination.start().expect("the total was found to fit");
    let question = Question { run, ring: &Ring::new(&start), start: &start, position, destination };
    let method = if destination.can_be_unsown() { "both ends" } else { "listing" };
    Ok(match question.search(false) {
        Ok(Verdict::Line(cells)) => question.go_on_from(&cells, method),
        Ok(Verdict::Impossible { work }) => Reached::no(run, denial(None), work, method),
        Err(Cut) => Reached::unknown(run),
    })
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
            effort: run.effort("none"),
            proof: None,
        }
    }

    fn no(run: &Run, proof: Proof, work: u64, method: &'static str) -> Self {
        let is_checked = work <= REPEATABLE_WORK && confirm(run, &proof, REPEATABLE_MOVES).is_some();
        let evidence = Some(if is_checked { Evidence::Checked } else { Evidence::Searched });
        let (answer, effort, proof) = (Answer::No, run.effort(method), Some(proof));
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

/// A position to be reached, and what all searches for it share.
#[derive(Clone, Copy)]
struct Question<'a> {
    run: &'a Run<'a>,
    ring: &'a Ring,
    start: &'a Game,
    position: &'a Position,
    destination: &'a Destination,
}

impl Question<'_> {
    /// With `in_her_trough`, the last move must end there.
    fn search(self, in_her_trough: bool) -> Result<Verdict, Cut> {
        if self.destination.is(self.start.position()) {
            return Ok(Verdict::Line(Vec::new()));
        }
        with_board!(self.ring, B => if self.destination.can_be_unsown() {
            race::search::<B>(self, in_her_trough)
        } else {
            forwards::search::<B>(self)
        })
    }

    /// The answer for a line that gets there, with whether she can go on to win.
    fn go_on_from(self, cells: &[u32], method: &'static str) -> Reached {
        let run = self.run;
        let mut line = self.ring.line(cells, Player::A);
        let checked = confirm_haul(run, self.start, &mut line);
        let Some((game, keeps_turn)) = checked.end() else { return Reached::unknown(run) };
        assert!(self.destination.is(game.position()), "the checker refused a line to {}", self.position);

        let (winnable, winning_line, winnable_evidence) = if game.position().is_won_by(Player::A) {
            (Answer::Yes, Vec::new(), Some(Evidence::Checked))
        } else if keeps_turn {
            let found = find_in(run, game, Goal::default());
            (found.answer, if found.answer == Answer::Yes { found.line } else { Vec::new() }, found.evidence)
        } else if self.can_keep_turn() {
            // This line ends the turn, but another may leave the same stones and keep it.
            match self.search(true) {
                Ok(Verdict::Line(cells)) => return self.go_on_from(&cells, method),
                Ok(Verdict::Impossible { .. }) => (Answer::No, Vec::new(), Some(Evidence::Searched)),
                Err(Cut) => (Answer::Unknown, Vec::new(), None),
            }
        } else {
            (Answer::No, Vec::new(), Some(Evidence::Checked))
        };
        Reached {
            answer: Answer::Yes,
            proof: Some(Proof::of_line(game, Claim::Reachable {}, line.clone())),
            line,
            start: Some(self.start.position().clone()),
            reached: Some(game.position().clone()),
            keeps_turn,
            reason: None,
            winnable,
            winning_line,
            evidence: Some(Evidence::Checked),
            winnable_evidence,
            effort: run.effort(method),
        }
    }

    /// Whether she would have a move in the position, had her last stone fallen into her trough.
    fn can_keep_turn(self) -> bool {
        let hers = Position::from_cells(self.ring.holes, self.position.cells().to_vec(), Player::A);
        hers.and_then(|hers| Game::new(self.ring.rules, hers)).is_ok_and(|game| {
            game.mover() == Player::A && !game.is_over() && self.destination.is(game.position())
        })
    }
}
