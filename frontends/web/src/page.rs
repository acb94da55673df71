//! The files of the page, which are inside the program.

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "page"]
pub(crate) struct Page;

/// The answer to a request for a file.
pub(crate) fn respond(name: &str, request: &HeaderMap) -> Response {
    let Some(file) = Page::get(name) else {
        return (StatusCode::NOT_FOUND, "There is no such page.\n").into_response();
    };
    let tag = format!("W/\"{}\"", hex::encode(&file.metadata.sha256_hash()[..8]));
    let headers = [
        (header::CONTENT_TYPE, file.metadata.mimetype()),
        (header::ETAG, &tag),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    match request.get(header::IF_NONE_MATCH) {
        Some(known) if *known == tag => (StatusCode::NOT_MODIFIED, headers).into_response(),
        _ => (headers, file.data).into_response(),
    }
}

/// The page as a room's link gives it. It is the same, but finds its files one folder up.
pub(crate) async fn in_a_room() -> impl IntoResponse {
    let index = Page::get("index.html").expect("the page has an index");
    let text =
        String::from_utf8_lossy(&index.data).replace(r#"<base href="./""#, r#"<base href="../""#);
    ([(header::CACHE_CONTROL, "no-cache")], Html(text))
}
