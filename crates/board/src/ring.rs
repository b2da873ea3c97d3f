//! The shape and rules of a board, worked out once for a whole search.

use fearless_simd::Level;
use relay_mancala_rules::{Capture, End, Game, Hole, Pick, Player, Position, Rules, Troughs};

use super::{Cell, lane_tables::LaneTables};

/// How a move left the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// In her trough, and the turn is still hers (though the game may be over).
    Again,
    /// In her trough, but she has no move and must pass.
    Pass,
    /// Anywhere else.
    Over,
}

/// How the cells of a board are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each names a board type")]
pub enum Layout {
    Lanes16,
    Lanes32,
    Wide8,
    Wide16,
    Wide32,
    Wide64,
}

/// What all boards of a search have in common.
pub struct Ring {
    /// The rules.
    pub rules: Rules,
    /// The players.
    pub players: usize,
    /// Holes a side, which is also the cell of the mover's trough.
    pub holes: usize,
    /// All cells.
    pub len: usize,
    /// The stones in holes when the search began.
    pub stones: u64,
    /// The cells that receive stones, in sowing order. Their number is the length of a lap.
    pub receiving: Vec<u32>,
    /// The holes that the mover may lift.
    pub liftable: Vec<u32>,
    /// The kind of board that holds its stones.
    pub layout: Layout,
    /// The widest vectors of this machine.
    pub level: Level,
    pub(super) lanes: LaneTables,
    is_hole: Vec<bool>,
}

impl Ring {
    /// The ring for a game and for every position that can follow it.
    pub fn new(game: &Game) -> Self {
        let position = game.position();
        Self::for_stones(game.rules(), position.players(), position.holes(), position.stones_left())
    }

    /// The ring for boards with up to `stones` stones.
    pub fn for_stones(rules: Rules, players: usize, holes: usize, stones: u64) -> Self {
        let len = players * (holes + 1);
        let is_hole: Vec<bool> = (0..len).map(|cell| cell % (holes + 1) < holes).collect();
        let cells = |keep: &dyn Fn(usize) -> bool| {
            (0..len as u32).filter(|&cell| keep(cell as usize)).collect::<Vec<_>>()
        };
        let receiving = cells(&|cell| is_hole[cell] || cell == holes || rules.troughs == Troughs::All);
        let liftable = cells(&|cell| is_hole[cell] && (cell < holes || rules.pick == Pick::Any));

        // Lanes can skip a trough only if it is the last cell.
        let fits_lanes = receiving.len() + 1 >= len;
        let layout = match stones {
            ..=0xff if fits_lanes && len <= 16 => Layout::Lanes16,
            ..=0xff if fits_lanes && len <= 32 => Layout::Lanes32,
            ..=0xff => Layout::Wide8,
            0x100..=0xffff => Layout::Wide16,
            0x1_0000..=0xffff_ffff => Layout::Wide32,
            _ => Layout::Wide64,
        };
        let lanes = if len <= 32 {
            LaneTables::new(holes, players, receiving.len(), &liftable)
        } else {
            LaneTables::default()
        };
        Self {
            rules,
            players,
            holes,
            len,
            stones,
            receiving,
            liftable,
            layout,
            level: Level::new(),
            lanes,
            is_hole,
        }
    }

    /// Whether a cell is a hole, and not a trough.
    #[inline(always)]
    pub fn is_hole(&self, cell: usize) -> bool {
        self.is_hole[cell]
    }

    /// The trough of the player who moves `seat` turns after the mover.
    #[inline(always)]
    pub fn trough(&self, seat: usize) -> usize {
        seat * (self.holes + 1) + self.holes
    }

    /// The hole that lies at `cell` in the frame of `mover`.
    pub fn hole(&self, cell: usize, mover: Player) -> Hole {
        let side = Player::new((mover.seat() + cell / (self.holes + 1)) % self.players);
        Hole { side, number: (cell % (self.holes + 1)) as u16 + 1 }
    }

    /// The holes of a line of cells within one turn of `mover`.
    pub fn line(&self, cells: &[u32], mover: Player) -> Vec<Hole> {
        cells.iter().map(|&cell| self.hole(cell as usize, mover)).collect()
    }

    /// The position that a board has come to, within the turn of the position that was loaded.
    pub fn position<C: Cell>(&self, board: &[C], loaded: &Position) -> Position {
        let mut cells: Vec<u64> = board[..self.len].iter().map(|count| count.widen()).collect();
        cells.rotate_right(loaded.mover().seat() * (self.holes + 1));
        loaded.seats().for_each(|player| cells[loaded.trough_cell(player)] += loaded.trough(player));
        Position::from_cells(self.holes, cells, loaded.mover()).expect("moves keep the shape and the stones")
    }

    /// Whether the side of the player `seat` turns after the mover has no stones.
    #[inline]
    pub fn side_is_empty<C: Cell>(&self, cells: &[C], seat: usize) -> bool {
        cells[seat * (self.holes + 1)..self.trough(seat)].iter().all(|&count| count == C::ZERO)
    }

    /// Whether stones reach a trough only by being sown into it, and not by a capture or a final collection.
    #[inline(always)]
    pub fn banks_only_by_sowing(&self) -> bool {
        self.rules.capture == Capture::None && self.rules.end == End::Board
    }

    /// Whether a player can be left without a move while the game goes on.
    #[inline(always)]
    pub fn has_passes(&self) -> bool {
        self.rules.end == End::Board && self.rules.pick == Pick::Own
    }

    /// Whether an empty side ends the game or makes a player pass.
    #[inline(always)]
    pub(super) fn minds_empty_sides(&self) -> bool {
        self.rules.end == End::Side || self.has_passes()
    }

    /// Applies the rules for empty sides, once the stones of a move lie still.
    pub(super) fn settle<C: Cell>(&self, cells: &mut [C], in_own_trough: bool) -> Ending {
        let mut seats = 0..self.players;
        let mut must_pass = false;
        if self.rules.end == End::Board {
            must_pass = self.rules.pick == Pick::Own
                && self.side_is_empty(cells, 0)
                && !seats.all(|seat| self.side_is_empty(cells, seat));
        } else if seats.any(|seat| self.side_is_empty(cells, seat)) {
            for side in cells[..self.len].chunks_exact_mut(self.holes + 1) {
                let sum = side.iter_mut().fold(C::ZERO, |sum, count| sum + std::mem::take(count));
                side[self.holes] = sum;
            }
        }
        match (in_own_trough, must_pass) {
            (true, false) => Ending::Again,
            (true, true) => Ending::Pass,
            (false, _) => Ending::Over,
        }
    }
}
