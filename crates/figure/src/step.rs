//! What a move does to each cell, and its caption.

use relay_mancala_rules::{Game, Hole, IllegalMove, Lift, Played, Player, Position};

use crate::look::Look;

/// The most hands of a move that get an arrow each. In a longer move only the first does.
const MOST_ARROWS: usize = 4;

pub(crate) struct Step {
    pub(crate) before: Position,
    /// The stones once the last has fallen, before any capture.
    pub(crate) sown: Vec<u64>,
    /// The hands that are drawn, beginning with the first.
    pub(crate) arrows: Vec<Lift>,
    /// For each cell, whether a relay lifted it.
    pub(crate) relayed: Vec<bool>,
    /// The cell of the last stone.
    pub(crate) landing: usize,
    pub(crate) robbed: Option<Hole>,
    hole: Hole,
    relays: usize,
    played: Played,
    ends_game: bool,
}

pub(crate) fn name(player: Player) -> char {
    player.letter().to_ascii_uppercase()
}

impl Step {
    pub(crate) fn play(game: &mut Game, hole: Hole) -> Result<Self, IllegalMove> {
        let before = game.position().clone();
        let mut sowing = game.begin(hole)?;
        let mut last = sowing.next().expect("a move lifts at least once");
        let (mut arrows, mut relayed, mut relays) = (vec![last], vec![false; before.cells().len()], 0);
        for lift in sowing.by_ref() {
            (last, relayed[lift.from], relays) = (lift, true, relays + 1);
            if relays < MOST_ARROWS { arrows.push(lift) } else { arrows.truncate(1) }
        }
        let sown = sowing.position().cells().to_vec();
        let played = sowing.finish();
        let (robbed, ends_game) = (played.robbed(last, &before), game.is_over());
        Ok(Self { before, sown, arrows, relayed, landing: last.to, robbed, hole, relays, played, ends_game })
    }

    /// Who plays what, and what comes of it.
    pub(crate) fn caption(&self, number: usize, look: Look) -> [String; 2] {
        let called = |hole: Hole| match look.numbering {
            Some(numbering) if numbering.is_by_side() && hole.side != self.before.mover() => {
                format!("{}’s {}", name(hole.side), numbering.number(hole, &self.before))
            }
            _ => look.notation().label(hole, &self.before),
        };
        let mut events = Vec::new();
        if self.relays > 0 {
            events.push(format!("{} relay{}", self.relays, if self.relays == 1 { "" } else { "s" }));
        }
        events.extend(match (self.robbed, self.played.captured) {
            (Some(hole), captured) => Some(format!("robs {}, banks {captured}", called(hole))),
            (None, 0) => None,
            (None, _) => Some("banks the last stone".into()),
        });
        events.push(String::from(match self.played.again {
            _ if self.ends_game => "game over",
            true => "moves again",
            false => "turn ends",
        }));
        [format!("{number}. {} plays {}", name(self.before.mover()), called(self.hole)), events.join(", ")]
    }
}
