//! Whether a position that is shown as 20, 50 or 80% is won so often, in self-play of each shipped rule set.
//!
//! Arguments: the number of games, the player, and then any rule sets, if not all.

use raceboard_core::{Draw, Position, RandomStream, Team};
use raceboard_play::coach::Coach;
use raceboard_play::{
    Computer, Home, Phase, Player, Registry, RuleSet, Session, Setup, Values, Watch,
};

const TARGETS: [f64; 3] = [0.2, 0.5, 0.8];
/// A position counts for a target if its chance is so near. One that a glance puts much further off is not valued.
const NEAR: f64 = 0.025;
const NEAR_AT_A_GLANCE: f64 = 0.06;
/// Positions that follow each other say much the same, so a game adds to a target at most once in so many turns.
const SPACING: usize = 20;

/// What one game adds to one target.
#[derive(Clone, Copy, Default)]
struct Sample {
    positions: f64,
    /// By how much their results beat what was shown.
    surplus: f64,
    /// How much of that the later draws account for. It averages to nothing, so without it the same gap shows more sharply.
    luck: f64,
}

/// A position that counts.
struct Shown {
    target: usize,
    team: usize,
    chance: f64,
    luck_before: f64,
}

/// The chances one move ahead: before the draw, and after it.
fn glance(
    rules: &RuleSet,
    computer: &mut Computer,
    position: &Position,
    drawn: Draw,
) -> [Values; 2] {
    let [mut before, mut after] = [Values::default(); 2];
    for (draw, probability) in rules.spec().chance.odds(position.discards) {
        let values = computer
            .think(position, draw, RandomStream::new(0), &Watch::default())
            .unwrap()
            .moves[0]
            .values;
        before = std::array::from_fn(|team| before[team] + probability * values[team]);
        if draw == drawn {
            after = values;
        }
    }
    [before, after]
}

fn play(
    rules: &RuleSet,
    coach: &Coach,
    [player, glancer]: &mut [Computer; 2],
    seed: u64,
) -> [Sample; 3] {
    let (spec, watch) = (rules.spec(), Watch::default());
    let mut session = Session::new(
        rules.clone(),
        Setup::new(spec.seats().map(|_| Player::Random), seed),
    )
    .unwrap();
    let mut shown = Vec::new();
    let mut luck = Values::default();
    let mut due = [0; 3];
    while let Phase::Move(_, draw) = session.phase() {
        let (position, turn) = (session.position(), session.turns().len());
        let [before, after] = glance(rules, glancer, &position, draw);
        for (target, aim) in TARGETS.into_iter().enumerate() {
            // With two teams, one chance is the other's mirror, and 50% would come out right whatever was shown.
            let teams = if spec.teams() == 2 && aim == 0.5 {
                1
            } else {
                spec.teams()
            };
            if turn < due[target]
                || before[..teams]
                    .iter()
                    .all(|chance| (chance - aim).abs() > NEAR_AT_A_GLANCE)
            {
                continue;
            }
            let chances = coach.chances(&position, None, &watch).unwrap();
            for team in (0..teams).filter(|&team| (chances[team] - aim).abs() < NEAR) {
                shown.push(Shown {
                    target,
                    team,
                    chance: chances[team],
                    luck_before: luck[team],
                });
                due[target] = turn + SPACING;
            }
        }
        luck = std::array::from_fn(|team| luck[team] + after[team] - before[team]);
        let ranking = player
            .think(&position, draw, session.whim(), &watch)
            .unwrap();
        session.play(&ranking.moves[0].choice.notation).unwrap();
    }
    let mut samples = [Sample::default(); 3];
    for Shown {
        target,
        team,
        chance,
        luck_before,
    } in shown
    {
        samples[target].positions += 1.0;
        samples[target].surplus +=
            f64::from(session.phase() == Phase::Won(Team(team as u8))) - chance;
        samples[target].luck += luck[team] - luck_before;
    }
    samples
}

/// The points by which wins beat what was shown, and the margin of their 95% interval. Games are independent, and positions are not.
fn gap(samples: &[Sample], surplus: fn(&Sample) -> f64) -> String {
    let positions: f64 = samples.iter().map(|sample| sample.positions).sum();
    let gap = samples.iter().map(surplus).sum::<f64>() / positions;
    let squares: f64 = samples
        .iter()
        .map(|sample| (surplus(sample) - gap * sample.positions).powi(2))
        .sum();
    format!(
        "{:+7.1} ±{:.1}",
        100.0 * gap,
        196.0 * squares.sqrt() / positions
    )
}

fn main() {
    let registry = Registry::new(raceboard::built_in_games(), Home::in_memory());
    let mut arguments = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench");
    let games: u64 = arguments
        .next()
        .map_or(2000, |games| games.parse().unwrap());
    let player = arguments.next().unwrap_or_else(|| "strong".to_owned());
    let mut ids = Vec::from_iter(arguments);
    if ids.is_empty() {
        ids.extend(registry.entries().into_iter().map(|entry| entry.id));
    }
    println!("Points won above what is shown at 20, 50 and 80%, and then the same without luck");
    for id in ids {
        let rules = registry.load(&id).unwrap();
        let coach = Coach::new(&rules, 1, &Watch::default()).unwrap();
        let mut computers = [&player, "search:depth=1,eval=learned"]
            .map(|player| rules.computer(&player.parse().unwrap(), 1).unwrap());
        let played =
            Vec::from_iter((0..games).map(|seed| play(&rules, &coach, &mut computers, seed)));
        let cells = |surplus| {
            let samples = |target: usize| Vec::from_iter(played.iter().map(|game| game[target]));
            String::from_iter((0..TARGETS.len()).map(|target| gap(&samples(target), surplus)))
        };
        println!(
            "{id:20}{} |{}",
            cells(|game| game.surplus),
            cells(|game| game.surplus - game.luck)
        );
    }
}
