//! A seat is its owner's: on another device too, and nobody else's to read.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;

use raceboard_tests::{Guest, Host, Sandbox};

use crate::assert_has;

#[test]
fn a_private_link_carries_a_seat_out_of_an_empty_room() {
    let [server, phone, laptop] = [(); 3].map(|()| Sandbox::default());
    let host = Host::start(&server, "");
    let room = host.make_room("senet:ankh", &["human", "random"]);
    let said = phone.output(&format!("join {} --name Ann", host.url(&room)), "carry\n");
    let link = said
        .split_whitespace()
        .find(|word| word.contains("#seat="))
        .unwrap();

    assert_has(&laptop.output(&format!("join '{link}'"), ""), "Ann> ");
    assert_has(
        &laptop.output(&format!("join {}", host.url(&room)), ""),
        "Ann> ",
    );
    let token = link.rsplit('=').next().unwrap();
    assert!(!server.read("log").contains(token));

    let cut_short = Sandbox::default().run(&format!("join '{}'", &link[..link.len() - 1]), "");
    assert!(!cut_short.out.contains("Ann> "), "{cut_short:?}");
}

#[test]
fn tickets_are_for_their_owners_eyes_alone() {
    let [server, home] = [(); 2].map(|()| Sandbox::default());
    let host = Host::start(&server, "");
    home.output(
        &format!(
            "join {}",
            host.url(&host.make_room("ur", &["human", "human"]))
        ),
        "",
    );
    let mode = home
        .path()
        .join("tickets.json")
        .metadata()
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o077, 0);
}

#[test]
fn a_link_without_its_scheme_follows_a_redirect() {
    let [server, home] = [(); 2].map(|()| Sandbox::default());
    let host = Host::start(&server, "");
    let room = host.make_room("senet:ankh", &["human", "random"]);
    let signpost = TcpListener::bind("127.0.0.1:0").unwrap();
    let link = format!("{}/{room}", signpost.local_addr().unwrap());
    let target = host.url(&format!("{room}/socket"));
    std::thread::spawn(move || {
        for mut stream in signpost.incoming().flatten() {
            let request = BufReader::new(&stream).lines().map_while(Result::ok);
            request.take_while(|line| !line.is_empty()).for_each(drop);
            let _ = write!(
                stream,
                "HTTP/1.1 301 Moved\r\nLocation: {target}\r\nContent-Length: 0\r\n\r\n"
            );
        }
    });
    assert_has(
        &home.output(&format!("join {link} --name Ann"), ""),
        "Ann> ",
    );
    assert_eq!(
        Guest::enter(&host, &room, "Cy").roster["seats"][0]["is_yours"],
        false
    );
}
