//! Teaching the move-ordering network each game by self-play, while that game is being solved.

mod lanes;
mod learner;
mod self_play;
mod trainer;

pub(crate) use trainer::Trainer;
