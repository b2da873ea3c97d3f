//! The routes that search, and the solver that they keep.

use std::{cell::Cell, io::BufRead, sync::OnceLock};

use relay_mancala_api::{self as api, Atlas, Result};
use relay_mancala_solver::{Budget, Monitor, Solver};

use crate::{
    host::{self, Message},
    request::{QUESTION_TIME, parse},
};

const MILLISECONDS_BETWEEN_LOOKS: f64 = 100.0;

static SOLVER: OnceLock<Solver> = OnceLock::new();

thread_local! {
    static LAST_LOOK: Cell<f64> = const { Cell::new(0.0) };
}

pub(crate) fn respond(route: &str, body: impl BufRead, budget: Budget) -> Result<String> {
    LAST_LOOK.set(host::now());
    let solver = SOLVER.get_or_init(|| Solver::new(&budget));
    let short = Budget { monitor: Monitor::watched_by(look_up), ..budget };
    let long = Budget { time: QUESTION_TIME, ..short.clone() };
    match route {
        "hints" => api::hints(solver, &parse(body)?, &short),
        "engine" => api::engine(solver, &parse(body)?, &short),
        "verify" => Ok(api::verify(body, &long)),
        _ => api::ask(solver, &Atlas::new(None), &parse(body)?, &long),
    }
}

/// Now and then reports progress, and ends a search that is no longer wanted.
fn look_up(monitor: &Monitor) {
    if host::now() - LAST_LOOK.get() >= MILLISECONDS_BETWEEN_LOOKS {
        Message::Progress.send(&api::progress(monitor));
        if host::is_stopped() {
            monitor.cancel();
        }
        LAST_LOOK.set(host::now());
    }
}
