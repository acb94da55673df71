//! The guided game: what it teaches, how soon, and whether that is true.

use std::collections::BTreeMap;

use raceboard_core::{Choice, Draw, Event, Face, Kind, Motion, Place, Seat, Trip};
use raceboard_play::{Session, Speed};
use raceboard_presenter::launcher::{Command, Launcher, Outcome};
use raceboard_presenter::words::narrate;
use raceboard_presenter::{Input, Mode, Presenter, Tip};
use raceboard_tests::Sandbox;

use crate::{Lots, registry};

const LEARNER: Seat = Seat(0);

fn guided(launcher: &mut Launcher, rules: &str, seed: u64) -> Presenter {
    launcher.seed = Some(seed);
    launcher.profile.settings.speed = Speed::Instant;
    let rules = launcher.registry().load(rules).unwrap();
    match launcher
        .obey(Command::Guided(rules, Some("Ann".to_owned())))
        .unwrap()
    {
        Outcome::Game(presenter) => *presenter,
        other => panic!("{other:?}"),
    }
}

/// Lets the game go on, throwing for the learner, until they are to choose or it is over.
fn until_asked(presenter: &mut Presenter) {
    loop {
        presenter.advance();
        for job in presenter.take_jobs() {
            presenter.finish(job.run(1));
        }
        match presenter.mode() {
            Mode::Revealing => presenter.update(&Input::Confirm),
            Mode::Choosing | Mode::Over => return presenter.advance(),
            _ => {}
        }
    }
}

fn learners_turns(session: &Session) -> usize {
    session
        .turns()
        .iter()
        .filter(|turn| turn.seat == LEARNER)
        .count()
}

/// Holds a lesson against the legal moves, by its title and the squares that it marks.
fn is_true(tip: &Tip, session: &Session) -> bool {
    let (board, position) = (&session.spec().board, session.position());
    let moves = session.orders();
    let firsts = Vec::from_iter(moves.iter().filter_map(|it| it.legs().next()));
    let marked = |leg: &Trip| tip.marks == [leg.from, leg.to];
    let is_knocked = |it: Trip| matches!(it.motion, Motion::Bumped | Motion::Swapped);
    let can_leave = |place: &Place| firsts.iter().any(|leg| leg.from == *place);
    let has_pawn = |place| position.count(LEARNER, place) > 0;
    let most_legs = moves.iter().map(|it| it.legs().count()).max().unwrap();
    let is_named = |&place: &Place| {
        tip.text
            .to_lowercase()
            .contains(&board.title_for(LEARNER, place).to_lowercase())
    };
    let names_its_marks = tip.marks.iter().all(is_named);
    let is_titled = |title: &str| {
        let card = title
            .strip_prefix("The ")
            .and_then(|rest| rest.strip_suffix(" in your hand"))
            .map(str::to_owned);
        move |&held: &Draw| Some(narrate::face(session.spec(), held)) == card
    };
    match &*tip.title {
        "Welcome, Ann" if session.rules().has_hands() => {
            tip.marks.iter().all(can_leave)
                && tip.text.contains("to give") == position.hands.is_giving()
        }
        "Reading a throw" => {
            let thrown = session.spec().chance.outcome(session.draw().unwrap());
            let says =
                |light, of| format!("{light} of {of} here, which counts as {}.", thrown.name);
            matches!(thrown.face, Face::Sticks { light, of } if tip.text.contains(&says(light, of)))
        }
        "A gift" => position.hands.is_giving(),
        title if let Some(card) = position.hands.known(LEARNER).kinds().find(is_titled(title)) => {
            tip.marks.iter().all(can_leave) && tip.text == session.spec().chance.outcome(card).about
        }
        "Welcome, Ann" => tip.marks.iter().all(can_leave) && names_its_marks,
        "Your choice" => {
            tip.marks.len() > 1 && tip.marks.iter().all(can_leave) && !session.is_forced()
        }
        "You were hit" => {
            let replies = session
                .turns()
                .iter()
                .rev()
                .take_while(|it| it.seat != LEARNER);
            let mut trips = replies.flat_map(|turn| turn.choice.trips());
            trips.any(|it| it.seat == LEARNER && is_knocked(it) && marked(&it))
                && has_pawn(tip.marks[1])
                && names_its_marks
        }
        "Coming in" => {
            firsts.iter().any(marked)
                && board.site(tip.marks[0]).kind == Kind::Start
                && names_its_marks
        }
        "Hitting" | "A strike" => {
            let hits = |choice: &Choice| {
                choice
                    .trips()
                    .any(|it| it.seat != LEARNER && is_knocked(it) && it.from == tip.marks[1])
            };
            moves
                .iter()
                .any(|it| it.legs().next().is_some_and(|leg| marked(&leg)) && hits(it))
                && names_its_marks
        }
        "No landing" => has_pawn(tip.marks[0]) && !firsts.iter().any(marked) && names_its_marks,
        "Held up" => has_pawn(tip.marks[0]) && !can_leave(&tip.marks[0]) && names_its_marks,
        "Finishing" => firsts.iter().any(marked) && board.goal(LEARNER).contains(&tip.marks[1]),
        "The way to go" => {
            let [pawn, end] = [0, 1].map(|mark| board.progress(LEARNER, tip.marks[mark]).unwrap());
            has_pawn(tip.marks[0]) && tip.text.contains(&format!(" {} step", end - pawn))
        }
        "One at a time" | "A double" => most_legs > 1,
        "Sharing the steps" => (most_legs == 1) == tip.text.ends_with("Here one takes them all."),
        "Swapping" => firsts
            .iter()
            .any(|leg| marked(leg) && leg.motion == Motion::Swap),
        "Going back" => firsts
            .iter()
            .any(|leg| marked(leg) && matches!(leg.motion, Motion::Backward(_))),
        "Another go" => moves
            .iter()
            .all(|it| it.is_pass() || it.events.contains(&Event::Again)),
        "Skipping" => moves.len() > 1 && moves.iter().any(Choice::is_pass),
        "No move" | "A throw in hand" => firsts.is_empty(),
        "Carried away" => moves
            .iter()
            .flat_map(Choice::trips)
            .any(|it| marked(&it) && !it.motion.is_chosen()),
        "A fork" => tip
            .marks
            .iter()
            .all(|&place| firsts.iter().any(|leg| leg.to == place)),
        "A bonus" => moves.iter().any(|it| {
            it.legs().next().is_some_and(|leg| marked(&leg)) && it.bonuses_of(0..1).count() == 1
        }),
        "A stack" => position.count(LEARNER, tip.marks[0]) > 1,
        "On your own" => learners_turns(session) >= 25,
        _ => {
            let about = board.site(tip.marks[0]).about.as_ref();
            firsts.iter().any(|leg| leg.to == tip.marks[0])
                && about.is_some_and(|it| tip.text.ends_with(it))
        }
    }
}

/// Plays a guided game at random for 25 of the learner's turns, and gives its lessons by the turn that they came at.
fn lessons(
    launcher: &mut Launcher,
    rules: &str,
    seed: u64,
) -> (BTreeMap<usize, Tip>, Option<usize>) {
    let mut presenter = guided(launcher, rules, seed);
    let mut random = Lots::new(seed);
    let (mut lessons, mut first_choice) = (BTreeMap::new(), None);
    loop {
        until_asked(&mut presenter);
        let session = presenter.session();
        let turn = learners_turns(session) + 1;
        if session.is_over() || turn > 25 {
            return (lessons, first_choice);
        }
        if let Some(tip) = presenter
            .view()
            .tip
            .filter(|tip| tip.title != "The rest is luck")
        {
            assert!(is_true(&tip, session), "{rules}, seed {seed}: {tip:?}");
            lessons.insert(turn, tip);
        }
        let mut results = session
            .choices()
            .iter()
            .filter(|it| !it.is_pass())
            .map(|it| it.result);
        if results
            .next()
            .is_some_and(|first| results.any(|other| other != first))
        {
            first_choice.get_or_insert(turn);
        }
        let moves = Vec::from_iter(session.choices().iter().filter(|it| !it.is_pass()));
        let choice = moves
            .get(random.below(moves.len().max(1)))
            .copied()
            .unwrap_or(&session.choices()[0]);
        presenter.update(&Input::Line(choice.shown().to_owned()));
    }
}

/// In 100 games, each of some `main_rules` is the title of a lesson, or words in one. A `|` parts two that will do.
fn teaches(rules: &str, main_rules: &[&str]) {
    for seed in 0..100 {
        let sandbox = Sandbox::default();
        let (lessons, first_choice) = lessons(&mut Launcher::new(registry(&sandbox)), rules, seed);
        assert!(first_choice.is_some_and(|turn| turn <= 2), "seed {seed}");
        let is_taught = |words| {
            lessons
                .values()
                .any(|tip| tip.title == words || tip.text.contains(words))
        };
        for rule in main_rules {
            assert!(rule.split('|').any(is_taught), "seed {seed}: {rule}");
        }
    }
}

const EVERY_GAMES: [&str; 5] = [
    "Welcome, Ann",
    "Your choice",
    "Hitting",
    "You were hit",
    "Finishing|The way to go",
];

#[test]
fn senets_main_rules_come_up_within_25_turns() {
    teaches(
        "senet:ankh",
        &[
            &EVERY_GAMES[..],
            &["protected", "Ankh", "overshoot", "light side"],
        ]
        .concat(),
    );
}

#[test]
fn oopss_main_rules_come_up_within_25_turns() {
    let own = [
        "Coming in|brings a pawn in",
        "A strike",
        "Swapping",
        "Going back",
        "Sharing the steps",
        "your turn again",
        "slide",
        "exact",
    ];
    teaches("oops", &[&EVERY_GAMES[..], &own].concat());
}

#[test]
fn urs_main_rules_come_up_within_25_turns() {
    teaches(
        "ur",
        &[
            &EVERY_GAMES[..],
            &["brings a pawn in", "Rosette", "overshoot"],
        ]
        .concat(),
    );
}

#[test]
fn backgammons_main_rules_come_up_within_25_turns() {
    teaches(
        "backgammon",
        &[
            &EVERY_GAMES[..],
            &["One at a time", "A double", "can bring", "No landing"],
        ]
        .concat(),
    );
}

#[test]
fn a_hand_with_no_move_is_told_which_cards_bring_a_pawn_in() {
    let sandbox = Sandbox::default();
    let mut launcher = Launcher::new(registry(&sandbox));
    let mut all = (0..10).flat_map(|seed| lessons(&mut launcher, "tock", seed).0.into_values());
    assert!(all.any(|tip| {
        tip.text
            .ends_with(" Ace, Joker or King would bring a pawn in.")
    }));
}

#[test]
fn every_rule_set_has_lessons_that_are_true() {
    let sandbox = Sandbox::default();
    let mut launcher = Launcher::new(registry(&sandbox));
    for entry in launcher.registry().entries() {
        let (lessons, _) = lessons(&mut launcher, &entry.id, 1);
        assert_eq!(lessons[&1].title, "Welcome, Ann", "{}", entry.id);
        assert!(lessons.len() >= 3, "{}: {lessons:?}", entry.id);
    }
}

#[test]
fn the_real_game_has_the_pawns_that_were_asked_for() {
    let registry = registry(&Sandbox::default());
    for pawns in ["pawns=4", "pawns=2"] {
        let rules = registry
            .load_with("senet:ankh", &[pawns, "may_skip=false"])
            .unwrap();
        let guided = Session::guided(&rules, None, 1).unwrap();
        assert_eq!(guided.full_rules(&registry).id(), rules.id());
    }
}

#[test]
fn a_lesson_comes_again_after_an_undo_and_a_real_game_follows_the_last() {
    let sandbox = Sandbox::default();
    let mut presenter = guided(&mut Launcher::new(registry(&sandbox)), "ur", 3);
    let step = |presenter: &mut Presenter, input| {
        presenter.update(&input);
        until_asked(presenter);
        presenter.view().tip
    };
    while presenter.session().is_forced() {
        step(&mut presenter, Input::Confirm);
    }
    let lesson = presenter.view().tip.unwrap();
    assert_ne!(step(&mut presenter, Input::Confirm).as_ref(), Some(&lesson));
    assert_eq!(step(&mut presenter, Input::Undo), Some(lesson));
    while !presenter.session().is_over() {
        step(&mut presenter, Input::Confirm);
    }
    assert!(
        presenter
            .actions()
            .iter()
            .any(|it| it.label == "a real game")
    );
    step(&mut presenter, Input::Rematch);
    let real = presenter.session();
    assert_eq!(
        (real.is_guided(), real.spec().pawns, real.name(LEARNER)),
        (false, 7, "Ann")
    );
}
