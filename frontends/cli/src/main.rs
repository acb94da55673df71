//! The `raceboard` program, with the games that come with it.

fn main() -> std::process::ExitCode {
    raceboard::run(raceboard::built_in_games())
}
