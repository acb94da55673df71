//! Links that hold a whole rule set, and rooms that play them.

use base64::prelude::*;
use proptest::prelude::*;
use proptest::sample::Index;
use raceboard_play::Link;
use raceboard_tests::{Guest, Host, Sandbox};
use serde_json::json;

use crate::{assert_has, registry};

const FORD: &str = r#"{"game": "<b>The Ford</b>", "pawns": 2, "board": ["start 1 2 3 4 5 6 7 8 home"], "route": "start 1..8 home"}"#;

fn link_of(sandbox: &Sandbox, rules: &str) -> String {
    sandbox
        .output(&format!("rules link {rules}"), "")
        .trim()
        .to_owned()
}

#[test]
fn every_shipped_rule_set_and_its_file_come_back_from_a_short_link() {
    let registry = registry(&Sandbox::default());
    for entry in registry.entries() {
        let rules = entry.rules.unwrap();
        let file = rules.game_file().filter(|_| rules.is_described());
        let whole = file.map(|file| Link::of(file.into()).unwrap());
        for link in [rules.link().unwrap()].into_iter().chain(whole) {
            let link = link.to("https://example.org/games");
            assert!(link.len() < 2000, "{}: {}", entry.id, link.len());
            assert_eq!(registry.load(&link).unwrap().options(), rules.options());
        }
    }
}

#[test]
fn a_link_is_taken_wherever_rules_are_by_somebody_who_has_no_file() {
    let (maker, friend) = (Sandbox::default(), Sandbox::default());
    maker.write("ford.json", FORD);
    maker.write(
        "short.json",
        r#"{"extends": "senet:ankh", "rules": {"rows": 2}}"#,
    );
    maker.write(
        "shorter.json",
        r#"{"extends": "short.json", "rules": {"pawns": 3}}"#,
    );
    for rules in [
        "ford.json --set hit=swap",
        "shorter.json",
        "tock --set pawns=2",
        "ludo --set draw.with=cowries --set enter.on=[1] --set again.on=[1]",
    ] {
        let link = link_of(&maker, &format!("{rules} --site https://example.org/games"));
        assert!(link.starts_with("https://example.org/games/#/open/1/"));
        assert_eq!(
            friend.output(&format!("rules show '{link}' --json"), ""),
            maker.output(&format!("rules show {rules} --json"), "")
        );
        friend.output(&format!("play '{link}' --save game.json"), "quit\n");
        friend.output("resume game.json", "quit\n");
        let variant = format!("{}.json", rules.len());
        friend.output(&format!("rules new {variant} --from '{link}'"), "");
        friend.output(&format!("rules check {variant}"), "");
    }
    maker.refuses("rules link ur --site example.org", "must begin with http");
}

/// A link of version 1, which must open for ever.
#[test]
fn a_link_that_was_sent_long_ago_opens() {
    let link = "https://example.org/#/open/1/eNqrVkpPzE1VslKySbILyUhVcMsvSrHRT7JT0lEqSCzPK1ayMtJRSspPLEpRsopWKi5JLCpRMFQwUjBWMFEwVTBTMFewUMjIB5oQq6NUlF9aAjIKqkpPDypVCwDdih1P";
    let rules = registry(&Sandbox::default()).load(link).unwrap();
    assert_eq!(
        (rules.game_title(), rules.spec().pawns),
        ("<b>The Ford</b>", 2)
    );
}

#[test]
fn a_link_that_is_damaged_too_new_too_large_or_names_a_file_is_refused() {
    let sandbox = Sandbox::default();
    sandbox.write("ford.json", FORD);
    let link = link_of(&sandbox, "ford.json");
    let refuses = |link: &str, why| sandbox.refuses(&format!("rules show '{link}'"), why);
    refuses(&link[..link.len() - 9], "cut short or damaged");
    refuses(&link.replace("open/1/", "open/2/"), "newer raceboard");
    let extending = |base| Link::of(json!({"extends": base})).unwrap().to("");
    refuses(&extending("ford.json"), "neither a game nor a variant");
    let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; 9 << 20], 9);
    refuses(
        &format!("#/open/1/{}", BASE64_URL_SAFE_NO_PAD.encode(bomb)),
        "at most 64 KB",
    );

    let wrapped = format!("{}\n  {}.", &link[..60], &link[60..]);
    assert_eq!(
        Link::read(&wrapped).unwrap().unwrap(),
        Link::read(&link).unwrap().unwrap()
    );
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn no_slip_in_a_link_gives_other_rules(at: Index, cut in 0..4usize, typed in "[ -~é]{0,3}") {
        let link = Link::of(serde_json::from_str(FORD).unwrap()).unwrap();
        let mut text = link.to("");
        let at = at.index(text.len());
        text.replace_range(at..text.len().min(at + cut), &typed);
        if let Some(Ok(read)) = Link::read(&text) {
            prop_assert_eq!(read, link);
        }
    }
}

#[test]
fn a_room_plays_a_file_that_only_its_maker_has_through_a_restart() {
    let (server, maker) = (Sandbox::default(), Sandbox::default());
    let host = Host::start(&server, "");
    maker.write("ford.json", FORD);
    let make = |rules| {
        format!(
            "room {rules} --server {} --seat human --seat random",
            host.url("")
        )
    };
    let link = maker.output(&make("ford.json --set hit=swap"), "");
    maker.write("broken.json", FORD.replace("1..8", "1..9"));
    maker.refuses(&make("broken.json"), "broken.json");

    let room = &link.trim()[link.find("rooms/").unwrap()..];
    let mut guests = [Guest::enter(&host, room, "Ann")];
    Guest::play_on(&mut guests, 2);
    drop(host);
    let host = Host::start(&server, "");
    let mut guests = [Guest::enter(&host, room, "Ann")];
    Guest::play_on(&mut guests, 500);
    assert!(guests[0].is_over());
    assert_eq!(
        guests[0].told[0]["record"]["rules"]["options"]["hit"],
        "swap"
    );
    let refusal = host.ask_for_room(json!({"rules": "#/open/1/AAAA"}));
    assert_has(&refusal["why"].to_string(), "damaged");
}
