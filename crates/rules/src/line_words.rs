//! The text of a line, cut into hole names and runs of digits.

use crate::{Hole, InputError, TypedMove, error::excerpt, notation::is_padding};

/// What stands between two separators.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Word<'a> {
    Name(Hole),
    /// One number, or several that are run together.
    Digits(&'a str),
}

fn is_separator(c: char) -> bool {
    is_padding(c) || ",;|/→\"'“”‘’[](){}".contains(c)
}

/// The number of a move or a turn at the start of a piece, as in `12.`, `12...` and `12:`, and the rest.
fn split_label(piece: &str) -> Option<(u64, &str)> {
    let (digits, marked) = piece.split_at(piece.find(|c: char| !c.is_ascii_digit())?);
    let rest = marked.trim_start_matches(['.', '…', ':', ')']);
    (rest.len() < marked.len()).then_some((digits.parse().ok()?, rest))
}

/// The pieces between separators. A `)` is kept where it can only close the number of a move.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let has_brackets = text.contains('(');
    let pieces = text.split(move |c| is_separator(c) && (c != ')' || has_brackets));
    pieces.flat_map(|piece| piece.split("->")).filter(|piece| !matches!(*piece, "" | "-" | "–" | "—"))
}

/// Cuts a line into its words. The numbers of numbered moves are checked and left out.
pub(crate) fn words(text: &str) -> Result<Vec<Word<'_>>, InputError> {
    let mut pieces = pieces(text).peekable();
    // Without a space, only 1 can begin the count: 3.6 is more likely two moves.
    let is_numbered = pieces
        .peek()
        .and_then(|first| split_label(first))
        .is_some_and(|(label, rest)| label == 1 || !rest.starts_with(|c: char| c.is_ascii_digit()));
    let (mut words, mut latest) = (Vec::new(), None::<(u64, usize)>);
    while let Some(mut piece) = pieces.next() {
        if is_numbered && let Some((label, rest)) = split_label(piece) {
            let follows = |(last, start): (u64, usize)| {
                words.len() > start && label.checked_sub(last) <= Some(1) && label >= last
            };
            let has_move = !rest.is_empty() || pieces.peek().is_some();
            (latest.is_none_or(follows) && has_move).ok_or(InputError::MoveNumber(label))?;
            (latest, piece) = (Some((label, words.len())), rest);
        }
        if pieces.peek().is_none() {
            piece = piece.strip_suffix('.').unwrap_or(piece);
        }
        let number = words.len() + 1;
        let refusal = || InputError::Line { number, cause: Box::new(InputError::HoleName(excerpt(piece))) };
        if !piece.is_empty() {
            piece.split(['-', '–', '—']).try_for_each(|part| push(&mut words, part)).ok_or_else(refusal)?;
        }
    }
    Ok(words)
}

/// Takes digits, or names that may be run together. Marks of praise and blame are dropped.
fn push<'a>(words: &mut Vec<Word<'a>>, part: &'a str) -> Option<()> {
    let mut rest =
        Some(part.trim_end_matches(['!', '?'])).filter(|rest| !rest.is_empty() && rest.is_ascii())?;
    if rest.bytes().all(|byte| byte.is_ascii_digit()) {
        words.push(Word::Digits(rest));
        return Some(());
    }
    while !rest.is_empty() {
        let length = 1 + rest[1..].bytes().take_while(u8::is_ascii_digit).count();
        words.push(Word::Name(rest[..length].parse().ok()?));
        rest = &rest[length..];
    }
    Some(())
}

/// Reads hole names, and numbers on the mover's side, without a board. [`read_line`](crate::read_line) reads more.
pub fn parse_line(text: &str) -> Result<Vec<TypedMove>, InputError> {
    let typed = |(number, word)| match word {
        Word::Name(hole) => Ok(TypedMove::from(hole)),
        Word::Digits(digits) => {
            digits.parse().map_err(|cause| InputError::Line { number, cause: Box::new(cause) })
        }
    };
    (1..).zip(words(text)?).map(typed).collect()
}
