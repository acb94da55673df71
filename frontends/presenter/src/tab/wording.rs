//! Messages and files as a page names them.

use std::path::{MAIN_SEPARATOR_STR, Path};

use raceboard_play::Mirror;

/// A message without the folders of the home, which the user of a page never sees.
pub(super) fn in_plain_words(message: &str) -> String {
    let folders = ["variants/", "saves/finished/", "saves/", ""];
    let paths =
        folders.map(|folder| format!("{}/{folder}", Mirror::ROOT).replace('/', MAIN_SEPARATOR_STR));
    paths.iter().fold(message.to_owned(), |message, path| {
        message.replace(path, "")
    })
}

/// What a route calls a saved game.
pub(super) fn save_name(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
