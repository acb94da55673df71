//! `analyse`.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use clap::{Args, ValueEnum};
use raceboard_core::{Draw, Position, PositionError, RandomStream, Term};
use raceboard_play::arena::{MAX_ROLLOUT_GAMES, Rollout};
use raceboard_play::coach::Coach;
use raceboard_play::{
    Computer, Error, EvaluatorKind, Player, Ranked, Ranking, Registry, RuleSet, Session, Setup,
    Watch,
};
use raceboard_presenter::words::explain::{self, Branches, TreeWords};
use raceboard_presenter::words::{narrate, table};
use serde_json::{Value, json};

use super::api::ranked_json;
use super::tree_formats;
use crate::arguments::{RulesArguments, Shared};
use crate::progress;

#[derive(Debug, Args)]
#[command(after_help = r#"Examples:
  raceboard analyse senet --draw 3
  raceboard analyse senet --set pawns=2 --position "10,23/1,12 0" --draw 2 --tree 2
  raceboard analyse senet --draw 3 --player search:depth=1,eval=squares --terms
  raceboard analyse backgammon --position XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10
  raceboard analyse ur --draw 2 --rollout 1000
  raceboard analyse ur --draw 2 --tree 2 --format dot | dot -Tsvg > tree.svg"#)]
pub(crate) struct Analyse {
    #[command(flatten)]
    rules: RulesArguments,
    /// JSON, or pawns seat by seat and then who draws, as in "2,26,off/1,3,5 0"; in backgammon also an XGID or a
    /// GNU Backgammon ID [default: the start].
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    /// The throw or card. It is left out if the position says it, or if cards are held.
    #[arg(long, value_name = "D")]
    draw: Option<String>,
    /// Who thinks [default: the search that gives hints, deepened to 4 moves if the tree asks for that].
    #[arg(long, value_parser = str::parse::<Player>)]
    player: Option<Player>,
    /// Show the tree that the search visited, so many moves deep.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=64))]
    tree: Option<u8>,
    /// Show the evaluation of each move's result term by term. It needs a hand-made evaluator.
    #[arg(long)]
    terms: bool,
    /// Play each move out so many times, with the luck taken off the results.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_ROLLOUT_GAMES))]
    rollout: Option<u64>,
    /// The number that decides a level's random choices, and the draws of a rollout.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Give the moves and the tree in sentences.
    #[arg(long)]
    screen_reader: bool,
    /// How to print it.
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    /// For people.
    Text,
    /// For scripts.
    Json,
    /// The tree alone, for Graphviz.
    Dot,
}

impl Analyse {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let rules = self.rules.load(registry)?;
        let threads = shared.threads();
        let session = self.session(&rules)?;
        let draw = session.draw().ok_or(Error::from(PositionError::Over))?;
        let tree_moves = self
            .tree
            .unwrap_or(if self.format == Format::Dot { 2 } else { 0 });
        let (player, mut computer) = self.thinker(&rules, tree_moves, threads)?;
        computer.value_every_move(true);
        computer.record_tree(tree_moves.max((self.format == Format::Dot).into()));
        if self.terms && computer.terms(&session.position())?.is_empty() {
            let problem =
                "--terms needs a hand-made evaluator, as in --player search:depth=1,eval=progress";
            return Err(Error::Input(problem.to_owned()).into());
        }
        let begun = Instant::now();
        let ranking = computer.think(
            &session.position(),
            draw,
            RandomStream::new(self.seed),
            &Watch::default(),
        )?;
        let seconds = begun.elapsed().as_secs_f64();
        let rollouts = self.roll_out(&session, &ranking, threads)?;
        let out = &mut io::BufWriter::new(io::stdout().lock());
        let tree = ranking.tree.as_ref().map(|tree| {
            (
                tree,
                TreeWords::new(&session, explain::Unit::of(&ranking), tree),
            )
        });
        if let Some(notice) = ranking
            .tree
            .as_ref()
            .and_then(explain::cut_notice)
            .filter(|_| self.format != Format::Text)
        {
            writeln!(io::stderr(), "{notice}")?;
        }
        match (self.format, tree) {
            (Format::Dot, Some((tree, words))) => tree_formats::write_dot(out, &words, tree)?,
            (Format::Json, _) => {
                let mut report = self.report(&session, &computer, &ranking)?;
                for (index, rollout) in rollouts.iter().enumerate() {
                    report["moves"][index]["rollout"] = json!(rollout.chance());
                    report["moves"][index]["rollout"]["counted"] = json!(rollout.counted());
                }
                report["player"] = json!(player);
                report["seconds"] = seconds.into();
                if let Some((tree, words)) = tree {
                    report["tree_moves"] = tree.moves.into();
                    report["tree_cut"] = tree.is_cut.into();
                    report["tree"] = tree_formats::json(rules.spec(), &words, &tree.root);
                }
                writeln!(out, "{report}")?;
            }
            _ => {
                let mut lines = vec![format!(
                    "{}. As {player} sees it:",
                    narrate::drew(&session, session.position().turn, draw)
                )];
                lines.extend(match self.screen_reader {
                    true => explain::spoken_ranking(&ranking),
                    false => explain::ranking(&session, session.position().turn, &ranking),
                });
                lines.push(explain::source(&ranking));
                lines.push(format!(
                    "{}, {}.",
                    explain::work(&ranking),
                    table::duration(seconds)
                ));
                lines.extend(explain::rollouts(&ranking, &rollouts));
                for ranked in ranking.moves.iter().filter(|_| self.terms) {
                    lines.push(format!(
                        "\nAfter {}, looking no further:",
                        ranked.choice.shown()
                    ));
                    lines.extend(term_lines(
                        &session,
                        &computer.terms(&ranked.choice.result)?,
                    ));
                }
                if let Some((tree, words)) = tree {
                    if self.player.is_none() && ranking.depth < tree_moves && tree_moves > 1 {
                        lines.push(format!(
                            "The tree ends at depth {}. Name a --player to search deeper.",
                            ranking.depth
                        ));
                    }
                    lines.push(String::new());
                    let drawn = shared
                        .look(registry.home())
                        .glyph(Branches::Unicode, Branches::Ascii);
                    let branches = if self.screen_reader {
                        Branches::Spoken
                    } else {
                        drawn
                    };
                    lines.extend(words.lines(tree, branches));
                }
                lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
            }
        }
        Ok(out.flush()?)
    }

    /// The rollout of each move, if that was asked for.
    fn roll_out(
        &self,
        session: &Session,
        ranking: &Ranking,
        threads: usize,
    ) -> Result<Vec<Rollout>, Error> {
        let Some(games) = self.rollout else {
            return Ok(Vec::new());
        };
        let team = session.spec().team(session.position().turn);
        let moves = Vec::from_iter(ranking.moves.iter().map(|ranked| ranked.choice.clone()));
        progress::follow(|watch| {
            let coach = Coach::new(session.rules(), threads, watch)?;
            coach.roll_out((team, &moves), games, self.seed, threads, watch)
        })
    }

    /// A game that stands at the decision, which gives the sides their names.
    fn session(&self, rules: &RuleSet) -> Result<Session, Error> {
        let read = |text: &String| rules.referee().read_situation(text);
        let (position, draw) = self.position.as_ref().map(read).transpose()?.unzip();
        let mut setup = Setup::new(rules.spec().seats().map(|_| Player::Human), 0);
        setup.position = position;
        setup.manual_draws = !rules.has_hands();
        if rules.has_hands() {
            self.check_hands(rules, position)?;
            setup.seed = self.seed;
        }
        let mut session = Session::new(rules.clone(), setup)?;
        match (&self.draw, draw.flatten()) {
            _ if session.is_over() || rules.has_hands() => {}
            (Some(name), _) => session.enter_draw(name)?,
            (None, Some(draw)) => session.enter(draw)?,
            (None, None) => {
                return Err(Error::Input(
                    "name the throw or card with --draw".to_owned(),
                ));
            }
        }
        Ok(session)
    }

    /// Refuses what cannot be asked where cards are held.
    fn check_hands(&self, rules: &RuleSet, position: Option<Position>) -> Result<(), Error> {
        let chance = &rules.spec().chance;
        chance
            .find_due(Default::default(), self.draw.as_deref())
            .map_err(Error::Input)?;
        match position {
            _ if self.tree.is_some_and(|moves| moves > 0) || self.format == Format::Dot => Err(
                Error::Input(explain::NO_TREE.trim_end_matches('.').to_lowercase()),
            ),
            Some(position) => Ok(rules.referee().choices(&position, Draw::HAND).map(drop)?),
            None => Ok(()),
        }
    }

    fn thinker(
        &self,
        rules: &RuleSet,
        tree_moves: u8,
        threads: usize,
    ) -> Result<(Player, Computer), Error> {
        match &self.player {
            Some(player @ (Player::Human | Player::Command(_))) => Err(Error::Input(format!(
                "only raceboard's own players can be looked into, not `{player}`"
            ))),
            Some(Player::Mcts(_)) if tree_moves > 0 => Err(Error::Input(
                "`mcts:` samples its draws, so it has no tree of them to show".to_owned(),
            )),
            Some(player) => {
                progress::prepare(rules, [player], threads)?;
                Ok((player.clone(), rules.computer(player, threads)?))
            }
            None => {
                let coach = progress::follow(|watch| Coach::new(rules, threads, watch))?;
                Ok((coach.player(tree_moves), coach.explainer(tree_moves)?))
            }
        }
    }

    fn report(
        &self,
        session: &Session,
        computer: &Computer,
        ranking: &Ranking,
    ) -> Result<Value, Error> {
        let entry = |ranked: &Ranked| {
            let mut entry = ranked_json(session.rules(), ranked);
            entry["gap"] = ranking.loss(&ranked.choice).into();
            if self.terms {
                let term = |term: Term| json!({"seat": term.seat.0, "label": term.label, "points": term.points});
                entry["terms"] = computer
                    .terms(&ranked.choice.result)?
                    .into_iter()
                    .map(term)
                    .collect();
            }
            Ok(entry)
        };
        Ok(json!({
            "rules": session.rules().id(),
            "moves": ranking.moves.iter().map(entry).collect::<Result<Value, Error>>()?,
            "evaluator": ranking.evaluator.map(EvaluatorKind::name),
            "depth": ranking.depth,
            "nodes": ranking.counts.nodes(),
            "counts": ranking.counts,
        }))
    }
}

/// Each seat's terms as a sum, with what earns each in brackets.
fn term_lines(session: &Session, terms: &[Term]) -> Vec<String> {
    let row = |seat| {
        let own = || terms.iter().filter(move |term| term.seat == seat);
        let parts: Vec<String> = own()
            .map(|term| format!("{} ({})", term.points, term.label))
            .collect();
        vec![
            format!("  {}", session.name(seat)),
            format!(
                "{} = {}",
                own().map(|term| term.points).sum::<f64>(),
                parts.join(" + ")
            ),
        ]
    };
    table::lines(2, &session.spec().seats().map(row).collect::<Vec<_>>())
}
