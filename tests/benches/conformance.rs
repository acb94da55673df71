//! Random games of every rule set with the conformance checks on: `cargo bench -p raceboard-tests --bench conformance [-- GAMES]`.

use std::time::Instant;

use raceboard_core::{Game, conformance};

/// Plays so many games, shared evenly among the game's variants.
fn play<G: Game>(games: u64) {
    let variants = G::INFO.variants.len() as u64;
    let begun = Instant::now();
    let each = games.div_ceil(variants);
    conformance::check::<G>(each);
    println!(
        "{}: {each} games of each of {variants} variants passed in {:.0?}",
        G::INFO.name,
        begun.elapsed()
    );
}

fn main() {
    let games: u64 = std::env::args()
        .find_map(|word| word.parse().ok())
        .unwrap_or(1_000_000);
    // Ur's games are the shortest, so it has the most.
    std::thread::scope(|scope| {
        scope.spawn(|| play::<raceboard_senet::Senet>(games / 10));
        scope.spawn(|| play::<raceboard_oops::Oops>(games / 10));
        scope.spawn(|| play::<raceboard_ur::Ur>(games - 2 * (games / 10)));
    });
}
