//! Learns the network's weights from the beam's own passes, and writes them beside this file:
//!
//! `cargo test --release -p relay-mancala-search train_ -- --ignored --nocapture`
//!
//! The exponential of a score should be the sum of those of the board's children. After a pass, that sum is backed
//! up through the layers, and each board's score is moved towards it. Only scores within a layer are ever compared,
//! so each layer is scaled to a mean of one.

use std::{fs, path::Path, time::Duration};

use fastrand::Rng;
use relay_mancala_rules::{Game, Position, Rules};

use super::{
    net::{EXACT, Features, HOLE_ROWS, LANES, OPEN_ROWS, ROWS, Sum, TRIPLE_ROWS, UNIT, Weights},
    sweep::{Child, Sweep},
    width_at,
};
use crate::{
    Budget,
    board::{Board, Ring, Wide},
    run::Run,
    turn::Aim,
};

/// How much of what a child's descendants showed is passed on to its parent.
const TRACE: f64 = 0.85;
/// The most that one board may count for, as a multiple of its score's claim.
const CLIP: f64 = 20.0;
/// How much of a child's outlook counts for its parent.
const DISCOUNT: f32 = 0.9;
const RATE: f32 = 0.006;
const BATCH: usize = 1024;
/// The samples that are shuffled together.
const ROUND: usize = 20_000;
const NOISE: f32 = 1.5;

struct Sample {
    rows: Vec<u16>,
    /// What the network said then.
    score: f32,
    /// By what factor the board did better than that.
    surprise: f32,
}

/// Each row is learned as a sum of parts that it shares with similar rows, so that rare rows learn too.
fn parts_of(row: usize) -> Vec<usize> {
    if row < TRIPLE_ROWS {
        let (band, class, obstacles) = (row / 256, row / 16 % 16, row % 16);
        let shared = [band * 16 + class, 384 + band * 16 + obstacles, 768 + band / 4 * 256 + row % 256];
        shared.iter().map(|part| ROWS + part).chain((band < 8).then_some(row)).collect()
    } else if row < OPEN_ROWS {
        let triple = row - TRIPLE_ROWS;
        vec![row, ROWS + 2304 + triple % 512, ROWS + 2816 + triple / 512 * 64 + triple % 64]
    } else {
        vec![row]
    }
}
const PARTS: usize = ROWS + 3200;

struct Learner {
    parts: Vec<[f32; LANES]>,
    parts_of: Vec<Vec<usize>>,
    /// The running mean square of each part's gradient.
    energy: Vec<f32>,
    weights: Box<Weights>,
}

impl Learner {
    /// It starts out liking open moves and disliking sinks.
    fn new(rng: &mut Rng) -> Self {
        let mut random = |lane| if lane == 0 { 0.0 } else { 0.03 * (rng.f32() - 0.5) };
        let mut parts: Vec<[f32; LANES]> = (0..PARTS).map(|_| std::array::from_fn(&mut random)).collect();
        for open in 0..16 {
            parts[OPEN_ROWS + open][0] = (open as f32 + 0.1).ln();
        }
        for band in 0..24 {
            parts[parts_of(HOLE_ROWS + band * 256 + usize::from(EXACT + 1) * 16)[0]][0] =
                if band < 7 { -3.0 } else { -1.5 };
        }
        let weights = vec![[[0; 2]; LANES]; ROWS].try_into().unwrap();
        let mut learner =
            Self { parts, parts_of: (0..ROWS).map(parts_of).collect(), energy: vec![1.0; PARTS], weights };
        learner.publish();
        learner
    }

    fn publish(&mut self) {
        for (row, parts) in self.weights.iter_mut().zip(&self.parts_of) {
            let mut sum = [0.0; LANES];
            parts.iter().for_each(|&part| add(&mut sum, &self.parts[part], UNIT));
            *row = sum.map(|weight| ((weight + 0.5f32.copysign(weight)) as i16).to_le_bytes());
        }
    }

    fn learn(&mut self, batch: &[Sample], rate: f32) {
        let mut by_row = vec![[0.0; LANES]; ROWS];
        for sample in batch {
            let sum = Sum::of(&self.weights, &sample.rows);
            let surprise = sample.surprise * (sample.score - sum.score()).min(3.0).exp();
            let slopes = std::array::from_fn(|lane| sum.slope(lane));
            let error = surprise.min(1.5 * CLIP as f32) - 1.0;
            sample.rows.iter().for_each(|&row| add(&mut by_row[usize::from(row)], &slopes, error));
        }
        let mut by_part = vec![[0.0; LANES]; PARTS];
        for (gradient, parts) in by_row.iter().zip(&self.parts_of).filter(|(gradient, _)| gradient[0] != 0.0)
        {
            parts.iter().for_each(|&part| add(&mut by_part[part], gradient, 1.0));
        }
        for (part, gradient) in by_part.iter().enumerate().filter(|(_, gradient)| gradient[0] != 0.0) {
            let square = gradient[0] * gradient[0];
            self.energy[part] += 0.01 * (square - self.energy[part]);
            add(&mut self.parts[part], gradient, rate / (self.energy[part].max(0.1 * square).sqrt() + 5.0));
        }
        self.publish();
    }
}

#[inline(always)]
fn add(sum: &mut [f32; LANES], term: &[f32; LANES], factor: f32) {
    *sum = std::array::from_fn(|lane| sum[lane] + factor * term[lane]);
}

/// Makes one pass from the start of a board, adds a sample for each board kept, and returns the haul.
fn play(weights: &Weights, (holes, stones, width): Lesson, rng: &mut Rng, samples: &mut Vec<Sample>) -> u64 {
    let game = Game::new(Rules::default(), Position::start(2, holes, stones).unwrap()).unwrap();
    let budget =
        Budget { time: Duration::MAX, memory: u64::MAX, threads: 1, seed: 0, monitor: Default::default() };
    let (run, ring) = (Run::new(&budget), Ring::new(&game));
    let aim = Aim::securing(game.position(), ring.stones as i64 / 3);
    let mut pass =
        Sweep::new(&run, &ring, &Wide::<u16>::load(&ring, game.position()), aim, NOISE, rng.fork());
    let (mut meter, mut features) = (run.meter(), Features::new(&ring));

    // For each layer: its boards, and for each of them its children's worth as a multiple of its own.
    let mut layers: Vec<(Vec<Child>, Vec<f64>)> = Vec::new();
    let worth = |child: &Child, parents: &[Child]| {
        f64::from(
            child.score
                - (1.0 - DISCOUNT) * (child.score - child.worth)
                - parents[child.step.parent as usize].score,
        )
        .exp()
    };
    while !pass.layer.is_empty() {
        let end = std::iter::repeat_with(|| pass.expand(weights, &mut meter))
            .find(|step| !matches!(step, Ok(true)));
        if let Some((parents, sums)) = layers.last_mut() {
            pass.children.iter().for_each(|child| sums[child.step.parent as usize] += worth(child, parents));
        }
        if matches!(end, Some(Err(_))) {
            samples.truncate(samples.len() - layers.pop().map_or(0, |(boards, _)| boards.len()));
            break;
        }
        pass.select(width_at(width, pass.depth()), &mut meter).unwrap();
        layers.push((pass.children.clone(), vec![1e-30; pass.children.len()]));
        assert!(pass.descend(&mut meter).is_ok());
        for cells in pass.layer.chunks(ring.len) {
            features.read(&ring, cells);
            let rows = features.rows.clone();
            samples.push(Sample { score: Sum::of(weights, &rows).score(), rows, surprise: 1.0 });
        }
    }

    let mut unlabelled = samples.iter_mut().rev();
    while let Some((boards, mut surprises)) = layers.pop() {
        for limit in [CLIP, f64::MAX] {
            let mean = surprises.iter().sum::<f64>() / surprises.len() as f64;
            surprises.iter_mut().for_each(|surprise| *surprise = (*surprise / mean).min(limit));
        }
        for ((board, surprise), sample) in boards.iter().zip(surprises).rev().zip(&mut unlabelled) {
            sample.surprise = surprise as f32;
            if let Some((parents, sums)) = layers.last_mut() {
                sums[board.step.parent as usize] += worth(board, parents) * TRACE * (surprise - 1.0);
            }
        }
    }
    pass.best.map_or(0, |tip| tip.haul)
}

/// Holes, stones and the width of the beam.
type Lesson = (usize, u64, usize);

fn train(file: &str, rounds: usize, lesson: fn(&mut Rng) -> Lesson) {
    let mut rng = Rng::with_seed(1);
    let mut learner = Learner::new(&mut rng);
    let mut shares = Vec::new();
    for round in 1..=rounds {
        let mut samples = Vec::new();
        while samples.len() < ROUND {
            let lesson = lesson(&mut rng);
            let haul = play(&learner.weights, lesson, &mut rng, &mut samples);
            shares.push(haul as f64 / (lesson.0 as u64 * lesson.1) as f64);
        }
        rng.shuffle(&mut samples);
        let rate = RATE * (1.03 - round as f32 / rounds as f32);
        samples.chunks(BATCH).for_each(|batch| learner.learn(batch, rate));
        if round % (rounds / 10) == 0 {
            let passes = shares.len() as f64;
            println!("{file}, round {round}: {:.3} of a win", shares.drain(..).sum::<f64>() / passes);
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/turn/beam").join(file);
            fs::write(path, learner.weights.as_flattened().as_flattened()).unwrap();
        }
    }
}

#[test]
#[ignore = "rewrites few.bin, and takes minutes"]
fn train_for_few_stones() {
    train("few.bin", 1000, |rng| match rng.u8(..8) {
        0 => (rng.usize(16..=26), 3, 64),
        1 => (rng.usize(36..=64), 5, 64),
        _ => (rng.usize(26..=44), 4, 64),
    });
}

#[test]
#[ignore = "rewrites many.bin, and takes minutes"]
fn train_for_many_stones() {
    train("many.bin", 300, |rng| {
        let stones = [6, 7, 8, 9, 10, 11, 12, 14, 16, 20][rng.usize(..10)];
        (rng.usize(4 * stones..=7 * stones).min(100), stones as u64, 12)
    });
}
