//! Other programs: how to ask them a job's question, and how their answers must agree with ours.

use std::{cell::RefCell, collections::HashMap, path::PathBuf, process::Command, slice, time::Duration};

use relay_mancala::Position;
use serde_json::Value;

use crate::{
    jobs::{Job, Timing},
    ours::Ours,
    timing::{median, timed, timed_after_first},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Rival {
    /// With its name for the job, and a limit on its moves other than its own.
    Baseline(&'static str, Option<u64>),
    CMancala,
    Girving,
    /// `mancala` itself, on all cores.
    ProcessEach,
}

/// A program, the rules and the positions.
type Asked = (Rival, String, Vec<Position>);

/// Each program runs in its own folder, where it finds its endgame tables.
#[derive(clap::Args)]
pub struct Rivals {
    /// The baseline's binary
    #[arg(long, value_name = "PATH")]
    baseline: Option<PathBuf>,
    /// The binary of LifesLight/CMancala
    #[arg(long, value_name = "PATH")]
    cmancala: Option<PathBuf>,
    /// Its options for Kalah
    #[arg(long, value_name = "OPTIONS", default_value = "--cache 20 --egdb 22", allow_hyphen_values = true)]
    cmancala_classic: String,
    /// Its options for Avalanche
    #[arg(long, value_name = "OPTIONS", default_value = "--cache 20 --egdb 20", allow_hyphen_values = true)]
    cmancala_avalanche: String,
    /// Its options for Kalah's next positions
    #[arg(long, value_name = "OPTIONS", default_value = "--cache 24 --egdb 22", allow_hyphen_values = true)]
    cmancala_next: String,
    /// The serial binary of girving/kalah
    #[arg(long, value_name = "PATH")]
    girving: Option<PathBuf>,
    /// Its options
    #[arg(long, value_name = "OPTIONS", default_value = "-t 18 -e 22 -j", allow_hyphen_values = true)]
    girving_options: String,
    /// A job with our tables and one without ask them the same.
    #[arg(skip)]
    taken: RefCell<HashMap<Asked, Vec<Duration>>>,
}

impl Rival {
    pub fn name(self) -> &'static str {
        match self {
            Self::Baseline(..) => "baseline",
            Self::CMancala => "CMancala",
            Self::Girving => "girving",
            Self::ProcessEach => "a process for each",
        }
    }
}

impl Rivals {
    fn path(&self, rival: Rival) -> Option<&PathBuf> {
        match rival {
            Rival::Baseline(..) => self.baseline.as_ref(),
            Rival::CMancala => self.cmancala.as_ref(),
            Rival::Girving => self.girving.as_ref(),
            Rival::ProcessEach => None,
        }
    }

    pub fn has(&self, rival: Rival) -> bool {
        rival == Rival::ProcessEach || self.path(rival).is_some()
    }

    /// The time for each process that a job takes it. Its answers must agree with our reports.
    pub fn time(
        &self,
        rival: Rival,
        job: &Job,
        reports: &[Value],
        ours: &Ours,
        runs: usize,
    ) -> Vec<Duration> {
        if rival == Rival::ProcessEach {
            return median(runs, || ours.ask(&Job { timing: Timing::Apart, ..job.clone() }, &[]).0);
        }
        let positions: Vec<Position> = job.cases.iter().map(|case| case.position.clone()).collect();
        let answers: Vec<String> =
            reports.iter().map(|report| job.answer(report).to_string().replace('"', "")).collect();
        let run = || match job.timing {
            Timing::AfterFirst => vec![self.run(rival, job, &positions, &answers)],
            _ => (positions.iter().zip(&answers))
                .map(|(position, answer)| {
                    self.run(rival, job, slice::from_ref(position), slice::from_ref(answer))
                })
                .collect(),
        };
        let (mut taken, key) = (self.taken.borrow_mut(), (rival, job.rules().into(), positions.clone()));
        taken.entry(key).or_insert_with(|| median(runs, run)).clone()
    }

    /// Only CMancala takes several positions in one process.
    fn run(&self, rival: Rival, job: &Job, positions: &[Position], ours: &[String]) -> Duration {
        let path = self.path(rival).expect("a path").canonicalize().expect("the program exists");
        let (mut command, first) = (Command::new(&path), &positions[0]);
        command.current_dir(path.parent().expect("a file has a folder"));
        let mut input = String::new();
        let (before, after) = match rival {
            Rival::Baseline(name, limit) => {
                let board = [first.holes() as u64, first.cells()[0], 2].into_iter().chain(limit);
                command.args([name, job.rules()]).args(board.map(|number| number.to_string()));
                match name {
                    "turn" => ("", " moves="),
                    "census" => ("positions=", " "),
                    _ => ("margin=", "\n"),
                }
            }
            Rival::CMancala => {
                let (mode, options) = match (job.rules(), job.timing) {
                    ("avalanche", _) => ("avalanche", &self.cmancala_avalanche),
                    (_, Timing::AfterFirst) => ("classic", &self.cmancala_next),
                    _ => ("classic", &self.cmancala_classic),
                };
                command.args(["--api", "--mode", mode]).args(options.split(' '));
                input.extend(positions.iter().map(|position| format!("SOLVE {}\n", code(position))));
                ("OK EVAL ", " ")
            }
            Rival::Girving => {
                let cells = from_mover(first).into_iter().map(|stones| stones.to_string());
                command.args(self.girving_options.split(' ')).arg("p").args(cells);
                (", r ", ", ")
            }
            Rival::ProcessEach => unreachable!("it is no other program"),
        };
        let (time, output) = match job.timing {
            Timing::AfterFirst => timed_after_first(&mut command, &input, before),
            _ => timed(&mut command, &input),
        };
        let rest = ours
            .iter()
            .try_fold(&*output, |rest, answer| Some(rest.split_once(&format!("{before}{answer}{after}"))?.1));
        let gave_up = output.starts_with("unknown");
        assert!(gave_up || rest.is_some(), "{}: {command:?} differs from {ours:?}: {output}", job.name);
        time
    }
}

/// The cells, from the mover's first hole on.
fn from_mover(position: &Position) -> Vec<u64> {
    let mut cells = position.cells().to_vec();
    cells.rotate_left(position.mover().seat() * (position.holes() + 1));
    cells
}

/// CMancala's name for a position: a byte a cell, above a bit that says that the first player is to move.
fn code(position: &Position) -> String {
    let cells = from_mover(position).iter().rfold(0, |code, &stones| code << 8 | u128::from(stones));
    format!("{:027x}", cells << 1 | 1)
}
