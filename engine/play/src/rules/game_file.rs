//! Writing game files, and their schema.

use std::path::Path;

use raceboard_core::json::{self, JsonError};
use raceboard_core::variant::{VERSION, Variant};
use serde_json::{Map, Value, json};

use super::json_layout;
use super::registry::Registry;
use crate::error::Error;

/// A game file or a variant, laid out for a person to read.
pub fn file_text(file: &Value) -> String {
    json_layout::file(file, if file.get("extends").is_some() { 2 } else { 1 })
}

impl Registry {
    /// The JSON Schema of a game file.
    pub fn game_file_schema(&self) -> Result<Value, Error> {
        let mut schema = (self.file_plugin()?.schema)();
        schema["title"] = "A game for raceboard".into();
        schema["required"] = json!(["game", "board", "route"]);
        let words = &mut schema["properties"];
        words["$schema"] = json!({"type": "string"});
        words["version"] =
            json!({"const": VERSION, "description": "The version of this file's format."});
        words["name"] =
            json!({"type": "string", "description": "What the launcher calls this rule set."});
        words["about"] = json!({"type": "string", "description": "A line about it."});
        Ok(schema)
    }

    /// What is wrong with a game file, in a form that tells which word is to blame.
    pub fn fault_in(&self, text: &str) -> Option<JsonError> {
        let build = self.file_plugin().ok()?.build;
        Variant::parse(text.as_bytes())
            .and_then(|file| build(file.rules))
            .err()
    }

    /// The whole file of a described game, with all that it extends and `changes` folded in.
    pub fn export<S: AsRef<str>>(&self, word: &str, changes: &[S]) -> Result<String, Error> {
        let rules = self.load_with(word, changes)?;
        if !rules.is_described() {
            return Err(Error::Input(format!(
                "{} is written in Rust, and has no game file. `raceboard rules new` writes a variant of it",
                rules.game_title()
            )));
        }
        Ok(file_text(&json!(rules.game_file())))
    }

    /// Writes a new, small game file to begin from.
    pub fn write_starter(&self, path: &Path) -> Result<(), Error> {
        self.refuse_existing(path)?;
        let starter = self.file_plugin()?.info().starter.unwrap_or_default();
        let words: Map<String, Value> = json::typed(&json::parse(starter.as_bytes())?)?;
        let address = self.write_schema("game", &self.game_file_schema()?)?;
        let heading = address.map(|address| ("$schema".to_owned(), address.into()));
        let file = Map::from_iter(heading.into_iter().chain(words));
        self.home()
            .store()
            .write(path, file_text(&file.into()).as_bytes())
    }
}
