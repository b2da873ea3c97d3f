//! The questions that are timed, with their answers.

use fastrand::Rng;
use relay_mancala::{Game, Position, Rules};
use serde_json::{Value, json};

use crate::rivals::Rival::{self, Baseline, CMancala, Girving};

pub struct Job {
    pub name: String,
    /// The arguments of `mancala`.
    pub command: String,
    pub cases: Vec<Case>,
    /// The member of the JSON that holds the answer.
    pub field: &'static str,
    /// Whether the checker must have accepted each answer.
    pub is_checked: bool,
    pub rivals: Vec<Rival>,
}

pub struct Case {
    pub position: Position,
    pub allowed: Vec<Value>,
}

impl Job {
    fn new(name: String, command: &str, field: &'static str, cases: Vec<Case>) -> Self {
        let command = format!("{command} --time 1200");
        Self { name, command, cases, field, is_checked: false, rivals: Vec::new() }
    }

    fn checked(self) -> Self {
        Self { is_checked: true, ..self }
    }

    fn against(self, rivals: &[Rival]) -> Self {
        Self { rivals: rivals.to_vec(), ..self }
    }
}

fn start(holes: usize, stones: u64, answer: impl Into<Value>) -> Case {
    Case {
        position: Position::start(2, holes, stones).expect("within the limits"),
        allowed: vec![answer.into()],
    }
}

pub fn all() -> Vec<Job> {
    [turns(), outcomes(), margins(), first_turns()].into_iter().flatten().collect()
}

fn turn(name: &str, cases: Vec<Case>) -> Job {
    Job::new(format!("turn {name}"), "turn --position -", "answer", cases).checked()
}

/// A board whose answer the checker alone vouches for.
fn decided(holes: usize, stones: u64) -> Case {
    Case { allowed: vec![json!("yes"), json!("no")], ..start(holes, stones, Value::Null) }
}

fn turns() -> Vec<Job> {
    let range = (1..=25).flat_map(|holes| (5..=53).map(move |stones| decided(holes, stones)));
    let mut jobs = vec![
        turn("6x4", vec![start(6, 4, "yes")]),
        turn("N to 25, K 5 to 53", range.collect()).against(&[Baseline("turn", "puzzle")]),
    ];
    for (holes, stones) in [(50, 49), (100, 99), (200, 199), (6, 999_999_999_998), (100, 40)] {
        let near = (holes - 1..=holes + 1)
            .flat_map(|holes| (stones - 1..=stones + 1).map(move |k| decided(holes, k)));
        jobs.push(turn(&format!("{holes}x{stones} and the 8 around it"), near.collect()));
    }
    let large = [(1000, 999), (999, 997), (1001, 1003)];
    jobs.push(turn("1000x999, 999x997, 1001x1003", large.map(|(n, k)| start(n, k, "yes")).into()));
    for (holes, stones) in [(32, 4), (60, 8), (100, 16)] {
        jobs.push(turn(&format!("{holes}x{stones}"), vec![start(holes, stones, "yes")]));
    }
    // This refutation is too large for the checker to repeat.
    jobs.push(Job { is_checked: false, ..turn("100x2", vec![start(100, 2, "no")]) });
    let dakon = |name: &str, options: &str, field, case| {
        Job::new(
            format!("turn dakon {name}"),
            &format!("turn --position - --rules dakon {options}"),
            field,
            vec![case],
        )
    };
    jobs.push(dakon("18x18 to 631", "--target 631", "answer", start(18, 18, "yes")).checked());
    jobs.push(dakon("30x30 to 1771", "--target 1771", "answer", start(30, 30, "yes")).checked());
    jobs.push(dakon("7x7, the most", "--most --capture occupied", "most", start(7, 7, 96)));
    jobs
}

fn outcomes() -> Vec<Job> {
    let families = (4..=50).flat_map(|holes: usize| {
        let n = holes as u64;
        [(n, "win"), (2 * n, "win"), (2 * n + 1, "win"), (2 * n + 2, "loss")]
            .map(|(k, outcome)| start(holes, k, outcome))
    });
    let name = "solve K = N, 2N, 2N+1, 2N+2 for N 4 to 50".into();
    vec![Job::new(name, "solve --position -", "outcome", families.collect()).checked()]
}

fn margin(rules: &str, holes: usize, stones: u64, margin: i64) -> Job {
    let command = format!("solve --margin --memory 2G --position - --rules {rules}");
    Job::new(
        format!("margin {rules} {holes}x{stones}"),
        &command,
        "margin",
        vec![start(holes, stones, margin)],
    )
}

fn margins() -> Vec<Job> {
    let puzzle = [Baseline("margin", "puzzle")];
    vec![
        margin("puzzle", 6, 4, 24).against(&puzzle),
        margin("puzzle", 5, 5, 4).against(&puzzle),
        margin("puzzle", 5, 4, 18).against(&puzzle),
        margin("puzzle", 4, 8, 26).against(&puzzle),
        margin("puzzle", 3, 13, 18).against(&puzzle),
        margin("kalah", 4, 5, 4).against(&[Baseline("margin", "kalah")]),
        margin("puzzle", 7, 3, 20),
        margin("puzzle", 7, 4, 32),
        margin("puzzle", 6, 5, 36),
        margin("puzzle", 6, 6, 32),
        margin("avalanche", 6, 5, 54),
        margin("avalanche", 6, 6, 66),
        margin("avalanche", 6, 4, 42).against(&[CMancala("avalanche")]),
        margin("kalah", 6, 4, 8).against(&[CMancala("classic")]),
        margin("kalah --capture always", 6, 4, 10).against(&[Girving]),
        margin("kalah", 6, 5, 10),
        margin("kalah --capture always", 6, 5, 12),
    ]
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

fn first_turns() -> Vec<Job> {
    let census = |(holes, stones, positions): (usize, u64, u64)| {
        let cases = vec![start(holes, stones, positions)];
        let job = Job::new(format!("census {holes}x{stones}"), "census --position -", "positions", cases);
        job.against(&[Baseline("census", "puzzle")])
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
