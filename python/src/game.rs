//! `Game`, with the docstrings that `help` shows.

use pyo3::{prelude::*, types::PyDict};
use relay_mancala::{
    self as mancala, Hole, Notation, Numbering, Position, Shape, TypedPosition,
    figure::{self, Look},
    read_line,
};

use crate::{
    errors::refused,
    rules::{Switches, rules, switches},
};

/// A position under a rule set. It never changes: `play` and `after` return new games.
///
/// `Game(holes=6, stones=4, players=2)` is a start board, and `Game("4,4,0,5,5,5:1/4,4,4,4,4,4:0/a")` any position.
/// A list or an array is a ring: each side's holes and then its trough, with A to move.
/// `rules` names a preset, and `pick`, `troughs`, `relay`, `capture` and `end` change one switch each.
#[pyclass(frozen, eq, hash, module = "relay_mancala")]
#[derive(PartialEq, Hash)]
pub(crate) struct Game(pub(crate) mancala::Game);

/// Text as it is, and the items of anything else with spaces between them.
fn as_text(given: &Bound<PyAny>) -> PyResult<String> {
    if let Ok(text) = given.extract() {
        return Ok(text);
    }
    let items = given.try_iter()?.map(|item| Ok(item?.str()?.to_string()));
    Ok(items.collect::<PyResult<Vec<_>>>()?.join(" "))
}

fn numbering(name: Option<&str>) -> PyResult<Option<Numbering>> {
    name.map(str::parse).transpose().map_err(refused)
}

/// A negative count is bad input, not an overflow.
fn count<T: TryFrom<i128>>(name: &str, given: Option<i128>) -> PyResult<Option<T>> {
    given
        .map(|count| T::try_from(count).map_err(|_| refused(format!("{name} cannot be {count}"))))
        .transpose()
}

impl Game {
    fn line(&self, line: &Bound<PyAny>, name: Option<&str>) -> PyResult<Vec<Hole>> {
        read_line(&self.0, &as_text(line)?, numbering(name)?).map(|(line, _)| line).map_err(refused)
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (position = None, *, holes = None, stones = None, players = None, rules = "puzzle", **switches))]
    fn new(
        position: Option<&Bound<PyAny>>,
        holes: Option<i128>,
        stones: Option<i128>,
        players: Option<i128>,
        rules: &str,
        switches: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let (preset, rules) =
            self::rules(rules, switches.map_or(Ok(Switches::new()), |given| given.extract())?)?;
        let (holes, stones, players) =
            (count("holes", holes)?, count("stones", stones)?, count("players", players)?);
        let seats = players.unwrap_or(preset.players());
        let position = match position {
            None => {
                Position::start(seats, holes.unwrap_or(preset.size().0), stones.unwrap_or(preset.size().1))
                    .map_err(refused)?
            }
            Some(_) if stones.is_some() => return Err(refused("a position sets its own stones")),
            Some(given) => match given.extract::<&str>() {
                Ok(text) => {
                    TypedPosition::read(text, Shape { holes, players, preset: Some(preset) })
                        .map_err(refused)?
                        .position
                }
                Err(_) => ring(given, seats)?,
            },
        };
        for (name, given, found) in
            [("holes", holes, position.holes()), ("players", players, position.players())]
        {
            given
                .is_none_or(|given| given == found)
                .ok_or_else(|| refused(format!("the position has {found} {name}")))?;
        }
        mancala::Game::new(rules, position).map(Self).map_err(refused)
    }

    /// The position in notation.
    #[getter]
    fn position(&self) -> String {
        self.0.position().to_string()
    }

    /// Each side's holes and then its trough, from A's on.
    #[getter]
    fn ring(&self) -> Vec<u64> {
        self.0.position().cells().to_vec()
    }

    /// The stones in each trough, from A's on.
    #[getter]
    fn troughs(&self) -> Vec<u64> {
        self.0.position().seats().map(|player| self.0.position().trough(player)).collect()
    }

    /// The names of all holes, in sowing order.
    #[getter]
    fn hole_names(&self) -> Vec<String> {
        let position = self.0.position();
        (0..position.cells().len()).filter_map(|cell| Some(position.hole_at(cell)?.to_string())).collect()
    }

    /// Holes a side.
    #[getter]
    fn holes(&self) -> usize {
        self.0.position().holes()
    }

    /// The number of players.
    #[getter]
    fn players(&self) -> usize {
        self.0.position().players()
    }

    /// The letter of the player to move.
    #[getter]
    fn mover(&self) -> char {
        self.0.mover().letter()
    }

    /// The five switches.
    #[getter]
    fn switches(&self) -> Switches {
        switches(self.0.rules())
    }

    /// Whether nobody has a move.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// The legal moves, in sowing order.
    fn moves(&self) -> Vec<String> {
        self.0.moves().map(|hole| hole.to_string()).collect()
    }

    /// The game after one move, such as "a3".
    #[pyo3(signature = (hole, /))]
    fn play(&self, hole: &str) -> PyResult<Self> {
        let mut next = self.0.clone();
        next.play(hole.parse().map_err(refused)?).map_err(refused)?;
        Ok(Self(next))
    }

    /// The game after a line: text as people copy it, or a list of names or numbers.
    #[pyo3(signature = (line, numbering = None))]
    fn after(&self, line: &Bound<PyAny>, numbering: Option<&str>) -> PyResult<Self> {
        read_line(&self.0, &as_text(line)?, self::numbering(numbering)?)
            .map(|(_, end)| Self(end))
            .map_err(refused)
    }

    /// A line of hole names, as text in a numbering such as "ring" or "openspiel".
    fn write(&self, line: &Bound<PyAny>, numbering: &str) -> PyResult<String> {
        let notation = Notation { numbering: self::numbering(Some(numbering))?, ..Notation::default() };
        notation.write_line(&self.0, &self.line(line, None)?).map_err(refused)
    }

    /// The board as SVG or, with a line, a strip of boards that shows the sowing.
    #[pyo3(signature = (line = None, *, numbering = None, clockwise = false))]
    fn svg(&self, line: Option<&Bound<PyAny>>, numbering: Option<&str>, clockwise: bool) -> PyResult<String> {
        let look = Look { clockwise, numbering: self::numbering(numbering)? };
        match line {
            Some(line) => figure::line(&self.0, &self.line(line, numbering)?, look).map_err(refused),
            None => Ok(figure::board(self.0.position(), look)),
        }
    }

    fn _repr_svg_(&self) -> String {
        figure::board(self.0.position(), Look::default())
    }

    fn __repr__(&self) -> String {
        let rules = match mancala::Preset::ALL.iter().find(|preset| preset.rules() == self.0.rules()) {
            Some(preset) => format!(", rules='{preset}'"),
            None => self.switches().iter().map(|(switch, word)| format!(", {switch}='{word}'")).collect(),
        };
        format!("Game('{}'{rules})", self.0.position())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((
            py.get_type::<Self>().getattr("_from_json")?,
            (serde_json::to_string(&self.0).map_err(refused)?,),
        ))
    }

    #[staticmethod]
    fn _from_json(json: &str) -> PyResult<Self> {
        serde_json::from_str(json).map(Self).map_err(refused)
    }

    /// The hole names of a line.
    fn _line(&self, line: &Bound<PyAny>, numbering: Option<&str>) -> PyResult<Vec<String>> {
        Ok(self.line(line, numbering)?.iter().map(Hole::to_string).collect())
    }
}

fn ring(given: &Bound<PyAny>, players: usize) -> PyResult<Position> {
    let cells: Vec<u64> =
        given.extract().map_err(|cause| refused(format!("a ring holds whole numbers of stones: {cause}")))?;
    if players == 0 || cells.len() <= players || !cells.len().is_multiple_of(players) {
        return Err(refused(format!(
            "{} numbers are not the holes and troughs of {players} players",
            cells.len()
        )));
    }
    Position::from_cells(cells.len() / players - 1, cells, mancala::Player::A).map_err(refused)
}
