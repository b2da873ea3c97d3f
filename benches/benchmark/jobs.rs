//! What a job is, and the jobs that stay within one turn.

use fastrand::Rng;
use relay_mancala::{Game, Position, Rules};
use serde_json::{Value, json};

use crate::rivals::Rival::{self, Baseline};

#[derive(Clone)]
pub struct Job {
    pub name: String,
    /// The arguments of `mancala`.
    pub command: String,
    pub cases: Vec<Case>,
    /// The member of the JSON that holds the answer.
    pub field: &'static str,
    /// Whether the checker must have accepted each answer.
    pub is_checked: bool,
    /// The sum of all numbers in the answers, where they are too many to list.
    pub sum: Option<i64>,
    pub timing: Timing,
    /// The arguments of a question that fills a folder of tables first, and is not timed.
    pub tables: Option<String>,
    /// Whether it runs only with `--long`.
    pub is_long: bool,
    pub rivals: Vec<Rival>,
    /// Those that run only with `--long`.
    pub slow_rivals: Vec<Rival>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// One process for all cases.
    Batch,
    /// A process for each.
    Apart,
    /// One process, from when it has answered the first case.
    AfterFirst,
}

#[derive(Clone)]
pub struct Case {
    pub position: Position,
    /// Empty if the job has a sum.
    pub allowed: Vec<Value>,
}

impl Job {
    pub fn new(name: String, command: &str, field: &'static str, cases: Vec<Case>) -> Self {
        Self {
            name,
            command: format!("{command} --time 1200 --fresh"),
            cases,
            field,
            is_checked: false,
            sum: None,
            timing: Timing::Batch,
            tables: None,
            is_long: false,
            rivals: Vec::new(),
            slow_rivals: Vec::new(),
        }
    }

    pub fn checked(self) -> Self {
        Self { is_checked: true, ..self }
    }

    pub fn long(self) -> Self {
        Self { is_long: true, ..self }
    }

    pub fn against(self, rival: Rival) -> Self {
        Self { rivals: vec![rival], ..self }
    }

    pub fn against_slow(self, rival: Rival) -> Self {
        Self { slow_rivals: vec![rival], ..self }
    }

    /// The name of its preset.
    pub fn rules(&self) -> &str {
        self.command.split(' ').skip_while(|&word| word != "--rules").nth(1).unwrap_or("puzzle")
    }

    /// The answer in a report. That of `--moves` is the margin of each move.
    pub fn answer(&self, report: &Value) -> Value {
        match &report[self.field] {
            Value::Array(moves) => moves.iter().map(|value| value["margin"].clone()).collect(),
            answer => answer.clone(),
        }
    }
}

pub fn start(holes: usize, stones: u64, answer: impl Into<Value>) -> Case {
    Case {
        position: Position::start(2, holes, stones).expect("within the limits"),
        allowed: vec![answer.into()],
    }
}

fn turn(name: &str, cases: Vec<Case>) -> Job {
    Job::new(format!("turn {name}"), "turn --position -", "answer", cases).checked()
}

/// A board whose answer the checker alone vouches for.
fn decided(holes: usize, stones: u64) -> Case {
    Case { allowed: vec![json!("yes"), json!("no")], ..start(holes, stones, Value::Null) }
}

pub fn turns() -> Vec<Job> {
    let range = (1..=25).flat_map(|holes| (5..=53).map(move |stones| decided(holes, stones)));
    let mut jobs = vec![
        turn("6x4", vec![start(6, 4, "yes")]),
        turn("N to 25, K 5 to 53", range.collect()).against(Baseline("turn", None)),
    ];
    for (holes, stones) in [(50, 49), (100, 99), (200, 199), (6, 999_999_999_998), (100, 40)] {
        let near = (holes - 1..=holes + 1)
            .flat_map(|holes| (stones - 1..=stones + 1).map(move |k| decided(holes, k)));
        jobs.push(turn(&format!("{holes}x{stones} and the 8 around it"), near.collect()));
    }
    let large = [(1000, 999), (999, 997), (1001, 1003)];
    jobs.push(turn("1000x999, 999x997, 1001x1003", large.map(|(n, k)| start(n, k, "yes")).into()));
    jobs.push(turn("32x4", vec![start(32, 4, "yes")]).long());
    for (holes, stones) in [(60, 8), (100, 16)] {
        jobs.push(turn(&format!("{holes}x{stones}"), vec![start(holes, stones, "yes")]));
    }
    jobs.push(turn("21x3", vec![start(21, 3, "yes")]).against_slow(Baseline("turn", Some(10_000_000_000))));
    // This refutation is too large for the checker to repeat.
    jobs.push(Job { is_checked: false, ..turn("100x2", vec![start(100, 2, "no")]) });
    let most = |name: &str, field, case| {
        Job::new(format!("turn {name}, the most"), "turn --most --position -", field, vec![case])
    };
    jobs.push(most("6x8", "most", start(6, 8, 76)));
    jobs.push(most("9x4", "exact", start(9, 4, true)).long());
    let dakon = |name: &str, options: &str, field, case| {
        Job::new(
            format!("turn dakon {name}"),
            &format!("turn --position - --rules dakon {options}"),
            field,
            vec![case],
        )
    };
    jobs.push(dakon("18x18 to 631", "--target 631", "answer", start(18, 18, "yes")).checked());
    jobs.push(dakon("30x30 to 1771", "--target 1771", "answer", start(30, 30, "yes")).checked().long());
    jobs.push(dakon("7x7, the most", "--most --capture occupied", "most", start(7, 7, 96)));
    jobs
}

/// A position after some random moves that all keep the turn.
fn wander(holes: usize, stones: u64, moves: usize, rng: &mut Rng) -> Option<Case> {
    let mut game = Game::start(Rules::default(), 2, holes, stones).ok()?;
    for _ in 0..moves {
        let after = |hole| {
            let mut next = game.clone();
            next.play(hole).ok()?.again.then_some(next)
        };
        game = rng.choice(game.moves().filter_map(after).collect::<Vec<_>>())?;
    }
    Some(Case { position: game.position().clone(), allowed: vec![json!("yes")] })
}

pub fn first_turns() -> Vec<Job> {
    let census = |(holes, stones, positions): (usize, u64, u64)| {
        let cases = vec![start(holes, stones, positions)];
        let job = Job::new(format!("census {holes}x{stones}"), "census --position -", "positions", cases);
        job.against_slow(Baseline("census", None))
    };
    let reach = |(holes, stones, moves): (usize, u64, usize)| {
        let mut rng = Rng::with_seed(1);
        let cases = std::iter::repeat_with(|| wander(holes, stones, moves, &mut rng)).flatten().take(10);
        Job::new(
            format!("reach {holes}x{stones}, {moves} random moves"),
            "reach -",
            "answer",
            cases.collect(),
        )
        .checked()
    };
    let censuses = [(8, 4, 9_187_870), (14, 3, 6_732_075)].map(census);
    censuses.into_iter().chain([(8, 6, 14), (10, 7, 12), (12, 9, 10)].map(reach)).collect()
}
