//! Un-sowing: a move of player A, taken back lift by lift.

use std::ops::{Add, Sub};

use crate::{Relay, Rules, Troughs};

/// Takes back the move of A whose last stone fell into the cell `last`, on a board with `holes` holes a side.
///
/// Walking backwards and picking up a stone from each cell, the first empty hole must be where the hand was lifted.
/// The only choice is whether the move began there or relayed. So `lifted` is shown each such hole in turn, with the
/// cells as they were before that lift; its error ends the walk. Whether a move may begin at that hole, or end at
/// `last`, and captures and collections, are for the caller to judge. The type of a cell must hold all the stones.
///
/// ```
/// # use relay_mancala_rules::{Rules, unsow};
/// let mut before = Vec::new();
/// unsow(Rules::default(), 2, &mut [2_u8, 0, 1, 2, 2, 0], 2, |cell, cells| {
///     before.push((cell, cells.to_vec()));
///     Ok::<(), ()>(())
/// })?;
/// assert_eq!(before, [(1, vec![2, 1, 0, 2, 2, 0])]);
/// # Ok::<(), ()>(())
/// ```
#[inline(always)]
pub fn unsow<C: Copy + Ord + From<u8> + Add<Output = C> + Sub<Output = C>, E>(
    rules: Rules,
    holes: usize,
    cells: &mut [C],
    last: usize,
    mut lifted: impl FnMut(usize, &[C]) -> Result<(), E>,
) -> Result<(), E> {
    let (zero, one, len) = (C::from(0), C::from(1), cells.len());
    let skips_troughs = rules.troughs == Troughs::Own;
    let receives = |&cell: &usize| !skips_troughs || cell == holes || cell % (holes + 1) < holes;
    let (mut cell, mut side_start) = (last, last - last % (holes + 1));
    loop {
        let (mut hand, mut has_wrapped) = (zero, false);
        while cells[cell] != zero {
            (cells[cell], hand) = (cells[cell] - one, hand + one);
            if cell > side_start {
                cell -= 1;
                continue;
            }
            if side_start == 0 && std::mem::replace(&mut has_wrapped, true) {
                // Whole laps go all at once, as a hand can hold 10^17 stones.
                let laps = (0..len).filter(receives).map(|cell| cells[cell]).min().unwrap_or(zero);
                (0..len)
                    .filter(receives)
                    .for_each(|cell| (cells[cell], hand) = (cells[cell] - laps, hand + laps));
            }
            side_start = if side_start == 0 { len } else { side_start } - (holes + 1);
            cell = side_start + holes - usize::from(skips_troughs && side_start > 0);
        }
        if hand == zero || cell == side_start + holes {
            return Ok(());
        }
        cells[cell] = hand;
        lifted(cell, cells)?;
        if hand == one || rules.relay == Relay::Off {
            return Ok(());
        }
    }
}
