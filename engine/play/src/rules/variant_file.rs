//! Writing variant files, and the schema that lets an editor complete them.

use std::path::Path;

use raceboard_core::variant::VERSION;
use serde_json::{Value, json};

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
    pub fn write_variant<S: AsRef<str>>(
        &self,
        path: &Path,
        base: &str,
        changes: &[S],
    ) -> Result<(), Error> {
        if self.home().store().exists(path) {
            return Err(Error::in_file(
                path,
                "it exists already, and will not be overwritten",
            ));
        }
        let rules = self.load_with(base, changes)?;
        let original = self.load(base)?;
        let schema = self.home().schema_file(rules.game().name);
        self.home().store().write(
            &schema,
            format!("{:#}\n", rules.plugin.variant_schema()).as_bytes(),
        )?;
        let whole = |path: &Path| {
            std::path::absolute(path)
                .unwrap_or_else(|_| path.to_owned())
                .to_string_lossy()
                .into_owned()
        };
        let address = whole(&schema)
            .replace('\\', "/")
            .replace('%', "%25")
            .replace(' ', "%20")
            .replace('#', "%23");
        let file = json!({
            "$schema": format!("file:///{}", address.trim_start_matches('/')),
            "version": VERSION,
            // A relative path would be read from the new file's folder.
            "extends": if Path::new(base).is_file() { whole(Path::new(base)) } else { original.id().to_owned() },
            "name": path.file_stem().unwrap_or_default().to_string_lossy(),
            "about": format!("A variant of {}, {}.", rules.game().title, original.name()),
            "rules": rules.options(),
        });
        self.home()
            .store()
            .write(path, format!("{}\n", layout(&file, 0)).as_bytes())
    }
}

/// JSON with a line for each option, throw and card.
fn layout(value: &Value, depth: usize) -> String {
    let (items, brackets): (Vec<String>, _) = match value {
        Value::Array(items) => (
            items.iter().map(|item| layout(item, depth + 1)).collect(),
            ['[', ']'],
        ),
        Value::Object(fields) => (
            fields
                .iter()
                .map(|(key, field)| format!("{}: {}", json!(key), layout(field, depth + 1)))
                .collect(),
            ['{', '}'],
        ),
        plain => return plain.to_string(),
    };
    let [open, close] = brackets;
    let indent = "  ".repeat(depth);
    if depth > 1 && !items.iter().any(|item| item.contains('{')) {
        format!("{open}{}{close}", items.join(", "))
    } else {
        format!(
            "{open}\n{indent}  {}\n{indent}{close}",
            items.join(&format!(",\n{indent}  "))
        )
    }
}
