//! The engine of the static site: a `BrowserTab` in a Web Worker. `build-site` makes the site with it.
#![cfg(target_family = "wasm")]

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use raceboard_core::{Position, RandomStream};
use raceboard_play::{Computer, Error, Home, Mirror, Registry, RuleSet, Surroundings, Watch};
use raceboard_presenter::tab::BrowserTab;
use raceboard_presenter::{Dispatcher, Step};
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

    /// Starts a helper on the errand with this number.
    #[wasm_bindgen(js_name = startHelper)]
    fn start_helper(number: u32, errand: &str);

    #[wasm_bindgen(js_name = stopHelper)]
    fn stop_helper(number: u32);

    /// In a helper: tells the engine how far the errand has come.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(task: &str, share: f64);
}

struct Browser;

impl Surroundings for Browser {
    fn now(&self) -> Duration {
        Duration::from_millis(now() as u64)
    }

    fn largest_save(&self) -> u64 {
        4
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
    tab: BrowserTab,
    jobs: Dispatcher,
}

#[wasm_bindgen]
impl Engine {
    /// One that has no files yet.
    #[wasm_bindgen(constructor)]
    #[expect(clippy::new_without_default, reason = "only JavaScript makes one")]
    pub fn new() -> Self {
        Self {
            tab: BrowserTab::new(&registry(Home::in_memory()), Browser, None),
            jobs: Dispatcher::default(),
        }
    }

    /// The reply to a message from the page.
    pub fn answer(&mut self, message: &str) -> String {
        self.tab.read(message);
        self.reply()
    }

    /// Does the next short job, and gives the reply that follows. With none left, it gives nothing.
    pub fn work(&mut self) -> Option<String> {
        loop {
            match self.jobs.step()? {
                Step::Send(number, errand) => start_helper(number, &errand),
                Step::Done(answer) => {
                    self.tab.finish(*answer);
                    return Some(self.reply());
                }
            }
        }
    }

    /// Notes how far a helper has come.
    pub fn report(&self, number: u32, task: &str, share: f64) {
        self.jobs.report(number, task, share);
    }

    /// The reply that follows from what a helper has found, or from its failure.
    #[expect(
        clippy::needless_pass_by_value,
        reason = "JavaScript cannot lend an optional text"
    )]
    pub fn receive(&mut self, number: u32, outcome: Option<String>) -> String {
        if let Some(answer) = self.jobs.receive(number, outcome.as_deref()) {
            self.tab.finish(answer);
        }
        self.reply()
    }

    fn reply(&mut self) -> String {
        let reply = self.tab.reply();
        self.jobs.add(self.tab.take_jobs());
        self.jobs.take_cancelled().into_iter().for_each(stop_helper);
        reply
    }
}

/// In a helper: does an errand, and gives what it has found.
#[wasm_bindgen(js_name = runErrand)]
pub fn run_errand(errand: &str) -> String {
    static PERCENT: AtomicU32 = AtomicU32::new(u32::MAX);
    let watch = Watch::reporting_to(|watch| {
        if let Some((task, share)) = watch.progress()
            && PERCENT.swap((100.0 * share) as u32, Relaxed) != (100.0 * share) as u32
        {
            report_progress(&task, share);
        }
    });
    raceboard_presenter::run_errand(&registry(Mirror::new(Browser).home()), errand, &watch)
}

/// A computer player on its own, for the benchmark that sets it beside the native one.
#[wasm_bindgen]
pub struct Thinker {
    rules: RuleSet,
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
            .find_due(position.discards, Some(draw))
            .map_err(Error::Input)?;
        let ranking =
            self.computer
                .think(&position, draw, RandomStream::new(0), &Watch::default())?;
        Ok(ranking.moves[0].choice.notation.clone())
    }
}
