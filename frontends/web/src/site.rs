//! What the tools around the page need of the program: its files for a static host, and the shape of its messages.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use raceboard_play::Registry;
use raceboard_presenter::tab::{Request, Response};
use schemars::JsonSchema;
use serde_json::Value;

use crate::page::Page;

/// Writes the page into a folder, and under `weights` those of every rule set that comes with the games.
pub fn write_site(registry: &Registry, folder: &Path) -> io::Result<()> {
    let page = Page::iter().filter_map(|name| Some((name.to_string(), Page::get(&name)?.data)));
    let mut files = BTreeMap::from_iter(page);
    let shipped = registry
        .entries()
        .into_iter()
        .filter(|entry| !entry.installed);
    for rules in shipped.filter_map(|entry| entry.rules.ok()) {
        let seated =
            (2..=raceboard_core::MAX_SEATS).filter_map(|seats| rules.with_seats(seats).ok());
        for (name, bytes) in seated.filter_map(|rules| rules.shipped_weights()) {
            files.insert(format!("weights/{name}"), bytes.into());
        }
    }
    for (name, bytes) in files {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
        std::fs::write(path, bytes)?;
    }
    Ok(())
}

/// The JSON Schema of all that the page and its engine say to each other.
pub fn message_schema() -> Value {
    #[derive(JsonSchema)]
    #[expect(dead_code, reason = "only its schema is wanted")]
    struct Messages {
        request: Request,
        response: Response,
    }
    let settings = schemars::generate::SchemaSettings::draft07().for_serialize();
    settings
        .into_generator()
        .into_root_schema_for::<Messages>()
        .to_value()
}
