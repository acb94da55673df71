//! Nobody peeks: two games that differ only in cards that a seat cannot see give that seat the same bytes, from every
//! interface, and the same move.

use raceboard_core::{Dealer, Draw, Position, RandomStream, Seat};
use raceboard_play::coach::Coach;
use raceboard_play::{Level, Player, RuleSet, Session, Setup, Speed, Watch};
use raceboard_presenter::Input;
use raceboard_presenter::launcher::Launcher;
use raceboard_tests::{Guest, Host, Sandbox};
use serde_json::{Value, json};

use crate::{assert_has, random_game, registry};

/// Some real choices of a random game, each with two ways in which the other hands could be.
fn twins(sandbox: &Sandbox, each: usize) -> Vec<(RuleSet, [Position; 2])> {
    let mut all = Vec::new();
    for name in ["oops:hands", "tock:swiss", "tock:six"] {
        let rules = registry(sandbox).load(name).unwrap();
        let game = random_game(&rules, |_| {}, 1);
        let twins_at = |turn| {
            [1, 2].map(|seed| {
                let mut position = game.position_after(turn);
                let dealer = &mut Dealer::new(seed);
                position
                    .hands
                    .guess(rules.spec(), position.discards, dealer);
                position
            })
        };
        let choices = (1..game.turns().len()).filter(|&turn| !game.turns()[turn].forced);
        let pairs = choices.step_by(13).map(twins_at);
        let pairs = Vec::from_iter(pairs.filter(|[one, other]| one != other).take(each));
        assert_eq!(pairs.len(), each);
        all.extend(pairs.into_iter().map(|pair| (rules.clone(), pair)));
    }
    all
}

#[track_caller]
fn assert_alike<T>([one, other]: [T; 2], output: impl Fn(T) -> String) {
    let shown = output(one);
    assert!(!shown.is_empty());
    assert_eq!(shown, output(other));
}

#[test]
fn a_level_and_a_hint_have_the_same_move_and_values() {
    let (sandbox, watch) = (Sandbox::default(), &Watch::default());
    for (rules, pair) in twins(&sandbox, 6) {
        for level in Level::ALL {
            assert_alike(pair, |position| {
                let mut computer = rules.computer(&Player::Level(level), 1).unwrap();
                let ranking = computer.think(&position, Draw::HAND, RandomStream::new(1), watch);
                format!("{:?}", ranking.unwrap().moves)
            });
        }
        let coach = Coach::new(&rules, 1, watch).unwrap();
        assert_alike(pair, |position| {
            let ranking = coach.rank(&position, Draw::HAND, watch).unwrap();
            let chances = coach.chances(&position, Some(Draw::HAND), watch);
            format!("{:?} {:?}", ranking.moves, chances.unwrap())
        });
    }
}

#[test]
fn the_view_is_the_same_with_its_hints_and_in_its_editor() {
    let sandbox = Sandbox::default();
    let mut launcher = Launcher::new(registry(&sandbox));
    launcher.profile.settings.speed = Speed::Instant;
    for (rules, pair) in twins(&sandbox, 3) {
        assert_alike(pair, |position| {
            let player = |seat| match seat == position.turn {
                true => Player::Human,
                false => Player::Random,
            };
            let mut setup = Setup::new(rules.spec().seats().map(player), 1);
            setup.position = Some(position);
            let mut presenter = launcher.begin(Session::new(rules.clone(), setup).unwrap());
            let inputs = [Input::Next, Input::Hints, Input::Back, Input::Editor];
            let views = inputs.map(|input| {
                presenter.update(&input);
                for job in presenter.take_jobs() {
                    presenter.finish(job.run(1));
                }
                json!([presenter.view(), presenter.picking()])
            });
            assert!(views[0][0]["hand"]["cards"][0].is_object());
            json!(views).to_string()
        });
    }
}

/// The arguments that seat one player to move, among others who move at random.
fn seated(rules: &RuleSet, position: &Position, player: &str) -> String {
    let seat = |seat| match seat == position.turn {
        true => format!(" --seat '{player}'"),
        false => " --seat random".to_owned(),
    };
    let seats = String::from_iter(rules.spec().seats().map(seat));
    let text = position.to_text(rules.spec());
    format!("{} --position '{text}' {seats} --seed 1", rules.id())
}

#[test]
fn line_mode_the_api_and_a_bot_get_the_same_bytes() {
    for (rules, pair) in twins(&Sandbox::default(), 2) {
        assert_alike(pair, |position| {
            let play = format!(
                "play {} --save game.json",
                seated(&rules, &position, "human")
            );
            Sandbox::default().output(&play, "hand\nposition\nhint\nboard\nquit\n")
        });
        assert_alike(pair, |position| {
            let position = position.to_json(rules.spec());
            let request = json!({"op": "analyse", "position": position, "player": "expert"});
            let reply = &Sandbox::default().api(rules.id(), &[request])[0];
            assert!(reply["moves"][0]["value"].is_number(), "{reply}");
            reply.to_string()
        });
        assert_alike(pair, |position| {
            let sandbox = Sandbox::default();
            sandbox.write("bot.sh", "[ -e request ] || head -n 1 > request");
            sandbox.run(
                &format!("play {}", seated(&rules, &position, "cmd:sh bot.sh")),
                "",
            );
            sandbox.read("request")
        });
    }
}

/// All that Ann and a watcher are told in a room whose first hands are these, through gifts, moves, a refused
/// take-back and a restart. Ann has the first seat, and one rival has all the others.
fn told_in_a_room(hands: &Value, gifts: [&str; 4]) -> [Vec<Value>; 2] {
    let sandbox = Sandbox::default();
    let room = Host::start(&sandbox, "").make_room("tock", &["human"; 4]);
    let file = rusqlite::Connection::open(sandbox.path().join("rooms.sqlite")).unwrap();
    let stored = file.query_row("SELECT state FROM states", [], |row| {
        row.get::<_, String>(0)
    });
    let mut state: Value = serde_json::from_str(&stored.unwrap()).unwrap();
    let record = &mut state["record"];
    let key = "7".repeat(64);
    record["seal"]["hash"] = raceboard_play::hash_of(&key).into();
    record["seal"]["key"] = key.into();
    record["seed"] = 1.into();
    record["draw"] = "".into();
    record["start"]["hands"] = hands.clone();
    record["start"]["giving"] = json!([null, null, null, null]);
    file.execute("UPDATE states SET state = ?", [state.to_string()])
        .unwrap();
    drop(file);

    let gifts = gifts.map(|card| format!("give:{card}"));
    let moves = [
        "ace:start-1",
        "ace:start-17",
        "ace:start-33",
        "ace:start-49",
    ];
    let mut told = [Vec::new(), Vec::new()];
    for part in [&gifts.each_ref().map(String::as_str), &moves] {
        let host = Host::start(&sandbox, "");
        let mut guests =
            ["Ann", "Bob", "Cy", "Di", "Eve"].map(|name| Guest::enter(&host, &room, name));
        for (seat, notation) in part.iter().enumerate() {
            let turn = guests[seat].turn;
            guests[seat]
                .socket
                .send(&json!({"ask": "move", "turn": turn, "move": notation}));
            guests
                .iter_mut()
                .for_each(|guest| guest.until(|guest| guest.turn > turn));
        }
        guests[0].is_refused(&json!({"ask": "propose", "wish": "take-back"}));
        let [ann, .., watcher] = guests;
        told[0].extend(ann.told);
        told[1].extend(watcher.told);
    }
    told
}

#[test]
fn a_guest_and_a_watcher_are_sent_the_same_bytes() {
    let hands = json!([
        ["ace", "2", "3"],
        ["ace", "5", "6"],
        ["ace", "8", "9"],
        ["ace", "10", "jack"]
    ]);
    let others = json!([
        ["ace", "2", "3"],
        ["ace", "joker", "7"],
        ["ace", "8", "king"],
        ["ace", "4", "4"]
    ]);
    let told = told_in_a_room(&hands, ["2", "5", "8", "10"]);
    assert_eq!(told, told_in_a_room(&others, ["2", "7", "8", "4"]));

    // What Ann gives and is given is no secret from her, but is from the watcher.
    let [ann, watcher] = told_in_a_room(&hands, ["3", "5", "9", "10"]);
    assert_ne!(ann, told[0]);
    assert_eq!(watcher, told[1]);
}

#[test]
fn no_guest_knows_another_hand_until_the_end_when_every_deal_can_be_checked() {
    for rules in ["tock pawns=1", "oops:hands pawns=1"] {
        let sandbox = Sandbox::default();
        let host = Host::start(&sandbox, "");
        let room = host.make_room(rules, &["human", "human", "random", "random"]);
        let mut guests = ["Ann", "Bob", "Eve"].map(|name| Guest::enter(&host, &room, name));
        while Guest::mover(&mut guests).is_some() {
            for (own, guest) in (0..).map(Seat).zip(&guests) {
                let session = guest.session.as_ref().unwrap();
                for seat in session.spec().seats() {
                    let hands = session.observation(Some(seat), usize::MAX).position().hands;
                    let is_own = seat == own && own.index() < 2;
                    let known = hands.known(seat).total() as usize;
                    assert_eq!(known, if is_own { hands.size(seat) } else { 0 });
                }
            }
            Guest::play_on(&mut guests, 1);
        }
        let record = guests[2].session.as_ref().unwrap().record();
        let mut record = serde_json::to_value(record).unwrap();
        sandbox.write("game.json", record.to_string());
        assert_has(&sandbox.output("review game.json", ""), "Every draw");
        record["seal"]["take_backs"] = json!([0]);
        sandbox.write("forged.json", record.to_string());
        assert_has(
            &sandbox.output("review forged.json", ""),
            "fail their check",
        );
    }
}

#[test]
fn no_change_of_seats_shows_a_guest_a_rivals_hand() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    let room = host.make_room("oops:hands", &["human", "human", "human", "random"]);
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|name| Guest::enter(&host, &room, name));
    let give = |seat: u8, player: &str| json!({"ask": "give", "seat": seat, "player": player});
    assert_has(&ann.is_refused(&give(0, "human")), "only to a computer");
    assert_has(&ann.is_refused(&give(3, "human")), "the computer keeps");

    ann.socket.send(&json!({"ask": "sit", "seat": 2}));
    for leaving in [give(2, "casual"), json!({"ask": "resign", "seat": 2})] {
        assert_has(&ann.is_refused(&leaving), "that hand and another");
    }

    // A seat that was a person's can be opened for them again, even after a restart.
    bob.socket.send(&give(1, "casual"));
    ann.until(|ann| ann.roster["seats"][1]["presence"] == "computer");
    drop(host);
    let host = Host::start(&sandbox, "");
    let mut ann = Guest::enter(&host, &room, "Ann");
    ann.socket.send(&give(1, "human"));
    ann.until(|ann| ann.roster["seats"][1]["presence"] == "open");
}
