//! The theorems of `docs/theory.md`: the computations that their proofs rely on, and each held against search.

mod classes;
mod diagram;
mod ending;
mod families;
mod named;
mod play;
mod small_piles;
mod window;
mod window_by_rules;
