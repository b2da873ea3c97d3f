//! The proof file: one JSON object with a format version.

use std::{
    collections::BTreeSet,
    io::{self, BufRead, BufReader, Read, Write},
};

use relay_mancala_rules::{Game, Hole, Player, Position, Rules};
use serde::{Deserialize, Serialize};

use crate::{Allowance, Certificate, Claim, MAX_BYTES, ReadError, fits_a_certificate, intake::Intake};

/// The latest version of the format. A proof with no certificate or window is written in format 1, which older releases read.
pub const FORMAT: u32 = 2;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A claim about a position, with its evidence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    /// Written first, so that a later format is named as such before anything in it is found malformed.
    #[serde(deserialize_with = "read_format")]
    format: u32,
    /// The rules.
    pub rules: Rules,
    /// The position that the claim is about.
    pub position: Position,
    /// What is claimed.
    pub claim: Claim,
    /// Whose outcome or margin is claimed, if not that of the player to move.
    #[serde(rename = "for", default, skip_serializing_if = "Option::is_none")]
    pub hero: Option<Player>,
    /// The moves, for a claim that a line shows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub line: Vec<Hole>,
    /// The table, for a claim that a strategy shows.
    #[serde(default, skip_serializing_if = "Strategy::is_empty", serialize_with = "write_sorted")]
    pub strategy: Strategy,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    certificate: Option<Certificate>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    windows: BTreeSet<usize>,
}

/// The moves to play in each position, all by one side.
pub type Strategy = std::collections::HashMap<Position, Vec<Hole>>;

fn read_format<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        format @ 1..=FORMAT => Ok(format),
        other => Err(serde::de::Error::custom(format!(
            "this release reads formats up to {FORMAT}, and found format {other}"
        ))),
    }
}

/// Sorting makes equal proofs equal files, and puts the opening first.
fn write_sorted<S: serde::Serializer>(strategy: &Strategy, serializer: S) -> Result<S::Ok, S::Error> {
    let mut entries: Vec<_> = strategy.iter().collect();
    entries.sort_by_cached_key(|(position, _)| (!position.stones_left(), position.cells(), position.mover()));
    serializer.collect_map(entries)
}

impl Proof {
    /// A proof with no line and no strategy yet.
    pub fn new(rules: Rules, position: Position, claim: Claim) -> Self {
        Self {
            format: 1,
            rules,
            position,
            claim,
            hero: None,
            line: Vec::new(),
            strategy: Strategy::new(),
            certificate: None,
            windows: BTreeSet::new(),
        }
    }

    /// A proof about the position of a game, shown by a line.
    pub fn of_line(game: &Game, claim: Claim, line: Vec<Hole>) -> Self {
        Self { line, ..Self::new(game.rules(), game.position().clone(), claim) }
    }

    /// A proof about the position of a game, shown by a strategy.
    pub fn of_strategy(game: &Game, claim: Claim, strategy: Strategy) -> Self {
        Self { strategy, ..Self::new(game.rules(), game.position().clone(), claim) }
    }

    /// The same proof, with its claim about `hero` in a game where she may not be the player to move.
    pub fn about(self, hero: Player) -> Self {
        Self { hero: (hero != self.position.mover()).then_some(hero), ..self }
    }

    /// What shows the promises of an outcome or a margin that its strategy does not.
    pub fn certificate(&self) -> Option<&Certificate> {
        self.certificate.as_ref()
    }

    /// Its certificate, an empty one if it had none.
    pub fn certificate_mut(&mut self) -> &mut Certificate {
        self.format = self.format.max(2);
        self.certificate.get_or_insert_default()
    }

    /// How the player to move begins, by its strategy or its certificate. Empty if it has no moves of hers.
    pub fn opening(&self) -> Vec<Hole> {
        let certified = || {
            let game = Game::new(self.rules, self.position.clone()).ok().filter(|_| self.hero.is_none())?;
            Some(self.certificate.as_ref()?.opening(game))
        };
        self.strategy.get(&self.position).cloned().or_else(certified).unwrap_or_default()
    }

    /// The widths of the windows at whose floors its strategy or certificate may stop.
    pub fn windows(&self) -> &BTreeSet<usize> {
        &self.windows
    }

    /// Lets it stop at the floors of a window. A certificate must have been made with just the windows that it names.
    pub fn add_window(&mut self, width: usize) {
        self.format = self.format.max(2);
        self.windows.insert(width);
    }

    /// Reads a proof, without judging it.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        Ok(Self::read_within(source, &Allowance::default())?.0)
    }

    /// Reads a proof within an allowance. Also returns how much of the allowed memory it may take up.
    pub fn read_within(source: impl Read, allowance: &Allowance) -> Result<(Self, u64), ReadError> {
        let mut intake = Intake::new(source, allowance);
        let mut text = BufReader::with_capacity(1 << 16, &mut intake);
        match text.fill_buf()? {
            [] => return Err(ReadError::Empty),
            start if start.starts_with(BYTE_ORDER_MARK) => text.consume(BYTE_ORDER_MARK.len()),
            _ => {}
        }
        let proof: Self = serde_json::from_reader(text)?;
        proof.rules.check(proof.position.players())?;
        (proof.format > 1 || proof.windows.is_empty()).ok_or(ReadError::CertificateInFormat1)?;
        if proof.certificate.is_some() {
            (proof.format > 1).ok_or(ReadError::CertificateInFormat1)?;
            fits_a_certificate(&proof.position).ok_or(ReadError::NoCertificate)?;
        }
        Ok((proof, intake.memory))
    }

    /// The text of its file, unless that would be too large to read back.
    pub fn text(&self) -> io::Result<String> {
        let text = serde_json::to_string(self)? + "\n";
        if text.len() as u64 > MAX_BYTES {
            return Err(io::Error::other(ReadError::TooLarge));
        }
        Ok(text)
    }

    /// Writes its [`text`](Self::text).
    pub fn write(&self, mut sink: impl Write) -> io::Result<()> {
        sink.write_all(self.text()?.as_bytes())
    }
}
