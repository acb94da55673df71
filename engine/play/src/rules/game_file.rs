//! Writing game files, and their schema.

use std::path::Path;

use raceboard_core::variant::VERSION;
use raceboard_core::{Assignment, json};
use serde_json::{Map, Value, json};

use super::json_layout;
use super::registry::Registry;
use crate::error::Error;

/// A `heading`, and then the words that have a value.
fn text(heading: Value, words: Map<String, Value>) -> String {
    let mut file = heading;
    for (word, value) in words.into_iter().filter(|(_, value)| !value.is_null()) {
        file[word] = value;
    }
    json_layout::file(&file, 1)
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

    /// The whole file of a described game, with all that it extends and `changes` folded in.
    pub fn export<S: AsRef<str>>(&self, word: &str, changes: &[S]) -> Result<String, Error> {
        let rules = self.load_with(word, changes)?;
        if !rules.is_described() {
            return Err(Error::Input(format!(
                "{} is written in Rust, and has no game file. `raceboard rules new` writes a variant of it",
                rules.game_title()
            )));
        }
        // The designer's own words are far fewer than the canonical ones.
        let mut words = self
            .resolve(word, Path::new(""), &mut Vec::new())?
            .variant
            .rules;
        for change in Assignment::parse_all(changes)? {
            change.apply(&mut words)?;
        }
        let heading = json!({"version": VERSION, "game": rules.game_title(), "name": rules.name(), "about": rules.about()});
        Ok(text(heading, words))
    }

    /// Writes a new, small game file to begin from.
    pub fn write_starter(&self, path: &Path) -> Result<(), Error> {
        self.refuse_existing(path)?;
        let starter = self.file_plugin()?.info().starter.unwrap_or_default();
        let words = json::typed(&json::parse(starter.as_bytes())?)?;
        let address = self.write_schema("game", &self.game_file_schema()?)?;
        self.home()
            .store()
            .write(path, text(json!({"$schema": address}), words).as_bytes())
    }
}
