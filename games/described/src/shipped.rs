//! The games that come with raceboard as files.

use raceboard_core::Info;

macro_rules! weights {
    ($($name:literal),*) => { [$(include_bytes!(concat!("../weights/", $name, ".weights"))),*] };
}

/// Each knows its own rules, so any file that says the same finds them, whatever it is called.
pub(crate) static WEIGHTS: [&[u8]; 30] = weights![
    "american-2",
    "american-3",
    "american-4",
    "aseb",
    "german-2",
    "german-3",
    "german-4",
    "ludo-2",
    "ludo-3",
    "ludo-4",
    "pachisi-2",
    "pachisi-4",
    "six-5",
    "six-6",
    "snakes-2",
    "snakes-3",
    "snakes-4",
    "spanish-2",
    "spanish-3",
    "spanish-4",
    "stars-2",
    "stars-3",
    "stars-4",
    "swiss-2",
    "swiss-3",
    "swiss-4",
    "tock-six",
    "yut-2",
    "yut-3",
    "yut-4"
];

macro_rules! family {
    ($name:literal, $title:literal, $($variant:literal),+) => {
        Info::new($name, $title, &[$(($variant, include_str!(concat!("../files/", $name, "-", $variant, ".json")))),+])
            .with_weights(&WEIGHTS)
            .with_sides_option("sides")
    };
}

/// Their names and files, for `Plugin::with_info`.
pub static GAMES: &[Info] = &[
    family!("ludo", "Ludo", "classic", "stars", "german", "six")
        .with_about("Ludo is a race of one die round a cross, in which landing on a rival sends it back to its start.")
        .with_minutes(&[27, 24, 20, 52])
        .with_seats_option("players"),
    family!("parchis", "Parchís", "spanish", "american")
        .with_about("Parchís is Spain's race round a cross, with barriers that stop everybody and a bonus for each hit.")
        .with_minutes(&[18, 9])
        .with_seats_option("players"),
    family!("tock", "Tock", "swiss", "six")
        .with_about("Tock is a race round a ring, played from hands of cards that nobody else sees.")
        .with_minutes(&[25, 35])
        .with_seats_option("players"),
    family!("pachisi", "Pachisi", "classic")
        .with_about("Pachisi is India's old race round a cross of cloth, played with six cowrie shells.")
        .with_minutes(&[27])
        .with_seats_option("players"),
    family!("yut", "Yut", "classic")
        .with_about("Yut is Korea's New Year race of four sticks, with short cuts and pawns that travel together.")
        .with_minutes(&[3])
        .with_seats_option("players"),
    family!("snakes", "Snakes and Ladders", "classic")
        .with_about("Snakes and Ladders is a race of pure luck, up the ladders and down the snakes.")
        .with_minutes(&[2])
        .with_seats_option("players"),
    family!("aseb", "Aseb", "classic")
        .with_about("Aseb is the game of twenty squares, which the Egyptians kept on the back of their Senet boxes.")
        .with_minutes(&[10]),
];
