//! `atlas`: the verdicts of a survey, from a store or as committed.

use relay_mancala_atlas::{Shade, Verdict, read_verdicts};
use relay_mancala_proof::Proof;
use relay_mancala_rules::{Game, Preset, Rules};
use relay_mancala_solver::ATLASES;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    json::text,
    question::Question,
    refusal::{Refusal, Result},
};

/// A browser holds this many with ease.
const MOST_CELLS: usize = 1_000_000;

/// The game that a map is about.
pub struct Subject {
    /// The rules.
    pub rules: Rules,
    /// The number of players.
    pub players: usize,
    /// Whether the last move of a one-turn win, too, must end in the mover's trough.
    pub strict: bool,
}

/// Where a map comes from.
pub trait Source: Send + Sync {
    /// Its name in the menu.
    fn name(&self) -> String;

    /// Its game.
    fn subject(&self) -> Subject;

    /// Its cells. Any past the first `most` may be left out.
    fn verdicts(&self, most: usize) -> Result<Vec<Verdict>>;

    /// The proof that it has kept for a question about a start board, unchecked.
    fn kept_proof(&self, _start: &Game, _question: Question) -> Result<Option<Proof>> {
        Ok(None)
    }
}

/// A survey of the puzzle, as exported.
struct Committed {
    players: usize,
    csv: &'static str,
}

impl Source for Committed {
    fn name(&self) -> String {
        format!("The puzzle for {} players", self.players)
    }

    fn subject(&self) -> Subject {
        Subject { rules: Rules::default(), players: self.players, strict: false }
    }

    fn verdicts(&self, _most: usize) -> Result<Vec<Verdict>> {
        read_verdicts(self.csv.as_bytes()).map_err(Refusal::failed)
    }
}

/// The maps on offer.
pub struct Atlas {
    /// In the order of the menu.
    pub(crate) maps: Vec<Box<dyn Source>>,
}

impl Atlas {
    /// The user's own map, if any, and then the committed ones.
    pub fn new(own: Option<Box<dyn Source>>) -> Self {
        let committed = ATLASES.map(|(players, csv)| Box::new(Committed { players, csv }) as _);
        Self { maps: own.into_iter().chain(committed).collect() }
    }

    pub(crate) fn source(&self, index: usize) -> Result<&dyn Source> {
        Ok(&**self.maps.get(index).ok_or_else(|| Refusal::bad_input(format!("there is no map {index}")))?)
    }

    /// One map's cells and legend.
    pub fn map(&self, request: &AtlasRequest) -> Result<String> {
        Ok(text(&read(self.source(request.atlas)?)?))
    }
}

/// The number of a map.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AtlasRequest {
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

fn read(source: &dyn Source) -> Result<Map> {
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

/// A shade's words and colour, the question whose answer explains it, and what is left to settle.
fn legend(shade: Shade) -> Value {
    // The page leaves unsurveyed cells blank, which white would pass for.
    let [red, green, blue] = if shade == Shade::Open { [0xCC, 0x79, 0xA7] } else { shade.colour() };
    let note = match shade {
        Shade::Open => {
            "No win in one turn was found, and none was ruled out. One winning line would settle this board."
        }
        Shade::NoOneTurn => {
            "It is proved that A cannot win in one turn. The outcome needs a strategy for the whole game."
        }
        Shade::Win => {
            "A’s win is proved. A winning line or a complete search would show if one turn is enough."
        }
        Shade::OneTurn | Shade::Later | Shade::Draw | Shade::Loss => "",
    };
    let question = match shade {
        Shade::OneTurn | Shade::NoOneTurn | Shade::Open => Question::Turn,
        Shade::Later | Shade::Win | Shade::Draw | Shade::Loss => Question::Outcome,
    };
    let (colour, settled) = (format!("rgb({red} {green} {blue})"), shade != Shade::Open);
    json!({ "label": shade.label(), "colour": colour, "note": note, "question": question, "settled": settled })
}
