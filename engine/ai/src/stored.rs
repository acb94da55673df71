//! The header that tables and weights share, which ties a file to the rules that made it.
//!
//! A file is eight bytes of signature, a version and the header's length as little-endian 32-bit numbers, the header
//! as JSON, a CRC-32 of all that, and then its body.

use std::io::{self, Read};

use raceboard_core::Game;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

const LONGEST_HEADER: u32 = 1 << 20;

/// Why a stored table or network cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum StoredError {
    /// It is some other kind of file.
    #[error("it is not {0} of raceboard's")]
    Foreign(&'static str),
    /// A later release wrote it.
    #[error("it has format version {0}, which is newer than this raceboard reads; please upgrade")]
    Newer(u32),
    /// Its end is missing.
    #[error("it is cut short")]
    CutShort,
    /// Its contents do not match their checksum, or make no sense.
    #[error("it is damaged")]
    Damaged,
    /// It is whole, but belongs to another rule set.
    #[error("it was made for other rules")]
    OtherRules,
    /// The system could not read it.
    #[error("cannot read it: {0}")]
    Unreadable(io::Error),
}

impl From<io::Error> for StoredError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof {
            Self::CutShort
        } else {
            Self::Unreadable(error)
        }
    }
}

/// A rule set, by those of its options that affect play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    game: String,
    options: Value,
}

impl Fingerprint {
    /// The fingerprint of a rule set of `G`, from its options in their canonical spelling.
    pub fn new<G: Game>(options: &Map<String, Value>) -> Self {
        let mut options = options.clone();
        G::drop_inessentials(&mut options);
        let mut options = Value::from(options);
        drop_looks(&mut options);
        options.sort_all_objects();
        Self {
            game: G::INFO.name.to_owned(),
            options,
        }
    }

    /// A name for files that belong to these rules.
    pub fn file_stem(&self) -> String {
        format!(
            "{}-{:08x}",
            self.game,
            crc32fast::hash(self.options.to_string().as_bytes())
        )
    }

    /// The fingerprint as today's `G` spells it, which fills in any option that was added since it was written.
    fn respelled<G: Game>(self) -> Option<Self> {
        let mut options: Map<String, Value> = serde_json::from_value(self.options).ok()?;
        G::upgrade(&mut options);
        let rules: G::Rules = raceboard_core::json::typed(&options.into())
            .ok()
            .filter(|_| self.game == G::INFO.name)?;
        Some(Self::new::<G>(
            serde_json::to_value(rules).ok()?.as_object()?,
        ))
    }

    /// How many options differ, or `None` for another game.
    pub(crate) fn distance<G: Game>(&self, stored: &Self) -> Option<usize> {
        let stored = stored.clone().respelled::<G>()?;
        let [ours, theirs] = [self.options.as_object()?, stored.options.as_object()?];
        let keys = ours
            .keys()
            .chain(theirs.keys().filter(|key| !ours.contains_key(*key)));
        Some(
            keys.filter(|key| ours.get(*key) != theirs.get(*key))
                .count(),
        )
    }
}

/// How the sticks of a [`Throw`](raceboard_core::Throw) are drawn is no part of the play.
fn drop_looks(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_looks),
        Value::Object(fields) => {
            if fields.contains_key("distance") && fields.contains_key("weight") {
                fields.remove("light");
            }
            fields.values_mut().for_each(drop_looks);
        }
        _ => {}
    }
}

/// A kind of file.
pub(crate) struct Format {
    pub(crate) signature: [u8; 8],
    pub(crate) version: u32,
    pub(crate) called: &'static str,
}

impl Format {
    pub(crate) fn header(&self, contents: &impl Serialize) -> Vec<u8> {
        let text = serde_json::json!(contents).to_string();
        let mut bytes = [
            &self.signature[..],
            &self.version.to_le_bytes(),
            &(text.len() as u32).to_le_bytes(),
            text.as_bytes(),
        ]
        .concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a header, and leaves `source` at the body.
    pub(crate) fn read_header<T: DeserializeOwned>(
        &self,
        source: &mut impl Read,
    ) -> Result<T, StoredError> {
        let mut bytes = Vec::new();
        source.take(16).read_to_end(&mut bytes)?;
        if !self.signature.starts_with(&bytes[..bytes.len().min(8)]) {
            return Err(StoredError::Foreign(self.called));
        }
        let (&[_, _, version, length], _) = bytes.as_chunks() else {
            return Err(StoredError::CutShort);
        };
        match (u32::from_le_bytes(version), u32::from_le_bytes(length)) {
            (version, _) if version > self.version => return Err(StoredError::Newer(version)),
            (_, length) if length > LONGEST_HEADER => return Err(StoredError::Damaged),
            (_, length) => bytes.resize(16 + length as usize + 4, 0),
        }
        source.read_exact(&mut bytes[16..])?;
        serde_json::from_slice(&checked(&bytes, 0)?[16..]).map_err(|_| StoredError::Damaged)
    }
}

/// Some bytes without the CRC-32 that ends them, if it matches. The sum begins from `salt`.
pub(crate) fn checked(bytes: &[u8], salt: u32) -> Result<&[u8], StoredError> {
    let (body, sum) = bytes.split_last_chunk().ok_or(StoredError::CutShort)?;
    if checksum(body, salt) == *sum {
        Ok(body)
    } else {
        Err(StoredError::Damaged)
    }
}

pub(crate) fn checksum(bytes: &[u8], salt: u32) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(salt);
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}
