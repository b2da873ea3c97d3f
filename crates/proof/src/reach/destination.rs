//! A position that A's first turn may or may not reach, and the ways in which a move can end in it.

use relay_mancala_rules::{
    Capture, End, Game, InputError, Pick, Player, Position, Relay, Rules, Troughs, unsow,
};

/// A position asked about, with its rules.
#[derive(Clone, Debug)]
pub struct Destination {
    pub(super) rules: Rules,
    pub(super) position: Position,
    any_mover: bool,
}

impl Destination {
    /// With `any_mover`, it does not matter who is to move.
    pub fn new(rules: Rules, position: Position, any_mover: bool) -> Result<Self, InputError> {
        rules.check(position.players())?;
        Ok(Self { rules, position, any_mover })
    }

    /// The start board with as many stones, if there is one.
    pub fn start(&self) -> Option<Game> {
        let (position, total) = (&self.position, self.position.total());
        let all_holes = (position.players() * position.holes()) as u64;
        let stones = total.is_multiple_of(all_holes).then(|| total / all_holes)?;
        Game::start(self.rules, position.players(), position.holes(), stones).ok()
    }

    /// Whether a position is the one asked about.
    pub fn is(&self, position: &Position) -> bool {
        position.cells() == self.position.cells() && (self.any_mover || *position == self.position)
    }

    /// Whether no trough of an earlier position holds too much already.
    pub(super) fn troughs_fit(&self, earlier: &Position) -> bool {
        earlier.seats().all(|player| earlier.trough(player) <= self.position.trough(player))
    }

    /// Whether the rules leave this very position after a move of A that did, or did not, end in her trough.
    pub fn can_follow(&self, in_her_trough: bool) -> bool {
        let mover = if in_her_trough { Player::A } else { self.position.after(Player::A) };
        self.is(self.game(self.position.cells(), mover).position())
    }

    /// False where the sides may have been collected, after which nothing shows where their stones lay.
    pub fn can_be_unsown(&self) -> bool {
        self.rules.end == End::Board || self.position.stones_left() > 0
    }

    fn game(&self, cells: &[u64], mover: Player) -> Game {
        Position::from_cells(self.position.holes(), cells.to_vec(), mover)
            .and_then(|position| Game::new(self.rules, position))
            .expect("the shape, the stones and the rules were checked")
    }

    /// Each way in which a move of A can end here: the cell of its last stone, and all cells before any capture.
    pub fn landings(&self) -> impl Iterator<Item = (usize, Vec<u64>)> {
        let (rules, cells, holes) = (self.rules, self.position.cells(), self.position.holes());
        let (in_her_trough, elsewhere) = (self.can_follow(true), self.can_follow(false));
        let facing = move |hole: usize| 2 * holes - hole;
        let would_capture = move |hole: usize| match rules.capture {
            Capture::None => false,
            Capture::Occupied => hole < holes && cells[facing(hole)] > 0,
            Capture::Always => hole < holes,
        };
        let rests_at = move |&cell: &usize| match cells[cell] {
            _ if cell == holes => in_her_trough,
            _ if self.position.hole_at(cell).is_none() => elsewhere && rules.troughs == Troughs::All,
            0 => false,
            1 => elsewhere && !would_capture(cell),
            _ => elsewhere && rules.relay == Relay::Off,
        };
        let emptied = move |&hole: &usize| {
            elsewhere && rules.capture != Capture::None && cells[hole] == 0 && cells[facing(hole)] == 0
        };
        let before_captures = (0..holes).filter(emptied).flat_map(move |hole| {
            (u64::from(rules.capture == Capture::Occupied)..cells[holes]).map(move |prey| {
                let mut before = cells.to_vec();
                (before[hole], before[facing(hole)], before[holes]) = (1, prey, cells[holes] - prey - 1);
                (hole, before)
            })
        });
        (0..cells.len()).filter(rests_at).map(|cell| (cell, cells.to_vec())).chain(before_captures)
    }

    /// Un-sows a move of A from its last stone. For each lift, `visit` gets its cell and, if she can have begun her
    /// move with it, the game before.
    pub fn take_back<E>(
        &self,
        last: usize,
        mut cells: Vec<u64>,
        mut visit: impl FnMut(usize, Option<Game>) -> Result<(), E>,
    ) -> Result<(), E> {
        let holes = self.position.holes();
        unsow(self.rules, holes, &mut cells, last, |cell, before| {
            let may_lift = self.rules.pick == Pick::Any || cell < holes;
            visit(cell, may_lift.then(|| self.game(before, Player::A)).filter(|game| !game.is_over()))
        })
    }
}
