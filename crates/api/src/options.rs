//! `options`: what the page's menus offer.

use std::time::Duration;

use relay_mancala_rules::{Capture, End, Pick, Preset, Relay, Troughs};
use serde_json::{Value, json};

use crate::atlas::Atlas;

/// The rule sets, the maps, and the longest time that a question may take.
pub fn options(atlas: &Atlas, longest: Duration) -> String {
    let presets = Preset::ALL.iter().map(|preset| json!({ "name": preset, "rules": preset.rules() }));
    json!({
        "presets": presets.collect::<Value>(),
        "switches": {
            "pick": Pick::ALL,
            "troughs": Troughs::ALL,
            "relay": Relay::ALL,
            "capture": Capture::ALL,
            "end": End::ALL,
        },
        "seconds": longest.as_secs_f64(),
        "atlases": atlas.maps.iter().map(|source| source.name()).collect::<Value>(),
    })
    .to_string()
}
