//! Learns the network's weights from the beam's own passes, and writes them beside this file:
//!
//! `cargo test --release -p relay-mancala-search --lib train_ -- --ignored --nocapture`
//!
//! After a pass, values are backed up through its layers: a board is worth a soft maximum of its children, where
//! those that the beam dropped count at their scores. Each score is then moved towards its value. A beam can afford
//! to be let down, so scores that were too low weigh more than those that were too high.

use std::{fs, ops::RangeInclusive, path::Path, time::Duration};

use fastrand::Rng;
use relay_mancala_board::{Board, Ring, Wide};
use relay_mancala_proof::Goal;
use relay_mancala_rules::{Game, Preset, Rules};
use relay_mancala_runtime::{Budget, Run};

use super::{
    judge::Measure,
    learner::{Learner, Sample},
    net::{Network, STONE, Weights},
    style::{ALL, Style},
    sweep::Sweep,
};
use crate::aim::Aim;

/// The scale of the soft maximum.
const SOFTNESS: f32 = 0.5;
/// The most by which a value may exceed its score.
const SURPRISE: f32 = 10.0;
/// The samples that are shuffled together.
const ROUND: usize = 20_000;

/// What a pass saw in one layer.
#[derive(Default)]
struct Layer {
    /// The score of each child, until its value is known.
    values: Vec<f32>,
    /// Each move, as a board of the layer before and a child.
    moves: Vec<(u32, u32)>,
    /// The children that were kept: their numbers, their hauls and their samples.
    kept: Vec<(usize, u64, Sample)>,
}

/// Makes one pass from the start of a board.
fn play(style: Style, weights: &Weights, game: &Game, width: usize, rng: &mut Rng) -> Vec<Layer> {
    let budget = Budget { time: Duration::MAX, memory: u64::MAX, threads: 1, ..Budget::default() };
    let (run, ring) = (Run::new(&budget), Ring::new(game));
    // An aim that is neither met nor lost, so that the pass banks all that it can.
    let mut aim = Aim::new(game.position(), Goal { target: Some(ring.stones + 3), strict: false });
    aim.stones *= 3;
    let start = Wide::<u16>::load(&ring, game.position());
    let mut pass = Sweep::new(&run, &ring, &start, aim, style, width, rng.fork());
    let (mut meter, mut network, mut layers) = (run.meter(), Network::new(&ring, weights), Vec::new());
    while !pass.layer.is_empty() {
        let mut layer = Layer::default();
        while pass.expand(&mut meter, |parent, child| layer.moves.push((parent, child))).unwrap() {}
        let children = pass.children.clone();
        layer.values = children.iter().map(|child| child.score).collect();
        pass.select(&mut meter).unwrap();
        let numbers: Vec<usize> = pass
            .children
            .iter()
            .map(|kept| children.partition_point(|child| child.step < kept.step))
            .collect();
        pass.descend(&mut meter).unwrap();
        for (number, cells) in numbers.into_iter().zip(pass.layer.chunks(ring.len)) {
            let (_, outline) = network.score(&ring, cells);
            let sample = Sample { rows: network.features.rows.clone(), target: -STONE * outline.hers as f32 };
            layer.kept.push((number, cells[ring.holes].into(), sample));
        }
        layers.push(layer);
    }
    layers
}

/// Gives each kept board its value, from the last layer to the first.
fn back_up(mut layers: Vec<Layer>, samples: &mut Vec<Sample>) {
    let mut later = layers.pop().unwrap();
    while let Some(mut layer) = layers.pop() {
        let mut values: Vec<f32> = layer.kept.iter().map(|&(_, haul, _)| STONE * haul as f32).collect();
        for (parent, child) in later.moves {
            let (one, other) = (values[parent as usize], later.values[child as usize]);
            values[parent as usize] =
                one.max(other) + SOFTNESS * (-(one - other).abs() / SOFTNESS).exp().ln_1p();
        }
        for ((number, _, mut sample), value) in layer.kept.drain(..).zip(values) {
            layer.values[number] = value.min(layer.values[number] + SURPRISE);
            sample.target += layer.values[number];
            samples.push(sample);
        }
        later = layer;
    }
}

/// A stretch of the training.
struct Course<'a> {
    rounds: usize,
    /// The rate of learning falls from the first to the second.
    rates: [f32; 2],
    width: usize,
    tidy_within: usize,
    crowding: f32,
    /// The boards to draw from: the stones a hole, and the holes.
    boards: &'a [(u64, RangeInclusive<usize>)],
}

fn train(learner: &mut Learner, rules: Rules, course: &Course) {
    let &Course { rounds, rates, width, tidy_within, crowding, boards } = course;
    let (mut rng, mut shares) = (Rng::with_seed(rounds as u64), Vec::new());
    for round in 1..=rounds {
        let mut samples = Vec::new();
        while samples.len() < ROUND {
            let (stones, holes) = boards[rng.usize(..boards.len())].clone();
            let game = Game::start(rules, 2, rng.usize(holes), stones).unwrap();
            let measure = Measure::Learned(&learner.weights);
            let style = Style { measure, tidy_within, brood: ALL, noise: 1.5, crowding };
            let layers = play(style, &learner.weights, &game, width, &mut rng);
            let haul = layers.iter().flat_map(|layer| &layer.kept).map(|&(_, haul, _)| haul).max();
            shares.push(haul.unwrap_or(0) as f32 / game.position().stones_left() as f32);
            back_up(layers, &mut samples);
        }
        rng.shuffle(&mut samples);
        learner.learn(&samples, rates[0] + (rates[1] - rates[0]) * round as f32 / rounds as f32);
        if round % 50 == 0 {
            let passes = shares.len() as f32;
            println!("round {round}: {:.3} of all stones banked", shares.drain(..).sum::<f32>() / passes);
        }
    }
}

fn write(file: &str, preset: Preset, courses: &[Course]) {
    let mut learner = Learner::new();
    courses.iter().for_each(|course| train(&mut learner, preset.rules(), course));
    fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/turn/beam").join(file), &learner.weights.0)
        .unwrap();
}

const BASICS: Course = Course {
    rounds: 300,
    rates: [0.002, 0.0001],
    width: 24,
    tidy_within: ALL,
    crowding: 2.0,
    boards: &[(4, 28..=42)],
};

const WIDER: Course = Course {
    rounds: 700,
    rates: [0.001, 0.00003],
    width: 64,
    boards: &[(4, 28..=42), (4, 28..=42), (4, 28..=42), (4, 28..=42), (3, 18..=26)],
    ..BASICS
};

#[test]
#[ignore = "rewrites few.bin, and takes minutes"]
fn train_for_few_stones() {
    write("few.bin", Preset::Puzzle, &[BASICS, WIDER]);
}

#[test]
#[ignore = "rewrites laps.bin, and takes minutes"]
fn train_for_laps() {
    let boards = &[(4, 28..=42), (4, 28..=42), (3, 16..=26)];
    let first = Course { rounds: 200, rates: [0.0015, 0.0001], width: 64, tidy_within: 1, boards, ..BASICS };
    let boards = &[(4, 10..=20), (4, 16..=30), (4, 24..=36), (3, 10..=16), (3, 14..=22)];
    let second = Course { rounds: 300, rates: [0.002, 0.0002], width: 48, tidy_within: 0, boards, ..BASICS };
    let boards = &[(4, 14..=24), (4, 20..=36), (3, 12..=18), (3, 14..=24)];
    let third = Course { rounds: 320, width: 96, crowding: 12.0, boards, ..second };
    write("laps.bin", Preset::Puzzle, &[BASICS, WIDER, first, second, third]);
}

#[test]
#[ignore = "rewrites many.bin, and takes minutes"]
fn train_for_many_stones() {
    let boards = &[(5, 36..=56), (5, 36..=56), (6, 48..=76), (6, 48..=76), (7, 60..=96), (8, 76..=100)];
    let first = Course { rounds: 150, rates: [0.002, 0.0005], boards, ..BASICS };
    let boards = &[(5, 32..=52), (5, 32..=52), (6, 40..=70), (6, 40..=70), (7, 50..=90), (8, 60..=100)];
    let second = Course { rounds: 250, rates: [0.001, 0.00005], boards, ..BASICS };
    write("many.bin", Preset::Puzzle, &[BASICS, first, second]);
}

#[test]
#[ignore = "rewrites own.bin, and takes a minute"]
fn train_for_own_holes() {
    let boards = &[(6, 12..=30), (10, 12..=30), (8, 12..=30)];
    let first = Course { rounds: 50, width: 12, tidy_within: 0, boards, ..BASICS };
    let boards = &[(4, 10..=24), (6, 12..=30), (10, 12..=30)];
    let second = Course { rounds: 250, width: 16, boards, ..first };
    write("own.bin", Preset::Dakon, &[first, second]);
}
