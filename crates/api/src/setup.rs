//! The rules, the board and the time of a request, under the names of the command's options.

use std::{str::FromStr, time::Duration};

use relay_mancala_rules::{Game, InputError, Position, Preset, Rules, Shape, TypedPosition};
use relay_mancala_solver::Budget;
use serde::Deserialize;

use crate::refusal::{Refusal, Result};

/// What is left out is the preset's. A position outranks a size, which only settles what its text leaves open.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    rules: Option<String>,
    pick: Option<String>,
    troughs: Option<String>,
    relay: Option<String>,
    capture: Option<String>,
    end: Option<String>,
    players: Option<String>,
    holes: Option<String>,
    stones: Option<String>,
    position: Option<String>,
}

impl Setup {
    pub(crate) fn preset(&self) -> Result<Preset> {
        word("rules", self.rules.as_deref(), Preset::Puzzle)
    }

    pub(crate) fn rules(&self) -> Result<Rules> {
        let usual = self.preset()?.rules();
        Ok(Rules {
            pick: word("pick", self.pick.as_deref(), usual.pick)?,
            troughs: word("troughs", self.troughs.as_deref(), usual.troughs)?,
            relay: word("relay", self.relay.as_deref(), usual.relay)?,
            capture: word("capture", self.capture.as_deref(), usual.capture)?,
            end: word("end", self.end.as_deref(), usual.end)?,
        })
    }

    pub(crate) fn typed(&self) -> Result<TypedPosition> {
        let preset = self.preset()?;
        let players = number("players", self.players.as_deref())?;
        let holes = number("holes", self.holes.as_deref())?;
        if let Some(text) = &self.position {
            return Ok(TypedPosition::read(text, Shape { holes, players, preset: Some(preset) })?);
        }
        let (usual_holes, usual_stones) = preset.size();
        let position = Position::start(
            players.unwrap_or(preset.players()),
            holes.unwrap_or(usual_holes),
            number("stones", self.stones.as_deref())?.unwrap_or(usual_stones),
        )?;
        Ok(TypedPosition { position, names_mover: true })
    }

    pub(crate) fn game(&self) -> Result<Game> {
        Ok(Game::new(self.rules()?, self.typed()?.position)?)
    }
}

/// The budget, with less time if fewer seconds are asked for.
pub(crate) fn shortened(budget: &Budget, seconds: Option<f64>) -> Result<Budget> {
    let seconds = seconds.unwrap_or(f64::MAX).min(budget.time.as_secs_f64());
    Ok(Budget { time: Duration::try_from_secs_f64(seconds).map_err(Refusal::bad_input)?, ..budget.clone() })
}

fn word<T: FromStr<Err = InputError>>(name: &str, text: Option<&str>, usual: T) -> Result<T> {
    text.map_or(Ok(usual), str::parse).map_err(|error| Refusal::bad_input(format!("{name}: {error}")))
}

fn number<T: FromStr>(name: &str, text: Option<&str>) -> Result<Option<T>> {
    let Some(text) = text else { return Ok(None) };
    text.trim().parse().map(Some).map_err(|_| {
        let start: String = text.chars().take(40).collect();
        Refusal::bad_input(format!("{name}: expected a whole number of at most 13 digits, found {start:?}"))
    })
}
