//! The solver, its budget, and questions as JSON.

use std::{fs::File, io::BufReader, ops::ControlFlow, path::PathBuf};

use pyo3::prelude::*;
use relay_mancala::{self as mancala, Budget, Monitor, Query, Question, Report, TypedPosition};
use serde::Serialize;

use crate::{
    errors::refused,
    game::Game,
    rules::{Switches, rules},
    survey,
    waiting::{duration, interruptibly},
};

#[pyclass(frozen, module = "relay_mancala._native")]
pub(crate) struct Solver {
    solver: mancala::Solver,
    budget: Budget,
}

/// A report as JSON, and its proof as a file.
type Answer = (String, Option<Vec<u8>>);

#[derive(Serialize)]
struct Json<'a> {
    position: &'a mancala::Position,
    #[serde(flatten)]
    report: &'a Report,
}

fn json(query: &Query, report: &Report) -> String {
    serde_json::to_string(&Json { position: query.game().position(), report })
        .expect("a report has only text for keys")
}

impl Solver {
    fn budget(&self, time: Option<f64>) -> PyResult<Budget> {
        Ok(Budget {
            time: time.map_or(Ok(self.budget.time), duration)?,
            monitor: Monitor::default(),
            ..self.budget.clone()
        })
    }

    fn answer(&self, py: Python, query: &Query, time: Option<f64>) -> PyResult<Answer> {
        let budget = self.budget(time)?;
        interruptibly(py, &budget.monitor, || {
            let report = self.solver.ask(query, &budget);
            let file = report.proof().and_then(|proof| {
                let mut file = Vec::new();
                proof.write(&mut file).ok().map(|()| file)
            });
            (json(query, &report), file)
        })
    }
}

#[pymethods]
impl Solver {
    #[new]
    fn new(
        time: f64,
        memory: Option<u64>,
        threads: Option<usize>,
        seed: u64,
        fresh: bool,
        tables: Option<PathBuf>,
    ) -> PyResult<Self> {
        let default = Budget::default();
        let (memory, threads) = (memory.unwrap_or(default.memory), threads.unwrap_or(default.threads));
        (memory >= 1_000_000).ok_or_else(|| refused("memory is in bytes, and at least a million"))?;
        (threads > 0).ok_or_else(|| refused("a search needs at least one thread"))?;
        let tables = tables.map(mancala::Tables::open).transpose()?;
        let budget = Budget { time: duration(time)?, memory, threads, seed, fresh, tables, ..default };
        Ok(Self { solver: mancala::Solver::new(&budget), budget })
    }

    fn ask(
        &self,
        py: Python,
        game: &Game,
        question: &str,
        player: Option<&str>,
        time: Option<f64>,
    ) -> PyResult<Answer> {
        let mut query =
            Query::new(game.0.clone(), serde_json::from_str(question).map_err(refused)?).map_err(refused)?;
        if let Some(player) = player {
            query = query.for_player(player.parse().map_err(refused)?).map_err(refused)?;
        }
        self.answer(py, &query, time)
    }

    fn reach(
        &self,
        py: Python,
        position: &str,
        preset: &str,
        switches: Switches,
        time: Option<f64>,
    ) -> PyResult<Answer> {
        let (preset, rules) = rules(preset, switches)?;
        let typed =
            TypedPosition::read(position, mancala::Shape { preset: Some(preset), ..Default::default() })
                .map_err(refused)?;
        self.answer(py, &Query::reach(rules, &typed).map_err(refused)?, time)
    }

    /// The reports as one JSON array.
    fn ask_each(
        &self,
        py: Python,
        games: Vec<PyRef<Game>>,
        question: &str,
        time: Option<f64>,
    ) -> PyResult<String> {
        let (question, budget): (Question, _) =
            (serde_json::from_str(question).map_err(refused)?, self.budget(time)?);
        let query = |(number, game): (usize, &PyRef<Game>)| {
            Query::new(game.0.clone(), question.clone())
                .map_err(|cause| refused(format!("game {number}: {cause}")))
        };
        let queries = games.iter().enumerate().map(query).collect::<PyResult<Vec<_>>>()?;
        interruptibly(py, &budget.monitor, || {
            let mut reports = Vec::new();
            self.solver.ask_each(
                queries.into_iter().map(|query| Ok::<_, !>(((), query))),
                &budget,
                |Ok(((), query, report))| {
                    reports.push(json(&query, &report));
                    ControlFlow::Continue(())
                },
            );
            format!("[{}]", reports.join(","))
        })
    }

    fn verify(&self, py: Python, proof: &Bound<PyAny>, time: Option<f64>) -> PyResult<String> {
        let budget = self.budget(time)?;
        if let Ok(bytes) = proof.extract::<&[u8]>() {
            return interruptibly(py, &budget.monitor, || relay_mancala_api::verify(bytes, &budget));
        }
        let path: PathBuf = proof.extract()?;
        let file = File::open(&path)
            .map_err(|cause| std::io::Error::new(cause.kind(), format!("{}: {cause}", path.display())))?;
        interruptibly(py, &budget.monitor, || relay_mancala_api::verify(BufReader::new(file), &budget))
    }

    /// The cells as JSON Lines.
    fn survey(&self, py: Python, request: survey::Request, time: Option<f64>) -> PyResult<Vec<u8>> {
        survey::run(py, request, &self.budget(time)?)
    }
}
