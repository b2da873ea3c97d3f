//! The constant vectors with which small boards are sown.

use relay_mancala_rules::limits;

/// Constant vectors for one ring.
#[derive(Default)]
pub(super) struct LaneTables {
    /// Each lane's cell.
    pub(super) cell: [[u8; 32]; 2],
    /// All ones in the holes.
    pub(super) holes: [[u8; 32]; 2],
    /// All ones in the cells that receive no stones.
    pub(super) skipped: [[u8; 32]; 2],
    /// The `at` of each vector of first lifts. Spare copies start at a trough, where they lift nothing.
    pub(super) starts: Vec<[u8; 64]>,
    /// The lanes of each side in all copies, as bits.
    pub(super) sides: Vec<u64>,
    /// For handing the board on by some seats: the cell that each cell comes from.
    pub(super) sources: [[u8; 32]; limits::PLAYERS],
    /// The cell for each lane of `two_sides`.
    pub(super) pairs: [[u8; 16]; limits::PLAYERS / 2],
}

impl LaneTables {
    pub(super) fn new(holes: usize, players: usize, lap: usize, liftable: &[u32]) -> Self {
        let len = players * (holes + 1);
        let width = if len <= 16 { 16 } else { 32 };
        let table = |of: &dyn Fn(usize) -> u8| [std::array::from_fn(|lane| of(lane % width)); 2];
        let is_hole = |cell: usize| cell < len && cell % (holes + 1) < holes;
        let start =
            |copies: &[u32], lane: usize| copies.get(lane / width).map_or(holes as u8, |&cell| cell as u8);
        Self {
            cell: table(&|cell| cell as u8),
            holes: table(&|cell| if is_hole(cell) { 0xff } else { 0 }),
            skipped: table(&|cell| if cell < lap { 0 } else { 0xff }),
            starts: liftable
                .chunks(64 / width)
                .map(|copies| std::array::from_fn(|lane| start(copies, lane)))
                .collect(),
            sides: (0..players)
                .map(|seat| (first_lanes(width) * ((1 << holes) - 1)) << (seat * (holes + 1)))
                .collect(),
            sources: std::array::from_fn(|seats| {
                table(&|cell| ((cell + seats * (holes + 1)) % len) as u8)[0]
            }),
            pairs: std::array::from_fn(|pair| {
                std::array::from_fn(|lane| (((2 * pair + lane / 8) * (holes + 1) + lane % 8) % len) as u8)
            }),
        }
    }
}

/// The bit of the first lane of each copy.
#[inline(always)]
pub(super) fn first_lanes(width: usize) -> u64 {
    u64::MAX / ((1 << width) - 1)
}
