//! The engine of the static site: a `Visit` in a Web Worker. `build-site` makes the site with it.
#![cfg(target_family = "wasm")]

use std::collections::VecDeque;
use std::time::Duration;

use raceboard_core::{Luck, Position};
use raceboard_play::{Computer, Error, Home, Mirror, Registry, Rules, Surroundings, Watch};
use raceboard_presenter::Job;
use raceboard_presenter::visit::Visit;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;

    /// The names of the site's files of weights.
    #[wasm_bindgen(js_name = weightNames)]
    fn weight_names() -> Vec<String>;

    /// One of those files, unless it cannot be had.
    #[wasm_bindgen(js_name = fetchWeights)]
    fn fetch_weights(name: &str) -> Option<Vec<u8>>;
}

struct Browser;

impl Surroundings for Browser {
    fn now(&self) -> Duration {
        Duration::from_millis(now() as u64)
    }

    fn weights(&self, prefix: &str) -> Result<Vec<Vec<u8>>, Error> {
        let offline = || {
            Error::Failed("the computer has yet to fetch what it knows of this game. Go online once, and reload".to_owned())
        };
        let names = weight_names()
            .into_iter()
            .filter(|name| name.starts_with(prefix));
        names
            .map(|name| fetch_weights(&name).ok_or_else(offline))
            .collect()
    }
}

fn registry(home: Home) -> Registry {
    Registry::new(raceboard_games::built_in_games(), home)
}

/// What a server is to the served page.
#[wasm_bindgen]
pub struct Engine {
    visit: Visit,
    jobs: VecDeque<Job>,
}

#[wasm_bindgen]
impl Engine {
    /// One that has no files yet.
    #[wasm_bindgen(constructor)]
    #[expect(clippy::new_without_default, reason = "only JavaScript makes one")]
    pub fn new() -> Self {
        Self {
            visit: Visit::new(&registry(Home::in_memory()), Browser, None),
            jobs: VecDeque::new(),
        }
    }

    /// The reply to a message from the page.
    pub fn answer(&mut self, message: &str) -> String {
        self.visit.read(message);
        self.reply()
    }

    /// Does one job, and gives the reply that follows. With none left, it gives nothing.
    pub fn work(&mut self) -> Option<String> {
        self.visit.finish(self.jobs.pop_front()?.run(1));
        Some(self.reply())
    }

    fn reply(&mut self) -> String {
        let reply = self.visit.reply();
        self.jobs.extend(self.visit.take_jobs());
        reply
    }
}

/// A computer player on its own, for the benchmark that sets it beside the native one.
#[wasm_bindgen]
pub struct Thinker {
    rules: Rules,
    computer: Computer,
}

#[wasm_bindgen]
impl Thinker {
    /// A player of some rules, both as the command line names them.
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &str, player: &str) -> Result<Self, JsError> {
        let rules = registry(Mirror::new(Browser).home()).load(rules)?;
        let computer = rules.computer(&player.parse()?, 1)?;
        Ok(Self { rules, computer })
    }

    /// Its move for a position in JSON, and a draw.
    pub fn choose(&mut self, position: &str, draw: &str) -> Result<String, JsError> {
        let spec = self.rules.spec();
        let position = Position::from_text(spec, position)?;
        let draw = spec
            .chance
            .find(position.discards, draw)
            .map_err(Error::Input)?;
        let thought = self
            .computer
            .think(&position, draw, Luck::new(0), &Watch::default())?;
        Ok(thought.moves[0].choice.notation.clone())
    }
}
