//! Options whose values are the words of an enum.

use std::{ffi::OsStr, marker::PhantomData, str::FromStr};

use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use relay_mancala::InputError;

/// Leaves the reading to the enum, which knows its aliases, and lists its words in help and completions.
#[derive(Clone)]
pub struct WordParser<T>(pub Vec<&'static str>, pub PhantomData<T>);

impl<T: FromStr<Err = InputError> + Clone + Send + Sync + 'static> TypedValueParser for WordParser<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        if let Err(InputError::Word { .. }) = value.to_string_lossy().parse::<T>() {
            // This error suggests the likeliest word.
            PossibleValuesParser::new(&self.0).parse_ref(command, arg, value)?;
        }
        StringValueParser::new().try_map(|word| word.parse::<T>()).parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

/// The parser for one of the rules' word enums.
macro_rules! words {
    ($name:ident) => {
        $crate::options::words::WordParser::<$name>(
            $name::ALL.iter().map(|value| value.word()).collect(),
            std::marker::PhantomData,
        )
    };
}
pub(super) use words;
