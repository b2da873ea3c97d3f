//! The proof file: one JSON object with a format version.

use std::io::{self, Read, Write};

use relay_mancala_rules::{Game, Hole, InputError, Position, Rules};
use serde::{Deserialize, Serialize};

use crate::Claim;

/// The version of the format that is written.
pub const FORMAT: u32 = 1;
/// The largest proof file that is read.
pub const MAX_BYTES: u64 = 256 << 20;

/// A claim about a position, with its evidence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    format: u32,
    /// The rules.
    pub rules: Rules,
    /// The position that the claim is about.
    pub position: Position,
    /// What is claimed.
    pub claim: Claim,
    /// The moves, for a claim that a line shows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub line: Vec<Hole>,
    /// The table, for a claim that a strategy shows.
    #[serde(default, skip_serializing_if = "Strategy::is_empty", serialize_with = "write_sorted")]
    pub strategy: Strategy,
}

/// The moves to play in each position, all by one side.
pub type Strategy = std::collections::HashMap<Position, Vec<Hole>>;

/// Sorting makes equal proofs equal files, and puts the opening first.
fn write_sorted<S: serde::Serializer>(strategy: &Strategy, serializer: S) -> Result<S::Ok, S::Error> {
    let mut entries: Vec<_> = strategy.iter().collect();
    entries.sort_by_cached_key(|(position, _)| (!position.stones_left(), position.cells(), position.mover()));
    serializer.collect_map(entries)
}

/// Why a file is not a proof at all.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum ReadError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("the proof is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the proof is cut off at line {line}, column {column}")]
    CutOff { line: usize, column: usize },
    #[error("not a proof: {0}")]
    Malformed(serde_json::Error),
    #[error("the proof has format {0}, and this release reads format {FORMAT}")]
    Format(u32),
    #[error("{0}")]
    Rules(#[from] InputError),
}

impl From<serde_json::Error> for ReadError {
    fn from(error: serde_json::Error) -> Self {
        if error.is_eof() {
            Self::CutOff { line: error.line(), column: error.column() }
        } else {
            Self::Malformed(error)
        }
    }
}

impl Proof {
    /// A proof with no line and no strategy yet.
    pub fn new(rules: Rules, position: Position, claim: Claim) -> Self {
        Self { format: FORMAT, rules, position, claim, line: Vec::new(), strategy: Strategy::new() }
    }

    /// A proof about the position of a game, shown by a line.
    pub fn of_line(game: &Game, claim: Claim, line: Vec<Hole>) -> Self {
        Self { line, ..Self::new(game.rules(), game.position().clone(), claim) }
    }

    /// A proof about the position of a game, shown by a strategy.
    pub fn of_strategy(game: &Game, claim: Claim, strategy: Strategy) -> Self {
        Self { strategy, ..Self::new(game.rules(), game.position().clone(), claim) }
    }

    /// Reads a proof, without judging it.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }

        let text = io::read_to_string(source.take(MAX_BYTES + 1))?;
        if text.len() as u64 > MAX_BYTES {
            return Err(ReadError::TooLarge);
        }
        let text = text.trim_start_matches('\u{feff}');
        // The version comes first, so that a later format is named as such and not as malformed.
        let Version { format } = serde_json::from_str(text)?;
        if format != FORMAT {
            return Err(ReadError::Format(format));
        }
        let proof: Self = serde_json::from_str(text)?;
        proof.rules.check(proof.position.players())?;
        Ok(proof)
    }

    /// Writes the proof, unless it would be too large to read back.
    pub fn write(&self, mut sink: impl Write) -> io::Result<()> {
        let mut text = serde_json::to_vec(self)?;
        text.push(b'\n');
        if text.len() as u64 > MAX_BYTES {
            return Err(io::Error::other(ReadError::TooLarge));
        }
        sink.write_all(&text)
    }
}
