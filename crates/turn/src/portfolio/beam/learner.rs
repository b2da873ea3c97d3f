//! Moving the network's weights towards samples, by gradient steps.

use fastrand::Rng;

use super::{
    features::{OPEN_ROWS, ROWS, SINK, TRIPLE_ROWS},
    net::{LANES, UNIT, Weights, output},
};

/// How much more a score that is too low weighs: the error counts as `exp(OPTIMISM * error) - 1`.
const OPTIMISM: f32 = 0.3;
const BATCH: usize = 1024;
const PARTS: usize = ROWS + 3200;

pub(super) struct Sample {
    pub(super) rows: Vec<u16>,
    /// What the network should have said.
    pub(super) target: f32,
}

/// Each row is learned as a sum of parts that it shares with similar rows, so that rare rows learn too.
fn parts_of(row: usize) -> Vec<usize> {
    if row < TRIPLE_ROWS {
        let (band, class, troubles) = (row / 256, row / 16 % 16, row % 16);
        let shared = [band * 16 + class, 384 + band * 16 + troubles, 768 + band / 4 * 256 + row % 256];
        shared.iter().map(|part| ROWS + part).chain((band < 8).then_some(row)).collect()
    } else if row < OPEN_ROWS {
        let triple = row - TRIPLE_ROWS;
        vec![row, ROWS + 2304 + triple % 512, ROWS + 2816 + triple / 512 * 64 + triple % 64]
    } else {
        vec![row]
    }
}

pub(super) struct Learner {
    parts: Vec<[f32; LANES]>,
    parts_of: Vec<Vec<usize>>,
    /// The running mean square of each part's gradient.
    energy: Vec<f32>,
    pub(super) weights: Box<Weights>,
}

impl Learner {
    /// It starts out liking open moves and disliking sinks.
    pub(super) fn new() -> Self {
        let mut rng = Rng::with_seed(1);
        let mut random = |lane| if lane == 0 { 0.0 } else { 0.03 * (rng.f32() - 0.5) };
        let mut parts: Vec<[f32; LANES]> = (0..PARTS).map(|_| std::array::from_fn(&mut random)).collect();
        for open in 0..16 {
            parts[OPEN_ROWS + open][0] = (open as f32 + 0.1).ln();
        }
        for band in 0..24 {
            parts[parts_of(band * 256 + usize::from(SINK) * 16)[0]][0] = if band < 7 { -3.0 } else { -1.5 };
        }
        let (parts_of, weights) = ((0..ROWS).map(parts_of).collect(), Box::new(Weights([0; _])));
        let mut learner = Self { parts, parts_of, energy: vec![1.0; PARTS], weights };
        learner.publish();
        learner
    }

    fn publish(&mut self) {
        let rows = self.weights.0.as_chunks_mut::<2>().0.as_chunks_mut::<LANES>().0;
        for (row, parts) in rows.iter_mut().zip(&self.parts_of) {
            let mut sum = [0.0; LANES];
            parts.iter().for_each(|&part| add(&mut sum, &self.parts[part], UNIT));
            // Adding 1.5 * 2^23 leaves the nearest integer in the low bits.
            *row = sum.map(|weight| ((weight + 12_582_912.0).to_bits() as i16).to_le_bytes());
        }
    }

    pub(super) fn learn(&mut self, samples: &[Sample], rate: f32) {
        for batch in samples.as_chunks::<BATCH>().0 {
            for (part, gradient) in
                self.gradient(batch).iter().enumerate().filter(|(_, lanes)| lanes[0] != 0.0)
            {
                let square = gradient[0] * gradient[0];
                self.energy[part] += 0.01 * (square - self.energy[part]);
                add(
                    &mut self.parts[part],
                    gradient,
                    rate / (self.energy[part].max(0.1 * square).sqrt() + 5.0),
                );
            }
            self.publish();
        }
    }

    fn gradient(&self, batch: &[Sample]) -> Vec<[f32; LANES]> {
        let mut by_row = vec![[0.0; LANES]; ROWS];
        for sample in batch {
            let sum = self.weights.sum(&sample.rows);
            let error = (OPTIMISM * (sample.target - output(&sum))).exp().min(30.0) - 1.0;
            let slope = |lane: usize| if sum[lane] > 0 { [0.5, -0.5][lane % 2] } else { 0.0 };
            let slopes = std::array::from_fn(|lane| if lane == 0 { 1.0 } else { slope(lane) });
            sample.rows.iter().for_each(|&row| add(&mut by_row[usize::from(row)], &slopes, error));
        }
        let mut by_part = vec![[0.0; LANES]; PARTS];
        for (gradient, parts) in by_row.iter().zip(&self.parts_of).filter(|(lanes, _)| lanes[0] != 0.0) {
            parts.iter().for_each(|&part| add(&mut by_part[part], gradient, 1.0));
        }
        by_part
    }
}

#[inline(always)]
fn add(sum: &mut [f32; LANES], term: &[f32; LANES], factor: f32) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += factor * term);
}
