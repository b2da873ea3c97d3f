//! The largest grid, map and format that this release takes.

/// The most cells in one grid.
pub const MAX_CELLS: u64 = 100_000_000;

/// The most rows or columns on a map.
pub const MAX_MAP_SIDE: u64 = 2000;

/// The version of the store's format, kept as SQLite's `user_version`.
/// Format 1 has the same tables, and fewer words in them.
pub const FORMAT: i32 = 2;
