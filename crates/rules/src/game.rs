//! A position under a rule set: which moves are legal, who moves next, and when it is over.

use serde::{Deserialize, Serialize};

use crate::{End, Hole, IllegalMove, InputError, Pick, Player, Position, Rules};

/// A position together with rules that suit it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Game {
    rules: Rules,
    pub(crate) position: Position,
    /// A lone player whose turn has ended has lost, which no position shows.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stranded: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    rules: Rules,
    position: Position,
    #[serde(default)]
    stranded: bool,
}

impl TryFrom<Unchecked> for Game {
    type Error = InputError;

    fn try_from(Unchecked { rules, position, stranded }: Unchecked) -> Result<Self, InputError> {
        Ok(Self { stranded: stranded && position.players() == 1, ..Self::new(rules, position)? })
    }
}

impl Game {
    /// Puts a position under rules. As after a move, an empty side may end the game and a player with no move passes.
    pub fn new(rules: Rules, position: Position) -> Result<Self, InputError> {
        rules.check(position.players())?;
        let mut game = Self { rules, position, stranded: false };
        game.collect_if_ended();
        game.pass_to_a_player_with_a_move();
        Ok(game)
    }

    /// The start board with `stones` in each of `holes` holes a side.
    pub fn start(rules: Rules, players: usize, holes: usize, stones: u64) -> Result<Self, InputError> {
        Self::new(rules, Position::start(players, holes, stones)?)
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The player to move.
    pub fn mover(&self) -> Player {
        self.position.mover
    }

    /// Whether all stones are banked, or a lone player's turn has ended.
    pub fn is_over(&self) -> bool {
        self.stranded || !self.position.seats().any(|player| self.has_stones(player))
    }

    /// The legal moves, in sowing order from a1.
    pub fn moves(&self) -> impl Iterator<Item = Hole> {
        let numbers = 1..=self.position.holes() as u16;
        let holes = self
            .position
            .seats()
            .flat_map(move |side| numbers.clone().map(move |number| Hole { side, number }));
        holes.filter(|&hole| !self.stranded && self.cell_to_lift(hole).is_ok())
    }

    pub(crate) fn cell_to_lift(&self, hole: Hole) -> Result<usize, IllegalMove> {
        let cell = self.position.cell_of(hole).ok_or(IllegalMove::NoSuchHole(hole))?;
        if self.rules.pick == Pick::Own && hole.side != self.mover() {
            return Err(IllegalMove::OtherSide { hole, mover: self.mover() });
        }
        if self.position.cells[cell] == 0 {
            return Err(IllegalMove::Empty(hole));
        }
        Ok(cell)
    }

    fn has_stones(&self, player: Player) -> bool {
        self.position.side(player).iter().any(|&count| count > 0)
    }

    /// Decides who is to move once a move's stones lie still. Returns whether the same turn goes on.
    pub(crate) fn hand_over(&mut self, ended_in_own_trough: bool) -> bool {
        let mover = self.mover();
        self.collect_if_ended();
        if !ended_in_own_trough {
            self.position.mover = self.position.after(mover);
            self.stranded = self.position.players() == 1;
        }
        self.pass_to_a_player_with_a_move();
        ended_in_own_trough && self.mover() == mover
    }

    fn collect_if_ended(&mut self) {
        if self.rules.end == End::Side && !self.position.seats().all(|player| self.has_stones(player)) {
            let holes = self.position.holes();
            for side in self.position.cells.chunks_mut(holes + 1) {
                side[holes] = side.iter().sum();
                side[..holes].fill(0);
            }
        }
    }

    fn pass_to_a_player_with_a_move(&mut self) {
        while self.rules.pick == Pick::Own && !self.has_stones(self.mover()) && !self.is_over() {
            self.position.mover = self.position.after(self.mover());
        }
    }
}
