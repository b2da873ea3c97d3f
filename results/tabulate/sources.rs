//! Where verdicts come from: the committed tables, the records, the theorems, and new findings.

use std::{fs, path::Path};

use relay_mancala::{Answer, Budget, Claim, Game, Goal, Outcome, Position, Proof, Rules, turn, verify};
use relay_mancala_survey::{Store, Subject, Verdict, read_verdicts};
use serde_json::Value;

use crate::{
    Result,
    verdicts::{ATLASES, Board, LONG_ROWS, ONE_HOLE, Region, Verdicts},
};

pub fn tables(results: &Path) -> Result<Verdicts> {
    let one_hole = fs::read_to_string(results.join("one-hole-wins.csv"))?;
    let one_hole = one_hole.lines().skip(1).map(str::parse).collect::<Result<_, _>>()?;
    let mut verdicts =
        Verdicts::new(one_hole, read_verdicts(fs::File::open(results.join("no-one-turn-win.csv"))?)?);
    for (name, Region { players, .. }) in ATLASES {
        let name = format!("{name}.csv");
        for Verdict { holes, stones, one_turn, outcome } in
            read_verdicts(fs::File::open(results.join(&name))?)?
        {
            verdicts.learn(&name, (players, holes, stones), one_turn, outcome)?;
        }
    }
    Ok(verdicts)
}

pub fn theorems(verdicts: &mut Verdicts) -> Result {
    let budget = Budget::default();
    // Beyond two holes, tests/survey/results.rs holds the long rows to the families.
    let two_holes = Region { holes: 2..=2, ..LONG_ROWS };
    for Region { players, holes, stones } in
        ATLASES.map(|(_, region)| region).into_iter().chain([ONE_HOLE, two_holes])
    {
        for (holes, stones) in holes.flat_map(|holes| stones.clone().map(move |stones| (holes, stones))) {
            if let Some(theorem) =
                turn::theorem(&Game::start(Rules::default(), players, holes, stones)?, &budget)
            {
                verdicts.learn(&theorem.to_string(), (players, holes, stones), Answer::No, None)?;
            }
        }
    }
    Ok(())
}

/// Returns the boards with a recorded one-turn win.
pub fn records(verdicts: &mut Verdicts, folder: &Path) -> Result<Vec<Board>> {
    let (budget, mut boards) = (Budget::default(), Vec::new());
    for file in fs::read_dir(folder)? {
        let path = file?.path();
        let name = path.display().to_string();
        let proof = Proof::read(fs::File::open(&path)?).map_err(|cause| format!("{name}: {cause}"))?;
        verify(&proof, &budget).map_err(|cause| format!("{name}: {cause}"))?;
        let board = start_board(&name, proof.rules, &proof.position)?;
        proof.hero.is_none().ok_or(format!("{name} is not about A"))?;
        match proof.claim {
            Claim::OneTurnWin(Goal { target: None, .. }) => {
                verdicts.learn(&name, board, Answer::Yes, None)?;
                boards.push(board);
            }
            Claim::Outcome { outcome } => verdicts.learn(&name, board, Answer::Unknown, Some(outcome))?,
            _ => Err(format!("{name} claims neither a one-turn win nor an outcome"))?,
        }
    }
    Ok(boards)
}

/// A survey store (`.db`), or what `solve --json` has printed.
pub fn findings(verdicts: &mut Verdicts, path: &Path) -> Result {
    let name = path.display().to_string();
    if path.extension().is_some_and(|extension| extension == "db") {
        let store = Store::open(path)?;
        let Subject { rules, players, strict } = store.subject();
        (rules == Rules::default() && !strict).ok_or(format!("{name} is not about the puzzle"))?;
        return store.cells(None).try_for_each(|cell| {
            let Verdict { holes, stones, one_turn, outcome } = cell?.verdict();
            verdicts.learn(&name, (players, holes, stones), one_turn, outcome)
        });
    }
    fs::read_to_string(path).map_err(|cause| format!("{name}: {cause}"))?.lines().try_for_each(|line| {
        let mut answer: Value = serde_json::from_str(line).map_err(|cause| format!("{name}: {cause}"))?;
        let mut take =
            |key| answer.get_mut(key).map(Value::take).ok_or(format!("{name}: an answer has no `{key}`"));
        let (rules, position, outcome) = (take("rules")?, take("position")?, take("outcome")?);
        // `solve --for` names its player, and the tables are about A.
        take("for").is_err().ok_or(format!("{name} is not about A"))?;
        let board = start_board(&name, serde_json::from_value(rules)?, &serde_json::from_value(position)?)?;
        let outcome: Option<Outcome> =
            (outcome != "unknown").then(|| serde_json::from_value(outcome)).transpose()?;
        verdicts.learn(&name, board, Answer::Unknown, outcome)
    })
}

fn start_board(source: &str, rules: Rules, position: &Position) -> Result<Board> {
    let board @ (players, holes, stones) = (position.players(), position.holes(), position.cells()[0]);
    let is_start = Position::start(players, holes, stones).is_ok_and(|start| start == *position);
    (is_start && rules == Rules::default())
        .ok_or(format!("{source} is not about a start board of the puzzle"))?;
    Ok(board)
}
