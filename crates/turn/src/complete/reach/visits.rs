//! Ruling out positions by the number of stones that can have fallen into each hole.
//!
//! A move that keeps the turn is one unbroken sweep that ends in A's trough. So, going round from b1 to that trough,
//! the number of stones dropped into a cell never falls, and it rises only after a hole where a move began. Each
//! trough shows that number for itself. A hole that was never lifted holds its first stones and all those dropped;
//! one that was holds at most those dropped.

use relay_mancala_board::{Cell, Ring};
use relay_mancala_rules::Troughs;

/// False only if no moves that keep the turn lead to the board from the start with `stones` in each hole.
#[inline]
pub(super) fn add_up<C: Cell>(ring: &Ring, stones: u64, board: &[C]) -> bool {
    // The drops into the next cell can be any number from `from` on, or exactly `exact`.
    const NONE: u64 = u64::MAX;
    let (mut from, mut exact) = (0, NONE);
    for seat in (1..ring.players).chain([0]) {
        let trough = ring.trough(seat);
        for count in board[trough - ring.holes..trough].iter().map(|count| count.widen()) {
            let if_lifted = if exact >= count { exact.min(from.max(count)) } else { from.max(count) };
            let if_not = count.wrapping_sub(stones);
            exact = if count >= stones && (if_not >= from || if_not == exact) { if_not } else { NONE };
            from = if_lifted;
        }
        if seat == 0 || ring.rules.troughs == Troughs::All {
            let drops = board[trough].widen();
            if drops < from && drops != exact {
                return false;
            }
            (from, exact) = (NONE, drops);
        }
    }
    true
}
