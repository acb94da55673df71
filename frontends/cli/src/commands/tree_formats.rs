//! A search tree as JSON and for Graphviz.

use std::io::{self, Write};

use raceboard_core::Spec;
use raceboard_play::{Edge, NodeKind, Shortcut, Tree, TreeNode};
use raceboard_presenter::words::explain::{TreeWords, kind_name};
use serde_json::{Value, json};

pub(super) fn json(spec: &Spec, words: &TreeWords, node: &TreeNode) -> Value {
    let mut entry =
        json!({"kind": kind_name(node.kind), "value": words.number(node), "seat": node.seat.0});
    match &node.edge {
        Edge::Draw(draw, probability) => {
            entry["draw"] = json!(spec.chance.outcome(*draw).name);
            entry["probability"] = json!(probability);
        }
        Edge::Move(choice) => entry["move"] = json!(choice.notation),
    }
    entry["position"] = node.position.to_text(spec).into();
    if spec.teams() > 2 {
        entry["values"] = node.values[..spec.teams()].into();
    }
    let flags = [
        ("cached", node.shortcut == Some(Shortcut::Cached)),
        ("pruned", node.shortcut == Some(Shortcut::Pruned)),
        ("deeper", node.goes_deeper),
    ];
    for (flag, _) in flags.into_iter().filter(|&(_, is_set)| is_set) {
        entry[flag] = true.into();
    }
    if !node.skipped.is_empty() {
        entry["skipped"] = json!(node.skipped);
    }
    entry["children"] = node
        .children
        .iter()
        .map(|child| json(spec, words, child))
        .collect();
    entry
}

pub(super) fn write_dot(out: &mut dyn Write, words: &TreeWords, tree: &Tree) -> io::Result<()> {
    writeln!(
        out,
        "digraph search {{\n  rankdir=LR;\n  label={};",
        quoted(&[words.edge(&tree.root)])
    )?;
    write_node(out, words, &tree.root, &mut 0)?;
    writeln!(out, "}}")
}

/// Writes a node and all below it, numbered from `next`.
fn write_node(
    out: &mut dyn Write,
    words: &TreeWords,
    node: &TreeNode,
    next: &mut usize,
) -> io::Result<()> {
    let number = std::mem::replace(next, *next + 1);
    let look = match node.kind {
        NodeKind::Max => "shape=box, fillcolor=palegreen",
        NodeKind::Min => "shape=box, fillcolor=lightpink",
        NodeKind::Chance => "shape=ellipse, fillcolor=lightyellow",
        NodeKind::Leaf => "shape=plaintext, fillcolor=white",
    };
    let label = quoted(&[
        format!("{} {}", kind_name(node.kind), words.bounded_value(node)),
        words.remarks(node),
    ]);
    let style = if node.shortcut.is_some() {
        "filled,dashed"
    } else {
        "filled"
    };
    writeln!(
        out,
        "  n{number} [label={label}, {look}, style=\"{style}\"];"
    )?;
    node.children.iter().try_for_each(|child| {
        let label = quoted(&[words.edge(child), words.odds(child).unwrap_or_default()]);
        writeln!(out, "  n{number} -> n{next} [label={label}];")?;
        write_node(out, words, child, next)
    })
}

/// Those lines that are not empty, as one string of the DOT language.
fn quoted(lines: &[String]) -> String {
    let escape = |line: &String| {
        line.replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('&', "&amp;")
    };
    format!(
        "\"{}\"",
        lines
            .iter()
            .filter(|line| !line.is_empty())
            .map(escape)
            .collect::<Vec<_>>()
            .join("\\n")
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_label_cannot_end_its_string() {
        let label = super::quoted(&[
            r#"a"]; b [x="\"#.to_owned(),
            String::new(),
            "&lt;".to_owned(),
        ]);
        assert_eq!(label, r#""a\"]; b [x=\"\\\n&amp;lt;""#);
    }
}
