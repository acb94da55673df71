//! What one visitor can cost the others, on loopback. An argument may name a game file that is slow to play.

use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use raceboard_tests::{Guest, Host, Sandbox, Socket};
use serde_json::{Value, json};

/// What keeps a guest below the server's limit of messages.
const PACE: Duration = Duration::from_millis(6);

/// A long track on which most throws are held, so that one move has thousands of ways.
fn slow_game() -> String {
    let row = |row: usize| {
        Vec::from_iter((1..=20).map(|column| (20 * row + column).to_string())).join(" ")
    };
    let mut board = Vec::from_iter((0..10).map(row));
    let route = format!("start {} home", board.join(" ~ "));
    board.push(format!("start home{}", " .".repeat(18)));
    let hold = json!({"on": [2, 3, 4, 5, 6], "most": 3});
    json!({"game": "Slow", "players": 4, "pawns": 5, "board": board, "route": route, "hold": hold, "finish": "overshoot"}).to_string()
}

fn page(host: &Host) -> Socket {
    let mut page = Socket::open(host, "page");
    until(
        &mut page,
        &json!({"Enter": {"files": [], "route": ""}}),
        |_| true,
    );
    page
}

fn import(text: &str) -> Value {
    json!({"Import": {"name": "mine.json", "bytes": BASE64_STANDARD.encode(text)}})
}

/// Sends a request, and gives the time to the first reply that is `awaited`, and that reply.
fn until(
    page: &mut Socket,
    request: &Value,
    awaited: impl Fn(&Value) -> bool,
) -> (Duration, Value) {
    let begun = Instant::now();
    page.send(request);
    let reply = std::iter::from_fn(|| page.hear()).find(awaited).unwrap();
    (begun.elapsed(), reply)
}

/// The time that each of so many moves takes to be confirmed.
fn time_moves(guests: &mut [Guest], moves: usize) -> Vec<Duration> {
    let timed = |_| {
        let mover = Guest::mover(guests).expect("the game is long enough");
        std::thread::sleep(PACE);
        let begun = Instant::now();
        guests[mover].play();
        begun.elapsed()
    };
    (0..moves).map(timed).collect()
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    format!(
        "{:.2?}, at worst {:.2?}",
        times[times.len() / 2],
        times[times.len() - 1]
    )
}

fn table(host: &Host, rules: &str) -> [Guest; 2] {
    let room = host.make_room(rules, &["human", "human"]);
    ["Ann", "Bob"].map(|name| Guest::enter(host, &room, name))
}

fn beside_slow_work(slow_game: &str) {
    let sandbox = Sandbox::default();
    sandbox.output(
        "play senet --seat casual --seat strong --seed 1 --save game.json",
        "",
    );
    let host = Host::start(&sandbox, "");
    let [mut slow, mut learner, mut third] = [(); 3].map(|()| page(&host));
    let (opened, _) = until(&mut slow, &import(slow_game), |_| true);
    until(
        &mut learner,
        &import(slow_game.replace("overshoot", "bounce").as_str()),
        |_| true,
    );
    until(&mut learner, &json!({"SetUp": "Start"}), |_| true);
    until(&mut learner, &json!({"Input": "Hints"}), |_| true);
    println!(
        "While a slow game is open in one page, which took {opened:.0?}, and another is being learned:"
    );

    let (before, begun) = (host.usage().0, Instant::now());
    println!(
        "  a move in a room is confirmed in {}",
        spread(time_moves(&mut table(&host, "senet"), 200))
    );
    until(&mut third, &json!({"Play": "senet"}), |_| true);
    let inputs = ["Confirm", "Undo"].into_iter().cycle().take(100);
    let replies = inputs.map(|input| {
        std::thread::sleep(PACE);
        until(&mut third, &json!({"Input": input}), |_| true).0
    });
    println!("  a page has its reply in {}", spread(replies.collect()));

    let mut third = page(&host);
    until(&mut third, &import(&sandbox.read("game.json")), |_| true);
    let is_reviewed =
        |reply: &Value| reply["screen"]["Game"]["view"]["page"]["Review"][1]["Ready"].is_object();
    let (reviewed, reply) = until(&mut third, &json!({"Input": "Review"}), is_reviewed);
    println!(
        "  a review of {} turns is finished in {reviewed:.0?}",
        reply["screen"]["Game"]["turns"][0]
    );
    println!(
        "  and the server kept {:.1} cores busy",
        (host.usage().0 - before) / begun.elapsed().as_secs_f64()
    );
}

fn pages_that_stop_reading() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "--max-pages 800 --max-connections-each 800");
    let mut pages = Vec::from_iter((0..200).map(|_| page(&host)));
    let (_, reading) = host.usage();
    // The menu is the longest reply, and a game holds the most.
    for request in [
        json!({"Play": "backgammon"}),
        json!({"Input": "Hints"}),
        json!({"Show": ""}),
    ]
    .iter()
    .cycle()
    .take(600)
    {
        pages.iter_mut().for_each(|page| page.send(request));
        std::thread::sleep(Duration::from_millis(50));
    }
    std::thread::sleep(Duration::from_secs(30));
    println!(
        "200 pages take {reading:.0} MB, and at most {:.0} MB when they ask on and stop reading",
        host.usage().1
    );
}

fn a_long_game() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    let times = time_moves(&mut table(&host, "senet rows=10 pawns=10"), 2020);
    println!(
        "Moves 1 to 40 of a room are confirmed in {}",
        spread(times[..40].into())
    );
    println!("Moves 1,981 to 2,020 in {}", spread(times[1980..].into()));
}

fn main() {
    let file = std::env::args()
        .skip(1)
        .find(|argument| argument != "--bench");
    beside_slow_work(&file.map_or_else(slow_game, |file| std::fs::read_to_string(file).unwrap()));
    a_long_game();
    pages_that_stop_reading();
}
