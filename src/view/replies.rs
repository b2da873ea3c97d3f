//! Showing why a game is lost.

use relay_mancala::{Hole, game::Rebuttal};

use super::{table::aligned, words::counted};

/// The most first moves that are listed without `--full`, and the most moves of a line.
const UNFOLDED_ROWS: usize = 40;
const UNFOLDED_NAMES: usize = 12;

/// A row for each first move, or nothing if no move needs a reply.
pub fn table(replies: &[Rebuttal], full: bool) -> String {
    if replies.iter().all(|each| each.reply.is_empty()) {
        return String::new();
    }
    let names = |line: &[Hole]| {
        let shown = if full { line.len() } else { line.len().min(UNFOLDED_NAMES) };
        let more =
            (shown < line.len()).then(|| format!("… {}", counted((line.len() - shown) as u64, "more move")));
        line[..shown].iter().map(Hole::to_string).chain(more).collect::<Vec<_>>().join(" ")
    };
    let shown = if full { replies.len() } else { replies.len().min(UNFOLDED_ROWS) };
    let mut rows = vec![vec!["move".into(), "reply".into()]];
    rows.extend(replies[..shown].iter().map(|Rebuttal { hole, rest, reply }| {
        let hers =
            if rest.is_empty() { hole.to_string() } else { format!("{hole}, then say {}", names(rest)) };
        vec![hers, if reply.is_empty() { "any".into() } else { names(reply) }]
    }));
    if shown < replies.len() {
        let hidden = counted((replies.len() - shown) as u64, "more move");
        rows.push(vec![format!("… {hidden}, which --full and --json give …")]);
    }
    format!("The winning reply to each first move:\n{}", aligned(&rows, "<<"))
}
