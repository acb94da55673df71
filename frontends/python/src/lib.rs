//! `raceboard._native`: the part of the Python package that is written in Rust. It only converts and forwards.
//! `python/raceboard/_native.pyi` has its types.

#![cfg(feature = "extension")]
#![expect(
    clippy::needless_pass_by_value,
    reason = "PyO3 hands arguments over by value"
)]

mod batch;
mod contests;
mod convert;
mod episode;
mod functions;
mod game;
mod job;
mod learning;
mod moves;
mod player;
mod rules;
mod state;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::contests::{league_page, merge, play_match};
    #[pymodule_export]
    use crate::episode::Episode;
    #[pymodule_export]
    use crate::game::rule_sets;
    #[pymodule_export]
    use crate::learning::{grade, solve, study, train};
    #[pymodule_export]
    use crate::moves::Move;
    #[pymodule_export]
    use crate::player::Player;
    #[pymodule_export]
    use crate::rules::Game;
    #[pymodule_export]
    use crate::state::State;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
