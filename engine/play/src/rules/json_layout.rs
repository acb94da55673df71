//! JSON laid out for people to edit.

use serde_json::{Value, json};

/// A longer list of texts, such as the picture of a board, gets a line for each.
const WIDEST_LIST: usize = 40;

/// A file with a line for each option, throw and card. What lies deeper than `flat_from` goes on one line,
/// unless it holds objects.
pub(super) fn file(value: &Value, flat_from: usize) -> String {
    layout(value, 0, flat_from) + "\n"
}

fn layout(value: &Value, depth: usize, flat_from: usize) -> String {
    let inner = |value| layout(value, depth + 1, flat_from);
    let (items, [open, close]): (Vec<String>, _) = match value {
        Value::Array(items) => (items.iter().map(inner).collect(), ['[', ']']),
        Value::Object(fields) => {
            let field = |(key, field)| format!("{}: {}", json!(key), inner(field));
            (fields.iter().map(field).collect(), ['{', '}'])
        }
        plain => return plain.to_string(),
    };
    let line = items.join(", ");
    let is_picture = flat_from == 1 && value[0].is_string() && line.len() > WIDEST_LIST;
    if items.is_empty() || (depth >= flat_from && !line.contains(['{', '\n']) && !is_picture) {
        return format!("{open}{line}{close}");
    }
    let indent = "  ".repeat(depth);
    format!(
        "{open}\n{indent}  {}\n{indent}{close}",
        items.join(&format!(",\n{indent}  "))
    )
}
