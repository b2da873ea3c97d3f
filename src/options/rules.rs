//! `--rules` and the five switches.

use relay_mancala::{Capture, End, Pick, Preset, Relay, Rules, Troughs};

use super::words::words;

/// A preset, and the switches that override it.
#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleOptions {
    /// Set the five switches below, and the default board; congkak is dakon
    #[arg(long = "rules", value_name = "PRESET", default_value = "puzzle")]
    #[arg(value_parser = words!(Preset))]
    pub preset: Preset,
    /// Lift from any side, or only from one's own
    #[arg(long, value_name = "FROM", value_parser = words!(Pick))]
    pick: Option<Pick>,
    /// Sow into all troughs, or only into one's own
    #[arg(long, value_name = "WHICH", value_parser = words!(Troughs))]
    troughs: Option<Troughs>,
    /// Whether a last stone in a hole that held stones lifts that hole and sows on
    #[arg(long, value_name = "SWITCH", value_parser = words!(Relay))]
    relay: Option<Relay>,
    /// When a last stone in an empty hole of one's own is banked with the stones facing it
    #[arg(long, value_name = "WHEN", value_parser = words!(Capture))]
    capture: Option<Capture>,
    /// End the game once the whole board is empty, or once some side is
    #[arg(long, value_name = "EMPTY", value_parser = words!(End))]
    end: Option<End>,
}

impl RuleOptions {
    /// The rules that these options spell.
    pub fn rules(&self) -> Rules {
        let preset = self.preset.rules();
        Rules {
            pick: self.pick.unwrap_or(preset.pick),
            troughs: self.troughs.unwrap_or(preset.troughs),
            relay: self.relay.unwrap_or(preset.relay),
            capture: self.capture.unwrap_or(preset.capture),
            end: self.end.unwrap_or(preset.end),
        }
    }
}
