//! What can be asked.

use relay_mancala_proof::Goal;
use relay_mancala_rules::{Game, Hole, InputError, Player, Position, Rules, TypedPosition};
use serde::{Deserialize, Serialize};

use crate::questions::{
    margin::{NoMargin, Proving},
    review::{self, BadLine},
};

/// A question about a player in a game: the one to move, unless [`Query::for_player`] names another.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Question {
    /// Is there a line that meets the goal in this turn?
    Turn(Goal),
    /// Which such line has the fewest moves?
    Shortest(Goal),
    /// How many such lines are there?
    Count(Goal),
    /// Which are those lines?
    Lines {
        /// What each must meet.
        goal: Goal,
        /// The most to list.
        limit: usize,
    },
    /// How full can her trough get in this turn?
    Most {
        /// Whether a line must end in her trough.
        #[serde(default)]
        strict: bool,
    },
    /// How many positions has this turn, and from how many can she win in it?
    Census {
        /// Whether a line must end in her trough.
        #[serde(default)]
        strict: bool,
    },
    /// Can A's first turn come to a position? Of the game, only the rules count.
    Reach {
        /// The position as it was given, with no side collected and no player passed over.
        position: Position,
        /// Whether anyone may be to move in it.
        #[serde(default)]
        any_mover: bool,
    },
    /// Who wins under best play?
    Outcome,
    /// What final lead can she force?
    Margin {
        /// How much to spend on its proof.
        #[serde(default)]
        proving: Proving,
    },
    /// What is each move worth?
    Moves,
    /// What did each move of a line cost the player who made it?
    Review {
        /// Moves from the game's position on, over any number of turns.
        line: Vec<Hole>,
    },
}

/// A game, and a question that has an answer in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Query {
    game: Game,
    question: Question,
    #[serde(rename = "for", skip_serializing_if = "Option::is_none")]
    hero: Option<Player>,
}

/// Why a question cannot be asked of a game.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the causes describe the variants")]
pub enum BadQuery {
    #[error(transparent)]
    NoMargin(#[from] NoMargin),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("only an outcome or a margin can be asked for a player who is not to move")]
    NotToMove,
    #[error(transparent)]
    Line(#[from] BadLine),
}

impl Query {
    /// Refuses the margin of a lone player, an illegal line, and a position to reach that the rules do not suit.
    pub fn new(game: Game, question: Question) -> Result<Self, BadQuery> {
        match question {
            Question::Margin { .. } | Question::Review { .. } if game.position().players() == 1 => {
                Err(NoMargin.into())
            }
            Question::Review { ref line } => {
                review::check(&game, line)?;
                Ok(Self { game, question, hero: None })
            }
            Question::Reach { position, any_mover } => {
                Ok(Self::reach(game.rules(), &TypedPosition { position, names_mover: !any_mover })?)
            }
            question => Ok(Self { game, question, hero: None }),
        }
    }

    /// Can A's first turn come to a position? If it names no player, anyone may be to move in it.
    pub fn reach(rules: Rules, typed: &TypedPosition) -> Result<Self, InputError> {
        let question = Question::Reach { position: typed.position.clone(), any_mover: !typed.names_mover };
        Ok(Self { game: Game::new(rules, typed.position.clone())?, question, hero: None })
    }

    /// The same question about a player who need not be the one to move. Only an outcome or a margin has an answer
    /// for one who is not.
    pub fn for_player(self, player: Player) -> Result<Self, BadQuery> {
        self.game.position().check_seat(player)?;
        let hero = (player != self.game.mover()).then_some(player);
        let is_for_anyone = matches!(self.question, Question::Outcome | Question::Margin { .. });
        (is_for_anyone || hero.is_none()).ok_or(BadQuery::NotToMove)?;
        Ok(Self { hero, ..self })
    }

    /// The player whom the question is about.
    pub fn player(&self) -> Player {
        self.hero.unwrap_or(self.game.mover())
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The question.
    pub fn question(&self) -> &Question {
        &self.question
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    game: Game,
    question: Question,
    #[serde(rename = "for", default)]
    hero: Option<Player>,
}

impl TryFrom<Unchecked> for Query {
    type Error = BadQuery;

    fn try_from(Unchecked { game, question, hero }: Unchecked) -> Result<Self, BadQuery> {
        let query = Self::new(game, question)?;
        let player = hero.unwrap_or(query.player());
        query.for_player(player)
    }
}
