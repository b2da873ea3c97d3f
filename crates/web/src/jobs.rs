//! Work that runs off the server's thread: how much at once, on what budget, and for as long as it is wanted.

use std::{sync::Arc, time::Duration};

use axum::{
    body::Body,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::stream;
use relay_mancala_api::{self as api, CHORE_TIME, Refusal};
use relay_mancala_solver::{Budget, Monitor};
use serde_json::json;
use tokio::{sync::Semaphore, task::JoinHandle, time::timeout};

use crate::status::{Refused, refused};

/// How long a job waits for a place. One that was just cancelled needs a moment to give up its own.
const PATIENCE: Duration = Duration::from_secs(2);
const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(250);

/// A handler with its request.
type Work = Box<dyn FnOnce(&Budget) -> api::Result<String> + Send>;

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

    /// Starts work on a thread of its own.
    async fn start(&self, work: Work) -> Result<Job, Refused> {
        let Ok(Ok(place)) = timeout(PATIENCE, self.places.clone().acquire_owned()).await else {
            let message = format!("too many {} are under way; stop one or wait", self.work);
            return Err((StatusCode::TOO_MANY_REQUESTS, message));
        };
        let monitor = Monitor::default();
        let budget = Budget { monitor: monitor.clone(), ..self.budget.clone() };
        let thread = tokio::task::spawn_blocking(move || {
            let _held_until_the_work_ends = place;
            work(&budget)
        });
        Ok(Job { thread, monitor })
    }

    /// Does the work, and answers with its JSON.
    pub(crate) async fn respond(&self, work: Work) -> Result<Response, Refused> {
        let reply = self.start(work).await?.result().await.map_err(refused)?;
        Ok(([(header::CONTENT_TYPE, "application/json")], reply).into_response())
    }

    /// Answers with lines of JSON: progress now and then, and last the reply or an error.
    pub(crate) async fn stream(&self, work: Work) -> Result<Response, Refused> {
        let lines = stream::unfold(Some(self.start(work).await?), |job| async {
            let (line, job) = job?.next_line().await;
            Some((Ok::<_, !>(line + "\n"), job))
        });
        Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response())
    }
}

/// Work under way. When a client goes, its request is dropped and this with it, which cancels the work.
struct Job {
    thread: JoinHandle<api::Result<String>>,
    monitor: Monitor,
}

impl Job {
    async fn result(&mut self) -> api::Result<String> {
        (&mut self.thread).await.map_err(Refusal::failed)?
    }

    /// The job comes back for as long as it has more to say.
    async fn next_line(mut self) -> (String, Option<Self>) {
        match timeout(TIME_BETWEEN_REPORTS, self.result()).await {
            Ok(Ok(reply)) => (format!(r#"{{"reply":{reply}}}"#), None),
            Ok(Err(refusal)) => (json!({ "error": refusal.to_string() }).to_string(), None),
            Err(_) => (format!(r#"{{"progress":{}}}"#, api::progress(&self.monitor)), Some(self)),
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}
