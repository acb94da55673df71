//! Reading within a limit, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// Reads a file of at most `megabytes`. An endless one is refused as soon as it passes that.
pub(crate) fn read(path: &Path, megabytes: u64) -> Result<Vec<u8>, Error> {
    let (limit, mut bytes) = (megabytes << 20, Vec::new());
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    match read.map_err(|cause| Error::in_file(path, format!("cannot read it: {cause}")))? as u64 {
        size if size > limit => Err(Error::in_file(
            path,
            format!("it is larger than the limit of {megabytes} MB"),
        )),
        _ => Ok(bytes),
    }
}

/// Replaces a file with `bytes`, or leaves it as it was.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_with(path, |file| file.write_all(bytes))
}

/// Replaces a file with whatever `fill` writes, or leaves it as it was. Its folder is made if need be.
pub(crate) fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), Error> {
    let attempt = || {
        // Through a link, it is the target that must be replaced.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if fs::metadata(&path).is_ok_and(|existing| !existing.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        fill(draft.as_file_mut())?;
        draft.as_file().sync_data()?;
        draft
            .persist(&path)
            .map(drop)
            .map_err(|failure| failure.error)
    };
    attempt().map_err(|cause| Error::Write {
        path: path.to_owned(),
        cause,
    })
}

/// The files in a folder that end in `extension`, in order of name. A folder that cannot be read has none.
pub(crate) fn list(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let wanted = |path: &PathBuf| {
        path.extension()
            .is_some_and(|end| end.eq_ignore_ascii_case(extension))
            && path.is_file()
    };
    let mut paths: Vec<PathBuf> = paths.filter(wanted).collect();
    paths.sort();
    paths
}
