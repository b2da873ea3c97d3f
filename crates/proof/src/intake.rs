//! Reading a proof's bytes within an allowance, so that no file is parsed into more memory than there is.

use std::io::{self, Read};

use crate::{Allowance, MAX_BYTES, ReadError};

/// No string of a proof is longer: the largest position takes under half of this.
const MAX_STRING_BYTES: u64 = 4 << 20;

// What the parsed proof takes for each mark in its text, with room for vectors and the table to grow.
/// A move is a string, and so two quotes.
const BYTES_A_QUOTE: u64 = 4;
/// A count of stones in a position.
const BYTES_A_NUMBER: u64 = 16;
/// An entry of a strategy opens one list.
const BYTES_A_LIST: u64 = 300;
/// Any character may be part of a certificate.
const BYTES_A_CHARACTER: u64 = 2;

/// Passes bytes on, and fails with a [`ReadError`] as soon as they break a limit.
pub(crate) struct Intake<'a, R> {
    source: R,
    allowance: &'a Allowance<'a>,
    bytes: u64,
    since_quote: u64,
    in_word: bool,
    /// An upper estimate of the memory that the text so far takes once parsed.
    pub(crate) memory: u64,
}

impl<'a, R> Intake<'a, R> {
    pub(crate) fn new(source: R, allowance: &'a Allowance<'a>) -> Self {
        Self { source, allowance, bytes: 0, since_quote: 0, in_word: false, memory: 0 }
    }

    fn admit(&mut self, text: &[u8]) -> Result<(), ReadError> {
        for &byte in text {
            self.memory += match byte {
                b'"' => BYTES_A_QUOTE,
                b'[' => BYTES_A_LIST,
                b'0'..=b'9' if !self.in_word => BYTES_A_NUMBER,
                _ => 0,
            };
            self.memory += BYTES_A_CHARACTER * u64::from(byte.is_ascii_graphic());
            self.in_word = byte.is_ascii_alphanumeric();
            self.since_quote = if byte == b'"' { 0 } else { self.since_quote + 1 };
        }
        self.bytes += text.len() as u64;
        if self.bytes > MAX_BYTES {
            Err(ReadError::TooLarge)
        } else if self.since_quote > MAX_STRING_BYTES {
            Err(ReadError::LongValue(MAX_STRING_BYTES))
        } else if self.memory > self.allowance.memory || (self.allowance.must_stop)() {
            Err(ReadError::Undecided)
        } else {
            Ok(())
        }
    }
}

impl<R: Read> Read for Intake<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.admit(&buffer[..length]).map_err(io::Error::other)?;
        Ok(length)
    }
}
