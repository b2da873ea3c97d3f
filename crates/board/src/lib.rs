//! The tuned boards, over which every search is written once.
//!
//! A board lies in the mover's frame: cells `0..N` are her holes, cell `N` is her trough, and the other sides
//! follow in sowing order. Its troughs start empty and count only what is banked during the search, so the
//! width of a cell depends on the stones in holes alone, and no cell can overflow.

mod banking;
mod board;
mod cell;
mod chains;
mod fan;
mod lane_tables;
mod lanes;
mod ring;
#[cfg(test)]
mod tests;
mod wide;

pub use board::Board;
pub use cell::Cell;
pub use chains::Chains;
pub use lanes::Lanes;
pub use ring::{Ending, Layout, Ring};
pub use wide::Wide;

/// Evaluates an expression with `$board` standing for the board type that suits a ring.
#[macro_export]
macro_rules! with_board {
    ($ring:expr, $board:ident => $body:expr) => {
        $crate::with_board!(@match $ring, $board, $body,
            Lanes16 => $crate::Lanes<16>, Lanes32 => $crate::Lanes<32>,
            Wide8 => $crate::Wide<u8>, Wide16 => $crate::Wide<u16>,
            Wide32 => $crate::Wide<u32>, Wide64 => $crate::Wide<u64>)
    };
    (@match $ring:expr, $board:ident, $body:expr, $($layout:ident => $type:ty),+) => {
        match $ring.layout {
            $($crate::Layout::$layout => {
                type $board = $type;
                $body
            })+
        }
    };
}
