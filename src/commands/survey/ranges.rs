//! `-n` and `-k` as ranges.

use std::{fmt::Display, num::ParseIntError, ops::RangeInclusive, str::FromStr};

use relay_mancala::limits;
use relay_mancala_survey::{Board, Diagonal, Grid};

use crate::{exit::Result, options::count};

#[derive(clap::Args)]
#[command(next_help_heading = "Grid")]
pub struct Ranges {
    /// Holes a side, such as 1..25 (both ends included) or 6
    #[arg(short = 'n', long, value_name = "RANGE", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| range::<usize>(text, limits::HOLES))]
    holes: Option<RangeInclusive<usize>>,
    /// Stones a hole, such as 1..53 or 4, or a line such as 2N+2
    #[arg(short = 'k', long, value_name = "RANGE", allow_negative_numbers = true)]
    #[arg(value_parser = stones)]
    stones: Option<Stones>,
}

#[derive(Clone)]
enum Stones {
    Range(RangeInclusive<u64>),
    Line(Diagonal),
}

fn stones(text: &str) -> std::result::Result<Stones, String> {
    match text.contains(['n', 'N']) {
        true => text.parse().map(Stones::Line).map_err(|cause| cause.to_string()),
        false => range(text, "10^12").map(Stones::Range),
    }
}

impl Ranges {
    pub fn are_given(&self) -> bool {
        self.holes.is_some() || self.stones.is_some()
    }

    /// The grid, which reaches from one corner to the other where no range is given.
    pub fn grid(&self, (first, last): (Board, Board)) -> Result<Grid> {
        let holes = self.holes.clone().unwrap_or(first.holes..=last.holes);
        Ok(match self.stones.clone().unwrap_or(Stones::Range(first.stones..=last.stones)) {
            Stones::Range(stones) => Grid::new(holes, stones)?,
            Stones::Line(line) => Grid::along(holes, line)?,
        })
    }
}

fn range<T: FromStr<Err = ParseIntError>>(
    text: &str,
    limit: impl Display,
) -> std::result::Result<RangeInclusive<T>, String> {
    let ends = ["..=", "..", "-"].into_iter().find_map(|between| text.split_once(between));
    let (low, high) = ends.unwrap_or((text, text));
    let end = |end| count(end, &limit).map_err(|cause| format!("{cause}; a range is written like 1..25"));
    Ok(end(low)?..=end(high)?)
}
