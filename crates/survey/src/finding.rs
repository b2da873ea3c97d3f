//! What is known about one question on one board.

use std::{fmt, str::FromStr};

use relay_mancala_proof::Outcome;
use relay_mancala_rules::InputError;
use relay_mancala_solver::{Budget, Evidence};

/// An answer that took this many seconds is dear: its proof is kept rather than found again.
const DEAR_SECONDS: f64 = 0.25;

/// What a survey can ask of a start board. Earlier ones can spare later ones, so they are asked in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Question {
    /// Is there a one-turn win?
    Turn,
    /// Who wins under best play?
    Solve,
    /// How full can A's trough get in her first turn?
    Most,
    /// How few moves can a one-turn win have?
    Shortest,
    /// What final lead can A force?
    Margin,
    /// How many lines win in one turn?
    Lines,
    /// How many positions has the first turn?
    Positions,
}

impl Question {
    /// Every question.
    pub const ALL: [Self; 7] =
        [Self::Turn, Self::Solve, Self::Most, Self::Shortest, Self::Margin, Self::Lines, Self::Positions];
    /// Those whose answers have proofs. The others are counts, which can only be taken again.
    pub const PROVABLE: &[Self] = Self::ALL.split_at(5).0;

    /// Its name in options and in the store.
    pub fn word(self) -> &'static str {
        match self {
            Self::Turn => "turn",
            Self::Solve => "solve",
            Self::Most => "most",
            Self::Shortest => "shortest",
            Self::Margin => "margin",
            Self::Lines => "lines",
            Self::Positions => "positions",
        }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

impl FromStr for Question {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_word(text, &Self::ALL, Self::word)
    }
}

/// The one of `all` that `text` names.
pub(crate) fn by_word<T: Copy>(text: &str, all: &[T], word: fn(T) -> &'static str) -> Result<T, InputError> {
    all.iter().copied().find(|&item| word(item).eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
        let expected = all.iter().copied().map(word).collect::<Vec<_>>().join(", ");
        InputError::Word { found: text.to_owned(), expected }
    })
}

/// An exact answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// Whether there is a one-turn win.
    OneTurn(bool),
    /// The result of best play, for A.
    Outcome(Outcome),
    /// The most, the fewest moves or the margin.
    Number(i64),
    /// A number of lines or positions.
    Count(u128),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OneTurn(wins) => f.pad(if *wins { "yes" } else { "no" }),
            Self::Outcome(outcome) => outcome.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Count(count) => count.fmt(f),
        }
    }
}

/// An exact answer, and what stands behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settled {
    /// The answer.
    pub value: Value,
    /// What it rests on.
    pub evidence: Evidence,
}

/// A budget that was not enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spent {
    /// The time allowed.
    pub seconds: f64,
    /// The memory allowed.
    pub bytes: u64,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    /// With an exact answer.
    Settled(Settled),
    /// With none.
    Open(Spent),
}

/// The latest search for one question on one board.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// What was asked.
    pub question: Question,
    /// What came of it.
    pub state: State,
    /// The search's name for its method.
    pub method: String,
    /// The positions that it looked at.
    pub positions_searched: u64,
    /// The time that it took.
    pub seconds: f64,
    /// Its seed.
    pub seed: u64,
}

impl Finding {
    /// The answer, unless the question is open.
    pub fn settled(&self) -> Option<Settled> {
        match self.state {
            State::Settled(settled) => Some(settled),
            State::Open(_) => None,
        }
    }

    pub(crate) fn is_dear(&self) -> bool {
        self.seconds >= DEAR_SECONDS
    }

    /// Whether a search under `budget` could add nothing to this.
    pub(crate) fn spares(&self, budget: &Budget) -> bool {
        match self.state {
            State::Settled(_) => true,
            // The default memory follows what is free, so a little more of it is no new budget.
            State::Open(Spent { seconds, bytes }) => {
                self.seed == budget.seed
                    && seconds >= budget.time.as_secs_f64()
                    && bytes.saturating_add(bytes / 2) >= budget.memory.min(i64::MAX as u64)
            }
        }
    }

    /// Whether this says more than `other`, given that the two agree.
    pub(crate) fn improves_on(&self, other: &Self) -> bool {
        match (self.state, other.state) {
            (State::Settled(new), State::Settled(old)) => {
                new.evidence != Evidence::Searched && old.evidence == Evidence::Searched
            }
            (State::Open(new), State::Open(old)) => new.seconds > old.seconds,
            (new, _) => matches!(new, State::Settled(_)),
        }
    }
}
