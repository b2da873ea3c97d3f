//! A cell's two verdicts, and the colour that they have on a map.

use std::io::Read;

use relay_mancala_proof::Outcome;
use relay_mancala_solver::Answer;
use serde::{Deserialize, Serialize};

/// The answers to the two main questions on one board: a row of an atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// N, the holes a side.
    pub holes: usize,
    /// K, the stones a hole.
    pub stones: u64,
    /// Whether A has a one-turn win.
    pub one_turn: Answer,
    /// A's result under best play, if that is known.
    #[serde(with = "or_unknown")]
    pub outcome: Option<Outcome>,
}

mod or_unknown {
    use serde::{Deserializer, Serializer, de::IntoDeserializer};

    use super::{Deserialize, Outcome, Serialize};

    pub fn serialize<S: Serializer>(outcome: &Option<Outcome>, serializer: S) -> Result<S::Ok, S::Error> {
        match outcome {
            Some(outcome) => outcome.serialize(serializer),
            None => serializer.serialize_str("unknown"),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Outcome>, D::Error> {
        match String::deserialize(deserializer)?.as_str() {
            "unknown" => Ok(None),
            word => Outcome::deserialize(word.into_deserializer()).map(Some),
        }
    }
}

/// Reads the verdicts back from an exported CSV file.
pub fn read_verdicts(csv: impl Read) -> csv::Result<Vec<Verdict>> {
    csv::Reader::from_reader(csv).deserialize().collect()
}

/// The kinds of cell that a map tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shade {
    /// A wins in one turn.
    OneTurn,
    /// A wins, but not in one turn.
    Later,
    /// A wins, and whether one turn is enough is open.
    Win,
    /// A draw.
    Draw,
    /// A loses.
    Loss,
    /// There is no one-turn win, and the outcome is open.
    NoOneTurn,
    /// Both questions are open.
    Open,
}

impl Verdict {
    /// Its kind on a map.
    pub fn shade(self) -> Shade {
        match (self.one_turn, self.outcome) {
            (Answer::Yes, _) => Shade::OneTurn,
            (Answer::No, Some(Outcome::Win)) => Shade::Later,
            (Answer::Unknown, Some(Outcome::Win)) => Shade::Win,
            (_, Some(Outcome::Draw)) => Shade::Draw,
            (_, Some(Outcome::Loss)) => Shade::Loss,
            (Answer::No, None) => Shade::NoOneTurn,
            (Answer::Unknown, None) => Shade::Open,
        }
    }
}

impl Shade {
    /// Every shade, in the order of a legend.
    pub const ALL: [Self; 7] =
        [Self::OneTurn, Self::Later, Self::Win, Self::Draw, Self::Loss, Self::NoOneTurn, Self::Open];

    /// Its words in a legend.
    pub fn label(self) -> &'static str {
        match self {
            Self::OneTurn => "A wins in one turn",
            Self::Later => "A wins later",
            Self::Win => "A wins, how soon is open",
            Self::Draw => "draw",
            Self::Loss => "A loses",
            Self::NoOneTurn => "no one-turn win, outcome open",
            Self::Open => "open",
        }
    }

    /// Red, green and blue. Wins are blues and the rest yellow, vermilion and greys, which stay apart
    /// under the common kinds of colour blindness.
    pub fn colour(self) -> [u8; 3] {
        match self {
            Self::OneTurn => [0xB9, 0xDD, 0xF5],
            Self::Later => [0x0B, 0x3C, 0x91],
            Self::Win => [0x3D, 0x8F, 0xE0],
            Self::Draw => [0xF0, 0xE4, 0x42],
            Self::Loss => [0xD5, 0x5E, 0x00],
            Self::NoOneTurn => [0x8C, 0x8C, 0x8C],
            Self::Open => [0xFF, 0xFF, 0xFF],
        }
    }
}
