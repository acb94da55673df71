//! How often a rollout's interval holds the solved value, and how much narrower it is than counting gives:
//! `cargo bench -p raceboard-tests --bench rollouts`.

use raceboard_core::RandomStream;
use raceboard_play::arena::{Interval, Rollout};
use raceboard_play::coach::Coach;
use raceboard_play::{Home, Phase, Player, Registry, RuleSet, Session, Setup, Watch};

const THREADS: usize = 2;

fn load(word: &str) -> RuleSet {
    let registry = Registry::new(raceboard::built_in_games(), Home::in_memory());
    let mut words = word.split(' ');
    let rules = registry.load_with(words.next().unwrap(), &Vec::from_iter(words));
    rules.unwrap()
}

/// The best move of the first real decision after some random moves, played out. With it comes the game there.
fn roll_out(coach: &Coach, rules: &RuleSet, seed: u64, games: u64) -> Option<(Session, Rollout)> {
    let seats = rules.spec().seats().map(|_| Player::Random);
    let mut session = Session::new(rules.clone(), Setup::new(seats, seed)).unwrap();
    while session.turns().len() < RandomStream::new(seed).below(30) || session.is_forced() {
        let choice = session
            .choices()
            .get(session.whim().below(session.choices().len()))?;
        session.play(&choice.notation.clone()).unwrap();
    }
    let Phase::Move(seat, draw) = session.phase() else {
        return None;
    };
    let watch = &Watch::default();
    let best = coach
        .rank(&session.position(), draw, watch)
        .unwrap()
        .moves
        .swap_remove(0)
        .choice;
    session.play(&best.notation).unwrap();
    let rollouts = coach.roll_out(
        (rules.spec().team(seat), &[best]),
        games,
        seed,
        THREADS,
        watch,
    );
    Some((session, rollouts.unwrap()[0]))
}

fn coverage() {
    let watch = &Watch::default();
    for (word, games) in [
        ("ur pawns=2", 200),
        ("senet:ankh pawns=2", 200),
        ("ur pawns=2", 2000),
    ] {
        let [rules, solved] = [word; 2].map(load);
        solved.solve(THREADS, watch).unwrap();
        let [learned, exact] =
            [&rules, &solved].map(|rules| Coach::new(rules, THREADS, watch).unwrap());
        let holds = |seed| {
            let (session, rollout) = roll_out(&learned, &rules, seed, games)?;
            let mover = session.turns().last()?.seat;
            let truth = exact.chances(&session.position(), None, watch).unwrap()[mover.index()];
            Some((rollout.chance().low..=rollout.chance().high).contains(&truth))
        };
        let trials = Vec::from_iter((0..).filter_map(holds).take(400));
        let held = trials.iter().filter(|&&held| held).count();
        println!(
            "{word}, {games} games: {held} of {} intervals hold the solved value",
            trials.len()
        );
    }
}

fn narrowing() {
    let watch = &Watch::default();
    for word in [
        "senet",
        "senet:ankh",
        "oops",
        "ur",
        "backgammon",
        "ludo",
        "pachisi",
        "yut",
        "aseb",
    ] {
        let rules = load(word);
        let coach = Coach::new(&rules, THREADS, watch).unwrap();
        let width = |interval: Interval| interval.high - interval.low;
        let narrowing = |seed| {
            let (_, rollout) = roll_out(&coach, &rules, seed, 200)?;
            Some(width(rollout.counted()) / width(rollout.chance()))
        };
        let mut times = Vec::from_iter((0..).filter_map(narrowing).take(5));
        times.sort_by(f64::total_cmp);
        println!(
            "{word}: {:.1} times narrower (median of 5), at least {:.1}",
            times[2], times[0]
        );
    }
}

fn main() {
    narrowing();
    coverage();
}
