//! All findings on one board, and what follows from them.

use relay_mancala_proof::Outcome;
use relay_mancala_solver::{Answer, Budget};

use crate::{Board, Finding, Question, Value, Verdict};

/// A board with what has been found out about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// The board.
    pub board: Board,
    findings: Vec<Finding>,
}

impl Cell {
    pub(crate) fn untried(board: Board) -> Self {
        Self { board, findings: Vec::new() }
    }

    /// One finding for each question that has been asked.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The finding on one question, if that has been asked.
    pub fn finding(&self, question: Question) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.question == question)
    }

    /// The answer to a question, and the finding that settles it. That can be one on another question:
    /// a one-turn win is a win, a margin has a sign, and a game that A does not win has no one-turn win.
    pub fn answer(&self, question: Question) -> Option<(Value, &Finding)> {
        self.answers(question).min_by_key(|(_, finding)| (finding.question != question, finding.question))
    }

    /// The two verdicts.
    pub fn verdict(&self) -> Verdict {
        let one_turn = match self.answer(Question::Turn) {
            Some((Value::OneTurn(true), _)) => Answer::Yes,
            Some(_) => Answer::No,
            None => Answer::Unknown,
        };
        let outcome = match self.answer(Question::Solve) {
            Some((Value::Outcome(outcome), _)) => Some(outcome),
            _ => None,
        };
        Verdict { holes: self.board.holes, stones: self.board.stones, one_turn, outcome }
    }

    /// Whether a question has its answer. Without a one-turn win there is no shortest one to look for.
    pub fn is_decided(&self, question: Question) -> bool {
        self.answers(question).next().is_some()
            || question == Question::Shortest && self.verdict().one_turn == Answer::No
    }

    /// Whether a search under `budget` might tell something new.
    pub(crate) fn is_worth_asking(&self, question: Question, budget: &Budget) -> bool {
        !self.is_decided(question)
            && (question != Question::Shortest || self.verdict().one_turn == Answer::Yes)
            && self.finding(question).is_none_or(|finding| !finding.spares(budget))
    }

    /// Adds a finding, in place of any on the same question.
    pub(crate) fn set(&mut self, finding: Finding) {
        self.findings.retain(|old| old.question != finding.question);
        self.findings.push(finding);
    }

    /// Says how a finding from elsewhere contradicts those here, if it does.
    pub(crate) fn conflict_with(&self, finding: &Finding) -> Option<String> {
        let value = finding.settled()?.value;
        Question::ALL.into_iter().find_map(|question| {
            let new = implied(finding, question)?;
            let (_, known) = self.answers(question).find(|&(old, _)| old != new)?;
            let old = known.settled()?.value;
            Some(format!(
                "`{}` gave {value} there, but `{}` gave {old} before",
                finding.question, known.question
            ))
        })
    }

    fn answers(&self, question: Question) -> impl Iterator<Item = (Value, &Finding)> {
        self.findings.iter().filter_map(move |finding| Some((implied(finding, question)?, finding)))
    }
}

/// The answer to `question` that follows from one finding.
fn implied(finding: &Finding, question: Question) -> Option<Value> {
    let value = finding.settled()?.value;
    if finding.question == question {
        return Some(value);
    }
    let (one_turn_win, outcome) = match (finding.question, value) {
        (_, Value::OneTurn(true)) | (Question::Shortest, _) => (true, Outcome::Win),
        (_, Value::Outcome(outcome)) => (false, outcome),
        (Question::Margin, Value::Number(margin)) => (false, Outcome::of_margin(margin)),
        _ => return None,
    };
    match question {
        Question::Solve => Some(Value::Outcome(outcome)),
        Question::Turn if one_turn_win || outcome != Outcome::Win => Some(Value::OneTurn(one_turn_win)),
        _ => None,
    }
}
