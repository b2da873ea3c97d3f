//! The answer to any question, and what all answers have in common.

use relay_mancala_proof::Proof;
use serde::Serialize;

use crate::{
    answer::{Answer, Effort, Evidence, Theorem},
    questions::{
        census::Census, count::Count, find::Found, lines::Lines, margin::Margin, most::Most, moves::Moves,
        outcome::Solved, reach::Reached, review::Review, shortest::Shortest,
    },
    whole_game::Shortfall,
};

macro_rules! reports {
    ($($question:ident($answer:ty) $(in $part:ident)?),+ $(,)?) => {
        /// The answer to the [`Question`](crate::Question) of the same name. As JSON it is that answer alone.
        #[derive(Clone, Debug, Serialize)]
        #[serde(untagged)]
        #[allow(missing_docs, reason = "the questions describe the variants")]
        pub enum Report {
            $($question($answer)),+
        }

        impl Report {
            /// What the answer rests on, if it is settled.
            pub fn evidence(&self) -> Option<Evidence> {
                match self {
                    $(Self::$question(answer) => answer$(.$part)?.evidence),+
                }
            }

            /// What it cost.
            pub fn effort(&self) -> &Effort {
                match self {
                    $(Self::$question(answer) => &answer$(.$part)?.effort),+
                }
            }

            pub(crate) fn effort_mut(&mut self) -> &mut Effort {
                match self {
                    $(Self::$question(answer) => &mut answer$(.$part)?.effort),+
                }
            }
        }

        $(impl TryFrom<Report> for $answer {
            type Error = Report;

            fn try_from(report: Report) -> Result<Self, Report> {
                match report {
                    Report::$question(answer) => Ok(answer),
                    other => Err(other),
                }
            }
        })+
    };
}

reports! {
    Turn(Found),
    Shortest(Shortest) in found,
    Count(Count),
    Lines(Lines),
    Most(Most),
    Census(Census),
    Reach(Reached),
    Outcome(Solved),
    Margin(Margin),
    Moves(Moves),
    Review(Review),
}

impl Report {
    /// Whether all of the question is answered, so that more budget would add nothing.
    pub fn is_final(&self) -> bool {
        match self {
            Self::Shortest(shortest) => shortest.exact,
            Self::Reach(reached) => reached.winnable != Answer::Unknown,
            _ => self.evidence().is_some(),
        }
    }

    /// What `verify` can check of it.
    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Turn(Found { proof, .. })
            | Self::Shortest(Shortest { found: Found { proof, .. }, .. })
            | Self::Most(Most { proof, .. })
            | Self::Reach(Reached { proof, .. })
            | Self::Outcome(Solved { proof, .. })
            | Self::Margin(Margin { proof, .. }) => proof.as_ref(),
            Self::Count(_) | Self::Lines(_) | Self::Census(_) | Self::Moves(_) | Self::Review(_) => None,
        }
    }

    /// Why a final answer has no proof, or that of a bound only.
    pub fn shortfall(&self) -> Option<Shortfall> {
        match self {
            Self::Outcome(Solved { shortfall, .. }) | Self::Margin(Margin { shortfall, .. }) => *shortfall,
            Self::Turn(found) | Self::Shortest(Shortest { found, .. }) => {
                (found.reason.is_some() && found.proof.is_none()).then_some(Shortfall::Theorem)
            }
            _ => None,
        }
    }

    /// The theorem that settles it, if that is its evidence.
    pub fn theorem(&self) -> Option<Theorem> {
        match self {
            Self::Turn(found) | Self::Shortest(Shortest { found, .. }) => found.reason,
            Self::Count(count) => count.reason,
            Self::Lines(listed) => listed.reason,
            _ => None,
        }
    }

    /// If it is unknown and the atlas has a verdict, that in a word: "yes", "no", "win", "draw" or "loss".
    pub fn atlas(&self) -> Option<String> {
        match self {
            Self::Turn(found) | Self::Shortest(Shortest { found, .. }) => Some(found.atlas?.to_string()),
            Self::Outcome(solved) => Some(solved.atlas?.to_string()),
            _ => None,
        }
    }
}
