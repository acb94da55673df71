//! The real search against the textbook one, in every rule set.

use std::sync::atomic::AtomicBool;

use raceboard_ai::{Budget, Evaluator, HandMade, Node, Plan, Progress, Searcher, reference};
use raceboard_core::{Choice, Dealer, Draw, Game, Position, Seat, Turn, variant};
use raceboard_oops::Oops;
use raceboard_senet::Senet;

static NEVER: AtomicBool = AtomicBool::new(false);

/// Decisions from random games, so that extra turns, passes, reshuffles and wins all come within the horizon.
pub(crate) fn decisions<G: Game>(game: &G, count: usize) -> Vec<(Node<G>, Seat, Draw)> {
    let mut found = Vec::new();
    let mut moves = Vec::new();
    for seed in 0.. {
        let mut node = Node::start(game);
        let mut dealer = Dealer::new(seed);
        let mut played = Vec::new();
        while let Turn::Draws(seat) = game.turn(&node.state) {
            let draw = dealer.deal(&game.spec().chance, node.discards, seat);
            played.push((node, seat, draw));
            moves.clear();
            game.moves(&node.state, draw, &mut moves);
            node = node.after(game, draw, moves[dealer.player_stream().below(moves.len())]);
        }
        let (middle, end) = played.split_at(played.len().saturating_sub(8));
        found.extend(middle.iter().step_by(middle.len() / 24 + 1).chain(end));
        if found.len() >= count {
            break;
        }
    }
    found
}

fn agrees<G: Game, E: Evaluator<G>>(game: &G, evaluator: &E, count: usize) {
    let mut searcher = Searcher::default();
    for (index, (node, seat, draw)) in decisions(game, count).into_iter().enumerate() {
        let depth = if index % 50 == 0 {
            4
        } else {
            1 + index as u8 % 3
        };
        let team = game.spec().team(seat).index();
        let truth =
            |mv| reference::expect(game, evaluator, &node.after(game, draw, mv), depth - 1)[team];
        let best = reference::choose(game, evaluator, &node, seat, draw, depth)[team];
        let mut first_moves = Vec::new();
        for (cache, prune) in [(true, true), (false, true), (true, false), (false, false)] {
            let mut plan = Plan::new(Budget::Depth(depth));
            plan.cache = cache;
            plan.prune = prune;
            let lines = searcher
                .analyse(game, evaluator, &node, draw, &plan, &NEVER)
                .lines;
            let context = || {
                format!(
                    "{plan:?} {draw:?} {}",
                    Position::of(game, &node.state, node.discards).to_text(game.spec())
                )
            };
            assert!(
                (lines[0].value - best).abs() < 1e-9 && !lines[0].bound,
                "{}",
                context()
            );
            for line in lines.iter().filter(|_| cache && prune) {
                let excess = line.value - truth(line.mv);
                assert!(
                    excess > -1e-9 && (line.bound || excess < 1e-9),
                    "{}",
                    context()
                );
            }
            first_moves.push(lines[0].mv);
        }
        assert!(first_moves.iter().all(|&mv| mv == first_moves[0]));
    }
}

fn agrees_in<G: Game>(variant: &str, changes: &[&str]) {
    let game: G = variant::load(variant, changes).unwrap();
    agrees(&game, &Progress::new(game.spec()), 2000);
    if let Some(evaluator) = HandMade::of::<G>() {
        agrees(&game, &evaluator, 1000);
    }
}

fn agrees_in_every_variant<G: Game>() {
    for (name, _) in G::INFO.variants {
        agrees_in::<G>(name, &[]);
    }
}

#[test]
fn it_agrees_with_the_reference_in_senet() {
    agrees_in_every_variant::<Senet>();
}

#[test]
fn it_agrees_with_the_reference_in_oops() {
    agrees_in_every_variant::<Oops>();
    for players in ["players=2", "players=3"] {
        agrees_in::<Oops>("classic", &[players]);
        agrees_in::<Oops>("quick", &[players]);
    }
}

#[test]
fn it_agrees_with_the_reference_in_ur() {
    agrees_in_every_variant::<raceboard_ur::Ur>();
}

#[test]
fn it_agrees_with_the_reference_with_stacks_counters_and_forks() {
    let hyper: raceboard_backgammon::Backgammon = variant::load("hyper", &["pawns=1"]).unwrap();
    agrees(&hyper, &Progress::new(hyper.spec()), 30);
    let registry = crate::registry(&raceboard_tests::Sandbox::default());
    for rules in ["ludo:german", "pachisi", "yut"] {
        let options = registry
            .load_with(rules, &["pawns=2"])
            .unwrap()
            .options()
            .clone();
        let (game, _) = variant::build::<raceboard_described::Described>(options).unwrap();
        agrees(&game, &Progress::new(game.spec()), 100);
    }
}

fn best_by_squares(position: &str, throw: &str, depth: u8) -> (String, f64) {
    let game: Senet = variant::load("kendall", &["pawns=2"]).unwrap();
    let node = Node::new(&game, &Position::from_text(game.spec(), position).unwrap()).unwrap();
    let draw = game.spec().chance.find(node.discards, throw).unwrap();
    let evaluator = HandMade::of::<Senet>().unwrap();
    let line = Searcher::default()
        .analyse(
            &game,
            &evaluator,
            &node,
            draw,
            &Plan::new(Budget::Depth(depth)),
            &NEVER,
        )
        .lines
        .remove(0);
    (
        Choice::of(&game, &node.state, node.discards, draw, line.mv).notation,
        line.value,
    )
}

#[test]
fn squares_gives_values_worked_by_hand() {
    // Square 25 counts as 23, so the rear pawn's step is worth more.
    assert_eq!(
        best_by_squares("10,23/1,off 0", "2", 1),
        ("10-12".to_owned(), 121.0 + 484.0 - 2000.0)
    );
    // The reply from square 1 scores the square of the throw: (4 + 24 + 36 + 16 + 25) / 16.
    assert_eq!(
        best_by_squares("10,23/1,off 0", "2", 2).1,
        121.0 + 484.0 - 2000.0 - 105.0 / 16.0
    );
    assert_eq!(
        best_by_squares("1,2/30,off 1", "2", 3),
        ("30-off".to_owned(), 1e6)
    );
}

#[test]
fn a_tie_goes_to_the_rearmost_pawn() {
    let game: Senet = variant::load("ankh", &["pawns=3"]).unwrap();
    let node = Node::new(
        &game,
        &Position::from_text(game.spec(), "1,2,3/12,17,22 1").unwrap(),
    )
    .unwrap();
    let lines = Searcher::default()
        .analyse(
            &game,
            &Progress::new(game.spec()),
            &node,
            Draw(2),
            &Plan::new(Budget::Depth(1)),
            &NEVER,
        )
        .lines;
    assert_eq!(lines[0].value, lines[2].value);
    assert_eq!(
        Choice::of(&game, &node.state, node.discards, Draw(2), lines[0].mv).notation,
        "12-14"
    );
}

#[test]
fn threads_and_earlier_thinking_change_nothing() {
    let game = variant::load::<Senet>("kendall", &[]).unwrap();
    let evaluator = HandMade::of::<Senet>().unwrap();
    let mut veteran = Searcher::default();
    for (node, _, draw) in decisions(&game, 1).into_iter().step_by(3) {
        let search = |searcher: &mut Searcher, plan| {
            searcher.analyse(&game, &evaluator, &node, draw, &plan, &NEVER)
        };
        let [deep, mut shared] = [Plan::new(Budget::Depth(6)); 2];
        shared.threads = 3;
        assert_eq!(
            search(&mut veteran, shared).lines[0],
            search(&mut Searcher::default(), deep).lines[0]
        );
        let thrifty = Plan::new(Budget::Nodes(5000));
        let found = search(&mut veteran, thrifty);
        assert_eq!(found, search(&mut Searcher::default(), thrifty));
        assert!(found.counts.nodes() < 7000 && found.depth >= 2, "{found:?}");
    }
}

#[test]
fn a_cancelled_search_still_has_a_move() {
    let game: Oops = variant::load("quick", &[]).unwrap();
    let plan = Plan::new(Budget::Depth(64));
    let cancelled = AtomicBool::new(true);
    let found = Searcher::default().analyse(
        &game,
        &Progress::new(game.spec()),
        &Node::start(&game),
        Draw(0),
        &plan,
        &cancelled,
    );
    assert_eq!((found.depth, found.lines.len()), (1, 1));
}
