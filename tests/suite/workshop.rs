//! Making a game without its file: drawing, controls, mistakes, undoing, and the verdict.

use proptest::prelude::*;
use raceboard_core::Seat;
use raceboard_play::{Home, Registry};
use raceboard_presenter::workshop::{
    Control, Edit, Findings, Setting, Shape, Tool, Workshop, copy_of,
};
use serde_json::Value;

use crate::{Lots, assert_has};

fn registry() -> Registry {
    Registry::new(raceboard::built_in_games(), Home::in_memory())
}

fn begin(text: &str) -> Workshop {
    Workshop::begin(&registry(), text).unwrap()
}

/// Every plain board, and a copy of every game that has a file.
fn beginnings(registry: &Registry) -> Vec<String> {
    let plain = (0..3).flat_map(|size| Shape::ALL.map(|shape| shape.file(size)));
    let games = registry
        .entries()
        .into_iter()
        .filter_map(|entry| copy_of(&entry.rules.unwrap()));
    let mut all = Vec::from_iter(plain.chain(games));
    all.dedup();
    all
}

fn file(workshop: &Workshop) -> Value {
    serde_json::from_str(workshop.draft().text()).unwrap()
}

fn path(word: &str) -> Vec<String> {
    word.split('.').map(str::to_owned).collect()
}

fn cell(workshop: &Workshop, name: &str) -> (u8, u8) {
    workshop
        .canvas()
        .tiles
        .iter()
        .find(|tile| tile.label == name)
        .unwrap()
        .at
}

/// Drags a tool from a square, by some steps across and down.
#[track_caller]
fn drag(workshop: &mut Workshop, tool: Tool, from: &str, steps: &[(i8, i8)]) {
    let mut cells = vec![cell(workshop, from)];
    for &(across, down) in steps {
        let (column, row) = cells[cells.len() - 1];
        cells.push((
            column.wrapping_add_signed(across),
            row.wrapping_add_signed(down),
        ));
    }
    workshop.edit(Edit::Draw(tool, cells)).unwrap();
}

fn every_control(workshop: &Workshop) -> Vec<Control> {
    let controls = workshop.controls();
    let topics = controls
        .topics
        .into_iter()
        .flat_map(|(_, controls)| controls);
    let mut all = Vec::from_iter(
        controls
            .copy
            .into_iter()
            .chain(controls.common)
            .chain(topics),
    );
    let mut next = 0;
    while let Some(control) = all.get(next) {
        all.extend(control.parts().to_vec());
        next += 1;
    }
    all
}

#[track_caller]
fn choose(workshop: &mut Workshop, word: &str, label: &str) {
    let control = every_control(workshop)
        .into_iter()
        .find(|it| it.path == path(word));
    let Setting::Choice(labels, _) = control.unwrap().setting else {
        panic!("{word} is no choice")
    };
    let index = labels.iter().position(|known| known.contains(label));
    workshop
        .edit(Edit::Choose(path(word), index.expect(label)))
        .unwrap();
}

#[test]
fn every_beginning_can_be_played_and_a_copy_plays_as_its_original() {
    let registry = registry();
    for text in beginnings(&registry) {
        let workshop = Workshop::begin(&registry, &text).unwrap();
        assert!(
            workshop.draft().rules().is_ok(),
            "{text}{:?}",
            workshop.draft().rules()
        );
    }
    for rules in registry
        .entries()
        .into_iter()
        .map(|entry| entry.rules.unwrap())
    {
        let copy = begin(&copy_of(&rules).unwrap());
        assert!(
            !rules.is_described() || copy.rules().unwrap().plays_as(&rules),
            "{rules:?}"
        );
    }
}

#[test]
fn drawing_leads_the_route_on_and_what_was_on_a_square_stays_there() {
    let mut workshop = begin(&Shape::Track.file(0));
    assert_eq!(file(&workshop)["route"], "start 1..16 home");
    drag(&mut workshop, Tool::Stamp("Safe".to_owned()), "9", &[]);
    drag(&mut workshop, Tool::Ladder, "4", &[(0, -2)]);
    drag(&mut workshop, Tool::Ladder, "13", &[(1, 2)]);
    drag(&mut workshop, Tool::Route, "home", &[(0, -1), (-2, 0)]);
    assert_eq!(file(&workshop)["route"], "start 1..19 home");

    // A way round below the first row makes it two squares longer.
    drag(&mut workshop, Tool::Route, "2", &[(0, 1), (1, 0), (0, -1)]);
    let squares = &file(&workshop)["squares"];
    let at = ["Safe", "Ladder", "Snake"].map(|kind| squares[kind]["at"].as_str().unwrap());
    assert_eq!(at, ["11", "6>18", "15>2"]);

    drag(&mut workshop, Tool::Eraser, "11", &[]);
    assert!(file(&workshop)["squares"]["Safe"].is_null());
    drag(&mut workshop, Tool::Eraser, "11", &[]);
    assert_eq!(file(&workshop)["route"], "start 1..10 ~ 11..20 home");
    drag(&mut workshop, Tool::ShortCut, "1", &[(0, -1)]);
    assert_eq!(file(&workshop)["forks"][0], "1 11");
    assert!(workshop.draft().rules().is_ok(), "{:?}", workshop.draft());
}

#[test]
fn a_line_from_start_is_a_whole_new_route_and_home_can_cut_it_short() {
    let mut workshop = begin(&Shape::Track.file(0));
    drag(
        &mut workshop,
        Tool::Route,
        "start",
        &[(0, -2), (3, 0), (0, 1)],
    );
    assert_eq!(file(&workshop)["route"], "start 1..5 home");
    drag(&mut workshop, Tool::Home, "4", &[]);
    assert_eq!(
        file(&workshop)["board"],
        serde_json::json!(["2     3 home", "1     . .", "start . ."])
    );
}

#[test]
fn the_other_sides_follow_what_is_drawn() {
    let mut workshop = begin(&Shape::Cross.file(0));
    let lengths = |workshop: &Workshop| {
        let spec = workshop.draft().rules().unwrap().spec().clone();
        [0, 1, 2, 3].map(|seat| spec.board.route(Seat(seat)).len())
    };
    let before = lengths(&workshop)[0];
    drag(&mut workshop, Tool::Stamp("Safe".to_owned()), "1", &[]);
    assert_eq!(file(&workshop)["squares"]["Safe"]["at"], "1 7 13 19");
    drag(&mut workshop, Tool::Route, "24", &[(1, -1), (0, 2)]);
    assert_eq!(lengths(&workshop), [before + 1; 4]);
}

#[test]
fn a_stamp_goes_on_every_arm_of_a_star_but_once_if_each_side_has_its_own() {
    let mut star = begin(&Shape::Star.file(0));
    drag(&mut star, Tool::Stamp("Safe".to_owned()), "35", &[]);
    assert_eq!(file(&star)["squares"]["Safe"]["at"], "35 5 11 17 23 29");

    let mut cross = begin(&Shape::Cross.file(0));
    cross
        .edit(Edit::Add(path("squares"), "Base".to_owned()))
        .unwrap();
    cross
        .edit(Edit::Choose(path("squares.Base.for"), 1))
        .unwrap();
    let base = Tool::Stamp("Base".to_owned());
    drag(&mut cross, base.clone(), "2", &[]);
    assert_eq!(file(&cross)["squares"]["Base"]["at"], "2");
    assert!(
        cross
            .edit(Edit::Draw(base, vec![cell(&cross, "2")]))
            .is_err()
    );
}

#[test]
fn no_edit_loses_what_it_was_not_about() {
    let mut workshop = begin(&Shape::Track.file(0));
    workshop
        .edit(Edit::Type(path("begin"), "\n4".to_owned()))
        .unwrap();
    assert_eq!(file(&workshop)["begin"], serde_json::json!(["", "4"]));
    workshop
        .edit(Edit::Type(path("route"), "start 1...16 home".to_owned()))
        .unwrap();
    let erase = Edit::Draw(Tool::Eraser, vec![cell(&workshop, "7")]);
    assert_has(
        &workshop.edit(erase).unwrap_err().to_string(),
        "mend the route",
    );
}

#[test]
fn a_card_game_for_six_is_made_with_controls_alone() {
    let mut workshop = begin(&Shape::Star.file(0));
    workshop
        .edit(Edit::Type(path("again.on"), "[6]".to_owned()))
        .unwrap();
    choose(&mut workshop, "draw.with", "cards");
    workshop
        .edit(Edit::Add(path("cards"), "jack".to_owned()))
        .unwrap();
    choose(&mut workshop, "cards.jack.count", "8");
    assert!(workshop.draft().rules().is_ok());
    workshop
        .edit(Edit::Type(path("hand.rounds"), "3, 2".to_owned()))
        .unwrap();
    workshop.edit(Edit::Choose(path("hand.gift"), 1)).unwrap();
    let wrong = Vec::from_iter(
        every_control(&workshop)
            .into_iter()
            .filter(|it| it.is_wrong),
    );
    assert_eq!((wrong.len(), &wrong[0].path), (1, &path("hand.gift")));

    workshop.edit(Edit::Choose(path("pairs"), 1)).unwrap();
    let rules = workshop.rules().unwrap();
    assert!(rules.has_hands() && rules.spec().teams() == 3);
    assert_has(
        workshop.draft().text(),
        r#""jack": {"swap": true, "count": 8}"#,
    );
}

#[test]
fn a_mistake_is_shown_on_its_square_and_the_draft_is_kept_as_it_is() {
    let registry = registry();
    let text =
        "{\"game\":\"Odd\",\r\n\"board\":[\"start 1 2 3 home\"], \"route\":\"start 1 3 home\"}";
    let id = Workshop::begin(&registry, text).unwrap().id().to_owned();
    let workshop = Workshop::open(&registry, &id).unwrap();
    assert_eq!(workshop.draft().text(), text);
    let wrong = workshop
        .canvas()
        .tiles
        .into_iter()
        .filter(|tile| tile.is_wrong);
    assert_eq!(
        Vec::from_iter(wrong.map(|tile| tile.label)),
        ["1", "2", "3"]
    );
}

#[test]
fn two_tabs_lose_nothing_and_a_finished_game_is_replaced_only_when_its_next_draft_is() {
    let registry = registry();
    let mut one = Workshop::begin(&registry, &Shape::Track.file(0)).unwrap();
    let mut other = Workshop::open(&registry, one.id()).unwrap();
    choose(&mut one, "pawns", "3");
    choose(&mut other, "pawns", "4");
    one.follow_store().unwrap();
    assert_eq!(file(&one)["pawns"], 4);
    one.edit(Edit::Undo).unwrap();
    assert_eq!(registry.finish_draft(one.id()).unwrap().spec().pawns, 3);
    assert!(registry.drafts().is_empty());

    choose(&mut one, "pawns", "5");
    assert_eq!(registry.load(one.id()).unwrap().spec().pawns, 3);
    assert_eq!(registry.finish_draft(one.id()).unwrap().spec().pawns, 5);
    assert_eq!(registry.own_entries().len(), 1);
}

/// Something that a hand might do.
fn any_edit(random: &mut Lots, workshop: &Workshop) -> Edit {
    let (canvas, controls) = (workshop.canvas(), every_control(workshop));
    let control = &controls[random.below(controls.len())];
    let path = control.path.clone();
    let texts = [
        "",
        "3",
        "1 6",
        "2>5",
        "start 1..4 home",
        "-1",
        "{",
        "\"65\" doubles",
        "é <b>",
        "a\nb",
        "99999",
    ];
    let text = texts[random.below(texts.len())].to_owned();
    match (random.below(10), &control.setting) {
        (0, _) => match random.below(5) {
            0 => Edit::Undo,
            1 => Edit::Redo,
            2 => Edit::Remove(path),
            3 => Edit::Rename(path, text),
            _ => Edit::Text(text),
        },
        (1..=3, Setting::Switch(is_on)) => Edit::Choose(path, usize::from(!is_on)),
        (1..=3, Setting::Choice(labels, _)) => Edit::Choose(path, random.below(labels.len())),
        (1..=3, Setting::Entries(_)) => Edit::Add(path, text),
        (1..=3, _) => Edit::Type(path, text),
        _ => {
            let mut cell = || match canvas.tiles.get(random.below(2 * canvas.tiles.len() + 1)) {
                Some(tile) => tile.at,
                None => (
                    random.below(canvas.size.0.into()) as u8,
                    random.below(canvas.size.1.into()) as u8,
                ),
            };
            let mut cells = vec![cell(), cell(), cell()];
            cells.truncate(1 + random.below(3));
            Edit::Draw(
                canvas.tools[random.below(canvas.tools.len())].tool.clone(),
                cells,
            )
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn any_edits_leave_a_game_or_a_mistake_that_is_shown_and_can_all_be_undone(seed: u64) {
        let (registry, mut random) = (registry(), Lots::new(seed));
        let first = Shape::ALL[random.below(4)].file(0);
        let games = ["oops", "ur", "yut", "tock", "backgammon", "pachisi", "snakes"];
        let copy = games.get(random.below(2 * games.len())).and_then(|game| copy_of(&registry.load(game).unwrap()));
        let first = copy.unwrap_or(first);
        let mut workshop = Workshop::begin(&registry, &first).unwrap();
        for _ in 0..15 {
            let (edit, before) = (any_edit(&mut random, &workshop), workshop.draft().text().to_owned());
            if workshop.edit(edit.clone()).is_err() {
                prop_assert_eq!(workshop.draft().text(), before);
            }
            prop_assert_eq!(registry.draft(workshop.id()).unwrap(), workshop.draft().text());
            if let Err(mistake) = workshop.draft().rules() {
                let is_on_a_square = workshop.canvas().tiles.iter().any(|tile| tile.is_wrong);
                let is_on_a_control = every_control(&workshop).iter().any(|control| control.is_wrong);
                let is_in_the_text = !workshop.draft().text().contains("\"game\"");
                prop_assert!(is_on_a_square || is_on_a_control || is_in_the_text, "{edit:?}: {mistake:?}");
            }
        }
        while workshop.can_step()[0] {
            workshop.edit(Edit::Undo).unwrap();
        }
        prop_assert_eq!(workshop.draft().text(), first);
    }
}

fn verdict(workshop: &mut Workshop) -> Findings {
    workshop.judge().unwrap();
    while let Some(job) = workshop.take_job() {
        assert!(workshop.finish(job.run(1)).is_none());
    }
    workshop.findings().unwrap()
}

#[test]
fn an_unfair_game_is_found_out_and_mended_and_the_difference_is_called_real() {
    let race = r#"{"game": "Dash", "board": ["start 1 2 3 4 5 6 7 8 9 10 11 home"], "route": "start 1..11 home",
        "finish": "overshoot", "hit": "none", "squares": {"Slip": {"at": "11>10"}}}"#;
    let mut workshop = begin(race);
    let first = verdict(&mut workshop);
    assert!(first.is_complete && !first.is_running);
    assert_eq!(first.headline, "Red wins too often.");
    assert_has(&first.sentences.join(" "), "all luck");

    workshop.edit(Edit::Remedy(first.remedies[0].0)).unwrap();
    assert!(workshop.findings().is_none());
    let second = verdict(&mut workshop);
    let gap = |findings: &Findings| (findings.shares[0].range[1] - 0.5).abs();
    assert!(gap(&second) < gap(&first));
    assert_has(&second.comparisons[0], "The difference is real.");

    // A title changes no play.
    workshop
        .edit(Edit::Type(path("game"), "Sprint".to_owned()))
        .unwrap();
    assert_eq!(workshop.findings().unwrap().headline, second.headline);
}

#[test]
fn a_verdict_that_is_stopped_cancels_its_job_and_can_go_on() {
    let mut workshop = begin(&Shape::Track.file(0));
    workshop.judge().unwrap();
    let job = workshop.take_job().unwrap();
    assert!(workshop.take_job().is_none());
    workshop.stop();
    assert!(job.is_cancelled() && workshop.take_job().is_none());
    workshop.finish(job.run(1));
    assert!(workshop.findings().unwrap().shares.is_empty());

    workshop.judge().unwrap();
    let job = workshop.take_job().unwrap();
    workshop.finish(job.run(1));
    assert_eq!(workshop.findings().unwrap().shares.len(), 2);
}

#[test]
fn a_list_with_a_slip_is_blamed_under_any_title_and_never_drawn_over() {
    let mut file: Value = serde_json::from_str(&Shape::ALL[0].file(0)).unwrap();
    file["squares"] = serde_json::json!({"St. Ann": {"at": "2 3 4..x", "safe": true}});
    let mut workshop = begin(&file.to_string());
    let wrong = every_control(&workshop).into_iter().find(|it| it.is_wrong);
    assert_eq!(wrong.unwrap().path[..2], ["squares", "St. Ann"]);
    let stamp = Edit::Draw(
        Tool::Stamp("St. Ann".to_owned()),
        vec![cell(&workshop, "6")],
    );
    assert_has(&workshop.edit(stamp).unwrap_err().to_string(), "first mend");
    assert_eq!(workshop.draft().text(), file.to_string());
}

#[test]
fn a_swipe_that_takes_squares_away_says_so_and_can_be_undone_after_a_reload() {
    let registry = registry();
    let track = Shape::ALL[0].file(1);
    let mut workshop = Workshop::begin(&registry, &track).unwrap();
    let (column, row) = cell(&workshop, "1");
    let swipe = Edit::Draw(Tool::Route, vec![(column, row), (column, row - 4)]);
    assert_has(&workshop.edit(swipe).unwrap().unwrap(), "squares. Undo");

    let mut reloaded = Workshop::open(&registry, workshop.id()).unwrap();
    reloaded.edit(Edit::Undo).unwrap();
    assert_eq!(reloaded.draft().text(), track);
}

#[test]
fn a_card_is_refused_a_name_that_no_card_can_have() {
    let mut workshop = begin(&Shape::ALL[0].file(0));
    let mut add = |name: &str| workshop.edit(Edit::Add(path("cards"), name.to_owned()));
    assert_has(&add("Crème").unwrap_err().to_string(), "from a to z");
    add("Back 3").unwrap();
    assert_eq!(file(&workshop)["cards"]["Back3"]["backward"], 3);
}

#[test]
fn a_renamed_card_keeps_its_rules_and_its_place() {
    let mut workshop = begin(&Shape::Track.file(0));
    choose(&mut workshop, "draw.with", "cards");
    let cards =
        |workshop: &Workshop| Vec::from_iter(file(workshop)["cards"].as_object().unwrap().clone());
    let mut expected = cards(&workshop);
    let [first, second] = [0, 1].map(|index| expected[index].0.clone());
    let mut rename = |name: &str| {
        workshop.edit(Edit::Rename(
            path(&format!("cards.{first}")),
            name.to_owned(),
        ))
    };
    assert_has(&rename(&second).unwrap_err().to_string(), "no other has");
    rename("Snail").unwrap();

    expected[0].0 = "Snail".to_owned();
    assert_eq!(cards(&workshop), expected);
    let twin = workshop.edit(Edit::Add(path("cards"), "SNAIL".to_owned()));
    assert_has(&twin.unwrap_err().to_string(), "no other has");
    assert!(workshop.draft().rules().is_ok());
}
