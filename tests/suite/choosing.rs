//! Choosing a move by touch: everything legal can be played, and nothing that was not meant.

use std::collections::HashSet;

use proptest::prelude::*;
use raceboard_core::{Choice, Place, Position};
use raceboard_play::{Player, RuleSet, Session, Setup, Speed};
use raceboard_presenter::launcher::Launcher;
use raceboard_presenter::view::Picking;
use raceboard_presenter::{Input, Mode, News, Presenter};
use raceboard_tests::Sandbox;

use crate::{Lots, registry};

struct Table {
    launcher: Launcher,
    _sandbox: Sandbox,
}

impl Table {
    fn new(has_guides: bool) -> Self {
        let sandbox = Sandbox::default();
        let mut launcher = Launcher::new(registry(&sandbox));
        let settings = &mut launcher.profile.settings;
        (settings.own_draws, settings.guides, settings.speed) = (false, has_guides, Speed::Instant);
        Self {
            launcher,
            _sandbox: sandbox,
        }
    }

    fn rule_sets(&self) -> Vec<RuleSet> {
        let entries = self.launcher.registry().entries().into_iter();
        entries.map(|entry| entry.rules.unwrap()).collect()
    }

    fn after(&self, session: &Session, inputs: &[Input]) -> Presenter {
        let mut presenter = self.launcher.begin(session.clone());
        if presenter.mode() == Mode::Revealing {
            presenter.update(&Input::Confirm);
        }
        inputs.iter().for_each(|input| presenter.update(input));
        presenter
    }

    /// A decision that is set up, and taps on squares by their names.
    fn tapping(&self, rules: &str, (position, draw): (&str, &str), squares: &str) -> Presenter {
        let rules = self.launcher.registry().load(rules).unwrap();
        let mut setup = Setup::new(rules.spec().seats().map(|_| Player::Human), 1);
        setup.position = Some(match position {
            "" => rules.referee().opening(),
            text => Position::from_text(rules.spec(), text).unwrap(),
        });
        setup.manual_draws = true;
        let mut session = Session::new(rules, setup).unwrap();
        session.enter_draw(draw).unwrap();
        let find = |name| {
            session
                .spec()
                .board
                .find(session.position().turn, name)
                .unwrap()
        };
        let taps = Vec::from_iter(squares.split_whitespace().map(find).map(Input::Place));
        self.after(&session, &taps)
    }
}

/// A decision of a random game, at which some pawn can move.
fn random_decision(rules: &RuleSet, seed: u64) -> Session {
    let mut random = Lots::new(seed);
    let setup = Setup::new(rules.spec().seats().map(|_| Player::Human), seed);
    let mut session = Session::new(rules.clone(), setup).unwrap();
    let can_move = |session: &Session| session.choices().iter().any(|it| !it.is_pass());
    let turns = random.below(200);
    let mut last = None;
    while !session.is_over() && (last.is_none() || session.turns().len() < turns) {
        if can_move(&session) {
            last = Some(session.turns().len());
        }
        let choice = session.choices()[random.below(session.choices().len())].clone();
        session.make(&choice).unwrap();
    }
    session.branch(last.unwrap()).unwrap()
}

fn played<'a>(presenter: &'a Presenter, before: &Session) -> Option<&'a Choice> {
    Some(
        &presenter
            .session()
            .turns()
            .get(before.turns().len())?
            .choice,
    )
}

/// Whether tapping both ends of a move's legs, from the one with this number, and answering what is asked, plays it.
fn can_be_tapped(
    table: &Table,
    session: &Session,
    wanted: &Choice,
    leg: usize,
    taps: &[Input],
) -> bool {
    let presenter = table.after(session, taps);
    if let Some(choice) = played(&presenter, session) {
        return choice.result == wanted.result;
    }
    let picking = presenter.picking().unwrap();
    let then =
        |leg, more: &[Input]| can_be_tapped(table, session, wanted, leg, &[taps, more].concat());
    let mut buttons = 0..picking.buttons.len();
    match wanted.legs().nth(leg) {
        _ if picking.held.is_some() => buttons.any(|index| then(leg, &[Input::Offer(index)])),
        Some(next) => then(leg + 1, &[Input::Place(next.from), Input::Place(next.to)]),
        None => buttons.next_back().is_some_and(|last| {
            let finished = table.after(
                session,
                &[taps, &[Input::Offer(last), Input::Offer(0)]].concat(),
            );
            played(&finished, session).is_some_and(|choice| choice.result == wanted.result)
        }),
    }
}

/// Something that a finger might do. It is drawn to what is lit, or it would seldom get anywhere.
fn gesture(random: &mut Lots, picking: &Picking, session: &Session) -> Input {
    let every = Vec::from_iter(session.spec().board.sites().map(|(place, _)| place));
    let ends = session
        .orders()
        .iter()
        .flat_map(Choice::legs)
        .flat_map(|leg| [leg.from, leg.to]);
    let ends = Vec::from_iter(ends);
    let lit = Vec::from_iter(
        picking
            .routes
            .iter()
            .filter_map(|route| route.places.last().copied()),
    );
    let kind = random.below(12);
    let mut square = || {
        let among = [&every, &ends, &ends, &lit, &picking.pawns][random.below(5)];
        among
            .get(random.below(among.len().max(1)))
            .copied()
            .unwrap_or(every[0])
    };
    match kind {
        0 => Input::Back,
        1 | 2 => Input::Drag(square(), Some(square())),
        3 => Input::Drag(square(), None),
        4 | 5 => Input::Offer(random.below(picking.buttons.len() + 1)),
        _ => Input::Place(square()),
    }
}

fn nothing_unmeant_is_played(table: &Table, session: &Session, seed: u64) {
    let board = &session.spec().board;
    let mut random = Lots::new(!seed);
    let mut presenter = table.after(session, &[]);
    let mut known: HashSet<Place> = HashSet::new();
    while let Some(before) = presenter
        .picking()
        .filter(|_| played(&presenter, session).is_none())
    {
        known.extend(before.routes.iter().flat_map(|route| &route.places));
        let input = gesture(&mut random, &before, session);
        let position = presenter.view().scene.position;
        presenter.update(&input);
        let touched = match input {
            Input::Place(square) => Some(square),
            Input::Drag(from, to) => to.inspect(|_| _ = known.insert(from)),
            _ => None,
        };
        known.extend(touched);
        let is_touched = |place| touched.is_some_and(|square| board.coincide(square, place));
        if let Some(choice) = played(&presenter, session) {
            let is_known = |end| known.iter().any(|&place| board.coincide(place, end));
            // Without guides, the squares that a pawn stops at on its way are not shown, and make no difference.
            let ends = Vec::from_iter(choice.legs().flat_map(|leg| [leg.from, leg.to]));
            let is_passed =
                |end| !presenter.has_guides() && ends.iter().filter(|&&it| it == end).count() > 1;
            assert!(
                ends.iter().all(|&end| is_known(end) || is_passed(end)),
                "{} by {input:?}",
                choice.notation
            );
            // The board plays only a move of one leg, and only to the square that was touched.
            assert!(
                touched.is_none() || (ends.len() == 2 && is_touched(ends[1])),
                "{}",
                choice.notation
            );
            assert!(
                ends.len() <= 2 || before.held.is_none(),
                "{} was not confirmed",
                choice.notation
            );
        } else if touched.is_some() && presenter.view().scene.position != position {
            let leads_there = |order: &Choice| order.legs().any(|leg| is_touched(leg.to));
            assert!(
                session.orders().iter().any(leads_there),
                "{input:?} moved a pawn elsewhere"
            );
        }
    }
    assert!(played(&presenter, session).is_some());
}

proptest! {
    #![proptest_config(crate::seeded(12))]

    #[test]
    fn every_legal_move_can_be_made_by_taps_alone(seed: u64, has_guides: bool) {
        let table = Table::new(has_guides);
        for rules in table.rule_sets() {
            let session = random_decision(&rules, seed);
            // A joker may have thousands.
            let every = match rules.has_hands() {
 true => session.choices().len().div_ceil(60),
 false => 1 };
            for choice in session.choices().iter().step_by(every) {
                let card = Vec::from_iter(choice.card().map(Input::Card));
                let is_played = can_be_tapped(&table, &session, choice, 0, &card);
                prop_assert!(is_played, "{}: {}", rules.id(), choice.notation);
            }
        }
    }

    #[test]
    fn no_gestures_end_in_a_move_that_was_not_touched_or_shown(seed: u64, has_guides: bool) {
        let table = Table::new(has_guides);
        for rules in table.rule_sets() {
            let session = random_decision(&rules, seed);
            for attempt in 0..5 {
                nothing_unmeant_is_played(&table, &session, seed.wrapping_add(attempt));
            }
        }
    }
}

fn last_move(presenter: &Presenter) -> Option<&str> {
    Some(presenter.session().turns().last()?.choice.shown())
}

fn refusal(presenter: &mut Presenter) -> String {
    match presenter.take_news().pop() {
        Some(News::Refused(why)) => why,
        other => panic!("{other:?} is no refusal"),
    }
}

#[test]
fn one_pawn_takes_both_dice_in_one_gesture_and_the_move_waits_to_be_confirmed() {
    let mut presenter = Table::new(true).tapping("backgammon", ("", "65"), "24 13");
    assert_eq!(last_move(&presenter), None);
    assert_eq!(presenter.view().table.left().unwrap(), "Nothing is left");
    presenter.update(&Input::Undo);
    assert_eq!(presenter.view().table.left().unwrap(), "Left: 5");

    let mut presenter = Table::new(true).tapping("backgammon", ("", "65"), "24 13");
    presenter.update(&Input::Offer(0));
    assert_eq!(last_move(&presenter), Some("24/13"));
}

#[test]
fn a_pawn_that_is_put_on_a_closed_point_goes_back_and_says_why() {
    let mut presenter = Table::new(true).tapping("backgammon", ("", "65"), "24 19");
    assert!(refusal(&mut presenter).starts_with("24 cannot move to 19: "));
    let picking = presenter.picking().unwrap();
    assert_eq!((picking.held, picking.can_go_back), (None, false));
}

#[test]
fn two_ways_that_differ_are_asked_about() {
    let position = ("24,6,6/20,19,19 0", "43");
    let presenter = Table::new(true).tapping("backgammon:hyper", position, "24 17");
    let buttons = presenter.picking().unwrap().buttons;
    let mut names = Vec::from_iter(
        buttons
            .iter()
            .map(|it| format!("{} {}", it.name, it.follows)),
    );
    names.sort();
    assert!(names[0].starts_with("to 17 by 20 bumps"), "{names:?}");
    assert_eq!(names[1..], ["to 17 by 21 "]);
}

#[test]
fn hitting_ones_own_pawn_is_warned_of_and_must_be_confirmed() {
    let position = "22,27,start,start/start,start,start,start/start,start,start,start/start,start,start,start 0";
    let presenter = Table::new(true).tapping("oops", (position, "3"), "22 25");
    assert_eq!(last_move(&presenter), None);
    assert!(
        presenter
            .picking()
            .unwrap()
            .preview
            .unwrap()
            .text
            .starts_with("Careful!")
    );
}

#[test]
fn tapping_a_hint_shows_it_and_plays_nothing() {
    let mut presenter = Table::new(true).tapping("backgammon:hyper", ("", "65"), "");
    presenter.update(&Input::Hints);
    for job in presenter.take_jobs() {
        presenter.finish(job.run(1));
    }
    for input in [Input::Row(0), Input::Row(0), Input::Row(1), Input::Row(1)] {
        presenter.update(&input);
    }
    assert_eq!(last_move(&presenter), None);
    presenter.update(&Input::Confirm);
    assert!(last_move(&presenter).is_some());
}
