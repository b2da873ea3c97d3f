//! Where the stones lie, and who is to move.

use serde::Deserialize;

use crate::{Hole, InputError, Player, limits};

/// The stones in every hole and trough, and the player to move.
///
/// Cells are numbered in sowing order: a1..aN, A's trough, b1..bN, B's trough and so on.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Position {
    pub(crate) cells: Vec<u64>,
    players: usize,
    holes: usize,
    pub(crate) mover: Player,
}

pub(crate) fn check_shape(players: usize, holes: usize) -> Result<(), InputError> {
    (1..=limits::PLAYERS).contains(&players).ok_or(InputError::Players(players))?;
    (1..=limits::HOLES).contains(&holes).ok_or(InputError::Holes(holes))
}

impl Position {
    /// The start board: `stones` in each of `holes` holes a side, and A to move.
    pub fn start(players: usize, holes: usize, stones: u64) -> Result<Self, InputError> {
        check_shape(players, holes)?;
        (1..=limits::START_STONES).contains(&stones).ok_or(InputError::StartStones(stones))?;
        let side = (0..=holes).map(|cell| if cell < holes { stones } else { 0 });
        Self::from_cells(holes, side.cycle().take(players * (holes + 1)).collect(), Player::A)
    }

    /// A position from its cells in sowing order, each side's `holes` holes followed by its trough.
    pub fn from_cells(holes: usize, cells: Vec<u64>, mover: Player) -> Result<Self, InputError> {
        let players = cells.len().div_ceil(holes.saturating_add(1));
        check_shape(players, holes)?;
        let last = Player::new(players - 1);
        if cells.len() != players * (holes + 1) {
            return Err(InputError::Ragged {
                side: last,
                found: cells.len() % (holes + 1) - 1,
                expected: holes,
            });
        }
        if mover > last {
            return Err(InputError::NoSuchPlayer { player: mover.letter(), last });
        }
        if cells.iter().fold(0, |sum: u64, &count| sum.saturating_add(count)) > limits::TOTAL_STONES {
            return Err(InputError::TotalStones);
        }
        Ok(Self { cells, players, holes, mover })
    }

    /// The number of players.
    pub fn players(&self) -> usize {
        self.players
    }

    /// All players, in turn order from A.
    pub fn seats(&self) -> impl Iterator<Item = Player> + use<> {
        (0..self.players()).map(Player::new)
    }

    /// Refuses a player who has no side on this board.
    pub fn check_seat(&self, player: Player) -> Result<(), InputError> {
        let last = Player::new(self.players - 1);
        (player <= last).ok_or(InputError::NotSeated { player, last })
    }

    /// Holes a side.
    pub fn holes(&self) -> usize {
        self.holes
    }

    /// The player to move.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// The player whose turn comes after that of `player`.
    pub fn after(&self, player: Player) -> Player {
        Player::new((player.seat() + 1) % self.players())
    }

    /// The stones in every cell, in sowing order.
    pub fn cells(&self) -> &[u64] {
        &self.cells
    }

    /// The stones in the holes of one side.
    pub fn side(&self, player: Player) -> &[u64] {
        let trough = self.trough_cell(player);
        &self.cells[trough - self.holes..trough]
    }

    /// The stones in a player's trough.
    pub fn trough(&self, player: Player) -> u64 {
        self.cells[self.trough_cell(player)]
    }

    /// The cell that is a player's trough.
    pub fn trough_cell(&self, player: Player) -> usize {
        player.seat() * (self.holes + 1) + self.holes
    }

    /// The cell of a hole, if the board has that hole.
    pub fn cell_of(&self, hole: Hole) -> Option<usize> {
        let index = usize::from(hole.number).checked_sub(1)?;
        let cell = hole.side.seat() * (self.holes + 1) + index;
        (index < self.holes && cell < self.cells.len()).then_some(cell)
    }

    /// The hole at a cell, unless that is a trough.
    pub fn hole_at(&self, cell: usize) -> Option<Hole> {
        let (seat, index) = (cell / (self.holes + 1), cell % (self.holes + 1));
        (index < self.holes && cell < self.cells.len())
            .then(|| Hole { side: Player::new(seat), number: index as u16 + 1 })
    }

    /// All stones, banked or not.
    pub fn total(&self) -> u64 {
        self.cells.iter().sum()
    }

    /// The stones still in holes.
    pub fn stones_left(&self) -> u64 {
        self.seats().map(|player| self.side(player).iter().sum::<u64>()).sum()
    }

    /// A player's trough minus the fullest other trough.
    pub fn lead(&self, player: Player) -> i64 {
        let rivals = self.seats().filter(|&other| other != player).map(|other| self.trough(other));
        self.trough(player) as i64 - rivals.max().unwrap_or(0) as i64
    }

    /// Whether a player has won whatever follows: her lead exceeds the stones left or, alone, she has banked them all.
    pub fn is_won_by(&self, player: Player) -> bool {
        match self.players() {
            1 => self.stones_left() == 0,
            _ => self.lead(player) > self.stones_left() as i64,
        }
    }
}
