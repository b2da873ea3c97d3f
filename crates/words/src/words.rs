//! Numbers and players in a sentence.

use relay_mancala_rules::{Player, Position};

/// A number with its thousands marked: `12,417`.
pub fn grouped(number: impl Into<u128>) -> String {
    let mut digits = number.into().to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

/// A number of things: `1 move`, `1,200 moves`.
pub fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A player as she is called in text: `A`.
pub fn name(player: Player) -> char {
    player.letter().to_ascii_uppercase()
}

/// All troughs: `A 25, B 3`.
pub fn score(position: &Position) -> String {
    let troughs = position.seats().map(|player| format!("{} {}", name(player), position.trough(player)));
    troughs.collect::<Vec<_>>().join(", ")
}
