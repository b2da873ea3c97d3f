//! The package's exceptions.

use std::fmt::Display;

use pyo3::{
    PyErr, create_exception,
    exceptions::{PyOSError, PyValueError},
};

create_exception!(
    relay_mancala,
    InputError,
    PyValueError,
    "A position, move, rule, question or proof makes no sense."
);
create_exception!(relay_mancala, StoreError, PyOSError, "A survey's store cannot be read or written.");

pub(crate) fn refused(cause: impl Display) -> PyErr {
    InputError::new_err(cause.to_string())
}
