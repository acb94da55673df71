//! The text of a game file, and the game that it makes or the mistake that it has.

use std::borrow::Borrow;

use raceboard_core::json::{self, JsonError};
use raceboard_play::{Error, Home, Link, Registry, RuleSet};
use schemars::JsonSchema;
use serde::Serialize;

use super::Words;
use crate::words::narrate;

/// A game file at one moment of its making.
#[derive(Debug)]
pub struct Draft {
    text: String,
    words: Option<Words>,
    rules: Result<RuleSet, Mistake>,
}

/// Why a draft cannot be played.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Mistake {
    /// As a sentence.
    pub text: String,
    /// The word that is to blame, such as `draw.count`. It is empty if the file as a whole is.
    pub word: String,
}

impl Mistake {
    /// Whether it lies in the word with this `path`. A title may have dots, so it is the path that is spelled out.
    pub(super) fn is_within(&self, path: &[impl Borrow<str>]) -> bool {
        let word = self.word.replace('[', ".").replace(']', "");
        format!("{word}.").starts_with(&(path.join(".") + "."))
    }

    fn in_the_file(error: &impl std::fmt::Display) -> Self {
        Self {
            text: narrate::sentence(error),
            word: String::new(),
        }
    }

    /// The word that a `fault` blames, or else the whole file for its `error`.
    fn of(fault: Option<&JsonError>, error: &Error) -> Self {
        match fault.and_then(JsonError::blame) {
            Some((word, problem)) => Self {
                text: narrate::sentence(&problem),
                word: word.to_owned(),
            },
            None => Self::in_the_file(error),
        }
    }
}

impl Draft {
    /// Reads any text.
    pub fn new(registry: &Registry, text: String) -> Self {
        let words = json::parse_file(text.as_bytes(), "a game file")
            .and_then(|file| json::typed::<Words>(&file));
        let rules = match &words {
            Ok(words) if words.contains_key("extends") || !words.contains_key("game") => {
                Err(Mistake::in_the_file(
                    &"a whole game has a `game`, which is its title, and extends no other",
                ))
            }
            Ok(words) => load(registry, words)
                .map_err(|error| Mistake::of(registry.fault_in(&text).as_ref(), &error)),
            Err(error) => Err(Mistake::in_the_file(error)),
        };
        Self {
            text,
            words: words.ok(),
            rules,
        }
    }

    /// Refuses a text that no link could hold.
    pub(super) fn check_size(text: &str) -> Result<(), Error> {
        match text.len() > Link::LARGEST {
            true => Err(Error::Input(format!(
                "the workshop takes files of up to {} KB",
                Link::LARGEST >> 10
            ))),
            false => Ok(()),
        }
    }

    /// The file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its words, unless it is not even JSON.
    pub(super) fn words(&self) -> Option<&Words> {
        self.words.as_ref()
    }

    /// Whether it only changes another rule set.
    pub fn is_variant(&self) -> bool {
        self.words()
            .is_some_and(|words| words.contains_key("extends"))
    }

    /// What its game is called.
    pub fn title(&self) -> String {
        let title = self.words().and_then(|words| words.get("game")?.as_str());
        raceboard_core::text::printable(title.unwrap_or("A game"))
    }

    /// Its game, or its mistake.
    pub fn rules(&self) -> Result<&RuleSet, &Mistake> {
        self.rules.as_ref()
    }

    /// The same for whoever needs the game.
    pub fn playable(&self) -> Result<&RuleSet, Error> {
        let refusal =
            |mistake: &Mistake| Error::Input(format!("first mend the mistake. {}", mistake.text));
        self.rules().map_err(refusal)
    }
}

/// A draft is loaded by its link, so whatever is played or shared is just what a friend would get. It has a home
/// of its own, so that what is learned of it goes when it does.
pub(super) fn load(registry: &Registry, words: &Words) -> Result<RuleSet, Error> {
    let link = Link::of(words.clone().into())?;
    registry.with_home(Home::in_memory()).load(&link.to(""))
}
