//! Killing a server in the middle of its games.

use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::{Guest, Host, Sandbox, own_game};

const SHIPPED: [&str; 6] = [
    "senet",
    "oops players=2",
    "oops:hands players=2",
    "ur",
    "backgammon",
    "tock players=2",
];
/// Keeps a guest within the server's limit on messages.
const PAUSE: Duration = Duration::from_millis(6);

/// Kills a server so many times, at random moments, and counts the moves that it confirmed in all.
///
/// # Panics
/// If one of them is missing after a restart.
pub fn survive_crashes(kills: usize) -> usize {
    let sandbox = Sandbox::default();
    let mut rng = StdRng::seed_from_u64(9);
    let own = [own_game(0), own_game(1)];
    let games = Vec::from_iter(SHIPPED.into_iter().chain(own.iter().map(String::as_str)));
    let mut rooms: Vec<Option<(String, Vec<String>)>> = vec![None; games.len()];
    let mut confirmed = 0;
    for restarts in 0..=kills {
        let host = Host::start(&sandbox, "");
        let mut guests = Vec::new();
        for (room, rules) in rooms.iter_mut().zip(&games) {
            let (path, moves) = room.take().unwrap_or_default();
            let returning = (!path.is_empty()).then(|| Guest::enter(&host, &path, "Ann"));
            if let Some(guest) = &returning {
                assert!(
                    guest.moves.starts_with(&moves),
                    "{rules}: {moves:?} became {:?}",
                    guest.moves
                );
            }
            guests.push(match returning.filter(|guest| !guest.is_over()) {
                Some(guest) => (path, guest),
                None => {
                    let path = host.make_room(rules, &["human", "random"]);
                    let guest = Guest::enter(&host, &path, "Ann");
                    (path, guest)
                }
            });
        }
        if restarts == kills {
            break;
        }
        std::thread::scope(|scope| {
            for (_, guest) in &mut guests {
                scope.spawn(|| play_until_hung_up(guest));
            }
            std::thread::sleep(Duration::from_micros(rng.random_range(0..80_000)));
            drop(host);
        });
        for (room, (path, guest)) in rooms.iter_mut().zip(guests) {
            confirmed += guest
                .told
                .iter()
                .filter(|tell| tell["tell"] == "moved")
                .count();
            *room = Some((path, guest.moves));
        }
    }
    confirmed
}

fn play_until_hung_up(guest: &mut Guest) {
    loop {
        if let Some(message) = guest.next_move() {
            std::thread::sleep(PAUSE);
            guest.socket.send(&message);
        }
        if guest.hear().is_none() {
            return;
        }
    }
}
