//! The jobs that look to the end of the game.

use std::iter::{repeat_with, successors};

use fastrand::Rng;
use relay_mancala::{Capture, Game, Preset, Rules};
use serde_json::json;

use crate::{
    jobs::{Case, Job, Timing, start},
    rivals::Rival::{Baseline, CMancala, Girving, ProcessEach},
};

const ALWAYS: &str = "kalah --capture always";

pub fn all() -> Vec<Job> {
    [outcomes(), margins(), beside_peers(), whole_games(), moves()].into_iter().flatten().collect()
}

fn outcomes() -> Vec<Job> {
    let families = (4..=50).flat_map(|holes: usize| {
        let n = holes as u64;
        [(n, "win"), (2 * n, "win"), (2 * n + 1, "win"), (2 * n + 2, "loss")]
            .map(|(k, outcome)| start(holes, k, outcome))
    });
    let solve = |name: &str, cases| {
        Job::new(format!("solve {name}"), "solve --position -", "outcome", cases).checked()
    };
    vec![
        solve("K = N, 2N, 2N+1, 2N+2 for N 4 to 50", families.collect()).long(),
        solve("80x80", vec![start(80, 80, "win")]),
    ]
}

/// The other programs check nothing, so these time the search alone.
fn margins_of(name: &str, rules: &str, cases: Vec<Case>) -> Job {
    let command = format!("solve --margin --no-check --position - --rules {rules}");
    Job::new(format!("margin {rules} {name}"), &command, "margin", cases)
}

fn margin(rules: &str, holes: usize, stones: u64, margin: i64) -> Job {
    margins_of(&format!("{holes}x{stones}"), rules, vec![start(holes, stones, margin)])
}

fn margins() -> Vec<Job> {
    let baseline = Baseline("margin", None);
    vec![
        margin("puzzle", 6, 4, 24).against_slow(baseline),
        margin("puzzle", 5, 5, 4).against(baseline),
        margin("puzzle", 5, 4, 18).against(baseline),
        margin("puzzle", 4, 8, 26).against(baseline),
        margin("puzzle", 3, 13, 18).against(baseline),
        margin("kalah", 4, 5, 4).against(baseline),
        margin("puzzle", 7, 3, 20),
        margin("puzzle", 7, 4, 32),
        margin("puzzle", 9, 4, 46),
        margin("puzzle", 6, 5, 36),
        margin("puzzle", 6, 6, 32),
        margin("avalanche", 6, 5, 54),
        margin("avalanche", 6, 6, 66),
        margin("kalah", 6, 5, 10).long(),
        margin(ALWAYS, 6, 5, 12).long(),
    ]
}

/// The tables come from a question that is not timed anywhere with them.
fn with_tables(job: Job, rules: &str) -> Job {
    // Avalanche's margin is found too soon to teach the network much.
    let question = if rules == "avalanche" { "--moves --time 10" } else { "--margin --no-check --time 1200" };
    let tables = Some(format!("solve {question} -k 5 --rules {rules} --memory 6G"));
    Job { name: format!("{}, with tables", job.name), tables, ..job }
}

fn usual(rules: Rules) -> Game {
    Game::start(rules, 2, 6, 4).expect("within the limits")
}

fn after(game: &Game, hole: &str) -> Game {
    let mut next = game.clone();
    next.play(hole.parse().expect("a hole")).expect("a legal move");
    next
}

fn case(game: &Game, margin: i64) -> Case {
    Case { position: game.position().clone(), allowed: vec![json!(margin)] }
}

fn beside_peers() -> Vec<Job> {
    let (kalah, avalanche) = (Preset::Kalah.rules(), Preset::Avalanche.rules());
    let games = [
        ("avalanche", avalanche, CMancala, 42, [-22, 38, 28, 26, 22, 42]),
        ("kalah", kalah, CMancala, 8, [14, 10, 8, 2, 8, -4]),
        (ALWAYS, Rules { capture: Capture::Always, ..kalah }, Girving, 10, [14, 8, 10, 2, 6, -4]),
    ];
    let mut jobs = Vec::new();
    for (name, rules, peer, value, after_each) in games {
        let openings = (1..)
            .zip(after_each)
            .map(|(hole, value)| case(&after(&usual(rules), &format!("a{hole}")), value));
        let openings = Job {
            timing: Timing::Apart,
            ..margins_of("6x4 after each first move", name, openings.collect())
        };
        for job in [margin(name, 6, 4, value), openings] {
            jobs.extend([job.clone().against(peer), with_tables(job.against(peer), name)]);
        }
    }

    let (mut game, mut line) = (usual(kalah), vec![case(&usual(kalah), 8)]);
    for hole in ["a3", "a6", "b2", "b1", "a5", "b5"] {
        game = after(&game, hole);
        line.push(case(&game, if game.mover().seat() == 0 { 8 } else { -8 }));
    }
    let next = margins_of("6x4, the next six positions of best play", "kalah", line);
    jobs.push(Job { timing: Timing::AfterFirst, ..next }.against(CMancala));
    jobs
}

/// The positions of a game of random moves, but for the last.
fn random_game(rules: Rules, rng: &mut Rng) -> Vec<Case> {
    let games = successors(Some(usual(rules)), |game| {
        let mut next = game.clone();
        next.play(rng.choice(game.moves().collect::<Vec<_>>())?).expect("a legal move");
        (!next.is_over()).then_some(next)
    });
    games.map(|game| Case { position: game.position().clone(), allowed: Vec::new() }).collect()
}

fn whole_games() -> Vec<Job> {
    let job = |(preset, sum): (Preset, i64)| {
        let mut rng = Rng::with_seed(16);
        let cases = repeat_with(|| random_game(preset.rules(), &mut rng)).take(3).flatten().collect();
        let job = margins_of("6x4, all positions of 3 random games", preset.word(), cases);
        Job { sum: Some(sum), ..job }.against(ProcessEach)
    };
    [(Preset::Puzzle, 458), (Preset::Avalanche, 866), (Preset::Kalah, 460)].map(job).into()
}

fn moves() -> Vec<Job> {
    let moves = |name: &str, rules: &str, cases| {
        Job::new(
            format!("moves {rules} {name}"),
            &format!("solve --moves --position - --rules {rules}"),
            "moves",
            cases,
        )
    };
    let mut rng = Rng::with_seed(21);
    let middle = repeat_with(|| {
        let mut game = random_game(Preset::Kalah.rules(), &mut rng);
        game.retain(|case| (21..=28).contains(&case.position.stones_left()));
        rng.choice(game)
    });
    let middle = moves("6x4, 21 to 28 stones in play", "kalah", middle.flatten().take(2000).collect());
    let middle = Job { sum: Some(-14_016), ..middle };
    vec![
        moves("6x4", "puzzle", vec![start(6, 4, [-24, -14, 24, 0, -4, -24, -24, -20, -24, -24, 4, -26])]),
        moves("6x4", "kalah", vec![start(6, 4, [-14, -10, 8, -2, -8, 4])]),
        middle.clone(),
        with_tables(middle, "kalah"),
    ]
}
