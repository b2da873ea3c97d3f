//! The explorer's handlers as a WebAssembly module, which `packaging/site` builds.
//!
//! A request is the name of its route, a line break, and the body that the server would get.

mod host;
mod request;
#[cfg(feature = "solver")]
mod searches;

use std::{
    io::{BufRead, BufReader},
    panic,
};

use relay_mancala_api::{self as api, Atlas, CHORE_TIME, Refusal, Result};
use relay_mancala_solver::Budget;

use crate::{
    host::{Message, Request},
    request::{QUESTION_TIME, parse},
};

/// Reads one request from the host, and sends it the reply or the refusal. Searches take at most `memory` bytes.
#[allow(unsafe_code, reason = "the host calls it by this name, which nothing else has")]
#[unsafe(no_mangle)]
pub extern "C" fn answer(memory: f64) {
    panic::set_hook(Box::new(|panic| Message::Crash.send(&panic.to_string())));
    match respond(
        BufReader::new(Request),
        Budget { time: CHORE_TIME, memory: memory as u64, ..Budget::default() },
    ) {
        Ok(reply) => Message::Reply.send(&reply),
        Err(refusal) => Message::Refusal.send(&refusal.to_string()),
    }
}

fn respond(mut request: impl BufRead, budget: Budget) -> Result<String> {
    let mut route = String::new();
    request.read_line(&mut route).map_err(Refusal::failed)?;
    match route.trim_end() {
        "options" => Ok(api::options(&Atlas::new(None), QUESTION_TIME)),
        "replay" => api::replay(&parse(request)?, &budget),
        "atlas" => Atlas::new(None).map(&parse(request)?),
        #[cfg(feature = "solver")]
        route @ ("hints" | "engine" | "ask" | "verify") => searches::respond(route, request, budget),
        route => Err(Refusal::bad_input(format!("there is no route {route:?}"))),
    }
}
