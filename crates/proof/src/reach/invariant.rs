//! What holds for every position of A's first turn. docs/reach.md argues each.

use relay_mancala_rules::{End, Hole, Pick, Player, Position, Rules, Troughs};
use serde::{Deserialize, Serialize};

use super::Destination;

/// Something that holds for every reachable position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Invariant {
    /// The stones fill a start board evenly.
    Total,
    /// The rules can leave the position, with its player to move, after a move of A.
    Mover,
    /// Troughs that A skips are empty.
    Skipped,
    /// Going round from B's trough to A's, no trough is more than one stone behind an earlier one.
    Lead,
    /// A hole holds no more stones than moves can have dropped into it, unless it was never lifted.
    Pile,
}

impl Invariant {
    /// Every invariant, the plainest first.
    pub const ALL: [Self; 5] = [Self::Total, Self::Mover, Self::Skipped, Self::Lead, Self::Pile];

    /// How a position breaks this invariant, as a clause in plain words, if it does.
    pub fn breach(self, destination: &Destination) -> Option<String> {
        let Destination { rules, ref position, .. } = *destination;
        match self {
            Self::Total => destination.start().is_none().then(|| uneven(position)),
            Self::Mover => wrong_mover(destination),
            // Collecting the sides puts stones into any trough.
            _ if !destination.can_be_unsown() => None,
            Self::Skipped => skipped_trough(rules, position),
            Self::Lead => trough_behind(rules, position),
            Self::Pile => odd_pile(rules, position),
        }
    }
}

fn name(player: Player) -> char {
    player.letter().to_ascii_uppercase()
}

fn uneven(position: &Position) -> String {
    let (total, holes) = (position.total(), (position.players() * position.holes()) as u64);
    match total {
        0 => "it has no stones, and a start board has some in every hole".into(),
        _ if total.is_multiple_of(holes) => {
            "it has more stones than a start board may have, 10^12 a hole".into()
        }
        _ => format!("its stones add up to {total}, which cannot be shared evenly among {holes} holes"),
    }
}

fn wrong_mover(destination: &Destination) -> Option<String> {
    if destination.can_follow(true) || destination.can_follow(false) {
        return None;
    }
    let Destination { rules, ref position, .. } = *destination;
    let is_empty = |player| position.side(player).iter().all(|&count| count == 0);
    let (mover, is_on) = (name(position.mover()), position.stones_left() > 0);
    Some(if is_on && rules.end == End::Side && position.seats().any(is_empty) {
        "a side is empty, so the game would have ended and every side been banked".into()
    } else if is_on && rules.pick == Pick::Own && is_empty(position.mover()) {
        format!("{mover} is to move but has no stones, and so would have passed")
    } else {
        format!("{mover} is to move, but is not the next player after A")
    })
}

fn skipped_trough(rules: Rules, position: &Position) -> Option<String> {
    let rival = position
        .seats()
        .skip(1)
        .find(|&rival| rules.troughs == Troughs::Own && position.trough(rival) > 0)?;
    Some(format!("{}'s trough is not empty, but A's moves skip it", name(rival)))
}

fn trough_behind(rules: Rules, position: &Position) -> Option<String> {
    let order: Vec<Player> = position.seats().skip(1).chain([Player::A]).collect();
    let pairs =
        order.iter().enumerate().flat_map(|(at, &early)| order[at..].iter().map(move |&late| (early, late)));
    let (early, late) = pairs
        .filter(|_| rules.troughs == Troughs::All)
        .find(|&(early, late)| position.trough(early) > position.trough(late) + 1)?;
    let (lead, early, late) = (position.trough(early) - position.trough(late), name(early), name(late));
    Some(format!(
        "{early} is {lead} stones ahead of {late}, but a move that keeps A's turn gives {late}'s trough at least as \
         many as {early}'s, and her last move only one fewer"
    ))
}

fn odd_pile(rules: Rules, position: &Position) -> Option<String> {
    let (hole, drops) = first_odd_pile(rules, position)?;
    let (stones, start) = (position.cells()[position.cell_of(hole)?], stones_a_hole(position));
    Some(format!(
        "{hole} holds {stones}, but the troughs allow no more than {} to have fallen into it: that is too few if it \
         was ever lifted, and otherwise it would hold from {} to {}",
        drops.1,
        start + drops.0,
        start + drops.1
    ))
}

fn stones_a_hole(position: &Position) -> u64 {
    position.total() / (position.players() * position.holes()) as u64
}

/// A hole that breaks [`Invariant::Pile`], with the fewest and the most stones that can have fallen into it.
pub(super) fn first_odd_pile(rules: Rules, position: &Position) -> Option<(Hole, (u64, u64))> {
    let (start, every_trough) = (stones_a_hole(position), rules.troughs == Troughs::All);
    position.seats().find_map(|side| {
        let before = Player::new((side.seat() + position.players() - 1) % position.players());
        let fewest = if before == Player::A { 0 } else { position.trough(before).saturating_sub(1) };
        let most = position.trough(if every_trough { side } else { Player::A }) + 1;
        let is_odd = |&count: &u64| count > most && !(start + fewest..=start + most).contains(&count);
        let number = position.side(side).iter().position(is_odd)? as u16 + 1;
        Some((Hole { side, number }, (fewest, most)))
    })
}

/// Whether the troughs and piles of a position allow it to be reached.
pub(super) fn is_plausible(rules: Rules, position: &Position) -> bool {
    trough_behind(rules, position).is_none() && first_odd_pile(rules, position).is_none()
}
