//! Rules from a preset's name and keyword switches.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use relay_mancala::{Preset, Rules};

use crate::errors::refused;

pub(crate) type Switches = BTreeMap<String, String>;

pub(crate) fn rules(preset: &str, switches: Switches) -> PyResult<(Preset, Rules)> {
    let preset: Preset = preset.parse().map_err(refused)?;
    let mut rules = preset.rules();
    for (switch, word) in switches {
        match switch.as_str() {
            "pick" => word.parse().map(|pick| rules.pick = pick),
            "troughs" => word.parse().map(|troughs| rules.troughs = troughs),
            "relay" => word.parse().map(|relay| rules.relay = relay),
            "capture" => word.parse().map(|capture| rules.capture = capture),
            "end" => word.parse().map(|end| rules.end = end),
            _ => {
                return Err(refused(format!(
                    "`{switch}` is none of the switches pick, troughs, relay, capture and end"
                )));
            }
        }
        .map_err(|cause| refused(format!("{switch}: {cause}")))?;
    }
    Ok((preset, rules))
}

pub(crate) fn switches(Rules { pick, troughs, relay, capture, end }: Rules) -> Switches {
    let words = [
        ("pick", pick.word()),
        ("troughs", troughs.word()),
        ("relay", relay.word()),
        ("capture", capture.word()),
        ("end", end.word()),
    ];
    words.into_iter().map(|(switch, word)| (switch.into(), word.into())).collect()
}
