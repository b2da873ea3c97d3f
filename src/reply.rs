//! An answer as text or JSON.

use std::{
    io::{self, Write},
    path::Path,
};

use console::style;
use relay_mancala::{Effort, Evidence, Game, Hole, Player, Position, Report, Rules};
use serde::Serialize;

use crate::{
    exit::Result,
    interrupt,
    options::Style,
    output::{self, Out},
    view::{self, words::counted},
};

/// The words for a report.
pub struct Reply<'a> {
    /// The position that is drawn: the game's, unless it is one that the rules would not leave as it is.
    pub position: &'a Position,
    /// Whom the answer is about, if not the player to move.
    pub hero: Option<Player>,
    /// The answer in one sentence.
    pub sentence: String,
    /// What to play now, in a sentence or two. A batch leaves it out.
    pub advice: String,
    /// The moves that it advises.
    pub play: &'a [Hole],
    /// The moves to show, with their heading, such as "Winning line". With no heading, only a figure shows them.
    pub line: (&'a str, &'a [Hole]),
    /// Where the line starts, if not at `position`.
    pub line_from: Option<&'a Position>,
    /// Text to show below the line, such as a table. A batch leaves it out.
    pub details: String,
}

impl<'a> Reply<'a> {
    /// A reply with no line or details yet.
    pub fn new(game: &'a Game, sentence: String) -> Self {
        Self {
            position: game.position(),
            hero: None,
            sentence,
            advice: String::new(),
            play: &[],
            line: ("", &[]),
            line_from: None,
            details: String::new(),
        }
    }

    /// The game where the line starts.
    pub fn start(&self, rules: Rules) -> Result<Game> {
        Ok(Game::new(rules, self.line_from.unwrap_or(self.position).clone())?)
    }

    fn headed_line(&self) -> Option<(&str, &[Hole])> {
        Some(self.line).filter(|(heading, line)| !heading.is_empty() && !line.is_empty())
    }
}

/// What is told beside a report.
#[derive(Clone, Copy, Default)]
pub struct Extras<'a> {
    /// Where its proof was saved.
    pub proof_file: Option<&'a Path>,
    /// The comment on its line of a batch.
    pub label: &'a str,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    label: &'a str,
    #[serde(flatten)]
    report: &'a Report,
    position: &'a Position,
    rules: Rules,
    #[serde(rename = "for", skip_serializing_if = "Option::is_none")]
    hero: Option<Player>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof_file: Option<String>,
    #[serde(skip_serializing_if = "<[Hole]>::is_empty")]
    play: &'a [Hole],
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<String>,
}

/// Prints a report, in the words of `reply` unless JSON is asked for.
pub fn print(reply: &Reply, rules: Rules, report: &Report, extras: Extras, style: Style) -> Result<()> {
    let Extras { proof_file: saved, label } = extras;
    let start = reply.start(rules)?;
    if style.json {
        let proof_file = saved.map(|path| path.display().to_string());
        let Reply { position, hero, play, line: (_, line), .. } = *reply;
        let written = view::line::for_json(&start, line, style);
        output::print_json(&Json { label, report, position, rules, hero, proof_file, play, written })
    } else if style.batch {
        output::print(|out| write_brief(out, reply, &start, report, style))
    } else {
        output::print(|out| write_in_full(out, reply, &start, report, saved, style))
    }
}

fn write_brief(out: &mut Out, reply: &Reply, start: &Game, report: &Report, style: Style) -> io::Result<()> {
    write!(out, "{}  {}", reply.position, reply.sentence)?;
    view::known::atlas(report).map_or(Ok(()), |remark| write!(out, " {remark}"))?;
    if let Some((heading, line)) = reply.headed_line() {
        write!(out, " {heading}:")?;
        view::line::write_names(out, start, line, style, usize::MAX)?;
    }
    writeln!(out)
}

fn write_in_full(
    out: &mut Out,
    reply: &Reply,
    start: &Game,
    report: &Report,
    saved: Option<&Path>,
    how: Style,
) -> io::Result<()> {
    writeln!(out, "{}", style(&reply.sentence).bold())?;
    if !reply.advice.is_empty() {
        writeln!(out, "{}", reply.advice)?;
    }
    view::known::remark(report).map_or(Ok(()), |remark| writeln!(out, "{remark}"))?;
    writeln!(out)?;
    view::board::write(out, reply.position, how)?;
    if let Some((heading, line)) = reply.headed_line() {
        view::line::write(out, heading, start, line, how)?;
    }
    if !reply.details.is_empty() {
        writeln!(out, "\n{}", reply.details.trim_end())?;
    }
    let standing = match report.evidence() {
        _ if !report.is_final() && interrupt::is_interrupted() => "Interrupted",
        _ if !report.is_final() => "Out of budget: --time and --memory allow more",
        Some(Evidence::Checked) => "Checked with the plain rules",
        Some(Evidence::Theorem) => "By a theorem of docs/theory.md; --fresh searches instead",
        Some(Evidence::Searched) | None => "Found by a complete search that the plain rules did not repeat",
    };
    let Effort { method, positions_searched, seconds } = report.effort();
    let footer =
        format!("{standing} ({method}, {}, {seconds:.2} s).", counted(*positions_searched, "position"));
    writeln!(out, "\n{}", style(footer).dim())?;
    saved.map_or(Ok(()), |path| writeln!(out, "The proof is in {}.", path.display()))
}
