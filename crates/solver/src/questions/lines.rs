//! Which lines meet the goal in one turn?

use hashbrown::HashSet;
use relay_mancala_proof::Goal;
use relay_mancala_rules::{Game, Hole, Landing, Position};
use relay_mancala_runtime::{Run, Stopped};
use serde::Serialize;

use super::find::Found;
use crate::{
    answer::{Answer, Effort, Evidence, Theorem},
    checking::{Checked, confirm_haul},
    whole_game::{after, bytes_to_keep},
};

/// The answer to [`Question::Lines`](crate::Question::Lines).
#[derive(Clone, Debug, Serialize)]
pub struct Lines {
    /// Up to the limit of them, the shorter first. Each ends with the move that first meets the goal.
    pub lines: Vec<Vec<Hole>>,
    /// Whether there are more than these.
    pub more: Answer,
    /// What that rests on. The lines themselves are always checked.
    pub evidence: Option<Evidence>,
    /// The theorem that rules out any line, if one does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Theorem>,
    /// What they cost.
    #[serde(flatten)]
    pub effort: Effort,
}

/// `first` is the answer to whether there is any line.
pub(crate) fn answer(run: &Run, game: &Game, goal: Goal, limit: usize, first: Found) -> Lines {
    let Found { answer, line, evidence, reason, effort, .. } = first;
    if answer != Answer::Yes {
        return Lines { lines: Vec::new(), more: answer, evidence, reason, effort };
    }
    let mut lines = Vec::new();
    let listed = match line.is_empty() {
        true => Ok(None),
        false => list(run, game, goal, limit, &line, &mut lines),
    };
    if lines.is_empty() {
        lines.push(line);
    }
    let more = match listed {
        _ if lines.len() > limit => Answer::Yes,
        Ok(_) => Answer::No,
        Err(Stopped) => Answer::Unknown,
    };
    lines.truncate(limit);
    lines.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
    Lines { lines, more, evidence: listed.ok().map(Evidence::of), reason, effort: Effort::of(run, "listing") }
}

struct Frame {
    game: Game,
    /// The last is tried first.
    untried: Vec<Hole>,
    /// How many lines had been found when this position was entered.
    found_before: usize,
}

/// Searches depth first until the checker has accepted one line more than `limit`, or else to the end.
///
/// It starts down a line that is known to succeed, so that it meets the small subtrees first.
fn list(
    run: &Run,
    start: &Game,
    goal: Goal,
    limit: usize,
    known: &[Hole],
    lines: &mut Vec<Vec<Hole>>,
) -> Result<Option<Checked>, Stopped> {
    let (mut meter, mut lease) = (run.meter(), run.lease());
    let frame = |game: Game, first: Option<&Hole>, found_before| {
        let mut untried: Vec<Hole> = game.moves().filter(|hole| Some(hole) != first).collect();
        untried.extend(first);
        Frame { game, untried, found_before }
    };
    let (mut stack, mut line) = (vec![frame(start.clone(), known.first(), 0)], Vec::new());
    let (mut barren, mut deepest) = (HashSet::<Position>::new(), 0);
    while let Some(top) = stack.last_mut() {
        let Some(hole) = top.untried.pop() else {
            if lines.len() == top.found_before {
                lease.grow(bytes_to_keep(&top.game, 0)).map_err(|_| Stopped)?;
                barren.insert(top.game.position().clone());
            }
            stack.pop();
            line.pop();
            continue;
        };
        meter.count_position();
        let (next, played) = after(&top.game, hole, &mut meter)?;
        if goal.is_met(next.position(), start.mover()) {
            if !goal.strict || played.landing == Landing::OwnTrough {
                let mut found = [&line[..], &[hole]].concat();
                lease.grow(size_of_val(&found[..]) + 64).map_err(|_| Stopped)?;
                let (prefix, checked) = confirm_haul(run, start, &mut found);
                (found.len() > line.len() && !run.is_spent()).ok_or(Stopped)?;
                assert!(prefix.meets(goal), "a listed line from {} misses its goal", start.position());
                lines.push(found);
                if lines.len() > limit {
                    return Ok(Some(checked));
                }
            }
        } else if played.again && !barren.contains(next.position()) {
            line.push(hole);
            if line.len() > deepest {
                deepest = line.len();
                lease.grow(bytes_to_keep(&next, 0)).map_err(|_| Stopped)?;
            }
            stack.push(frame(next, known.get(line.len()).filter(|_| lines.is_empty()), lines.len()));
        }
    }
    Ok(None)
}
