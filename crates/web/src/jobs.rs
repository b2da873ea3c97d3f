//! Work that runs off the server's thread: how much at once, on what budget, and for as long as it is wanted.

use std::{sync::Arc, time::Duration};

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use relay_mancala_solver::{Budget, Monitor};
use serde::Serialize;
use tokio::{sync::Semaphore, task::JoinHandle, time::timeout};

use crate::refusal::{Refusal, Result};

/// How long a job waits for a place. One that was just cancelled needs a moment to give up its own.
const PATIENCE: Duration = Duration::from_secs(2);
/// The time for work that is no question.
const CHORE_TIME: Duration = Duration::from_secs(10);

/// Each kind of work has places of its own, so that a long search never holds up a move.
pub(crate) struct Lanes {
    pub(crate) questions: Lane,
    pub(crate) hints: Lane,
    pub(crate) engine: Lane,
    pub(crate) moves: Lane,
    pub(crate) maps: Lane,
}

impl Lanes {
    pub(crate) fn new(whole: &Budget) -> Self {
        let lane = |work, places, budget| Lane { work, places: Arc::new(Semaphore::new(places)), budget };
        // Two thirds of the memory go to the two questions, and the rest to the four short searches.
        let long = Budget { memory: whole.memory / 3, ..whole.clone() };
        let short = Budget { time: CHORE_TIME, memory: whole.memory / 12, threads: 1, ..whole.clone() };
        let advice = Budget { time: whole.time.min(CHORE_TIME), ..short.clone() };
        Self {
            questions: lane("searches", 2, long),
            hints: lane("searches for hints", 2, advice.clone()),
            engine: lane("engine moves", 2, advice),
            moves: lane("moves", 4, short.clone()),
            maps: lane("maps", 1, short),
        }
    }
}

pub(crate) struct Lane {
    work: &'static str,
    places: Arc<Semaphore>,
    budget: Budget,
}

impl Lane {
    pub(crate) fn longest(&self) -> Duration {
        self.budget.time
    }

    /// Starts work on a thread of its own. Its time is the lane's, unless fewer seconds are asked for.
    pub(crate) async fn start<T: Send + 'static>(
        &self,
        seconds: Option<f64>,
        work: impl FnOnce(&Budget) -> Result<T> + Send + 'static,
    ) -> Result<Job<T>> {
        let seconds = seconds.unwrap_or(f64::MAX).min(self.longest().as_secs_f64());
        let time = Duration::try_from_secs_f64(seconds).map_err(Refusal::bad_input)?;
        let Ok(Ok(place)) = timeout(PATIENCE, self.places.clone().acquire_owned()).await else {
            let message = format!("too many {} are under way; stop one or wait", self.work);
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, message));
        };
        let monitor = Monitor::default();
        let budget = Budget { time, monitor: monitor.clone(), ..self.budget.clone() };
        let thread = tokio::task::spawn_blocking(move || {
            let _held_until_the_work_ends = place;
            work(&budget)
        });
        Ok(Job { thread, monitor })
    }

    /// Does the work, and answers with its result as JSON.
    pub(crate) async fn respond<T: Serialize>(
        &self,
        seconds: Option<f64>,
        work: impl FnOnce(&Budget) -> Result<T> + Send + 'static,
    ) -> Result<Response> {
        self.start(seconds, |budget| Ok(Json(work(budget)?).into_response())).await?.result().await
    }
}

/// Work under way. When a client goes, its request is dropped and this with it, which cancels the work.
pub(crate) struct Job<T> {
    thread: JoinHandle<Result<T>>,
    pub(crate) monitor: Monitor,
}

impl<T> Job<T> {
    pub(crate) async fn result(&mut self) -> Result<T> {
        (&mut self.thread).await.map_err(Refusal::failed)?
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}
