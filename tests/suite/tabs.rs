//! A page's engine, with the test in the parts of the browser and of the helpers.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use raceboard_play::{Error, Home, Registry, Surroundings, Watch};
use raceboard_presenter::tab::BrowserTab;
use raceboard_presenter::{Dispatcher, Step, run_errand};
use raceboard_tests::Sandbox;
use serde_json::{Value, json};

use crate::{A_FEW_MOVES, assert_has};

struct Nowhere;

impl Surroundings for Nowhere {
    fn now(&self) -> Duration {
        Duration::from_secs(1 << 30)
    }

    fn largest_save(&self) -> u64 {
        1
    }

    fn weights(&self, _: &str) -> Result<Vec<Vec<u8>>, Error> {
        Ok(Vec::new())
    }
}

fn registry() -> Registry {
    Registry::new(raceboard::built_in_games(), Home::in_memory())
}

struct Tab {
    tab: BrowserTab,
    store: BTreeMap<String, Value>,
    /// How many files the engine has been sent.
    lent: usize,
}

impl Tab {
    /// A tab at the menu, in a browser that has these files, the oldest first.
    fn with(files: impl IntoIterator<Item = (String, String)>) -> (Self, Value) {
        let stored = |(date, (name, text)): (usize, (String, String))| {
            (
                name.clone(),
                json!({"name": name, "modified": date, "bytes": BASE64_STANDARD.encode(text)}),
            )
        };
        let store = BTreeMap::from_iter(files.into_iter().enumerate().map(stored));
        let listed = Value::from_iter(
            store
                .values()
                .map(|file| json!([file["name"], file["modified"]])),
        );
        let tab = BrowserTab::new(&registry(), Nowhere, None);
        let mut tab = Self {
            tab,
            store,
            lent: 0,
        };
        let menu = tab.ask(&json!({"Enter": {"files": [], "listed": listed, "route": ""}}));
        (tab, menu)
    }

    fn ask(&mut self, request: &Value) -> Value {
        self.tab.read(&request.to_string());
        self.reply()
    }

    fn reply(&mut self) -> Value {
        let reply: Value = serde_json::from_str(&self.tab.reply()).unwrap();
        if let Some(wanted) = reply["wanted"].as_array() {
            self.lent += wanted.len();
            let files = Value::from_iter(
                wanted
                    .iter()
                    .map(|name| self.store[name.as_str().unwrap()].clone()),
            );
            return self.ask(&json!({"Files": files}));
        }
        for file in reply["files"].as_array().unwrap() {
            self.store
                .insert(file["name"].as_str().unwrap().to_owned(), file.clone());
        }
        reply
    }

    fn import(&mut self, text: &str) -> Value {
        self.ask(&json!({"Import": {"name": "mine.json", "bytes": BASE64_STANDARD.encode(text)}}))
    }

    /// Does every job as the static site does, and says how many went to a helper.
    fn work(&mut self) -> (Value, usize) {
        let mut jobs = Dispatcher::default();
        let mut errands = 0;
        loop {
            let reply = self.reply();
            jobs.add(self.tab.take_jobs());
            let answer = match jobs.step() {
                None => return (reply, errands),
                Some(Step::Done(answer)) => Some(*answer),
                Some(Step::Send(number, errand)) => {
                    errands += 1;
                    jobs.receive(
                        number,
                        Some(&run_errand(&registry(), &errand, &Watch::default())),
                    )
                }
            };
            answer
                .into_iter()
                .for_each(|answer| self.tab.finish(answer));
        }
    }
}

fn save_of(arguments: &str, typed: &str) -> String {
    let sandbox = Sandbox::default();
    sandbox.output(
        &format!("play {arguments} --seed 1 --save game.json"),
        typed,
    );
    sandbox.read("game.json")
}

#[test]
fn of_two_hundred_saves_the_menu_needs_one_and_each_can_be_reached() {
    let save = save_of("senet", A_FEW_MOVES);
    let (mut tab, menu) =
        Tab::with((0..200).map(|number| (format!("saves/senet-{number}.json"), save.clone())));
    assert_eq!(
        (&menu["screen"]["Menu"]["latest"]["save"], tab.lent),
        (&json!("senet-199"), 1)
    );

    let mut listed = BTreeSet::new();
    for page in 1..=20 {
        let reply = tab.ask(&json!({"Show": format!("saved/{page}")}));
        let rows = reply["screen"]["Saved"]["rows"].as_array().unwrap();
        listed.extend(rows.iter().map(|row| row["save"].to_string()));
    }
    assert_eq!(listed.len(), 200);
    assert_eq!(
        tab.ask(&json!({"Show": "game/senet-0"}))["route"],
        "game/senet-0"
    );
}

#[test]
fn a_game_that_nobody_moved_in_takes_no_place() {
    let (mut tab, _) = Tab::with([(
        "saves/senet-1.json".to_owned(),
        save_of("senet", A_FEW_MOVES),
    )]);
    let route = tab.ask(&json!({"Play": "ur"}))["route"].clone();
    assert_eq!(
        tab.ask(&json!({"Show": ""}))["screen"]["Menu"]["latest"]["save"],
        "senet-1"
    );
    let saved = tab.ask(&json!({"Show": "saved"}));
    assert_eq!(
        saved["screen"]["Saved"]["rows"].as_array().unwrap().len(),
        1
    );
    assert_eq!(
        tab.ask(&json!({"Show": route}))["route"],
        route,
        "a reload finds it all the same"
    );
}

#[test]
fn a_games_length_is_found_once_by_a_job_that_no_view_waits_for() {
    let (mut tab, _) = Tab::with([]);
    let file =
        r#"{"game": "Lane", "board": ["start 1 2 3 4 5 6 7 8 home"], "route": "start 1..8 home"}"#;
    let about = |reply: &Value| reply["screen"]["SetUp"]["about"].to_string();
    assert!(!about(&tab.import(file)).contains("minute"));
    let (reply, errands) = tab.work();
    assert_has(&about(&reply), "minute");
    assert_eq!((errands, tab.work().1), (1, 0));
}

#[test]
fn a_helper_reviews_a_game_as_the_engine_would() {
    let save = save_of("ur --seat random --seat casual", "");
    let reviewing = || {
        let (mut tab, _) = Tab::with([]);
        tab.import(&save);
        tab.work();
        tab.ask(&json!({"Input": "Review"}));
        tab
    };
    let (by_helper, errands) = reviewing().work();
    let mut alone = reviewing();
    for job in alone.tab.take_jobs() {
        alone.tab.finish(job.run(1));
    }
    let review =
        |reply: &Value| reply["screen"]["Game"]["view"]["page"]["Review"][1]["Ready"].clone();
    assert!(errands == 1 && review(&by_helper).is_object());
    assert_eq!(review(&by_helper), review(&alone.reply()));
}
