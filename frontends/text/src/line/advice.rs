//! Hints, the tutor, and the computer's thinking.

use std::io;

use raceboard_core::text::{count, quote};
use raceboard_core::{Choice, Draw, Team};
use raceboard_play::coach::Coach;
use raceboard_play::{Error, Ranked, Thought, Watch};

use super::{LineMode, Next, Prompt};
use crate::explain::{self, TreeWords};
use crate::{narrate, table};

impl LineMode<'_> {
    /// How many moves deep a tree is shown unless another number is given.
    pub const TREE_MOVES: u8 = 2;

    /// The reply to one of the commands that ask what the computer thinks.
    pub(super) fn advise(&mut self, command: &str, rest: &str) -> Result<String, Error> {
        let moves = |usual: u8| match rest.to_lowercase().as_str() {
            "" => Ok(usual),
            "on" => Ok(Self::TREE_MOVES),
            "off" => Ok(0),
            _ => rest.parse().map_err(|_| {
                Error::Input(format!(
                    "{} is not on, off or a number of moves",
                    quote(rest)
                ))
            }),
        };
        let (session, watch) = (&self.session, &Watch::default());
        Ok(match command {
            "tutor" => {
                self.tutor = moves((!self.tutor).into())? > 0;
                format!(
                    "The tutor is {}.",
                    if self.tutor {
                        "on, and will ask before a blunder"
                    } else {
                        "off"
                    }
                )
            }
            "debug" => {
                self.debug = moves(if self.debug == 0 { Self::TREE_MOVES } else { 0 })?;
                match self.debug {
                    0 => "Debug is off.".to_owned(),
                    moves => format!(
                        "Debug is on, with trees {} deep.",
                        count(moves.into(), "move")
                    ),
                }
            }
            "chances" => {
                let chances = self
                    .coach()?
                    .chances(&session.position(), session.draw(), watch)?;
                let team = |team: u8| {
                    format!(
                        "{} {}",
                        narrate::team(session, Team(team)),
                        table::percent(chances[usize::from(team)])
                    )
                };
                format!(
                    "Winning chances: {}.",
                    (0..session.spec().teams() as u8)
                        .map(team)
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            }
            "tree" => {
                let moves = moves(Self::TREE_MOVES)?;
                let mut computer = session.rules().computer(&self.coach()?.player(moves), 1)?;
                computer.value_every_move();
                computer.record_tree(moves);
                self.describe(&computer.think(
                    &session.position(),
                    self.draw()?,
                    session.whim(),
                    watch,
                )?)
            }
            _ => self
                .ranking(
                    &self
                        .coach()?
                        .rank(&session.position(), self.draw()?, watch)?,
                )
                .join("\n"),
        })
    }

    fn coach(&self) -> Result<Coach, Error> {
        Coach::new(self.session.rules(), self.threads, &Watch::default())
    }

    fn draw(&self) -> Result<Draw, Error> {
        let noun = narrate::draw_noun(self.session.spec());
        self.session
            .draw()
            .ok_or_else(|| Error::Input(format!("type the {noun} first")))
    }

    /// A table, or for a screen reader a sentence for each move.
    fn ranking(&self, thought: &Thought) -> Vec<String> {
        let sentence = |(rank, ranked): (usize, &Ranked)| {
            let worth = explain::value(thought.scale, ranked.value, 1);
            format!(
                "Number {rank} is {}, worth {}{worth}.",
                ranked.choice.notation,
                if ranked.bound { "at most " } else { "" }
            )
        };
        if self.spoken {
            (1..).zip(&thought.moves).map(sentence).collect()
        } else {
            explain::ranking(&self.session, thought)
        }
    }

    /// A thought about the present decision in full. It leaves out the time, so that a seed repeats the output.
    pub(super) fn describe(&self, thought: &Thought) -> String {
        let tree = thought.tree.iter().flat_map(|tree| {
            TreeWords::new(&self.session, thought.scale, tree).lines(tree, self.look)
        });
        let lines = self
            .ranking(thought)
            .into_iter()
            .chain([explain::work(thought) + "."]);
        lines.chain(tree).collect::<Vec<_>>().join("\n")
    }

    /// Plays a person's move, unless the tutor has something to say first.
    pub(super) fn propose(&mut self, choice: &Choice, said: &mut Prompt) -> io::Result<Next> {
        if self.tutor && !self.session.is_forced() && said.warned.as_ref() != Some(&choice.notation)
        {
            let judge = || {
                let coach = self.coach()?;
                let thought =
                    coach.rank(&self.session.position(), self.draw()?, &Watch::default())?;
                Ok::<_, Error>(explain::warning(&thought, coach.thresholds(), choice))
            };
            if let Some(warning) =
                judge().unwrap_or_else(|error| Some(format!("The tutor cannot judge it: {error}.")))
            {
                said.warned = Some(choice.notation.clone());
                return self
                    .say(&format!("{warning} Type it again to play it, or hint."))
                    .map(|()| Next::Ask);
            }
        }
        self.make_move(&choice.notation, false)
    }
}
