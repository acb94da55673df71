//! `kill -9` at 200 random moments of running games. The suite does the same a few times.

const KILLS: usize = 200;

fn main() {
    let confirmed = raceboard_tests::survive_crashes(KILLS);
    println!("{KILLS} kills: none of {confirmed} confirmed moves was lost");
}
