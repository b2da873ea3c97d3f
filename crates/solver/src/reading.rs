//! Reading a proof within a budget.

use std::io::Read;

use relay_mancala_proof::{Allowance, Proof, ReadError};
use relay_mancala_runtime::{Budget, Run};

/// The memory that the program takes before it reads anything.
const PROGRAM_BYTES: u64 = 6 << 20;

/// Reads a proof, and returns it with what that has left of the budget for [`verify`](crate::verify).
pub fn read_proof(source: impl Read, budget: &Budget) -> Result<(Proof, Budget), ReadError> {
    let run = Run::new(budget);
    let allowance = Allowance {
        memory: budget.memory - PROGRAM_BYTES.min(budget.memory / 2),
        must_stop: &|| run.is_spent(),
        ..Allowance::default()
    };
    let (proof, memory) = Proof::read_within(source, &allowance)?;
    // Letting go of millions of positions takes the checker a good part of the time that meeting them took.
    let time = budget.time.mul_f64(0.95).saturating_sub(run.elapsed());
    Ok((proof, Budget { time, memory: budget.memory - memory, ..budget.clone() }))
}
