//! Standard output and standard error, either of which may close at any time.

use std::{
    fmt::Display,
    io::{self, BufWriter, ErrorKind, StdoutLock, Write},
    sync::atomic::{AtomicBool, Ordering},
};

use serde::Serialize;

use crate::exit::{Error, Result, Status};

/// Buffered standard output.
pub type Out = BufWriter<StdoutLock<'static>>;

static CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether the reader of standard output has gone, so that there is no point in printing more.
pub fn is_closed() -> bool {
    CLOSED.load(Ordering::Relaxed)
}

/// Writes to standard output. A closed pipe is no error, but see [`is_closed`].
pub fn print(write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => CLOSED.store(true, Ordering::Relaxed),
        written => written.map_err(|error| Error::failed(format!("cannot write the output: {error}")))?,
    }
    Ok(())
}

/// Prints one JSON object on one line.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

impl Error {
    /// Tells the user, on standard error.
    pub fn report(self) -> Status {
        note(format_args!("error: {self}"));
        self.status
    }
}

/// Writes a line to standard error. If that fails there is nobody left to tell.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
