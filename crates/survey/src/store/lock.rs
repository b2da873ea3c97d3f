//! The sole right to add to a store.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::cannot_open;
use crate::Error;

/// The system's lock on a file beside the store, which ends with the process however that ends.
/// A lock on the store itself would get in the way of SQLite's own.
#[derive(Debug)]
pub(super) struct Lock {
    path: PathBuf,
    file: Handle,
}

impl Lock {
    /// This lock and SQLite's journal are both found by the store's name, so it must have only one.
    pub fn take(store: &Path) -> Result<Self, Error> {
        let names = count_names(store).map_err(cannot_open(store))?;
        (names <= 1).ok_or_else(|| Error::HardLinked(store.into()))?;
        let mut path = fs::canonicalize(store).map_err(cannot_open(store))?;
        path.as_mut_os_string().push("-lock");
        loop {
            let file = File::options().read(true).append(true).create(true).open(&path);
            let file = file.and_then(Handle::from_file).map_err(cannot_open(store))?;
            match file.as_file().try_lock() {
                Ok(()) if is_named(&file, &path).map_err(cannot_open(store))? => {
                    return Ok(Self { path, file });
                }
                // A run that ended just now removed the file that was opened here.
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => return Err(Error::InUse(store.into())),
                Err(TryLockError::Error(cause)) => return Err(cannot_open(store)(cause)),
            }
        }
    }

    /// Takes the lock anew if its file was removed or replaced, after which it would keep nobody out.
    pub fn renew(&mut self, store: &Path) -> Result<(), Error> {
        if !is_named(&self.file, &self.path).map_err(cannot_open(store))? {
            *self = Self::take(store)?;
        }
        Ok(())
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if is_named(&self.file, &self.path).unwrap_or(false) {
            // One that stays behind does no harm.
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn is_named(file: &Handle, path: &Path) -> io::Result<bool> {
    match Handle::from_path(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(false),
        named => Ok(named? == *file),
    }
}

/// Does not open the file: closing it would release this process's SQLite locks.
#[cfg(unix)]
fn count_names(path: &Path) -> io::Result<u64> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&fs::metadata(path)?))
}

#[cfg(windows)]
fn count_names(path: &Path) -> io::Result<u64> {
    Ok(winapi_util::file::information(File::open(path)?)?.number_of_links())
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use super::*;

    #[test]
    fn a_lock_whose_file_was_replaced_neither_counts_nor_removes_the_new_one() {
        let folder = tempfile::tempdir().unwrap();
        let store = &folder.path().join("s.db");
        fs::write(store, "").unwrap();
        let mut first = Lock::take(store).unwrap();
        fs::remove_file(&first.path).unwrap();
        first.renew(store).unwrap();
        assert_matches!(Lock::take(store), Err(Error::InUse(_)));

        fs::remove_file(&first.path).unwrap();
        let second = Lock::take(store).unwrap();
        assert_matches!(first.renew(store), Err(Error::InUse(_)));
        drop(first);
        assert_matches!(Lock::take(store), Err(Error::InUse(_)));
        drop(second);
        assert_matches!(Lock::take(store), Ok(_));
    }
}
