//! A file that the user asked for: refused early if it cannot be written, and replaced whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{self, Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::exit::{Error, Result};

/// A path that could be written when it was checked.
pub struct OutputFile {
    path: PathBuf,
}

impl OutputFile {
    /// Refuses a path that cannot be written, before any time is spent on its content. Changes nothing.
    pub fn check(path: &Path) -> Result<Self> {
        let file = Self { path: path.to_owned() };
        file.try_out().map_err(|error| Error::bad_input(file.cannot_write(&error)))?;
        Ok(file)
    }

    /// The path as the user gave it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the file. If anything fails, an earlier file of that name stays as it was.
    pub fn write<T>(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
        self.replace(content).map_err(|error| Error::failed(self.cannot_write(&error)))
    }

    fn cannot_write(&self, error: &io::Error) -> String {
        format!("cannot write {}: {error}", self.path.display())
    }

    /// Devices and pipes are written in place: renaming over one would destroy it.
    fn is_stream(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|found| !found.is_file() && !found.is_dir())
    }

    fn try_out(&self) -> io::Result<()> {
        if self.is_stream() {
            return Ok(());
        }
        if self.path.is_dir() || self.path.to_string_lossy().ends_with(path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if self.path.try_exists()? {
            File::options().append(true).open(&self.path)?;
        }
        draft_beside(&self.destination()?).map(drop)
    }

    /// The file itself, if the path is a link to it.
    fn destination(&self) -> io::Result<PathBuf> {
        if self.path.exists() { self.path.canonicalize() } else { path::absolute(&self.path) }
    }

    fn replace<T>(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let fill = |file: &File| {
            let mut sink = BufWriter::new(file);
            content(&mut sink).and_then(|result| sink.flush().map(|()| result))
        };
        if self.is_stream() {
            return fill(&File::options().write(true).open(&self.path)?);
        }
        let destination = self.destination()?;
        let draft = draft_beside(&destination)?;
        if let Ok(earlier) = fs::metadata(&destination) {
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        let result = fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        draft.persist(destination)?;
        Ok(result)
    }
}

/// Opened as any new file is, so that it gets the usual permissions and not a temporary file's.
fn draft_beside(destination: &Path) -> io::Result<NamedTempFile> {
    let folder = destination.parent().unwrap_or(destination);
    tempfile::Builder::new().prefix(".mancala-").make_in(folder, |path| File::create_new(path))
}
