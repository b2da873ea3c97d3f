//! `mancala verify`: does a proof hold?

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use relay_mancala::{
    Budget, Claim, Monitor, Position, Proof, ReadError, Rejection, Rules, Verified, read_proof, verify,
};
use serde::Serialize;

use crate::{
    batch::STDIN,
    exit::{Result, Status},
    interrupt,
    options::BudgetOptions,
    output, progress,
    view::claim::statement,
};

#[derive(clap::Args)]
pub struct Options {
    /// Proof files, as --proof writes them; - reads one from standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object a file, on one line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: BudgetOptions,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Holds,
    /// The figure is attained, and whether anything is better is undecided.
    Attained,
    Fails,
    Undecided,
    Unreadable,
}

#[derive(Serialize)]
struct Judgement {
    file: String,
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(flatten)]
    subject: Option<Subject>,
}

#[derive(Serialize)]
struct Subject {
    claim: Claim,
    #[serde(rename = "for", skip_serializing_if = "Option::is_none")]
    hero: Option<relay_mancala::Player>,
    position: Position,
    rules: Rules,
    #[serde(skip)]
    statement: String,
}

pub fn run(options: &Options) -> Result {
    let budget = options.budget.budget();
    let mut worst = Status::Answered;
    for path in &options.files {
        if interrupt::is_interrupted() {
            return Ok(worst.max(Status::Undecided));
        }
        let budget = Budget { monitor: Monitor::default(), ..budget.clone() };
        let judgement = progress::watched(&budget, || judge(path, &budget));
        judgement.print(options.json)?;
        worst = worst.max(match judgement.verdict {
            Verdict::Holds => Status::Answered,
            Verdict::Fails => Status::Failed,
            Verdict::Attained | Verdict::Undecided => Status::Undecided,
            Verdict::Unreadable => Status::BadInput,
        });
    }
    Ok(worst)
}

fn read(path: &Path, budget: &Budget) -> std::result::Result<(Proof, Budget), ReadError> {
    let source: Box<dyn Read> =
        if path == Path::new(STDIN) { Box::new(io::stdin().lock()) } else { Box::new(File::open(path)?) };
    read_proof(source, budget)
}

fn judge(path: &Path, budget: &Budget) -> Judgement {
    let file = path.display().to_string();
    let cut_short =
        |why: String| Some(if budget.monitor.is_cancelled() { "interrupted".into() } else { why });
    let (proof, rest) = match read(path, budget) {
        Ok(read) => read,
        Err(error) => {
            let (verdict, reason) = match error {
                ReadError::Undecided => (Verdict::Undecided, cut_short(error.to_string())),
                _ => (Verdict::Unreadable, Some(error.to_string())),
            };
            return Judgement { file, verdict, reason, subject: None };
        }
    };
    let (verdict, reason) = match verify(&proof, &rest) {
        Ok(Verified::Wholly) => (Verdict::Holds, None),
        Err(half @ Rejection::OnlyAttained) => (Verdict::Attained, cut_short(half.to_string())),
        Err(Rejection::Flawed(flaw)) => (Verdict::Fails, Some(flaw.to_string())),
        Err(undecided) => (Verdict::Undecided, cut_short(undecided.to_string())),
    };
    let statement = statement(&proof);
    let subject = Subject {
        claim: proof.claim,
        hero: proof.hero,
        position: proof.position,
        rules: proof.rules,
        statement,
    };
    Judgement { file, verdict, reason, subject: Some(subject) }
}

impl Judgement {
    fn print(&self, json: bool) -> Result<()> {
        let (file, reason) = (&self.file, self.reason.as_deref().unwrap_or_default());
        if matches!(self.verdict, Verdict::Unreadable) {
            output::note(format_args!("error: {file}: {reason}"));
        }
        if json {
            return output::print_json(self);
        }
        let is_best = matches!(
            self.subject,
            Some(Subject { claim: Claim::Most { .. } | Claim::Shortest(_) | Claim::Margin { .. }, .. })
        );
        let verdict = match self.verdict {
            Verdict::Holds if is_best => "holds, and nothing is better".into(),
            Verdict::Holds => "holds".into(),
            Verdict::Fails => format!("does not hold: {reason}"),
            Verdict::Attained | Verdict::Undecided => format!("is undecided: {reason}"),
            Verdict::Unreadable => return Ok(()),
        };
        output::print(|out| {
            writeln!(out, "{file}: the proof {verdict}.")?;
            self.subject.iter().try_for_each(|subject| writeln!(out, "  Claim: {}", subject.statement))
        })
    }
}
