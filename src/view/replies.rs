//! Showing why a game is lost.

use relay_mancala::{Game, game::Rebuttal};

use super::{table::aligned, words::counted};
use crate::options::Style;

/// The most first moves that are listed without `--full`, and the most moves of a line.
const UNFOLDED_ROWS: usize = 40;
const UNFOLDED_NAMES: usize = 12;

/// A row for each first move, or nothing if no move needs a reply.
pub fn table(start: &Game, replies: &[Rebuttal], style: Style) -> String {
    let full = style.full;
    if style.json || style.batch || replies.iter().all(|each| each.reply.is_empty()) {
        return String::new();
    }
    let names = |line: &[String]| {
        let shown = if full { line.len() } else { line.len().min(UNFOLDED_NAMES) };
        let more =
            (shown < line.len()).then(|| format!(" … {}", counted((line.len() - shown) as u64, "more move")));
        line[..shown].concat().trim_start_matches([' ', '-']).to_owned() + &more.unwrap_or_default()
    };
    let shown = if full { replies.len() } else { replies.len().min(UNFOLDED_ROWS) };
    let mut rows = vec![vec!["move".into(), "reply".into()]];
    rows.extend(replies[..shown].iter().map(|Rebuttal { hole, rest, reply }| {
        let line = [&[*hole], &rest[..], &reply[..]].concat();
        let parts = style.notation().write_parts(start, &line).expect("a reply follows her turn");
        let (hole, (rest, reply)) = (&parts[0], parts[1..].split_at(rest.len()));
        let hers = if rest.is_empty() { hole.clone() } else { format!("{hole}, then say {}", names(rest)) };
        vec![hers, if reply.is_empty() { "any".into() } else { names(reply) }]
    }));
    if shown < replies.len() {
        let hidden = counted((replies.len() - shown) as u64, "more move");
        rows.push(vec![format!("… {hidden}, which --full and --json give …")]);
    }
    format!("The winning reply to each first move:\n{}", aligned(&rows, "<<"))
}
