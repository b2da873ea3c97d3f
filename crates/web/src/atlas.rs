//! `/api/atlas`: the verdicts of a survey, from a store or as committed.

use std::sync::Arc;

use axum::{Json, extract::State, response::Response};
use relay_mancala_rules::{Preset, Rules};
use relay_mancala_survey::{Shade, Store, Subject, Verdict, read_verdicts};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    ask::Question,
    refusal::{Refusal, Result},
    server::App,
};

/// A browser holds this many with ease.
const MOST_CELLS: usize = 1_000_000;

/// Where a map comes from.
pub(crate) enum Source {
    Store(Store),
    Committed { players: usize, csv: &'static [u8] },
}

impl Source {
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Store(_) => "Your store".into(),
            Self::Committed { players, .. } => format!("The puzzle for {players} players"),
        }
    }

    pub(crate) fn subject(&self) -> Subject {
        match *self {
            Self::Store(ref store) => store.subject(),
            Self::Committed { players, .. } => Subject { rules: Rules::default(), players, strict: false },
        }
    }

    fn verdicts(&self, most: usize) -> Result<Vec<Verdict>> {
        match self {
            Self::Store(store) => store.cells(None).take(most).map(|cell| Ok(cell?.verdict())).collect(),
            Self::Committed { csv, .. } => read_verdicts(*csv),
        }
        .map_err(Refusal::failed)
    }
}

impl App {
    pub(crate) fn atlas(&self, index: usize) -> Result<&Source> {
        self.atlases.get(index).ok_or_else(|| Refusal::bad_input(format!("there is no map {index}")))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    atlas: usize,
}

#[derive(Serialize)]
struct Map {
    setup: Value,
    strict: bool,
    shades: [Value; Shade::ALL.len()],
    /// Holes, stones (which stay below 2^53 on a start board) and an index into the shades.
    cells: Vec<(usize, u64, Option<usize>)>,
    complete: bool,
}

pub(crate) async fn map(State(app): State<Arc<App>>, Json(request): Json<Request>) -> Result<Response> {
    let shared = app.clone();
    app.lanes.maps.respond(None, move |_| read(shared.atlas(request.atlas)?)).await
}

fn read(source: &Source) -> Result<Map> {
    let Subject { rules, players, strict } = source.subject();
    let verdicts = source.verdicts(MOST_CELLS + 1)?;
    let cells = verdicts.iter().take(MOST_CELLS).map(|verdict| {
        (verdict.holes, verdict.stones, Shade::ALL.iter().position(|&shade| shade == verdict.shade()))
    });
    // Naming the preset keeps the link to a cell short.
    let mut setup = match Preset::ALL.iter().find(|preset| preset.rules() == rules) {
        Some(preset) => json!({ "rules": preset }),
        None => json!(rules),
    };
    setup["players"] = players.to_string().into();
    let complete = verdicts.len() <= MOST_CELLS;
    Ok(Map { setup, strict, shades: Shade::ALL.map(legend), cells: cells.collect(), complete })
}

/// A shade's words and colour, and the question whose answer explains it.
fn legend(shade: Shade) -> Value {
    let [red, green, blue] = shade.colour();
    let question = match shade {
        Shade::OneTurn | Shade::NoOneTurn | Shade::Open => Question::Turn,
        Shade::Later | Shade::Win | Shade::Draw | Shade::Loss => Question::Outcome,
    };
    json!({ "label": shade.label(), "colour": format!("rgb({red} {green} {blue})"), "question": question })
}
