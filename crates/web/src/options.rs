//! `/api/options`: what the page's menus offer.

use std::sync::Arc;

use axum::{Json, extract::State};
use relay_mancala_rules::{Capture, End, Pick, Preset, Relay, Troughs};
use serde_json::{Value, json};

use crate::server::App;

pub(crate) async fn list(State(app): State<Arc<App>>) -> Json<Value> {
    let presets = Preset::ALL.iter().map(|preset| json!({ "name": preset, "rules": preset.rules() }));
    Json(json!({
        "presets": presets.collect::<Value>(),
        "switches": {
            "pick": Pick::ALL,
            "troughs": Troughs::ALL,
            "relay": Relay::ALL,
            "capture": Capture::ALL,
            "end": End::ALL,
        },
        "seconds": app.lanes.questions.longest().as_secs_f64(),
        "atlases": app.atlases.iter().map(|source| source.name()).collect::<Value>(),
    }))
}
