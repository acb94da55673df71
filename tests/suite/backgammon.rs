//! Backgammon as its players write it.

use proptest::prelude::*;
use raceboard_core::{Choice, Motion, Position, Seat};
use raceboard_play::{Home, Player, Registry, RuleSet, Session, Setup};
use raceboard_tests::Sandbox;

use crate::assert_has;

const OPENING_XGID: &str = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10";

fn rules(word: &str) -> RuleSet {
    Registry::new(raceboard::built_in_games(), Home::in_memory())
        .load(word)
        .unwrap()
}

/// A game after up to so many random moves, which is not over.
fn game(word: &str, seed: u64, moves: usize) -> Session {
    let mut session = Session::new(
        rules(word),
        Setup::new([Player::Human, Player::Human], seed),
    )
    .unwrap();
    for _ in 0..moves {
        let choices = session.choices();
        let mut next = session.clone();
        next.make(&choices[session.whim().below(choices.len())])
            .unwrap();
        if next.is_over() {
            break;
        }
        session = next;
    }
    session
}

fn at(identifier: &str) -> Session {
    let rules = rules("backgammon");
    let situation = rules.referee().read_situation(identifier).unwrap();
    Session::set_up(rules, vec![Player::Human.into(); 2], situation, 0).unwrap()
}

/// A move leg by leg from its mover's side, with a star after each hit.
fn leg_by_leg(choice: &Choice, session: &Session) -> Vec<String> {
    let board = &session.spec().board;
    let mut legs: Vec<String> = Vec::new();
    for trip in choice.trips() {
        match (trip.motion, legs.last_mut()) {
            (Motion::Bumped, Some(leg)) => leg.push('*'),
            _ => legs.push(
                [trip.from, trip.to]
                    .map(|end| board.name_for(trip.seat, end))
                    .join("/"),
            ),
        }
    }
    legs
}

fn spellings(choice: &Choice, session: &Session) -> Vec<String> {
    let shown = choice.shown();
    let legs = leg_by_leg(choice, session);
    let mut all = vec![
        shown.to_owned(),
        shown.to_uppercase(),
        Vec::from_iter(shown.rsplit(' ')).join(" "),
        legs.join(", "),
        Vec::from_iter(legs.into_iter().rev()).join(" "),
    ];
    all.extend(all.clone().iter().map(|text| text.replace('*', "")));
    all.extend(
        all.clone()
            .iter()
            .map(|text| text.replace("bar", "25").replace("off", "0")),
    );
    all.push(choice.notation.clone());
    all
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn every_legal_move_reads_back_in_each_spelling(word in "backgammon(:hyper)?", seed: u64, moves in 0..160usize) {
        let session = game(&word, seed, moves);
        let choices = session.choices();
        // Each reading looks at every move, so of hundreds only some are tried.
        for choice in choices.iter().step_by(choices.len().div_ceil(40)).filter(|choice| !choice.is_pass()) {
            for text in spellings(choice, &session) {
                let read = session.interpret(&text).map(|found| Vec::from_iter(found.iter().map(|it| it.result)));
                prop_assert_eq!(read, Ok(vec![choice.result]), "{} as {}", choice.notation, text);
            }
        }
    }

    #[test]
    fn positions_go_to_both_identifiers_and_back(word in "backgammon(:hyper)?", seed: u64, moves in 9..200usize, has_dice: bool) {
        let session = game(&word, seed, moves);
        let situation = (session.position(), session.draw().filter(|_| has_dice));
        let referee = session.rules().referee();
        let forms = referee.write_situation(&situation);
        prop_assert_eq!(forms.len(), 3);
        for form in &forms[1..] {
            prop_assert_eq!(referee.read_situation(&form.text), Ok(situation));
        }
    }

    #[test]
    fn no_text_is_too_strange_to_refuse(text in "(XGID=)?[-a-pA-P/+]{0,27}(:[-0-9A-Za-zé]{0,12}){0,6}|[0-9barof/*(), -]{0,20}") {
        let session = at(OPENING_XGID);
        let referee = session.rules().referee();
        if let Ok((position, _)) = referee.read_situation(&text) {
            prop_assert_eq!(position.pawns(Seat(0)).len(), 15);
        }
        prop_assert!(session.interpret(&text).iter().all(|found| !found.is_empty()));
    }
}

#[test]
fn moves_are_written_as_players_write_them() {
    let cases = [
        (
            "XGID=-b----E-C---eE---c-e----B-:0:0:-1:22:0:0:0:0:10",
            "13/11(2) 6/4(2)",
        ),
        (
            "XGID=-b----E-C---eE---cad----B-:0:0:1:65:0:0:0:0:10",
            "24/18*/13",
        ),
        (
            "XGID=-b----E-C---eE---c-e----AA:0:0:1:43:0:0:0:0:10",
            "bar/21 13/10",
        ),
        (
            "XGID=-F---B--bAA-A------AcadCe-:0:0:1:22:0:0:0:0:10",
            "23/21*/19 23/21(2)",
        ),
        (
            "XGID=----AAB------------bb-----:0:0:1:66:0:0:0:0:10",
            "6/off(2) 5/off 4/off",
        ),
    ];
    for (identifier, written) in cases {
        let session = at(identifier);
        assert_eq!(session.interpret(written).unwrap()[0].shown(), written);
    }
}

#[test]
fn a_pawn_hits_on_its_way_only_if_that_is_said_or_cannot_be_helped() {
    let session = at("XGID=-b----E-C---eE---c-d--a-B-:0:0:1:42:0:0:0:0:10");
    let read = |text| {
        Vec::from_iter(
            session
                .interpret(text)
                .unwrap()
                .into_iter()
                .map(Choice::shown),
        )
    };
    assert_eq!(read("24/18"), ["24/18"]);
    assert_eq!(read("24/22/18"), ["24/22*/18"]);
    assert_eq!(read("24/20/18"), ["24/18"]);
}

#[test]
fn what_release_0_2_took_from_red_still_reads() {
    let session = at("XGID=-b----E-C---eE---c-e----B-:0:0:-1:61:0:0:0:0:10");
    for text in ["12-18,17-18", "12/18 17/18", "13/7 8/7"] {
        assert_eq!(session.interpret(text).unwrap()[0].shown(), "13/7 8/7");
    }
}

#[test]
fn gnu_backgammons_own_identifiers_are_read() {
    let session = at(OPENING_XGID);
    let referee = session.rules().referee();
    let text = |(position, _): (Position, _)| position.to_text(session.spec());
    let opening = text((session.position(), session.draw()));
    for pasted in [
        "4HPwATDgc/ABMA",
        "Position ID: 4HPwATDgc/ABMA Match ID: cAkAAAAAAAAA",
    ] {
        assert_eq!(
            referee.read_situation(pasted).map(text),
            Ok(opening.clone())
        );
    }
}

#[test]
fn analyse_takes_an_identifier_with_its_dice() {
    let sandbox = Sandbox::default();
    let said = sandbox.output(&format!("analyse backgammon --position {OPENING_XGID}"), "");
    assert_has(&said, "8/5 6/5");
    sandbox.refuses("analyse backgammon --position 4HPwATDgc/ABMA", "--draw");
    sandbox.refuses("analyse backgammon --position XGID=-b----E-C", "cut short");
    sandbox.refuses(
        &format!("analyse backgammon:hyper --position {OPENING_XGID}"),
        "15 pawns",
    );
}
