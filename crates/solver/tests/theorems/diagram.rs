//! Sets of rows of piles, stored as a decision diagram so that rows with equal ends share them.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

/// A set of rows of one length. Equal sets have equal numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(u32);

impl Set {
    /// No rows.
    pub const NONE: Self = Self(0);
    /// The one row of length 0.
    pub const END: Self = Self(1);
}

/// A first pile, and all that may follow it.
pub type Branch = (u8, Set);

/// The store of all sets. Set `i` has the branches from `bounds[i]` up to `bounds[i + 1]`, sorted by pile.
pub struct Diagram {
    branches: Vec<Branch>,
    bounds: Vec<u32>,
    sets: HashTable<Set>,
    hasher: DefaultHashBuilder,
    unions: HashMap<(Set, Set), Set>,
}

impl Diagram {
    pub fn new() -> Self {
        Self {
            branches: Vec::new(),
            bounds: vec![0; 3],
            sets: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            unions: HashMap::new(),
        }
    }

    pub fn branches(&self, set: Set) -> &[Branch] {
        slice(&self.branches, &self.bounds, set)
    }

    /// The set of the rows that some branch allows. The branches may come in any order and repeat a pile.
    pub fn set(&mut self, mut branches: Vec<Branch>) -> Set {
        branches.retain(|&(_, rest)| rest != Set::NONE);
        branches.sort_unstable();
        branches.dedup_by(|next, kept| {
            if next.0 == kept.0 {
                kept.1 = self.union(kept.1, next.1);
            }
            next.0 == kept.0
        });
        if branches.is_empty() {
            return Set::NONE;
        }

        let stored = |set: &Set| slice(&self.branches, &self.bounds, *set);
        let hash = self.hasher.hash_one(&branches);
        if let Some(&known) = self.sets.find(hash, |set| stored(set) == branches) {
            return known;
        }
        let new = Set(self.bounds.len() as u32 - 1);
        self.sets.insert_unique(hash, new, |set| self.hasher.hash_one(stored(set)));
        self.branches.extend(branches);
        self.bounds.push(self.branches.len().try_into().expect("the diagram fits 32-bit numbers"));
        new
    }

    pub fn union(&mut self, one: Set, other: Set) -> Set {
        let (low, high) = (one.min(other), one.max(other));
        if low == Set::NONE || low == high {
            return high;
        }
        if let Some(&known) = self.unions.get(&(low, high)) {
            return known;
        }
        let union = self.set([self.branches(low), self.branches(high)].concat());
        self.unions.insert((low, high), union);
        union
    }

    /// Every row of a small set.
    pub fn rows(&self, set: Set) -> Vec<Vec<u8>> {
        if set == Set::END {
            return vec![Vec::new()];
        }
        let rows_of =
            |&(pile, rest): &Branch| self.rows(rest).into_iter().map(move |row| [&[pile], &row[..]].concat());
        self.branches(set).iter().flat_map(rows_of).collect()
    }
}

fn slice<'a>(branches: &'a [Branch], bounds: &[u32], Set(index): Set) -> &'a [Branch] {
    &branches[bounds[index as usize] as usize..bounds[index as usize + 1] as usize]
}
