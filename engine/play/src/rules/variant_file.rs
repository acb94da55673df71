//! Writing variant files, and the schema that lets an editor complete them.

use std::path::Path;

use raceboard_core::Assignment;
use raceboard_core::variant::VERSION;
use serde_json::{Value, json};

use super::rule_set::RuleSet;

use super::json_layout;
use super::plugin::Plugin;
use super::registry::Registry;
use crate::error::Error;

impl Plugin {
    /// The JSON Schema of a variant file of this game.
    pub fn variant_schema(&self) -> Value {
        let info = self.info();
        let mut options = (self.schema)();
        options
            .as_object_mut()
            .map(|options| options.shift_remove("$schema"));
        make_partial(&mut options);
        let shipped: Vec<String> = info
            .variants
            .iter()
            .map(|(name, _)| format!("{}:{name}", info.name))
            .collect();
        json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": format!("A variant of {} for raceboard", info.title),
            "type": "object",
            "required": ["extends"],
            "additionalProperties": false,
            "properties": {
                "$schema": {"type": "string"},
                "version": {"const": VERSION, "description": "The version of this file's format."},
                "extends": {
                    "type": "string",
                    "description": "The rule set to start from: game:variant, one of your variants, or a path.",
                    "examples": shipped,
                },
                "name": {"type": "string", "description": "What the launcher calls it."},
                "about": {"type": "string", "description": "A line about it."},
                "rules": options,
            },
        })
    }
}

/// A variant gives only what it changes, in every object that is merged. The items of a list are not merged.
fn make_partial(schema: &mut Value) {
    let Some(schema) = schema.as_object_mut() else {
        return;
    };
    schema.shift_remove("required");
    schema
        .get_mut("additionalProperties")
        .into_iter()
        .for_each(make_partial);
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.values_mut().for_each(make_partial);
    }
}

impl Registry {
    /// Writes a new variant file that extends `base`, with every option spelled out after `changes`.
    /// Later changes to the base then do not reach it.
    pub fn write_variant(
        &self,
        path: &Path,
        base: &str,
        changes: &[Assignment],
    ) -> Result<(), Error> {
        self.write_options(path, base, changes, true)
    }

    /// Writes a new variant file that extends `base`, with only what `changes` make different.
    pub fn write_differences(
        &self,
        path: &Path,
        base: &str,
        changes: &[Assignment],
    ) -> Result<(), Error> {
        self.write_options(path, base, changes, false)
    }

    /// How a file at `path` names `base`: by its path from that file's folder, if it was named by a path.
    fn extends(&self, path: &Path, base: &str, original: &RuleSet) -> String {
        let store = self.home().store();
        if original.file.is_none() || !store.is_file(Path::new(base)) {
            return original.word().to_owned();
        }
        // Links are followed, since `..` follows them too.
        let real_folder = |file: &Path| {
            let whole = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
            store.canonical(whole.parent().unwrap_or(&whole))
        };
        let base =
            real_folder(Path::new(base)).join(Path::new(base).file_name().unwrap_or_default());
        let way = pathdiff::diff_paths(&base, real_folder(path)).unwrap_or(base);
        let way = way
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/");
        if way.contains('/') || way.ends_with(".json") {
            way
        } else {
            format!("./{way}")
        }
    }

    fn write_options(
        &self,
        path: &Path,
        base: &str,
        changes: &[Assignment],
        in_full: bool,
    ) -> Result<(), Error> {
        self.refuse_existing(path)?;
        let original = self.load(base)?;
        let rules = original.with(changes)?;
        let address = self.write_schema(rules.game().name, &rules.plugin.variant_schema())?;
        // The new file's folder must exist before the way from it can be told.
        self.home()
            .store()
            .probe(path)
            .map_err(Error::writing(path))?;
        let changed = rules.changes_over(&original.words).filter(|_| !in_full);
        let file = json!({
            "$schema": address,
            "version": VERSION,
            "extends": self.extends(path, base, &original),
            "name": path.file_stem().unwrap_or_default().to_string_lossy(),
            "about": format!("A variant of {}, {}.", rules.game_title(), original.name()),
            "rules": changed.unwrap_or_else(|| rules.options().clone()),
        });
        self.home()
            .store()
            .write(path, json_layout::file(&file, 2).as_bytes())
    }

    pub(super) fn refuse_existing(&self, path: &Path) -> Result<(), Error> {
        if self.home().store().exists(path) {
            return Err(Error::in_file(
                path,
                "it exists already, and will not be overwritten",
            ));
        }
        Ok(())
    }

    /// Keeps a schema in the user's home, and gives the address by which an editor finds it.
    pub(super) fn write_schema(&self, name: &str, schema: &Value) -> Result<Option<String>, Error> {
        let path = self.home().schema_file(name);
        let store = self.home().store();
        let address = store.address(&path);
        if address.is_some() {
            store.write(&path, format!("{schema:#}\n").as_bytes())?;
        }
        Ok(address)
    }
}
