//! A whole rule set in the fragment of a link: its JSON, deflated with a checksum, in URL-safe base 64.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use raceboard_core::json;
use serde_json::Value;

use crate::error::Error;

/// What follows the address of a site, before the version.
const MARK: &str = "#/open/";
const VERSION: u32 = 1;
const BEST_COMPRESSION: u8 = 9;

/// A variant of a shipped rule set, or a game file, that needs nothing else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub(super) file: Value,
}

impl Link {
    /// The most bytes of JSON that a link holds.
    pub const LARGEST: usize = 64 << 10;

    /// The link of a file.
    pub fn of(mut file: Value) -> Result<Self, Error> {
        // It names a folder of its writer's computer.
        file.as_object_mut()
            .map(|words| words.shift_remove("$schema"));
        match file.to_string().len() > Self::LARGEST {
            true => Err(too_large()),
            false => Ok(Self { file }),
        }
    }

    /// Reads a link to any site, unless `text` is no such link at all.
    pub fn read(text: &str) -> Option<Result<Self, Error>> {
        text.split_once(MARK)
            .map(|(_, payload)| Self::unpack(payload))
    }

    /// Reads what follows `open/`.
    pub fn unpack(payload: &str) -> Result<Self, Error> {
        let damaged = || {
            Error::input("this link is cut short or damaged. Ask for it again, and copy all of it")
        };
        // Mail programs break long lines.
        let payload = String::from_iter(payload.split_whitespace());
        let payload = Self::out_of_sentence(&payload);
        let (version, packed) = payload.split_once('/').ok_or_else(damaged)?;
        match version.parse() {
            Ok(VERSION) => {}
            Ok(0) | Err(_) => return Err(damaged()),
            Ok(_) => {
                return Err(Error::input(
                    "this link was made by a newer raceboard, which it needs",
                ));
            }
        }
        let packed = BASE64.decode(packed).map_err(|_| damaged())?;
        let text = decompress_to_vec_zlib_with_limit(&packed, Self::LARGEST);
        let text = text.map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => too_large(),
            _ => damaged(),
        })?;
        Self::of(json::parse(&text).map_err(|_| damaged())?)
    }

    /// Any link, a room's too, without the punctuation that a sentence has put after it.
    pub fn out_of_sentence(link: &str) -> &str {
        link.trim_end_matches(['.', ',', ')', '>', '!', '?'])
    }

    /// The link for the page at `site`. With no site it is the fragment alone, which the command line takes too.
    pub fn to(&self, site: &str) -> String {
        let packed = compress_to_vec_zlib(self.file.to_string().as_bytes(), BEST_COMPRESSION);
        let site = site.split('#').next().unwrap_or_default();
        let is_whole = site.is_empty() || site.ends_with('/') || site.ends_with(".html");
        let slash = if is_whole { "" } else { "/" };
        format!("{site}{slash}{MARK}{VERSION}/{}", BASE64.encode(packed))
    }

    /// The file that it holds.
    pub fn file(&self) -> &Value {
        &self.file
    }
}

fn too_large() -> Error {
    Error::Input(format!(
        "a link holds at most {} KB of rules",
        Link::LARGEST >> 10
    ))
}
