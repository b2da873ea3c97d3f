//! The shared table of bounds that the exact search has proved.
//!
//! ```text
//! entry:  | tag = key >> bucket_bits | value - (-left) at least | left - value at least |
//! bucket: (key ^ scramble(tag)) & (buckets - 1)
//! ```
//!
//! Tag and bucket give the key back, so a hit is never a collision. An entry is one atomic word, so a race can
//! lose a bound but never mix two. A zero entry claims nothing. Keys rise with the stones left, so a full bucket
//! gives up its smallest entry.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use relay_mancala_runtime::{Atomics, OutOfMemory, Run, prefetch};

/// Half a cache line.
const WAYS: usize = 4;
const FIRST_BUCKET_BITS: u32 = 10;

pub(super) struct TranspositionTable {
    entries: Atomics,
    bucket_bits: u32,
    bound_bits: u32,
}

fn scramble(tag: u64) -> u64 {
    tag.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 28
}

impl TranspositionTable {
    /// A small table for positions with up to `stones` stones left.
    pub(super) fn new(run: &Run, stones: u64) -> Result<Self, OutOfMemory> {
        let bound_bits = (2 * stones + 1).bit_width();
        Ok(Self {
            entries: Atomics::zeroed(run, WAYS << FIRST_BUCKET_BITS)?,
            bucket_bits: FIRST_BUCKET_BITS,
            bound_bits,
        })
    }

    pub(super) fn capacity(&self) -> u64 {
        self.entries.len() as u64
    }

    /// The greatest key whose tag fits an entry.
    pub(super) fn last_key(&self) -> u64 {
        u64::MAX >> (2 * self.bound_bits).saturating_sub(self.bucket_bits)
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[AtomicU64; WAYS] {
        let bucket = (key ^ scramble(key >> self.bucket_bits)) & ((1 << self.bucket_bits) - 1);
        &self.entries.as_chunks().0[bucket as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    /// The bounds on the value of a position with `left` stones left.
    #[inline(always)]
    pub(super) fn get(&self, key: u64, left: i64) -> (i64, i64) {
        // With its bounds inverted, the least entry is the one with this tag that claims the most.
        let all = (1 << (2 * self.bound_bits)) - 1;
        let tagged = key >> self.bucket_bits << (2 * self.bound_bits) | all;
        let least = self.bucket(key).iter().fold(all, |least, entry| least.min(entry.load(Relaxed) ^ tagged));
        let bounds = all - least;
        ((bounds >> self.bound_bits) as i64 - left, left - (bounds & ((1 << self.bound_bits) - 1)) as i64)
    }

    #[inline(always)]
    pub(super) fn set(&self, key: u64, left: i64, (low, high): (i64, i64)) {
        let (above, below) = ((low + left) as u64, (left - high) as u64);
        assert!((above | below) >> self.bound_bits == 0, "a bound does not fit its field");
        self.put(key, above << self.bound_bits | below);
    }

    #[inline(always)]
    fn put(&self, key: u64, bounds: u64) {
        let tag = key >> self.bucket_bits;
        let worth = |entry: u64| {
            if entry >> (2 * self.bound_bits) == tag && entry != 0 { 0 } else { entry.saturating_add(1) }
        };
        let slot = self
            .bucket(key)
            .iter()
            .min_by_key(|entry| worth(entry.load(Relaxed)))
            .expect("a bucket has entries");
        slot.store(tag << (2 * self.bound_bits) | bounds, Relaxed);
    }

    /// A copy with up to `wanted` entries, unless memory allows no more than it has, or the time runs out.
    pub(super) fn grown(&self, run: &Run, wanted: u64) -> Option<Self> {
        let affordable = run.free_memory() / size_of::<u64>() as u64 * 7 / 8;
        let bucket_bits = (wanted.min(affordable) / WAYS as u64).max(1).ilog2();
        if bucket_bits <= self.bucket_bits {
            return None;
        }
        let new = Self { entries: Atomics::zeroed(run, WAYS << bucket_bits).ok()?, bucket_bits, ..*self };
        let threads = if self.entries.len() < 1 << 18 { 1 } else { run.threads() };
        run.in_parallel(threads, |thread| {
            let blocks = self.entries.chunks(BLOCK).enumerate().skip(thread).step_by(threads);
            blocks
                .take_while(|_| !run.is_spent())
                .for_each(|(block, entries)| new.take_over(self, block * BLOCK, entries));
        });
        (!run.is_spent()).then_some(new)
    }

    fn take_over(&self, old: &Self, first: usize, entries: &[AtomicU64]) {
        let known = (first..)
            .zip(entries)
            .map(|(at, entry)| (at / WAYS, entry.load(Relaxed)))
            .filter(|&(_, entry)| entry != 0);
        let keyed = known.map(|(bucket, entry)| {
            let tag = entry >> (2 * self.bound_bits);
            let key = tag << old.bucket_bits | (bucket as u64 ^ scramble(tag)) & ((1 << old.bucket_bits) - 1);
            (key, entry ^ tag << (2 * self.bound_bits))
        });
        keyed.clone().for_each(|(key, _)| self.prefetch(key));
        keyed.for_each(|(key, bounds)| self.put(key, bounds));
    }
}

/// Entries that are moved to a larger table together.
const BLOCK: usize = 512;
