//! What a proof is, and the checker that judges one with the plain rules alone.
//!
//! ```
//! use relay_mancala_proof::{Allowance, Proof, verify};
//!
//! let proof = Proof::read(br#"{
//!     "format": 1,
//!     "rules": {"pick": "any", "troughs": "all", "relay": "on", "capture": "none", "end": "board"},
//!     "position": "2,2,2,2:0/a",
//!     "claim": {"kind": "one-turn-win"},
//!     "line": ["a3", "a4", "a3", "a4", "a2", "a4"]
//! }"#.as_slice())?;
//! verify(&proof, &Allowance::default())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod allowance;
mod ceiling;
mod certificate;
mod check;
mod claim;
mod file;
mod first_turn;
mod flaw;
mod intake;
mod line;
mod minimax;
mod promise;
mod reach;
mod read_error;
mod recount;
mod strategy;
mod window;

pub use allowance::Allowance;
pub use ceiling::ceiling;
pub use certificate::{Adviser, Certificate, Floor, Floors, Layer, Packed, certify, fits_a_certificate};
pub use check::{Verified, verify};
pub use claim::{Claim, Goal, Outcome};
pub use file::{FORMAT, Proof, Strategy};
pub use flaw::{Flaw, Rejection};
pub use line::{Prefix, checked_prefix};
pub use promise::Promise;
pub use reach::{Destination, Invariant};
pub use read_error::{MAX_BYTES, ReadError};
pub use recount::{TurnFigures, count_lines, turn_figures};
pub use strategy::verify_promise;
pub use window::{ByTurn, WindowFloors};
