//! Many rooms at once on loopback: how soon a move is confirmed, and what the server uses. It reads `/proc`.

use std::sync::Barrier;
use std::time::{Duration, Instant};

use raceboard_tests::{Guest, Host, Sandbox, own_game};

/// Each room's people make one move in this time.
const PACE: Duration = Duration::from_secs(2);
const MOVES: u32 = 15;
/// One room in so many has a person, a watcher and `expert`, whose moves come on top of the people's.
const WITH_EXPERT: usize = 10;

const SHIPPED: [&str; 6] = [
    "senet",
    "oops players=2",
    "oops:hands players=2",
    "ur",
    "ludo players=2",
    "tock players=2",
];

struct Room {
    guests: [Guest; 2],
    /// Whether its computer must first learn the game, which it does while the others play.
    learns: bool,
}

impl Room {
    /// A quarter of the rooms play a game of their maker's. Of those with `expert`, only two games are different.
    fn open(host: &Host, index: usize) -> Self {
        let has_expert = index.is_multiple_of(WITH_EXPERT);
        let kind = index / WITH_EXPERT % (SHIPPED.len() + 2);
        let rules = match SHIPPED.get(kind) {
            Some(&rules) => rules.to_owned(),
            None if has_expert => own_game(kind),
            None => own_game(index),
        };
        let rival = if has_expert { "expert" } else { "human" };
        let room = host.make_room(&rules, &["human", rival]);
        Self {
            guests: ["Ann", "Bob"].map(|name| Guest::enter(host, &room, name)),
            learns: has_expert && kind >= SHIPPED.len(),
        }
    }
}

/// Plays a room's share of the moves, and gives the time that each took to be confirmed.
fn play(Room { guests, learns }: &mut Room, begun: Instant) -> Vec<Duration> {
    let mut times = Vec::new();
    for round in 0..MOVES {
        let Some(mover) = Guest::mover(guests) else {
            break;
        };
        // A move that is held up counts from when it was due, unless it waited for a computer to learn.
        let mut due = begun + PACE * round;
        if *learns {
            due = due.max(Instant::now());
        }
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        guests[mover].play();
        times.push(due.elapsed());
    }
    times
}

fn measure(rooms: usize) {
    let sandbox = Sandbox::default();
    let host = Host::start(
        &sandbox,
        "--max-connections-each 5000 --max-rooms-each 5000 --drop-after 5m",
    );
    let (_, empty) = host.usage();
    let mut tables = Vec::from_iter((0..rooms).map(|index| Room::open(&host, index)));
    let (idle, _) = host.usage();
    let ready = Barrier::new(rooms);
    let begun = Instant::now() + Duration::from_secs(1);
    let mut times: Vec<Duration> = std::thread::scope(|scope| {
        let threads = Vec::from_iter((0..).zip(&mut tables).map(|(index, room)| {
            let ready = &ready;
            scope.spawn(move || {
                ready.wait();
                play(room, begun + PACE * index / rooms as u32)
            })
        }));
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap())
            .collect()
    });
    let rate = times.len() as f64 / begun.elapsed().as_secs_f64();
    let (busy, peak) = host.usage();
    times.sort();
    let [median, tail, worst] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!(
        "{rooms} rooms, {} connections, {rate:.0} moves a second:",
        2 * rooms
    );
    println!("  confirmed in {median:.1?}, 99% within {tail:.1?}, at worst {worst:.1?}");
    println!(
        "  {peak:.0} MB, or {:.0} KB a room above the {empty:.0} MB of an empty server",
        1024.0 * (peak - empty) / rooms as f64
    );
    println!(
        "  {:.2} ms of processor time a move",
        1000.0 * (busy - idle) / times.len() as f64
    );
}

fn main() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};
        let mut files = getrlimit(Resource::Nofile);
        files.current = files.maximum;
        setrlimit(Resource::Nofile, files).unwrap();
    }
    measure(100);
    measure(1000);
}
