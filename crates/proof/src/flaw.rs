//! The ways in which a proof can fail.

use relay_mancala_rules::{Hole, IllegalMove, InputError, Position};

use crate::Invariant;

pub(crate) const TOO_LARGE_TO_CERTIFY: &str = "a certificate is for two or more players, with a limit of 128 on the holes, \
    the stones in them and 8 for each rival together";

/// Why the checker did not accept a proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    /// The proof does not hold.
    #[error("{0}")]
    Flawed(#[from] Flaw),
    /// The allowance ran out first; the proof may still hold.
    #[error("the checker ran out of time or memory")]
    Undecided,
    /// The most, the fewest moves or the margin is attained, and then the allowance ran out. The claim may be false.
    #[error("its figure is attained, but the checker ran out of time or memory looking for a better one")]
    OnlyAttained,
}

/// What is wrong with a proof that does not hold. Steps count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Flaw {
    #[error("{0}")]
    Rules(#[from] InputError),
    #[error("move {step}: {cause}")]
    Illegal { step: usize, cause: IllegalMove },
    #[error("move {step}: the turn has already ended")]
    TurnOver { step: usize },
    #[error("the line ends at {0}, short of the goal")]
    GoalMissed(Position),
    #[error("the last move does not end in the mover's trough, as a strict claim requires")]
    NotStrict,
    #[error("the line leaves {found} stones in the trough, not {claimed}")]
    WrongHaul { claimed: u64, found: u64 },
    #[error("the claim is refuted by the line [{}]", spelled(.0))]
    Refuted(Vec<Hole>),
    #[error("the player to move can force a margin above {0:+}")]
    Beaten(i64),
    #[error("the strategy has no move for {0}")]
    Uncovered(Position),
    #[error("the strategy's entry for {position}: {cause}")]
    Entry { position: Position, cause: Box<Flaw> },
    #[error("the strategy allows {0}, where the claimed result is out of reach")]
    ResultMissed(Position),
    #[error("a lone player has no margin and no draw")]
    Solitaire,
    #[error("the stones of the position fill no start board")]
    NoStart,
    #[error("the line ends at {0}, not at the position")]
    WrongEnd(Position),
    #[error("the position does not break the invariant {0:?}")]
    InvariantHolds(Invariant),
    #[error("these rules and this board have no floors for a window of {0} holes")]
    NoWindow(usize),
    #[error("the proof holds a {0} that its claim does not use")]
    Unused(&'static str),
    #[error("{}", TOO_LARGE_TO_CERTIFY)]
    NoCertificate,
    #[error("floors are for at most {0} holes a side")]
    NoFloors(usize),
    #[error("the certificate's {0} are damaged or end too soon")]
    StreamBroken(&'static str),
    #[error("the certificate holds more {0} than it uses")]
    StreamTooLong(&'static str),
    #[error("a floor of the side {0:?} is higher than the next step allows")]
    FloorTooHigh(Vec<u64>),
    #[error("with the holes {0}, the certificate has an illegal move or lets the claimed result slip")]
    Strays(String),
}

fn spelled(line: &[Hole]) -> String {
    line.iter().map(Hole::to_string).collect::<Vec<_>>().join(" ")
}
