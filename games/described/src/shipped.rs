//! The games that come with raceboard as files.

use raceboard_core::Info;

macro_rules! weights {
    ($($name:literal),*) => { &[$(include_bytes!(concat!("../weights/", $name, ".weights"))),*] };
}

/// Each knows its own rules, so any file that says the same finds them, whatever it is called.
pub(crate) static WEIGHTS: &[&[u8]] = weights![];

macro_rules! family {
    ($name:literal, $title:literal, $($variant:literal),+) => {
        Info::new($name, $title, &[$(($variant, include_str!(concat!("../files/", $name, "-", $variant, ".json")))),+])
            .with_weights(WEIGHTS)
    };
}

/// Their names and files, for `Plugin::with_info`.
pub static GAMES: &[Info] = &[
    family!("ludo", "Ludo", "classic", "stars", "german").with_seats_option("players"),
    family!("pachisi", "Pachisi", "classic").with_seats_option("players"),
    family!("yut", "Yut", "classic").with_seats_option("players"),
    family!("snakes", "Snakes and Ladders", "classic").with_seats_option("players"),
    family!("aseb", "Aseb", "classic"),
];
