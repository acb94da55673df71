//! A rule set as one file that needs no other, to send to somebody or to make another game from.

use raceboard_core::json;
use raceboard_core::variant::{VERSION, Variant, overlay};
use serde_json::json;

use super::changes::difference;
use super::link::Link;
use super::plugin::Options;
use super::rule_set::RuleSet;
use crate::error::Error;

impl RuleSet {
    /// Whether it is one of a game's own variants, with any changes. Every raceboard has those.
    pub fn is_shipped(&self) -> bool {
        let game = self.game();
        let is_this = |(name, _): &(&str, _)| self.word() == format!("{}:{name}", game.name);
        game.variants.iter().any(is_this)
    }

    /// The link that holds it.
    pub fn link(&self) -> Result<Link, Error> {
        match self.nearest_variant() {
            Some((variant, rules)) => Link::of(json!({
                "version": VERSION,
                "extends": format!("{}:{variant}", self.game().name),
                "name": self.name(),
                "about": self.about(),
                "rules": rules,
            })),
            None => Link::of(self.own_file().into()),
        }
    }

    /// The shipped variant of its game that it differs least from, with those differences.
    fn nearest_variant(&self) -> Option<(&'static str, Options)> {
        let compare = |&(name, _): &(&'static str, _)| {
            let words = Variant::shipped(self.game(), name).ok()?.rules;
            Some((name, self.changes_over(&words)?))
        };
        let all = self.game().variants.iter().filter_map(compare);
        all.min_by_key(|(_, changes)| changes.len())
    }

    /// What a variant must say to make these rules of some others, which are given as they were written.
    pub(super) fn changes_over(&self, base: &Options) -> Option<Options> {
        let compiled = |words| {
            Some(
                self.library
                    .compile(&self.plugin, words)
                    .ok()?
                    .options
                    .clone(),
            )
        };
        let few = difference(self.options(), &compiled(base.clone())?);
        let mut changed = base.clone();
        overlay(&mut changed, few.clone());
        // An option that the base leaves out may have a default that follows one of the changes.
        Some(match compiled(changed).as_ref() == Some(self.options()) {
            true => few,
            false => difference(self.options(), base),
        })
    }

    /// The whole game file of these rules, or else of their game's twin, if it has one.
    pub fn game_file(&self) -> Option<Options> {
        match self.is_described() {
            true => Some(self.own_file()),
            false => json::typed(&json::parse(self.game().twin?.as_bytes()).ok()?).ok(),
        }
    }

    /// The designer's own words are far fewer than the canonical ones.
    fn own_file(&self) -> Options {
        let heading = [
            ("version", json!(VERSION)),
            ("game", json!(self.game_title())),
            ("name", json!(self.name())),
            ("about", json!(self.about())),
        ];
        let heading = heading.map(|(word, value)| (word.to_owned(), value));
        let words = self.words.iter().filter(|(_, value)| !value.is_null());
        let words = words.map(|(word, value)| (word.clone(), value.clone()));
        heading.into_iter().chain(words).collect()
    }

    /// Whether two rule sets have the same moves in every position. Their names, looks and openings may differ.
    pub fn plays_as(&self, other: &Self) -> bool {
        self.engine.fingerprint() == other.engine.fingerprint()
    }
}
