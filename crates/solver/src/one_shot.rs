//! A function for each question, which puts it to a solver of its own.

use relay_mancala_rules::Game;
use relay_mancala_runtime::Budget;

use crate::{
    query::{Query, Question},
    report::Report,
    solver::Solver,
};

fn ask<T: TryFrom<Report, Error = Report>>(game: &Game, question: Question, budget: &Budget) -> T {
    let query = Query::new(game.clone(), question).expect("the caller has refused what has no answer");
    Solver::new(budget).ask(&query, budget).try_into().expect("a report is of its question's kind")
}

/// Questions about a single turn: can the player to move win before anyone else moves?
pub mod turn {
    use relay_mancala_proof::Goal;
    use relay_mancala_runtime::Run;

    use super::{Budget, Game, Question, ask};
    use crate::answer::Theorem;
    pub use crate::questions::{count::Count, find::Found, lines::Lines, most::Most, shortest::Shortest};

    /// Finds a line that meets the goal within the mover's turn, or proves that there is none.
    pub fn find(game: &Game, goal: Goal, budget: &Budget) -> Found {
        ask(game, Question::Turn(goal), budget)
    }

    /// The theorem by which the mover has no one-turn win, if there is one. This searches nothing.
    pub fn theorem(game: &Game, budget: &Budget) -> Option<Theorem> {
        Theorem::about(&Run::new(budget), game)
    }

    /// Finds the line with the fewest moves that meets the goal within the mover's turn.
    ///
    /// Any line is found first. Then ever wider beams, layered by moves, look for a shorter one, until one is so wide
    /// that it drops nothing.
    pub fn shortest(game: &Game, goal: Goal, budget: &Budget) -> Shortest {
        ask(game, Question::Shortest(goal), budget)
    }

    /// Counts the lines of the mover's turn that meet the goal, each ending with the move that first does.
    pub fn count(game: &Game, goal: Goal, budget: &Budget) -> Count {
        ask(game, Question::Count(goal), budget)
    }

    /// Lists up to `limit` of the lines that [`count`] counts.
    pub fn lines(game: &Game, goal: Goal, limit: usize, budget: &Budget) -> Lines {
        ask(game, Question::Lines { goal, limit }, budget)
    }

    /// Finds the line that banks the most within the mover's turn. With `strict`, it must end in her trough.
    ///
    /// ```
    /// # use relay_mancala_rules::{Game, Preset};
    /// # use relay_mancala_solver::{Budget, turn};
    /// let best = turn::most(&Game::start(Preset::Avalanche.rules(), 2, 6, 4)?, false, &Budget::default());
    /// assert_eq!((best.most, best.exact), (43, true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn most(game: &Game, strict: bool, budget: &Budget) -> Most {
        ask(game, Question::Most { strict }, budget)
    }
}

/// Questions about the whole game: who wins under best play, and by how much.
///
/// With three or more players, all the others play together against the player to move.
pub mod game {
    use relay_mancala_rules::Hole;

    use super::{Budget, Game, Query, Question, Solver, ask};
    use crate::query::BadQuery;
    pub use crate::{
        questions::{
            margin::{Margin, NoMargin, Proving},
            moves::{MoveValue, Moves},
            outcome::Solved,
            review::{BadLine, MoveCost, Review, Standing},
        },
        whole_game::{Rebuttal, Shortfall},
    };

    /// Finds whether the player to move wins, draws or loses under best play.
    pub fn outcome(game: &Game, budget: &Budget) -> Solved {
        ask(game, Question::Outcome, budget)
    }

    /// Finds the final lead that the player to move can force, or bounds on it.
    pub fn margin(game: &Game, proving: Proving, budget: &Budget) -> Result<Margin, NoMargin> {
        (game.position().players() > 1).ok_or(NoMargin)?;
        Ok(ask(game, Question::Margin { proving }, budget))
    }

    /// Finds the value of every legal move, or bounds on it.
    pub fn moves(game: &Game, budget: &Budget) -> Moves {
        ask(game, Question::Moves, budget)
    }

    /// Finds what each move of a line from `start` cost the player who made it, or bounds on that.
    pub fn review(start: &Game, line: &[Hole], budget: &Budget) -> Result<Review, BadQuery> {
        let query = Query::new(start.clone(), Question::Review { line: line.to_vec() })?;
        Ok(Solver::new(budget).ask(&query, budget).try_into().expect("a report is of its question's kind"))
    }
}

/// Can A reach a position in her first turn, and can she go on to win from it?
pub mod reach {
    use relay_mancala_rules::{InputError, Rules, TypedPosition};

    use super::{Budget, Query, ask};
    pub use crate::questions::reach::Reached;

    /// Finds A's moves from the start board with as many stones to a position, or proves that there are none.
    /// If the position names no player, anyone may be to move in it. Fails if the rules do not suit its players.
    ///
    /// ```
    /// # use relay_mancala_rules::Rules;
    /// # use relay_mancala_solver::{Answer, Budget, reach::reach};
    /// let reached = reach(Rules::default(), &"4,4,0,5,5,5:1/4,4,4,4,4,4:0".parse()?, &Budget::default())?;
    /// assert_eq!((reached.answer, reached.winnable), (Answer::Yes, Answer::Yes));
    /// assert_eq!(reached.line, ["a3".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reach(rules: Rules, typed: &TypedPosition, budget: &Budget) -> Result<Reached, InputError> {
        let query = Query::reach(rules, typed)?;
        Ok(ask(query.game(), query.question().clone(), budget))
    }
}

/// The turn as a whole: how many positions it has, and from how many of them she can still win in it.
pub mod census {
    use relay_mancala_runtime::{Pool, Run};
    pub use relay_mancala_turn::{Level, Lister};

    use super::{Budget, Game};
    pub use crate::questions::census::Census;
    use crate::questions::census::answer;

    /// Lists the mover's whole turn. With `strict`, only lines that end in her trough win or count for the most.
    ///
    /// If the census is exact, `list` is then shown every position, most stones left first. That takes the memory of
    /// all boards, and is ended by the monitor but not by the clock.
    ///
    /// ```
    /// # use relay_mancala_rules::{Game, Rules};
    /// # use relay_mancala_solver::{Budget, census::census};
    /// let puzzle = census(&Game::start(Rules::default(), 2, 6, 4)?, false, &Budget::default(), None);
    /// assert_eq!((puzzle.positions, puzzle.winnable, puzzle.most), (12_417, 6_776, 35));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn census(game: &Game, strict: bool, budget: &Budget, list: Option<Lister>) -> Census {
        answer(&Run::within(&Pool::new(budget), budget, game.position().cells().len()), game, strict, list)
    }
}
