//! What keeps a file from being read as a proof.

use std::io;

use relay_mancala_rules::InputError;

use crate::flaw::TOO_LARGE_TO_CERTIFY;

/// The largest proof file that is read.
pub const MAX_BYTES: u64 = 256 << 20;

/// Why a file is not a proof at all.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum ReadError {
    #[error("{0}")]
    Io(io::Error),
    #[error("the proof is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the file is empty")]
    Empty,
    #[error("the proof is cut off at line {line}, column {column}")]
    CutOff { line: usize, column: usize },
    #[error("not a readable proof: {}", clipped(.0))]
    Malformed(serde_json::Error),
    #[error("not a readable proof: it holds a value longer than the limit of {} MiB", .0 >> 20)]
    LongValue(u64),
    #[error("not a readable proof: format 1 has no certificate and no windows")]
    CertificateInFormat1,
    #[error("{}", TOO_LARGE_TO_CERTIFY)]
    NoCertificate,
    /// The file may still be a proof that holds.
    #[error("the checker ran out of time or memory while reading it")]
    Undecided,
    #[error("{0}")]
    Rules(#[from] InputError),
}

/// The parser quotes what it did not expect, however long that is.
fn clipped(error: &serde_json::Error) -> String {
    let message: Vec<char> = error.to_string().chars().collect();
    match message.len() {
        ..400 => message.iter().collect(),
        length => message[..100].iter().chain(&['…']).chain(&message[length - 200..]).collect(),
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Io)
    }
}

impl From<serde_json::Error> for ReadError {
    fn from(error: serde_json::Error) -> Self {
        if error.is_eof() {
            Self::CutOff { line: error.line(), column: error.column() }
        } else if error.is_io() {
            io::Error::from(error).into()
        } else {
            Self::Malformed(error)
        }
    }
}
