//! Margins, and bounds on them.

use super::words::grouped;

/// A lead with its sign: `+4`, `0`, `-1,200`.
pub fn signed(lead: i64) -> String {
    format!("{}{}", ["-", "", "+"][(lead.signum() + 1) as usize], grouped(lead.unsigned_abs()))
}

/// `-2 to +4`, or `+4` once the bounds have met.
pub fn between(low: i64, high: i64) -> String {
    if low == high { signed(low) } else { format!("{} to {}", signed(low), signed(high)) }
}
