//! Reading a line as people copy it, by playing it.

use crate::{
    Game, Hole, IllegalMove, InputError, Numbering, Position,
    error::excerpt,
    line_words::{Word, words},
};

/// The most moves of a reading that a message quotes.
const QUOTED_MOVES: usize = 8;

/// Reads and plays a line, and returns its moves and the game after them.
///
/// Moves are names or numbers. Spaces, commas, hyphens and the like part them, they may be numbered (`1. a3 2. a6`),
/// and digits may be run together where that can be read in one way only. With no `numbering`, numbers are on the
/// mover's side, and an error names any other numbering in which the line is legal.
///
/// ```
/// use relay_mancala_rules::{Game, Numbering, Preset, read_line};
///
/// let kalah = Game::start(Preset::Kalah.rules(), 2, 6, 4)?;
/// assert_eq!(read_line(&kalah, "3-6 9", Some(Numbering::Ring))?, read_line(&kalah, "362", None)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_line(
    start: &Game,
    text: &str,
    numbering: Option<Numbering>,
) -> Result<(Vec<Hole>, Game), InputError> {
    let words = words(text)?;
    let read = play(start, &words, numbering.unwrap_or(Numbering::Side));
    if numbering.is_some() || words.iter().all(|word| matches!(word, Word::Name(_))) {
        return read;
    }
    let others = || {
        let readings = Numbering::ALL[1..].iter().map(|&other| (other, play(start, &words, other)));
        readings.filter_map(|(other, read)| Some((other, read.ok()?.0)))
    };
    match read {
        Ok((line, end)) if line.len() == words.len() => Ok((line, end)),
        // Digits were taken apart, which another numbering may read as one number.
        Ok((line, end)) => match others().filter(|(_, other)| other.len() == words.len()).collect::<Vec<_>>()
        {
            rivals if rivals.is_empty() => Ok((line, end)),
            rivals => {
                Err(InputError::Ambiguous(choices([(Numbering::Side, line)].into_iter().chain(rivals))))
            }
        },
        Err(cause) => Err(match choices(others()) {
            choices if choices.is_empty() => cause,
            choices => InputError::OtherNumbering { cause: Box::new(cause), choices },
        }),
    }
}

fn choices(readings: impl Iterator<Item = (Numbering, Vec<Hole>)>) -> String {
    let choices = readings.map(|(numbering, line)| format!("{numbering} ({})", quoted(&line)));
    choices.collect::<Vec<_>>().join(" or ")
}

fn quoted(moves: &[impl ToString]) -> String {
    let start = moves.iter().take(QUOTED_MOVES).map(ToString::to_string);
    start.chain((moves.len() > QUOTED_MOVES).then(|| "…".into())).collect::<Vec<_>>().join(" ")
}

fn play(start: &Game, words: &[Word], numbering: Numbering) -> Result<(Vec<Hole>, Game), InputError> {
    let (mut line, mut game) = (Vec::with_capacity(words.len()), start.clone());
    let mut play_word = |word: Word, line: &mut Vec<Hole>| match word {
        Word::Name(hole) => Ok(game.play(hole).map(|_| line.push(hole))?),
        Word::Digits(digits) => {
            numbers(digits, numbering, start.position())?.into_iter().try_for_each(|number| {
                let hole = numbered_hole(number, numbering, game.position())?;
                Ok(game.play(hole).map(|_| line.push(hole))?)
            })
        }
    };
    for &word in words {
        play_word(word, &mut line)
            .map_err(|cause| InputError::Line { number: line.len() + 1, cause: Box::new(cause) })?;
    }
    Ok((line, game))
}

fn numbered_hole(number: usize, numbering: Numbering, board: &Position) -> Result<Hole, InputError> {
    numbering.hole(number, board).ok_or_else(|| match u16::try_from(number) {
        Ok(number) if numbering == Numbering::Side => {
            IllegalMove::NoSuchHole(Hole { side: board.mover(), number }).into()
        }
        _ => InputError::HoleNumber { found: number.to_string(), numbering },
    })
}

/// The numbers in a run of digits: one, unless the run is longer than any number of the board.
fn numbers(digits: &str, numbering: Numbering, board: &Position) -> Result<Vec<usize>, InputError> {
    let last = numbering.last(board);
    let width = last.max(1).ilog10() as usize + 1;
    let whole = digits.parse::<usize>().ok();
    if let Some(number) =
        whole.filter(|&number| digits.len() <= width || numbering.first() == 1 && number <= last)
    {
        return Ok(vec![number]);
    }
    // The holes' numbers that begin at a place, each with the place where it ends.
    let cuts = |from: usize| {
        let longest = if digits[from..].starts_with('0') { 1 } else { width };
        let numbers =
            (from + 1..=digits.len().min(from + longest)).map(move |to| (digits[from..to].parse(), to));
        numbers.filter_map(|(number, to)| {
            Some((number.ok().filter(|&it| numbering.hole(it, board).is_some())?, to))
        })
    };
    let mut is_readable_from = vec![true; digits.len() + 1];
    for from in (0..digits.len()).rev() {
        is_readable_from[from] = cuts(from).any(|(_, to)| is_readable_from[to]);
    }
    let reading = |prefers_long: bool| {
        let (mut numbers, mut from) = (Vec::new(), 0);
        while from < digits.len() {
            let mut cuts = cuts(from).filter(|&(_, to)| is_readable_from[to]);
            let (number, to) = if prefers_long { cuts.next_back() } else { cuts.next() }?;
            numbers.push(number);
            from = to;
        }
        Some(numbers)
    };
    match (reading(false), reading(true)) {
        (Some(short), Some(long)) if short == long => Ok(short),
        (Some(short), Some(long)) => {
            let alike = short.iter().zip(&long).take_while(|(short, long)| short == long).count();
            let from = if alike < QUOTED_MOVES - 1 { 0 } else { alike };
            let readings = [short, long]
                .map(|numbers| format!("{}{}", if from > 0 { "… " } else { "" }, quoted(&numbers[from..])));
            Err(InputError::RunTogether { found: excerpt(digits), readings: readings.join(" or ") })
        }
        _ => whole
            .map(|number| vec![number])
            .ok_or_else(|| InputError::HoleNumber { found: excerpt(digits), numbering }),
    }
}
