//! Plain play and search under the puzzle's rules, which the theorems are held against.

use std::{sync::LazyLock, time::Duration};

use hashbrown::HashSet;
use relay_mancala_proof::Goal;
use relay_mancala_rules::{Game, Hole, Rules};
use relay_mancala_solver::{Answer, Budget, turn};

pub fn start(players: usize, holes: usize, stones: u64) -> Game {
    Game::start(Rules::default(), players, holes, stones).unwrap()
}

/// Each game that one move leads to, and whether the turn goes on there.
pub fn successors(game: &Game) -> impl Iterator<Item = (Game, bool)> {
    game.moves().map(|hole| {
        let mut next = game.clone();
        let again = next.play(hole).unwrap().again;
        (next, again)
    })
}

/// A turn in full, by plain sowing.
pub struct Turn {
    /// The positions with the mover to move, the first included.
    pub positions: HashSet<Game>,
    pub has_win: bool,
}

impl Turn {
    pub fn of(first: Game) -> Self {
        let mut turn = Self { positions: HashSet::from([first.clone()]), has_win: false };
        let mut open = vec![first];
        while let Some(game) = open.pop() {
            for (next, again) in successors(&game) {
                turn.has_win |= next.position().is_won_by(game.mover());
                if again && turn.positions.insert(next.clone()) {
                    open.push(next);
                }
            }
        }
        turn
    }
}

/// The one-turn win that the tuned search finds, if any. It must decide.
pub fn search_line(game: &Game) -> Option<Vec<Hole>> {
    let budget = Budget {
        time: Duration::from_secs(600),
        memory: 1 << 30,
        threads: 1,
        fresh: true,
        ..Budget::default()
    };
    let found = turn::find(game, Goal::default(), &budget);
    assert_ne!(found.answer, Answer::Unknown, "{}", game.position());
    (found.answer == Answer::Yes).then_some(found.line)
}

pub fn search_wins(game: &Game) -> bool {
    search_line(game).is_some()
}

/// The number of the theorem that the solver names.
pub fn named(game: &Game) -> Option<&'static str> {
    static BUDGET: LazyLock<Budget> = LazyLock::new(Budget::default);
    turn::theorem(game, &BUDGET).map(|theorem| theorem.number)
}
