//! From a search to its reply: the budget, the proof file, and the answer as text or JSON.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use console::style;
use relay_mancala::{Budget, Effort, Evidence, Game, Hole, Monitor, Position, Proof, Rules, game::Shortfall};
use serde::Serialize;

use crate::{
    exit::{Error, Result, Status},
    interrupt,
    options::Style,
    output::{self, Out},
    output_file::OutputFile,
    progress,
    view::{self, words::counted},
};

/// Runs the searches of one command and delivers their replies.
pub struct Responder {
    budget: Budget,
    proof_file: Option<OutputFile>,
}

/// `--proof`.
#[derive(Default, clap::Args)]
pub struct ProofOption {
    /// Save the evidence in a file that `mancala verify` checks
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    proof: Option<PathBuf>,
}

/// An answer, ready to be shown. [`Reply::new`] fills in what every answer has.
pub struct Reply<'a, T> {
    /// The game asked about.
    pub game: &'a Game,
    /// The position that is drawn: the game's, unless it is one that the rules would not leave as it is.
    pub position: &'a Position,
    /// The library's answer, which is the JSON.
    pub facts: &'a T,
    /// The answer in one sentence.
    pub sentence: String,
    /// Whether the answer is final.
    pub decided: bool,
    /// How far the answer was checked.
    pub evidence: Option<Evidence>,
    /// What it cost.
    pub effort: &'a Effort,
    /// The moves to show, with their heading, such as "Winning line". An empty line is left out.
    pub line: (&'a str, &'a [Hole]),
    /// Where the line starts, if not at `game`.
    pub line_from: Option<&'a Game>,
    /// Text to show below the line, such as a table. A batch leaves it out.
    pub details: String,
    /// What `--proof` saves.
    pub proof: Option<&'a Proof>,
    /// Why a final answer has no proof, or that of a bound only.
    pub shortfall: Option<Shortfall>,
}

impl<'a, T> Reply<'a, T> {
    /// A reply with no evidence, line, details or proof yet.
    pub fn new(game: &'a Game, facts: &'a T, sentence: String, decided: bool, effort: &'a Effort) -> Self {
        let (line, details) = (("", [].as_slice()), String::new());
        Self {
            game,
            position: game.position(),
            facts,
            sentence,
            decided,
            evidence: None,
            effort,
            line,
            line_from: None,
            details,
            proof: None,
            shortfall: None,
        }
    }
}

#[derive(Serialize)]
struct Json<'a, T> {
    #[serde(flatten)]
    facts: &'a T,
    position: &'a Position,
    rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof_file: Option<String>,
}

impl Responder {
    /// Refuses a proof file that could not be written, before anything is searched.
    pub fn new(budget: Budget, proof: &ProofOption, is_batch: bool) -> Result<Self> {
        if is_batch && proof.proof.is_some() {
            return Err(Error::bad_input(
                "--proof saves one proof, so it cannot go with a batch of positions",
            ));
        }
        Ok(Self { budget, proof_file: proof.proof.as_deref().map(OutputFile::check).transpose()? })
    }

    /// Whether the user asked for a proof file.
    pub fn wants_proof(&self) -> bool {
        self.proof_file.is_some()
    }

    /// Runs one search with the whole budget, a progress bar and Ctrl-C.
    pub fn search<T>(&self, search: impl FnOnce(&Budget) -> T) -> T {
        let budget = Budget { monitor: Monitor::default(), ..self.budget.clone() };
        progress::watched(&budget, || search(&budget))
    }

    /// Saves the proof and prints the answer. Trouble with the one does not lose the other.
    pub fn reply<T: Serialize>(&self, reply: Reply<T>, style: Style) -> Result {
        let saved = self.save(&reply);
        let proof_file = saved.as_ref().ok().copied().flatten();
        if style.json {
            let (position, rules) = (reply.position, reply.game.rules());
            let proof_file = proof_file.map(|path| path.display().to_string());
            output::print_json(&Json { facts: reply.facts, position, rules, proof_file })?;
        } else if style.batch {
            output::print(|out| write_brief(out, &reply, style))?;
        } else {
            output::print(|out| write_in_full(out, &reply, proof_file, style))?;
        }
        saved.map(|_| Status::of(reply.decided))
    }

    fn save<T>(&self, reply: &Reply<T>) -> Result<Option<&Path>> {
        let Some(file) = &self.proof_file else { return Ok(None) };
        let path = file.path().display();
        let Some(proof) = reply.proof else {
            let why = reply.shortfall.map_or("the question was not settled".into(), |why| why.to_string());
            output::note(format_args!("note: no proof was written to {path}: {why}"));
            return Ok(None);
        };
        file.write(|sink| proof.write(sink))?;
        if let Some(why) = reply.shortfall {
            output::note(format_args!("note: {path} proves only a lower bound; for the upper bound, {why}"));
        }
        Ok(Some(file.path()))
    }
}

fn write_brief<T>(out: &mut Out, reply: &Reply<T>, style: Style) -> io::Result<()> {
    write!(out, "{}  {}", reply.position, reply.sentence)?;
    if let (heading, line @ [_, ..]) = reply.line {
        write!(out, " {heading}:")?;
        view::line::write_names(out, line, style.full, usize::MAX)?;
    }
    writeln!(out)
}

fn write_in_full<T>(out: &mut Out, reply: &Reply<T>, saved: Option<&Path>, how: Style) -> io::Result<()> {
    writeln!(out, "{}\n", style(&reply.sentence).bold())?;
    view::board::write(out, reply.position, how.full)?;
    if let (heading, line @ [_, ..]) = reply.line {
        view::line::write(out, heading, reply.line_from.unwrap_or(reply.game), line, how)?;
    }
    if !reply.details.is_empty() {
        writeln!(out, "\n{}", reply.details.trim_end())?;
    }
    let standing = match reply.evidence {
        _ if !reply.decided && interrupt::is_interrupted() => "Interrupted",
        _ if !reply.decided => "Out of budget: --time and --memory allow more",
        Some(Evidence::Checked) => "Checked with the plain rules",
        Some(Evidence::Searched) | None => "Found by a complete search that the plain rules did not repeat",
    };
    let Effort { method, positions_searched, seconds } = reply.effort;
    let footer =
        format!("{standing} ({method}, {}, {seconds:.2} s).", counted(*positions_searched, "position"));
    writeln!(out, "\n{}", style(footer).dim())?;
    saved.map_or(Ok(()), |path| writeln!(out, "The proof is in {}.", path.display()))
}
