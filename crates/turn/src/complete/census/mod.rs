//! The turn as a whole: how many positions it has, and from how many of them she can still win in it.

mod verdicts;

pub use verdicts::Level;

use relay_mancala_board::{Board, Ending, Ring, with_board};
use relay_mancala_proof::{Goal, TurnFigures};
use relay_mancala_rules::{Game, Position};
use relay_mancala_runtime::Run;
use verdicts::{Fate, Verdicts};

use crate::{
    aim::Aim,
    complete::layers::{Cut, Frontier, Layer, Note, Worker},
};

/// What [`list_turn`] has counted.
pub struct Listed {
    /// Whether that is the whole turn.
    pub is_whole: bool,
    /// The totals.
    pub figures: TurnFigures,
    /// The positions by the stones in their holes, most stones first.
    pub by_stones_left: Vec<Level>,
}

/// Is shown each position of a census, and whether it is winnable.
pub type Lister<'a> = &'a mut dyn FnMut(&Position, bool);

/// Lists the mover's turn. If that is done whole, `list` is then shown every position, most stones left first.
pub fn list_turn(run: &Run, ring: &Ring, game: &Game, strict: bool, list: Option<Lister>) -> Listed {
    let aim = Aim::new(game.position(), Goal { target: None, strict });
    let mut taker = Taker { run, ring, game, aim, verdicts: Verdicts::new(run), tally: Tally::default() };
    let is_whole = with_board!(ring, B => taker.take::<B>(list)).is_ok();
    let by_stones_left = taker.verdicts.levels();
    let Tally { haul, dead_ends, shortest_win } = taker.tally;
    let positions = by_stones_left.iter().map(|level| level.positions).sum();
    let winnable = by_stones_left.iter().map(|level| level.winnable).sum();
    let most = game.position().trough(game.mover()) + haul;

    let figures = TurnFigures { positions, winnable, most, dead_ends, shortest_win };
    Listed { is_whole, figures, by_stones_left }
}

/// How a position was reached.
#[derive(Clone, Copy)]
struct Arrival {
    /// The position before, or `u32::MAX` if its verdict does not depend on this one.
    from: u32,
    fewest_moves: u32,
}

impl Note for Arrival {
    fn merge(&mut self, other: Self) {
        self.fewest_moves = self.fewest_moves.min(other.fewest_moves);
    }

    fn link(self) -> Option<u32> {
        (self.from != u32::MAX).then_some(self.from)
    }
}

#[derive(Default)]
struct Tally {
    haul: u64,
    dead_ends: u64,
    shortest_win: Option<u64>,
}

impl Tally {
    fn note_win(&mut self, moves: u64) {
        self.shortest_win = Some(self.shortest_win.map_or(moves, |fewest| fewest.min(moves)));
    }

    fn add(&mut self, other: Self) {
        self.haul = self.haul.max(other.haul);
        self.dead_ends += other.dead_ends;
        other.shortest_win.into_iter().for_each(|moves| self.note_win(moves));
    }
}

struct Taker<'a> {
    run: &'a Run,
    ring: &'a Ring,
    game: &'a Game,
    aim: Aim,
    verdicts: Verdicts,
    tally: Tally,
}

impl Taker<'_> {
    fn take<B: Board>(&mut self, list: Option<Lister>) -> Result<(), Cut> {
        let (run, ring, start) = (self.run, self.ring, self.game.position());
        let mut frontier = Frontier::<B, Arrival>::new(run, ring);
        frontier.plant((0, 0), &B::load(ring, start), Arrival { from: u32::MAX, fewest_moves: 0 })?;
        let (mut lease, mut kept) = (run.lease(), Vec::new());
        while let Some(((banked, _), layer)) = frontier.take_first()? {
            run.budget.monitor.set_note(format!("{} stones left", ring.stones - banked));
            self.verdicts.open(ring.stones - banked, layer.numbers.clone())?;
            self.expand(&mut frontier, &layer)?;
            self.verdicts.close(layer.links())?;
            if list.is_some() {
                let mut boards = Vec::new();
                lease.reserve(&mut boards, layer.len() * ring.len)?;
                lease.reserve(&mut kept, 1)?;
                layer.iter().for_each(|(board, _)| boards.extend_from_slice(board));
                kept.push(boards);
            }
        }
        let Some(list) = list else { return Ok(()) };
        self.verdicts.settle();
        for (number, board) in (0..).zip(kept.iter().flat_map(|boards| boards.chunks_exact(ring.len))) {
            if run.budget.monitor.is_cancelled() {
                return Err(Cut);
            }
            list(&ring.position(board, start), self.verdicts.fate(number) == Fate::Winnable);
        }
        Ok(())
    }

    fn expand<B: Board>(
        &mut self,
        frontier: &mut Frontier<B, Arrival>,
        layer: &Layer<B::Cell, Arrival>,
    ) -> Result<(), Cut> {
        let Self { run, ring, game, ref aim, ref verdicts, ref mut tally } = *self;
        let can_move = !game.is_over();
        let visit = |worker: &mut Worker<_, _, Tally>, number, board: &B, arrival: Arrival| {
            let Worker { meter, post, tally } = worker;
            let (is_won, moves) = (aim.is_met(ring, board, Ending::Again), arrival.fewest_moves);
            let from = if is_won || aim.is_lost(ring, board) { u32::MAX } else { number };
            let (mut wins, mut goes_on, mut haul) = (false, false, tally.haul);
            if can_move {
                board.for_each_gainful_move(ring, meter, |_, ending, next| {
                    wins |= aim.is_met(ring, next, ending);
                    haul = haul.max(if aim.allows(ending) { next.haul(ring) } else { 0 });
                    if ending != Ending::Again {
                        return Ok(());
                    }
                    goes_on = true;
                    post.send(
                        (aim.banked(ring, next), 0),
                        next.cells(),
                        Arrival { from, fewest_moves: moves + 1 },
                    )
                })?;
            }
            tally.haul = haul;
            tally.dead_ends += u64::from(!goes_on);
            if is_won || wins {
                tally.note_win(u64::from(moves) + u64::from(!is_won));
                verdicts.set(number, Fate::Winnable);
            } else if !goes_on || from == u32::MAX {
                verdicts.set(number, Fate::Lost);
            }
            Ok(())
        };
        frontier.expand(layer, run.threads(), &visit, &mut |part| tally.add(part))
    }
}
