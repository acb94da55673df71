//! The files of the page, which are inside the program.

use std::collections::HashMap;
use std::io::Write;
use std::sync::LazyLock;

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use include_dir::{Dir, File, include_dir};
use raceboard_play::hash_of;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

/// The page as a room's link gives it. It is the same, but finds its files one folder up.
pub(crate) const IN_A_ROOM: &str = "rooms/index.html";

/// A file, ready to be sent.
struct Prepared {
    plain: Bytes,
    gzipped: Bytes,
    tag: String,
}

static PREPARED: LazyLock<HashMap<String, Prepared>> = LazyLock::new(|| {
    let mut prepared = HashMap::new();
    for (name, text) in files() {
        if name == "index.html" {
            prepared.insert(
                IN_A_ROOM.to_owned(),
                Prepared::new(text.replace(r#"<base href="./""#, r#"<base href="../""#)),
            );
        }
        prepared.insert(name, Prepared::new(text.to_owned()));
    }
    prepared
});

/// Each file by its path. All are text.
pub(crate) fn files() -> Vec<(String, &'static str)> {
    let mut folders = vec![&PAGE];
    let mut found = Vec::new();
    let named = |file: &'static File| {
        Some((
            file.path().to_str()?.replace('\\', "/"),
            file.contents_utf8()?,
        ))
    };
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        found.extend(folder.files().filter_map(named));
    }
    found
}

impl Prepared {
    fn new(text: String) -> Self {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        let gzipped = encoder
            .write_all(text.as_bytes())
            .and_then(|()| encoder.finish());
        Self {
            gzipped: gzipped.expect("a vector takes any bytes").into(),
            tag: format!("W/\"{}\"", &hash_of(&text)[..16]),
            plain: text.into(),
        }
    }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/manifest+json",
    }
}

/// The answer to a request for a file.
pub(crate) fn respond(name: &str, request: &HeaderMap) -> Response {
    let Some(file) = PREPARED.get(name) else {
        return (StatusCode::NOT_FOUND, "There is no such page.\n").into_response();
    };
    let has = |name, word: &str| {
        request
            .get(name)
            .and_then(|value| value.to_str().ok())
            .is_some_and(|text| text.contains(word))
    };
    let headers = [
        (header::CONTENT_TYPE, media_type(name)),
        (header::ETAG, &file.tag),
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "accept-encoding"),
    ];
    if has(header::IF_NONE_MATCH, &file.tag) {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else if has(header::ACCEPT_ENCODING, "gzip") {
        (
            headers,
            [(header::CONTENT_ENCODING, "gzip")],
            file.gzipped.clone(),
        )
            .into_response()
    } else {
        (headers, file.plain.clone()).into_response()
    }
}
