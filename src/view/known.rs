//! What an answer owes to a theorem or the atlas.

use relay_mancala::Report;

/// A sentence to follow the answer.
pub fn remark(report: &Report) -> Option<String> {
    report.theorem().map(|theorem| format!("This is {theorem}.")).or_else(|| atlas(report))
}

/// The same for a line of a batch, which does not give its evidence.
pub fn atlas(report: &Report) -> Option<String> {
    Some(format!("The atlas says \"{}\" for this board, but its proof is not at hand.", report.atlas()?))
}
