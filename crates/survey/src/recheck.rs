//! Confirming a recorded answer: by the proof that was kept, or by finding one again.

use relay_mancala_proof::{Allowance, Claim, Outcome, Proof, Rejection};
use relay_mancala_solver::{Budget, Evidence, Report, Solver, game::Proving, verify};

use crate::{Board, Error, Finding, Question, Store, Value, ask::ask};

impl Store {
    /// The proof that was kept for a cell's answer to a question. It is about that board and claims that
    /// answer, but has not been through the checker again.
    pub fn kept_proof(&self, board: Board, question: Question) -> Result<Option<Proof>, Error> {
        let cell = self.cell(board)?;
        cell.answer(question).map_or(Ok(None), |(_, finding)| self.proof_kept_for(board, finding))
    }

    /// The proof of a cell's answer to a question: the kept one checked again, or else one found anew.
    pub fn proof(&self, board: Board, question: Question, budget: &Budget) -> Result<Proof, Error> {
        self.subject().game(board)?;
        let cell = self.cell(board)?;
        let (_, finding) = cell.answer(question).ok_or(Error::Unanswered { board, question })?;
        match self.proof_kept_for(board, finding)? {
            Some(proof) => self.check(board, finding, &proof, budget).map(|()| proof),
            None => {
                let budget = &Budget { seed: finding.seed, ..budget.clone() };
                let report =
                    self.find_again(&Solver::new(budget), board, finding, Proving::IfPossible, budget)?;
                let lack = |cause| Error::NoProof { board, question, cause };
                report
                    .proof()
                    .cloned()
                    .ok_or_else(|| report.shortfall().map_or(Error::Unprovable(question), lack))
            }
        }
    }

    pub(crate) fn proof_kept_for(&self, board: Board, finding: &Finding) -> Result<Option<Proof>, Error> {
        let Some(text) = self.proof_text(board, finding.question)? else { return Ok(None) };
        let proof = Proof::read(text.as_bytes()).map_err(|cause| self.refuted(board, finding, cause))?;
        let start = self.subject().game(board)?;
        if proof.rules != start.rules() || proof.position != *start.position() {
            return Err(self.refuted(board, finding, "its proof is about another board"));
        }
        if proof.hero.is_some() || !self.is_claimed_by(finding, &proof) {
            return Err(self.refuted(board, finding, "its proof claims something else"));
        }
        Ok(Some(proof))
    }

    /// Puts a kept proof through the checker. Of a search too large to repeat, it checks the moves listed.
    pub(crate) fn check(
        &self,
        board: Board,
        finding: &Finding,
        proof: &Proof,
        budget: &Budget,
    ) -> Result<(), Error> {
        let is_searched = finding.settled().is_some_and(|settled| settled.evidence == Evidence::Searched);
        let judged = if is_searched {
            let must_stop = &|| budget.monitor.is_cancelled();
            relay_mancala_proof::verify(
                proof,
                &Allowance { memory: budget.memory, generated_moves: 0, must_stop, ..Allowance::default() },
            )
        } else {
            verify(proof, budget)
        };
        match judged {
            Err(Rejection::Flawed(flaw)) => Err(self.refuted(board, finding, flaw)),
            Ok(relay_mancala_proof::Verified::Wholly) => Ok(()),
            _ if is_searched => Ok(()),
            _ => Err(self.unconfirmed(board, finding)),
        }
    }

    /// Repeats the search behind a finding, which must come to the same answer.
    pub(crate) fn find_again(
        &self,
        solver: &Solver,
        board: Board,
        finding: &Finding,
        proving: Proving,
        budget: &Budget,
    ) -> Result<Report, Error> {
        let (again, report) = ask(solver, self.subject(), board, finding.question, proving, budget)?;
        let value = again.settled().ok_or_else(|| self.unconfirmed(board, finding))?.value;
        if finding.settled().is_none_or(|settled| settled.value != value) {
            return Err(self.refuted(board, finding, format!("a new search answers {value}")));
        }
        Ok(report)
    }

    fn is_claimed_by(&self, finding: &Finding, proof: &Proof) -> bool {
        let Some(settled) = finding.settled() else { return false };
        let subject = self.subject();
        match (finding.question, settled.value, proof.claim) {
            (_, Value::OneTurn(true), Claim::OneTurnWin(goal))
            | (_, Value::OneTurn(false), Claim::NoOneTurnWin(goal)) => goal == subject.goal(),
            (_, Value::Outcome(value), Claim::Outcome { outcome }) => value == outcome,
            (_, Value::Outcome(Outcome::Win), Claim::OneTurnWin(goal)) => goal.target.is_none(),
            (_, Value::Outcome(Outcome::Loss), Claim::NoOneTurnWin(goal)) => {
                subject.players == 1 && goal == Default::default()
            }
            (Question::Most, Value::Number(value), Claim::Most { most, strict }) => {
                value as u64 == most && strict == subject.strict
            }
            (Question::Shortest, Value::Number(moves), Claim::Shortest(goal)) => {
                moves as usize == proof.line.len() && goal == subject.goal()
            }
            (Question::Margin, Value::Number(value), Claim::Margin { margin }) => value == margin,
            (Question::Margin, Value::Number(value), Claim::MarginAtLeast { margin }) => {
                value == margin && settled.evidence == Evidence::Searched
            }
            _ => false,
        }
    }

    fn refuted(&self, board: Board, finding: &Finding, cause: impl ToString) -> Error {
        Error::Refuted {
            path: self.path().into(),
            board,
            question: finding.question,
            cause: cause.to_string(),
        }
    }

    fn unconfirmed(&self, board: Board, finding: &Finding) -> Error {
        Error::Unconfirmed { path: self.path().into(), board, question: finding.question }
    }
}
