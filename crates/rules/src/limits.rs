//! The largest boards that are accepted.

/// Most players.
pub const PLAYERS: usize = 8;
/// Most holes a side.
pub const HOLES: usize = 10_000;
/// Most stones a hole on a start board.
pub const START_STONES: u64 = 1_000_000_000_000;
/// Most stones in a position. Sums and differences of counts then fit an `i64`.
pub const TOTAL_STONES: u64 = 100_000_000_000_000_000;
