//! A stream of bytes as a proof holds it: deflated and, in the file, in pieces of Base64.

use std::{
    fmt,
    io::{Read, Write},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, bufread::ZlibDecoder, write::ZlibEncoder};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess, Visitor},
};

use crate::Flaw;

/// The bytes in one string of a file.
const PIECE: usize = 48 << 10;

/// A zlib stream, which is only ever inflated as far as it is needed.
#[derive(Clone, PartialEq, Eq)]
pub struct Packed(Vec<u8>);

impl Packed {
    /// Deflates some bytes.
    pub fn of(bytes: &[u8]) -> Self {
        let mut packer = Packer::new();
        packer.add(bytes);
        packer.finish()
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    /// Begins to inflate it. A flaw will call it `name`.
    pub(super) fn open(&self, name: &'static str) -> Unpacker<'_> {
        Unpacker { name, stream: ZlibDecoder::new(&self.0) }
    }
}

pub(super) struct Packer(ZlibEncoder<Vec<u8>>);

impl Packer {
    pub(super) fn new() -> Self {
        Self(ZlibEncoder::new(Vec::new(), Compression::new(2)))
    }

    /// Returns how much more memory it takes now.
    pub(super) fn add(&mut self, bytes: &[u8]) -> usize {
        let before = self.0.get_ref().capacity();
        self.0.write_all(bytes).expect("a vector takes any bytes");
        self.0.get_ref().capacity() - before
    }

    pub(super) fn finish(self) -> Packed {
        Packed(self.0.finish().expect("a vector takes any bytes"))
    }
}

pub(super) struct Unpacker<'a> {
    name: &'static str,
    stream: ZlibDecoder<&'a [u8]>,
}

impl Unpacker<'_> {
    pub(super) fn next(&mut self, count: usize) -> Result<Vec<u8>, Flaw> {
        let mut bytes = vec![0; count];
        self.stream.read_exact(&mut bytes).map_err(|_| Flaw::StreamBroken(self.name))?;
        Ok(bytes)
    }

    /// The stream must end here, with the right checksum.
    pub(super) fn close(mut self) -> Result<(), Flaw> {
        let more = self.stream.read(&mut [0]).map_err(|_| Flaw::StreamBroken(self.name))?;
        (more == 0 && self.stream.get_ref().is_empty()).ok_or(Flaw::StreamTooLong(self.name))
    }
}

impl fmt::Debug for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Packed({} bytes)", self.bytes())
    }
}

impl Serialize for Packed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.chunks(PIECE).map(|piece| BASE64_STANDARD.encode(piece)))
    }
}

impl<'de> Deserialize<'de> for Packed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Pieces)
    }
}

struct Pieces;

impl<'de> Visitor<'de> for Pieces {
    type Value = Packed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of strings in Base64")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pieces: A) -> Result<Packed, A::Error> {
        let mut bytes = Vec::new();
        while let Some(piece) = pieces.next_element::<String>()? {
            let decoded = BASE64_STANDARD.decode_vec(piece, &mut bytes);
            decoded.map_err(|cause| A::Error::custom(format!("a piece is not Base64 ({cause})")))?;
        }
        Ok(Packed(bytes))
    }
}
