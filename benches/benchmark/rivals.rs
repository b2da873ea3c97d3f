//! Other programs: how to ask them a job's question, and how their answers must agree with ours.

use std::{path::PathBuf, process::Command, time::Duration};

use relay_mancala::Position;
use serde_json::Value;

use crate::{jobs::Job, timing::timed};

#[derive(Clone, Copy)]
pub enum Rival {
    /// With its names for the job and for the rules.
    Baseline(&'static str, &'static str),
    /// With its name for the rules.
    CMancala(&'static str),
    Girving,
}

/// Each program runs in its own folder, where it finds its endgame tables.
#[derive(clap::Args)]
pub struct Rivals {
    /// The baseline's binary
    #[arg(long, value_name = "PATH")]
    baseline: Option<PathBuf>,
    /// The binary of LifesLight/CMancala
    #[arg(long, value_name = "PATH")]
    cmancala: Option<PathBuf>,
    /// Its commands before it solves Kalah, parted by commas
    #[arg(long, value_name = "COMMANDS", default_value = "cache 24")]
    cmancala_classic: String,
    /// Its commands before it solves Avalanche
    #[arg(long, value_name = "COMMANDS", default_value = "cache 24")]
    cmancala_avalanche: String,
    /// The serial binary of girving/kalah
    #[arg(long, value_name = "PATH")]
    girving: Option<PathBuf>,
    /// Its options
    #[arg(long, value_name = "OPTIONS", default_value = "-t 24 -e 20", allow_hyphen_values = true)]
    girving_options: String,
}

impl Rival {
    pub fn name(self) -> &'static str {
        match self {
            Self::Baseline(..) => "baseline",
            Self::CMancala(_) => "CMancala",
            Self::Girving => "girving",
        }
    }
}

impl Rivals {
    fn path(&self, rival: Rival) -> Option<&PathBuf> {
        match rival {
            Rival::Baseline(..) => self.baseline.as_ref(),
            Rival::CMancala(_) => self.cmancala.as_ref(),
            Rival::Girving => self.girving.as_ref(),
        }
    }

    pub fn has(&self, rival: Rival) -> bool {
        self.path(rival).is_some()
    }

    /// The time for all of a job's start boards, a process each.
    pub fn time(&self, rival: Rival, job: &Job, answers: &[Value]) -> Duration {
        let times = job.cases.iter().zip(answers).map(|(case, answer)| {
            let ours = answer[job.field].to_string().replace('"', "");
            let (mut command, input, expected) = self.question(rival, &case.position, &ours);
            let (time, output) = timed(&mut command, &input);
            let gave_up = output.starts_with("unknown");
            assert!(
                gave_up || output.contains(&expected),
                "{}: {command:?} differs from {ours}: {output}",
                job.name
            );
            time
        });
        times.sum()
    }

    /// The command, its input, and what its output holds if it agrees with our answer.
    fn question(&self, rival: Rival, start: &Position, ours: &str) -> (Command, String, String) {
        let path = self.path(rival).expect("a path").canonicalize().expect("the program exists");
        let (holes, stones) = (start.holes().to_string(), start.cells()[0].to_string());
        let mut command = Command::new(&path);
        command.current_dir(path.parent().expect("a file has a folder"));
        let (input, expected) = match rival {
            Rival::Baseline(job, rules) => {
                command.args([job, rules, &holes, &stones]);
                let expected = match job {
                    "turn" => format!("{ours} moves="),
                    "census" => format!("positions={ours} "),
                    _ => format!("margin={ours}\n"),
                };
                (String::new(), expected)
            }
            Rival::CMancala(mode) => {
                let own = if mode == "classic" { &self.cmancala_classic } else { &self.cmancala_avalanche };
                let commands = format!(
                    "mode {mode},stones {stones},{own},time 0,depth 0,progress false,autoplay false,player 1 ai,\
                     start,step,last,quit,quit,"
                );
                (commands.replace(',', "\n"), format!("Evaluation: {ours}\n"))
            }
            Rival::Girving => {
                command.args(self.girving_options.split(' ')).args(["s", &stones]);
                (String::new(), format!(", r {ours}, "))
            }
        };
        (command, input, expected)
    }
}
