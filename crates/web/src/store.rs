//! A survey store as a map of the atlas.

use relay_mancala_api::{Question, Refusal, Result, Source, Subject};
use relay_mancala_proof::Proof;
use relay_mancala_rules::Game;
use relay_mancala_survey::{self as survey, Board, Store, Verdict};

pub(crate) struct Stored(pub(crate) Store);

impl Source for Stored {
    fn name(&self) -> String {
        "Your store".into()
    }

    fn subject(&self) -> Subject {
        let survey::Subject { rules, players, strict } = self.0.subject();
        Subject { rules, players, strict }
    }

    fn verdicts(&self, most: usize) -> Result<Vec<Verdict>> {
        self.0.cells(None).take(most).map(|cell| Ok(cell.map_err(Refusal::failed)?.verdict())).collect()
    }

    fn kept_proof(&self, start: &Game, question: Question) -> Result<Option<Proof>> {
        let question = match question {
            Question::Turn => survey::Question::Turn,
            Question::Outcome => survey::Question::Solve,
            _ => return Ok(None),
        };
        let board = Board { holes: start.position().holes(), stones: start.position().cells()[0] };
        self.0.kept_proof(board, question).map_err(Refusal::failed)
    }
}
