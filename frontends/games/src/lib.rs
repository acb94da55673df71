//! The list of the games that come with raceboard. The search is compiled for each of them here.

use raceboard_play::Plugin;

/// The games that come with raceboard.
pub fn built_in_games() -> Vec<Plugin> {
    let crates = [
        Plugin::of::<raceboard_senet::Senet>(),
        Plugin::of::<raceboard_oops::Oops>(),
        Plugin::of::<raceboard_ur::Ur>(),
        Plugin::of::<raceboard_backgammon::Backgammon>(),
    ];
    let described = Plugin::of::<raceboard_described::Described>();
    let files = raceboard_described::GAMES
        .iter()
        .map(|&info| described.with_info(info));
    crates.into_iter().chain(files).collect()
}
