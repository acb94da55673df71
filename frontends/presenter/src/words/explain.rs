//! A computer's search in words: its ranking, its work and its tree.

use raceboard_core::text::{count, list};
use raceboard_core::{Choice, Seat, Team};
use raceboard_play::arena::Rollout;
use raceboard_play::coach::{Mistake, Thresholds};
use raceboard_play::{
    Counts, Edge, EvaluatorKind, MAX_TREE_NODES, NodeKind, Ranked, Ranking, Scale, Session,
    Shortcut, Tree, TreeNode,
};

use super::{narrate, table};

/// What a ranking's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Winning chances.
    Chance,
    /// A lead in steps, on a scale of 0 to 100. It looks like a chance, but can be far from one.
    Lead,
    /// The points of a hand-made evaluator.
    Score,
}

impl Unit {
    /// That of a ranking.
    pub fn of(ranking: &Ranking) -> Self {
        match (ranking.scale, ranking.evaluator) {
            (Scale::Score, _) => Self::Score,
            (Scale::Chance, Some(EvaluatorKind::Progress)) => Self::Lead,
            (Scale::Chance, _) => Self::Chance,
        }
    }
}

/// A value in its unit, to so many decimal `places`: `58.21%`, or a plain score.
pub fn value(unit: Unit, value: f64, places: usize) -> String {
    let sign = if unit == Unit::Chance { "%" } else { "" };
    format!("{}{sign}", points(unit, value, places))
}

/// A value or a difference without its unit. A point of winning chance is one in a hundred.
pub fn points(unit: Unit, value: f64, places: usize) -> String {
    let points = if unit == Unit::Score {
        value
    } else {
        100.0 * value
    };
    // Adding nothing turns a negative zero into a plain one.
    format!("{:.places$}", points + 0.0)
}

/// Every move with its value, its gap to the best, and what follows from it.
pub fn ranking(session: &Session, mover: Seat, ranking: &Ranking) -> Vec<String> {
    let unit = Unit::of(ranking);
    let row = |(
        rank,
        Ranked {
            choice,
            value: worth,
            bound,
            ..
        },
    ): (usize, &Ranked)| {
        let gap = Some(ranking.loss(choice))
            .filter(|&gap| gap > 0.0)
            .map(|gap| format!("-{}", points(unit, gap, 2)));
        let worth = format!(
            "{}{}",
            if *bound { "at most " } else { "" },
            value(unit, *worth, 2)
        );
        vec![
            format!("{rank}."),
            choice.shown().to_owned(),
            worth,
            gap.unwrap_or_else(|| "best".to_owned()),
        ]
    };
    let heading = table::heading(&[
        "",
        "move",
        if unit == Unit::Chance {
            "chance"
        } else {
            "score"
        },
        "gap",
    ]);
    let rows: Vec<_> = std::iter::once(heading)
        .chain((1..).zip(&ranking.moves).map(row))
        .collect();
    let effects = ranking
        .moves
        .iter()
        .map(|ranked| narrate::effects(session, mover, ranked.choice.trips()));
    let lines = table::lines(2, &rows)
        .into_iter()
        .zip(std::iter::once(String::new()).chain(effects));
    lines
        .map(|(line, effects)| format!("{line}  {effects}").trim_end().to_owned())
        .collect()
}

/// The same for a screen reader: a sentence for each move.
pub fn spoken_ranking(ranking: &Ranking) -> Vec<String> {
    let sentence = |(rank, ranked): (usize, &Ranked)| {
        let bound = if ranked.bound { "at most " } else { "" };
        let worth = value(Unit::of(ranking), ranked.value, 1);
        format!(
            "Number {rank} is {}, worth {bound}{worth}.",
            ranked.choice.shown()
        )
    };
    (1..).zip(&ranking.moves).map(sentence).collect()
}

/// Each team's winning chance.
pub fn chances(session: &Session, chances: &raceboard_play::Values) -> String {
    let teams = (0..session.spec().teams() as u8).map(Team);
    let share = |team| {
        format!(
            "{} {}",
            narrate::team(session, team),
            table::percent(chances[team.index()])
        )
    };
    format!(
        "Winning chances: {}.",
        teams.map(share).collect::<Vec<_>>().join(", ")
    )
}

/// Whose values a ranking holds.
pub fn source(ranking: &Ranking) -> String {
    match ranking.evaluator {
        Some(EvaluatorKind::Table) => "The chances are exact, from the solved table.".to_owned(),
        Some(EvaluatorKind::Playouts) => "The chances are shares of random games.".to_owned(),
        Some(EvaluatorKind::Learned) => "The chances are estimates of the learned evaluator.".to_owned(),
        Some(EvaluatorKind::Progress) => {
            "The scores are those of the progress evaluator, which only counts steps. They are not chances."
                .to_owned()
        }
        Some(EvaluatorKind::HandMade(name)) => format!("The scores are those of the {name} evaluator."),
        None => "An outside program gives no values.".to_owned(),
    }
}

/// What is said to somebody who asks for a tree where cards are held.
pub const NO_TREE: &str = "With hidden hands there is no tree: the search tries random deals of the unseen cards instead.";

/// How deep a search went and what it visited, without a full stop.
pub fn work(ranking: &Ranking) -> String {
    let Counts {
        choices,
        chance,
        leaves,
        cache_hits,
        cutoffs,
        ..
    } = ranking.counts;
    format!(
        "Depth {}: {} nodes ({choices} max or min, {chance} chance, {leaves} leaf), {}, {}",
        ranking.depth,
        ranking.counts.nodes(),
        count(cache_hits as usize, "cache hit"),
        count(cutoffs as usize, "cut-off")
    )
}

/// What the tutor says of a move that has not been played yet, if it is a blunder.
pub fn warning(
    ranking: &Ranking,
    thresholds: Thresholds,
    choice: &Choice,
    written: &str,
) -> Option<String> {
    let loss = ranking.loss(choice);
    (thresholds.mistake(loss) == Some(Mistake::Blunder)).then(|| {
        format!(
            "{} is a blunder: it gives away {} points of winning chance.",
            written,
            points(Unit::of(ranking), loss, 1)
        )
    })
}

/// A rollout's winning chance with the reach of its interval, as in `58.1+-0.3`.
pub fn rollout(rollout: &Rollout) -> String {
    let chance = rollout.chance();
    let reach = (chance.high - chance.value).max(chance.value - chance.low);
    format!("{:.1}+-{:.1}", 100.0 * chance.value, 100.0 * reach)
}

/// A sentence for the rollout of each of a ranking's moves, in their order.
pub fn rollouts(ranking: &Ranking, rollouts: &[Rollout]) -> Vec<String> {
    let sentence = |(ranked, rollout): (&Ranked, &Rollout)| {
        let [chance, counted] = [rollout.chance(), rollout.counted()];
        let percent = |share| value(Unit::Chance, share, 2);
        format!(
            "Played out, {} wins {} ({} to {}). Counting wins alone gives {} to {}.",
            ranked.choice.shown(),
            percent(chance.value),
            percent(chance.low),
            percent(chance.high),
            percent(counted.low),
            percent(counted.high)
        )
    };
    ranking.moves.iter().zip(rollouts).map(sentence).collect()
}

/// What a kind of node is called.
pub fn kind_name(kind: NodeKind) -> &'static str {
    match kind {
        NodeKind::Max => "max",
        NodeKind::Min => "min",
        NodeKind::Chance => "chance",
        NodeKind::Leaf => "leaf",
    }
}

/// What must be said of a tree that was recorded less deep than was asked for.
pub fn cut_notice(tree: &Tree) -> Option<String> {
    let moves = count(tree.moves.into(), "move");
    tree.is_cut
        .then(|| format!("The tree is cut at {moves}, since one more would pass the limit of {MAX_TREE_NODES} nodes."))
}

/// How a tree's shape is shown in lines of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branches {
    /// With box-drawing characters.
    Unicode,
    /// With `+` and `|`.
    Ascii,
    /// By saying each node's level, for a screen reader.
    Spoken,
}

/// Puts the nodes of one tree into words, with every value from the root mover's side.
#[derive(Clone, Copy, Debug)]
pub struct TreeWords<'a> {
    session: &'a Session,
    unit: Unit,
    team: Team,
}

impl<'a> TreeWords<'a> {
    /// The words for a tree of this game.
    pub fn new(session: &'a Session, unit: Unit, tree: &Tree) -> Self {
        Self {
            session,
            unit,
            team: session.spec().team(tree.root.seat),
        }
    }

    /// A node's value as a number.
    pub fn number(&self, node: &TreeNode) -> f64 {
        node.values[self.team.index()]
    }

    /// A node's value.
    pub fn value(&self, node: &TreeNode) -> String {
        value(self.unit, self.number(node), 2)
    }

    /// A node's value, after `<=` or `>=` if it is only a bound.
    pub fn bounded_value(&self, node: &TreeNode) -> String {
        let bound = match (
            node.shortcut,
            self.session.spec().team(node.seat) == self.team,
        ) {
            (Some(Shortcut::Pruned), true) => "<=",
            (Some(Shortcut::Pruned), false) => ">=",
            _ => "",
        };
        format!("{bound}{}", self.value(node))
    }

    /// What leads to a node: `Gold threw 3`, or a move.
    pub fn edge(&self, node: &TreeNode) -> String {
        match &node.edge {
            Edge::Draw(draw, _) => narrate::drew(self.session, node.seat, *draw),
            Edge::Move(choice) => choice.shown().to_owned(),
        }
    }

    /// The odds of the draw that leads to a node, as in `4/16`.
    pub fn odds(&self, node: &TreeNode) -> Option<String> {
        let chance = &self.session.spec().chance;
        let discards = node.position.discards;
        let Edge::Draw(draw, ..1.0) = node.edge else {
            return None;
        };
        Some(format!(
            "{}/{}",
            chance.left(discards, draw),
            chance.total_left(discards)
        ))
    }

    /// A word for why there is less below a node than one might expect.
    pub fn mark(&self, node: &TreeNode) -> Option<&'static str> {
        match node.shortcut {
            Some(Shortcut::Cached) => Some("cached"),
            Some(Shortcut::Pruned) => Some("pruned"),
            None => node.goes_deeper.then_some("deeper"),
        }
    }

    /// All else that there is to say of a node, in a few words.
    pub fn remarks(&self, node: &TreeNode) -> String {
        let spec = self.session.spec();
        // With more than two teams a rival does not minimise: it looks to its own chance.
        let own = (spec.teams() > 2 && spec.team(node.seat) != self.team).then(|| {
            format!(
                "{} has {}",
                self.session.name(node.seat),
                value(self.unit, node.values[spec.team(node.seat).index()], 2)
            )
        });
        let skipped =
            (!node.skipped.is_empty()).then(|| format!("pruned: {}", node.skipped.join(" ")));
        self.mark(node)
            .map(String::from)
            .into_iter()
            .chain(own)
            .chain(skipped)
            .collect::<Vec<_>>()
            .join("; ")
    }

    /// How a node came by its value, in full sentences.
    pub(crate) fn derivation(&self, node: &TreeNode) -> String {
        let worth = self.value(node);
        let name = self.session.name(node.seat);
        let number = |child: &TreeNode| points(self.unit, self.number(child), 2);
        let how = match node.kind {
            _ if node.shortcut == Some(Shortcut::Cached) => {
                format!("This position came up before, so its {worth} is from the cache.")
            }
            _ if node.goes_deeper => {
                format!("The search went on below here, unrecorded, and found {worth}.")
            }
            NodeKind::Chance => {
                let term = |child| {
                    format!(
                        "{} x {}",
                        self.odds(child).unwrap_or_else(|| "1".to_owned()),
                        number(child)
                    )
                };
                format!(
                    "{} = {worth}.",
                    node.children
                        .iter()
                        .map(term)
                        .collect::<Vec<_>>()
                        .join(" + ")
                )
            }
            NodeKind::Min if self.session.spec().teams() > 2 => {
                format!("{name} picks the move that is best for {name}, which leaves {worth}.")
            }
            NodeKind::Max | NodeKind::Min => {
                let end = if node.kind == NodeKind::Max {
                    "highest"
                } else {
                    "lowest"
                };
                format!(
                    "{name} picks the {end} of {}: {worth}.",
                    count(node.children.len(), "move")
                )
            }
            NodeKind::Leaf => {
                format!("The search stops here, and the position is judged at {worth}.")
            }
        };
        let pruned = (node.shortcut == Some(Shortcut::Pruned)).then(|| {
            format!(" Pruned: {name} has a better move already, so this is only a bound.")
        });
        let skipped = (!node.skipped.is_empty())
            .then(|| format!(" Not searched: {}.", list(&node.skipped, "and")));
        format!(
            "{how}{}{}",
            pruned.unwrap_or_default(),
            skipped.unwrap_or_default()
        )
    }

    /// The whole tree, a node to a line.
    pub fn lines(&self, tree: &Tree, branches: Branches) -> Vec<String> {
        let mut lines = vec![format!(
            "Values are for {}.",
            narrate::team(self.session, self.team)
        )];
        match branches {
            Branches::Spoken => self.speak(&tree.root, 0, &mut lines),
            _ => self.write(&tree.root, ["", ""], branches, &mut lines),
        }
        lines.extend(cut_notice(tree));
        lines
    }

    fn speak(&self, node: &TreeNode, level: usize, lines: &mut Vec<String>) {
        let odds = self
            .odds(node)
            .map(|odds| format!(", with odds of {}", odds.replace('/', " in ")));
        let worth = self
            .bounded_value(node)
            .replace("<=", "at most ")
            .replace(">=", "at least ");
        let remarks = Some(self.remarks(node))
            .filter(|text| !text.is_empty())
            .map(|text| format!("; {text}"));
        lines.push(format!(
            "Level {level}: {}{}, a {} node worth {worth}{}.",
            self.edge(node),
            odds.unwrap_or_default(),
            kind_name(node.kind),
            remarks.unwrap_or_default()
        ));
        for child in &node.children {
            self.speak(child, level + 1, lines);
        }
    }

    /// `stems` begin the node's own line, and those of all below it.
    fn write(
        &self,
        node: &TreeNode,
        stems: [&str; 2],
        branches: Branches,
        lines: &mut Vec<String>,
    ) {
        let worth = match (self.odds(node), &node.edge) {
            (Some(odds), Edge::Draw(_, probability)) => {
                format!(
                    "{} x {odds} = {}",
                    self.value(node),
                    value(self.unit, probability * self.number(node), 3)
                )
            }
            _ => self.bounded_value(node),
        };
        let remarks = Some(self.remarks(node))
            .filter(|text| !text.is_empty())
            .map(|text| format!("  ({text})"));
        let kind = kind_name(node.kind).to_uppercase();
        lines.push(format!(
            "{}{}  {kind} {worth}{}",
            stems[0],
            self.edge(node),
            remarks.unwrap_or_default()
        ));
        for (place, child) in (1..).zip(&node.children) {
            let forks = match (place < node.children.len(), branches) {
                (true, Branches::Unicode) => ["├─ ", "│  "],
                (false, Branches::Unicode) => ["└─ ", "   "],
                (true, _) => ["+- ", "|  "],
                (false, _) => ["`- ", "   "],
            };
            let [own, below] = forks.map(|fork| format!("{}{fork}", stems[1]));
            self.write(child, [&own, &below], branches, lines);
        }
    }
}
