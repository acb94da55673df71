//! The recorded search tree, and `analyse`.

use std::sync::atomic::AtomicBool;

use raceboard_ai::{
    Budget, Edge, MAX_TREE_NODES, NodeKind, Plan, Progress, Searcher, Shortcut, TreeNode,
};
use raceboard_core::{Game, Spec, variant};
use raceboard_tests::Sandbox;
use serde_json::Value;

use crate::search::decisions;
use crate::{CROWDED_RING, assert_has};

/// Checks a node against its children, and counts the nodes that were cached and pruned.
fn adds_up(spec: &Spec, node: &TreeNode, shortcuts: &mut [usize; 2]) {
    let weighed = |team: usize, child: &TreeNode| match child.edge {
        Edge::Draw(_, probability) => probability * child.values[team],
        Edge::Move(_) => panic!("a move below a chance node"),
    };
    match node.kind {
        NodeKind::Chance if node.goes_deeper || node.shortcut == Some(Shortcut::Cached) => {
            assert!(node.children.is_empty())
        }
        NodeKind::Chance if node.shortcut.is_none() => {
            for team in 0..spec.teams() {
                let sum: f64 = node.children.iter().map(|child| weighed(team, child)).sum();
                assert!((sum - node.values[team]).abs() < 1e-9, "{sum} in {node:?}");
            }
        }
        NodeKind::Max | NodeKind::Min => {
            let team = spec.team(node.seat).index();
            let best = node
                .children
                .iter()
                .map(|child| child.values[team])
                .fold(f64::NEG_INFINITY, f64::max);
            assert!(
                (best - node.values[team]).abs() < 1e-9,
                "{best} in {node:?}"
            );
        }
        NodeKind::Chance => assert_eq!(node.shortcut, Some(Shortcut::Pruned)),
        NodeKind::Leaf => assert!(node.children.is_empty()),
    }
    node.shortcut
        .inspect(|&shortcut| shortcuts[usize::from(shortcut == Shortcut::Pruned)] += 1);
    for child in node.children.iter() {
        adds_up(spec, child, shortcuts);
    }
}

fn every_tree_adds_up<G: Game>(name: &str, changes: &[&str]) -> [usize; 2] {
    let game = variant::load::<G>(name, changes).unwrap();
    let never = AtomicBool::new(false);
    let mut shortcuts = [0; 2];
    let evaluator = Progress::new(game.spec());
    for (index, (node, seat, draw)) in decisions(&game, 100).into_iter().enumerate() {
        let depth = if game.spec().chance.is_deck() { 3 } else { 4 };
        let mut plan = Plan::new(if index % 3 == 0 {
            Budget::Nodes(2000)
        } else {
            Budget::Depth(depth)
        });
        let search =
            |plan| Searcher::default().analyse(&game, &evaluator, &node, draw, &plan, &never);
        let unrecorded = search(plan);
        plan.tree = 4;
        let recorded = search(plan);
        assert!(unrecorded.tree.is_none());
        assert_eq!(
            (&recorded.lines, recorded.counts),
            (&unrecorded.lines, unrecorded.counts)
        );
        let root = recorded.tree.unwrap().root;
        assert!(
            (root.values[game.spec().team(seat).index()] - unrecorded.lines[0].value).abs() < 1e-12
        );
        adds_up(game.spec(), &root, &mut shortcuts);
    }
    shortcuts
}

#[test]
fn every_node_follows_from_its_children_and_recording_changes_nothing() {
    let [cached, pruned] = every_tree_adds_up::<raceboard_senet::Senet>("kendall", &[]);
    assert!(cached > 0 && pruned > 0);
    every_tree_adds_up::<raceboard_ur::Ur>("finkel", &[]);
    every_tree_adds_up::<raceboard_oops::Oops>("classic", &["players=3"]);
    every_tree_adds_up::<raceboard_oops::Oops>("teams", &[]);
}

fn size(node: &Value) -> usize {
    1 + node["children"]
        .as_array()
        .unwrap()
        .iter()
        .map(size)
        .sum::<usize>()
}

#[test]
fn analyse_shows_a_sum_that_can_be_checked_in_every_format() {
    let sandbox = Sandbox::default();
    let command = "analyse senet --set pawns=2 --position '10,23/1,off 0' --draw 2 --player search:depth=2,eval=squares";
    let tree = &sandbox.output_json(&format!("{command} --tree 2 --format json"))["tree"];
    let chance = &tree["children"][0];
    let number = |value: &Value| value.as_f64().unwrap();
    let terms = chance["children"]
        .as_array()
        .unwrap()
        .iter()
        .map(|min| number(&min["probability"]) * number(&min["value"]));
    assert_eq!(
        [
            &tree["kind"],
            &chance["kind"],
            &chance["children"][0]["kind"]
        ],
        ["max", "chance", "min"]
    );
    assert_eq!(
        [number(&tree["value"]), terms.sum()],
        [121.0 + 484.0 - 2000.0 - 105.0 / 16.0; 2]
    );

    let text = sandbox.output(&format!("{command} --tree 2 --terms"), "");
    for part in [
        "10-12  CHANCE -1401.56",
        "x 6/16 =",
        "Depth 2:",
        "605 = 121",
    ] {
        assert_has(&text, part);
    }
    assert_eq!(
        sandbox
            .output(&format!("{command} --format dot"), "")
            .matches(" -> ")
            .count(),
        size(tree) - 1
    );
}

#[test]
fn a_tree_that_is_too_large_is_cut_with_a_message() {
    let command = format!(
        "analyse oops --position '{CROWDED_RING}' --draw 7 --player search:depth=4 --tree 4 --format json"
    );
    let run = Sandbox::default().run(&command, "");
    let report: Value = serde_json::from_str(&run.out).unwrap();
    assert_has(&run.err, "The tree is cut at");
    assert!(
        report["tree_cut"] == true
            && report["depth"] == 4
            && (100..=MAX_TREE_NODES).contains(&size(&report["tree"]))
    );
}
