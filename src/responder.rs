//! From the positions of one command to their replies: the solver, the budget and the proof file.

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use relay_mancala::{Budget, Query, Report, Solver};

use crate::{
    batch::{self, STDIN},
    exit::{Error, Result, Status},
    figure_file::{FigureFile, FigureOption},
    interrupt::{self, Guard},
    options::Style,
    output,
    output_file::OutputFile,
    progress,
    reply::{self, Extras, Reply},
    rows::Rows,
};

/// `--proof`.
#[derive(Default, clap::Args)]
pub struct ProofOption {
    /// Save the evidence in a file that `mancala verify` checks
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    proof: Option<PathBuf>,
}

impl ProofOption {
    /// Whether the user asked for a proof file.
    pub fn is_given(&self) -> bool {
        self.proof.is_some()
    }
}

/// `--csv`.
#[derive(clap::Args)]
pub struct CsvOption {
    /// Write the answers as CSV; with -, print that in their place
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub csv: Option<PathBuf>,
}

/// Puts a report into words.
pub type Wording = for<'a> fn(&'a Query, &'a Report, Style) -> Result<Reply<'a>>;

/// Asks the questions of one command and delivers their replies.
pub struct Responder<'a> {
    /// For each question.
    pub budget: Budget,
    /// Where to save a proof.
    pub proof: &'a ProofOption,
    /// Where to save a figure.
    pub figure: &'a FigureOption,
    /// Where to write the answers as CSV.
    pub csv: Option<&'a Path>,
    /// How replies are shown.
    pub style: Style,
    /// What they say.
    pub wording: Wording,
}

impl Responder<'_> {
    /// Answers the query that `read` makes of `text` or, if that is `-`, of each line of standard input.
    pub fn answer(&self, text: Option<&str>, read: impl Fn(Option<&str>) -> Result<Query> + Sync) -> Result {
        let figure = self.figure.check(text == Some(STDIN))?;
        if text == Some(STDIN) {
            return self.answer_batch(read);
        }
        // A proof file that could not be written is refused before anything is searched.
        let file = self.proof.proof.as_deref().map(OutputFile::check).transpose()?;
        let (query, budget) = (read(text)?, &self.budget);
        let mut rows = self.rows()?;
        let report = progress::watched(budget, || Solver::new(budget).ask(&query, budget));
        // Trouble with the proof does not lose the answer.
        let saved = file.as_ref().map_or(Ok(None), |file| save(&report, file));
        let proof_file = saved.as_ref().ok().copied().flatten();
        let status =
            self.deliver(&query, &report, Extras { proof_file, label: "" }, &mut rows, self.style)?;
        let drawn = self.draw(&figure, &query, &report);
        saved.and(drawn).and(rows.map_or(Ok(()), Rows::finish)).map(|()| status)
    }

    /// Saves the figure of a reply, if one is wanted.
    pub fn draw(&self, figure: &FigureFile, query: &Query, report: &Report) -> Result<()> {
        if !figure.is_wanted() {
            return Ok(());
        }
        let reply = (self.wording)(query, report, self.style)?;
        figure.save(reply.position, &reply.start(query.game().rules())?, reply.line.1, self.style)
    }

    /// Prints the reply to one query.
    pub fn show(&self, query: &Query, report: &Report) -> Result {
        self.deliver(query, report, Extras::default(), &mut None, self.style)
    }

    fn rows(&self) -> Result<Option<Rows>> {
        self.csv.map(|path| Rows::open(path, self.style)).transpose()
    }

    fn deliver(
        &self,
        query: &Query,
        report: &Report,
        extras: Extras,
        rows: &mut Option<Rows>,
        style: Style,
    ) -> Result {
        let reply = (self.wording)(query, report, style)?;
        rows.as_mut().map_or(Ok(()), |rows| rows.add(extras.label, reply.position, report))?;
        if !rows.as_ref().is_some_and(Rows::take_standard_output) {
            reply::print(&reply, query.game().rules(), report, extras, style)?;
        }
        Ok(Status::of(report.is_final()))
    }

    /// A batch goes on past a bad line, and ends with its worst status.
    fn answer_batch(&self, read: impl Fn(Option<&str>) -> Result<Query> + Sync) -> Result {
        if self.proof.is_given() {
            return Err(Error::bad_input(
                "--proof saves one proof, so it cannot go with a batch of positions",
            ));
        }
        let (budget, style, mut worst) =
            (&self.budget, Style { batch: true, ..self.style }, Ok(Status::Answered));
        let mut rows = self.rows()?;
        let guarded = |(label, query)| ((label, Guard::new(&budget.monitor)), query);
        let queries = batch::lines(|text| read(Some(text))).map(|line| line.map(guarded));
        Solver::new(budget).ask_each(queries, budget, |answered| {
            let status = match answered {
                Ok(((label, guard), query, report)) => {
                    drop(guard);
                    self.deliver(
                        &query,
                        &report,
                        Extras { proof_file: None, label: &label },
                        &mut rows,
                        style,
                    )
                }
                Err(refused) => {
                    let listed =
                        rows.as_mut().map_or(Ok(()), |rows| rows.add_refusal(&refused.label, &refused.error));
                    listed.and_then(|()| batch::refuse(refused, style))
                }
            };
            worst = status.map(|status| worst.as_ref().map_or(status, |&worst: &Status| worst.max(status)));
            if worst.is_err() || output::is_closed() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let worst = worst?.max(Status::of(!interrupt::is_interrupted()));
        rows.map_or(Ok(()), Rows::finish).map(|()| worst)
    }
}

fn save<'a>(report: &Report, file: &'a OutputFile) -> Result<Option<&'a Path>> {
    let path = file.path().display();
    let Some(proof) = report.proof() else {
        let why = report.shortfall().map_or("the question was not settled".into(), |why| why.to_string());
        output::note(format_args!("note: no proof was written to {path}: {why}"));
        return Ok(None);
    };
    file.write(|sink| proof.write(sink))?;
    if let Some(why) = report.shortfall() {
        output::note(format_args!("note: {path} proves only a lower bound; for the upper bound, {why}"));
    }
    Ok(Some(file.path()))
}
