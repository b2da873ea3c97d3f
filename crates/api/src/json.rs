//! JSON that JavaScript reads without loss: its numbers are exact only to 2^53, and counts reach 10^17.

use serde::{Serialize, Serializer};
use serde_json::Value;

/// A number of stones, written as a decimal string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Count(pub(crate) u64);

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

pub(crate) fn counts(cells: &[u64]) -> Vec<Count> {
    cells.iter().copied().map(Count).collect()
}

pub(crate) fn text(reply: &impl Serialize) -> String {
    serde_json::to_string(reply).expect("replies are plain data")
}

/// One of the library's answers, with every integer turned into a string.
pub(crate) fn lossless(answer: &impl Serialize) -> Value {
    fn quote(value: &mut Value) {
        match value {
            Value::Number(number) if !number.is_f64() => *value = number.to_string().into(),
            Value::Array(items) => items.iter_mut().for_each(quote),
            Value::Object(fields) => fields.values_mut().for_each(quote),
            _ => {}
        }
    }
    let mut value = serde_json::to_value(answer).expect("answers are plain data");
    quote(&mut value);
    value
}
