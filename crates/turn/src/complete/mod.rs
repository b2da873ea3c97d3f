//! The searches that leave out no line of a turn, and so alone can refute.

mod census;
mod count;
mod depth_first;
mod layers;
mod listing;
mod losses;
mod reach;
mod shortest;
mod verdict;

pub use census::{Level, Listed, Lister, list_turn};
pub use count::count_lines;
pub(crate) use depth_first::{Commons, DepthFirst};
pub use layers::Cut;
pub(crate) use layers::locked;
pub(crate) use listing::Listing;
pub(crate) use losses::Losses;
pub use reach::{Journey, find_way};
pub use shortest::shorten;
pub use verdict::{Refutation, Verdict};
