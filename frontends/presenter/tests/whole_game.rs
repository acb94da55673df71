//! A whole game through the presenter, with no terminal, disk or thread. It is alone in its program, since
//! it counts the threads of the process.

use std::time::Duration;

use raceboard_play::{Home, Player, Plugin, Registry, SaveFile, Session, Settings, Setup};
use raceboard_presenter::view::{Hints, Loading, Page, Prompt};
use raceboard_presenter::{Input, Mode, Presenter, Profile};

/// Thread ids are never used twice and are handed out in order, so they count the threads ever started.
#[expect(
    clippy::disallowed_methods,
    reason = "the probe is no part of the game"
)]
fn next_thread_id() -> u64 {
    let id = format!("{:?}", std::thread::spawn(|| ()).thread().id());
    id.trim_matches(|letter: char| !letter.is_ascii_digit())
        .parse()
        .unwrap()
}

/// Gives an input, and then does every job and lets all time pass.
fn send(presenter: &mut Presenter, input: &Input) {
    presenter.update(input);
    loop {
        presenter.advance();
        let jobs = presenter.take_jobs();
        match presenter.wake_in() {
            None if jobs.is_empty() => return,
            wait => presenter.update(&Input::Tick(wait.unwrap_or(Duration::ZERO))),
        }
        for job in jobs {
            presenter.finish(job.run(1));
        }
    }
}

#[test]
fn a_game_is_learned_played_hinted_and_reviewed_in_memory_on_one_thread() {
    let first_thread = next_thread_id();
    let home = Home::in_memory();
    let registry = Registry::new([Plugin::of::<raceboard_ur::Ur>()], home.clone());
    // No weights come with three pawns, so the levels must learn them first.
    let rules = registry.load_with("ur", &["pawns=3"]).unwrap();
    let session = Session::new(rules, Setup::new([Player::Human, Player::COMPUTER], 3)).unwrap();
    let file = SaveFile::automatic(&home, &session);

    let mut presenter = Presenter::new(session, file, Profile::load(&home));

    send(&mut presenter, &Input::Tick(Duration::ZERO));
    while presenter.mode() != Mode::Over {
        if presenter.mode() == Mode::Revealing {
            send(&mut presenter, &Input::Confirm);
            continue;
        }
        send(&mut presenter, &Input::Hints);
        let Prompt::Hints(Hints {
            moves: Loading::Ready(hints),
            ..
        }) = presenter.view().prompt
        else {
            panic!("no hints")
        };
        let turn = presenter.session().turns().len();
        send(&mut presenter, &Input::Confirm);
        assert_eq!(
            presenter.session().turns()[turn].choice.notation,
            hints[0].notation
        );
    }
    send(&mut presenter, &Input::Review);
    let view = presenter.view();
    let Some(Page::Review(_, Loading::Ready(page))) = &view.page else {
        panic!("no review")
    };
    assert_eq!(page.chances.len(), presenter.session().turns().len() + 1);
    assert_eq!(
        presenter
            .review()
            .unwrap()
            .account(raceboard_core::Seat(0))
            .lost,
        0.0
    );
    assert_eq!(
        serde_json::to_value(&view).unwrap()["scene"]["position"]
            .as_array()
            .unwrap()
            .len(),
        raceboard_core::MAX_SEATS
    );

    let (saved, _) = SaveFile::open(&registry, &SaveFile::list(&home, true)[0]).unwrap();
    assert_eq!(saved.record(), presenter.session().record());
    assert_eq!(Settings::load(&home).unwrap().tally["ur"]["You"].games, 1);
    assert!(!presenter.path().unwrap().exists());
    assert_eq!(next_thread_id(), first_thread + 1);
}
