//! The tables and weights that belong to a rule set, in the user's home.

use std::fs::File;
use std::path::{Path, PathBuf};

use raceboard_ai::{StoredError, Tie};

use crate::{Error, files};

/// A folder of one kind of file, each tied to the rules that made it.
pub(crate) struct Shelf<'a> {
    pub(crate) folder: PathBuf,
    pub(crate) extension: &'static str,
    pub(crate) tie: &'a Tie,
}

impl Shelf<'_> {
    /// Where a new file for these rules goes.
    pub(crate) fn path(&self) -> PathBuf {
        self.folder
            .join(format!("{}.{}", self.tie.file_stem(), self.extension))
    }

    /// The file for these rules, whatever it is called. A fault is reported only in the one that has their name.
    pub(crate) fn find<T>(
        &self,
        open: impl Fn(File) -> Result<T, StoredError>,
    ) -> Result<Option<(T, PathBuf)>, Error> {
        let (own, attempt) = (self.path(), |path: &Path| open(File::open(path)?));
        match own.is_file().then(|| attempt(&own)) {
            Some(Ok(found)) => Ok(Some((found, own))),
            Some(Err(StoredError::OtherRules)) | None => {
                Ok(files::list(&self.folder, self.extension)
                    .into_iter()
                    .find_map(|path| Some((attempt(&path).ok()?, path))))
            }
            Some(Err(fault)) => Err(Self::fault(&own, &fault)),
        }
    }

    pub(crate) fn fault(path: &Path, fault: &StoredError) -> Error {
        Error::in_file(
            path,
            format!("{fault}. Delete it, and it can be made again"),
        )
    }
}
