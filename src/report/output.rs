//! Writes files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::model::{Error, Result};

/// Replaces the file at `path` by `contents`, atomically.
pub fn save(path: impl AsRef<Path>, contents: &str) -> Result<()> {
    save_with(path, |file| file.write_all(contents.as_bytes()))
}

/// Replaces the file at `path` by what `write` writes. If that fails, the old file stays.
pub fn save_with(path: impl AsRef<Path>, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let path = path.as_ref();
    replace(path, write).map_err(|error| Error::input(format!("cannot write the file: {error}")).origin(path.display()))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let buffered = |file: &mut dyn Write| {
        let mut buffer = BufWriter::new(file);
        write(&mut buffer).and_then(|()| buffer.flush())
    };
    // Renaming would put a file in the place of a device or a pipe, or of the log to which the shell adds our output.
    let is_open = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream));
    match fs::metadata(path) {
        Ok(old) if is_open || !old.is_file() => return buffered(&mut File::options().append(true).open(path)?),
        // A rename asks only for leave to change the folder.
        Ok(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
    buffered(&mut file)?;
    file.commit()
}
