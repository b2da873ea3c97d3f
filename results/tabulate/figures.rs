//! The counts and lists in the docs. Each stands between a comment that says what it is, and an empty one:
//!
//!     A wins for N = <!--= holes K=4 win -->2 to 36<!---->.
//!
//! | Words | Mean |
//! |---|---|
//! | `count`, `holes`, `stones` | first: count the boards of the atlas, or list their N or their K |
//! | `P=3`, `one-hole`, `two-holes` | another table |
//! | `K=4`, `K=N`, `K=2N+1`, `N>2` | only such boards |
//! | `yes`, `no`, `open` | by whether there is a one-turn win |
//! | `win`, `draw`, `loss`, `unsolved` | by outcome |
//! | `recorded` | with a record of a one-turn win |

use std::collections::BTreeSet;

use relay_mancala::{Answer, Outcome};
use relay_mancala_survey::Verdict;

use crate::{
    Result,
    verdicts::{ATLASES, Board, LONG_ROWS, ONE_HOLE, Region, Verdicts},
};

const OPENING: &str = "<!--=";
const CLOSING: &str = "<!---->";

pub struct Figures<'a> {
    pub verdicts: &'a Verdicts,
    pub recorded: &'a [Board],
}

impl Figures<'_> {
    /// A page with all of its figures worked out anew.
    pub fn fill(&self, page: &str) -> Result<String> {
        let mut pieces = page.split(OPENING);
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let parts = piece
                .split_once(CLOSING)
                .and_then(|(figure, rest)| Some((figure.split_once("-->")?.0, rest)));
            let (words, rest) = parts.ok_or(format!("a figure does not end in {CLOSING}"))?;
            filled += &format!("{OPENING}{words}-->{}{CLOSING}{rest}", self.figure(words)?);
        }
        Ok(filled)
    }

    fn figure(&self, text: &str) -> Result<String> {
        let mut words = text.split_whitespace().peekable();
        let kind = words.next();
        let [(_, two_players), (_, three_players)] = ATLASES;
        let region = match words.next_if(|word| ["P=3", "one-hole", "two-holes"].contains(word)) {
            None => two_players,
            Some("P=3") => three_players,
            Some("one-hole") => ONE_HOLE,
            Some(_) => Region { holes: 2..=2, ..LONG_ROWS },
        };
        let mut boards: Vec<Verdict> = self.verdicts.within(&region).collect();
        for word in words {
            let mut is_understood = true;
            boards.retain(|&board| {
                self.fits(word, region.players, board).unwrap_or_else(|| std::mem::take(&mut is_understood))
            });
            is_understood.ok_or(format!("`{word}` in the figure `{text}` means nothing"))?;
        }
        match kind {
            Some("count") => Ok(grouped(boards.len())),
            Some("holes") => Ok(listed(boards.iter().map(|board| board.holes as u64).collect())),
            Some("stones") => Ok(listed(boards.iter().map(|board| board.stones).collect())),
            _ => Err(format!("the figure `{text}` is neither a count nor a list").into()),
        }
    }

    fn fits(&self, word: &str, players: usize, board: Verdict) -> Option<bool> {
        let Verdict { holes, stones, one_turn, outcome } = board;
        Some(match word {
            "yes" => one_turn == Answer::Yes,
            "no" => one_turn == Answer::No,
            "open" => one_turn == Answer::Unknown,
            "win" => outcome == Some(Outcome::Win),
            "draw" => outcome == Some(Outcome::Draw),
            "loss" => outcome == Some(Outcome::Loss),
            "unsolved" => outcome.is_none(),
            "recorded" => self.recorded.contains(&(players, holes, stones)),
            _ => match word.strip_prefix("N>") {
                Some(least) => holes > least.parse().ok()?,
                None => {
                    stones
                        == word
                            .strip_prefix("K=")?
                            .split('+')
                            .map(|term| value(term, holes))
                            .sum::<Option<u64>>()?
                }
            },
        })
    }
}

/// Of a term such as `4`, `N` or `2N`.
fn value(term: &str, holes: usize) -> Option<u64> {
    match term.strip_suffix('N') {
        Some("") => Some(holes as u64),
        Some(factor) => Some(factor.parse::<u64>().ok()? * holes as u64),
        None => term.parse().ok(),
    }
}

/// Of a number below a million.
fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", number / 1000, number % 1000) }
}

/// Such as `2, 3, 5 to 34 and 36`.
fn listed(numbers: BTreeSet<u64>) -> String {
    let numbers = Vec::from_iter(numbers);
    let runs = numbers.chunk_by(|low, high| low + 1 == *high).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        short => short.iter().map(u64::to_string).collect(),
    });
    match &runs.collect::<Vec<_>>()[..] {
        [] => "none".into(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

#[test]
fn a_stale_figure_is_replaced_and_a_misspelt_one_refused() {
    let verdicts = Verdicts::new(vec![2, 3, 5, 6, 7, 9], Vec::new());
    let figures = Figures { verdicts: &verdicts, recorded: &[] };
    assert_eq!(
        figures
            .fill("K = <!--= stones one-hole yes -->1<!---->, not <!--= count one-hole no --><!---->.")
            .unwrap(),
        "K = <!--= stones one-hole yes -->2, 3, 5 to 7 and 9<!---->, not <!--= count one-hole no -->99,994<!---->."
    );
    for wrong in ["<!--= count yse -->1<!---->", "<!--= sum yes -->1<!---->", "<!--= count yes -->1"] {
        assert!(figures.fill(wrong).is_err(), "{wrong}");
    }
}
