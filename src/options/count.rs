//! A whole number in an option.

use std::{
    fmt::Display,
    num::{IntErrorKind, ParseIntError},
    str::FromStr,
};

/// The rules enforce the limits; this names one only for a number that could never get that far.
pub fn count<T: FromStr<Err = ParseIntError>>(text: &str, limit: impl Display) -> Result<T, String> {
    text.trim().parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => format!("the limit is 1 to {limit}"),
        _ => format!("expected a whole number from 1 to {limit}, in digits"),
    })
}
