//! Messages as a page shows them.

/// A message without the folders of the home, which the user of a page never sees.
pub(super) fn in_plain_words(message: &str) -> String {
    let folders = ["variants/", "saves/finished/", "saves/", ""];
    let paths = folders
        .into_iter()
        .flat_map(|folder| ["Home/", "home/"].map(|home| format!("{home}{folder}")));
    paths.fold(message.to_owned(), |message, path| {
        message.replace(&path, "")
    })
}
