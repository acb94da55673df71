//! What seeing every hand is worth: `cargo bench -p raceboard-tests --bench peeking`.
//!
//! The player that peeks exists only here. It has the weights of `expert`, and tries its turns on the true hands.

use raceboard_ai::{Budget, Fingerprint, Glance, HandSearch, Network, Plan, Watch};
use raceboard_core::{Dealer, Draw, Game, HandState, Team, Turn, variant};
use raceboard_described::Described;
use raceboard_oops::Oops;
use raceboard_play::{Home, Level, Player, Registry, RuleSet};

/// How many of its own turns it looks ahead, and the most results that it weighs for one.
const DEPTH: u8 = 3;
const MOST_NODES: u64 = 30_000;

struct Table<G> {
    rules: RuleSet,
    game: G,
    network: Network,
}

impl<G: Game> Table<G> {
    fn new(name: &str, changes: &[&str]) -> Self {
        let registry = Registry::new(raceboard::built_in_games(), Home::in_memory());
        let rules = registry.load_with(name, changes).unwrap();
        let (game, _) = variant::build::<G>(rules.options().clone()).unwrap();
        let fingerprint = Fingerprint::new::<G>(rules.options());
        let read = |&bytes| Network::read(&game, &fingerprint, bytes).ok();
        let network = rules.game().weights.iter().find_map(read).unwrap();
        Self {
            rules,
            game,
            network,
        }
    }

    /// Whether the team that `peeks` wins the game of a seed.
    fn is_won(&self, seed: u64, peeks: Team) -> bool {
        let (game, watch) = (&self.game, &Watch::default());
        let mut expert = self
            .rules
            .computer(&Player::Level(Level::Expert), 1)
            .unwrap();
        let mut plan = Plan::new(Budget::Depth(DEPTH));
        (plan.most_nodes, plan.rank_all) = (Some(MOST_NODES), false);
        let mut dealer = Dealer::new(seed);
        let mut state = HandState::start(game);
        loop {
            state.deal(game, &mut dealer);
            dealer.count_turn();
            let random = dealer.player_stream();
            let mut next = state;
            match game.turn(&state.state) {
                Turn::Won(team) => return team == peeks,
                Turn::Draws(seat) if game.spec().team(seat) == peeks => {
                    let mut search = HandSearch {
                        glance: Glance::new(game, &self.network),
                        plan: &plan,
                        random,
                        cancel: watch.flag(),
                    };
                    let best = search.analyse_openly(&state).unwrap().lines[0].mv;
                    next = state.after(game, best, &mut ());
                }
                Turn::Draws(_) => {
                    let ranking = expert.think(&state.position(game), Draw::HAND, random, watch);
                    let best = ranking.unwrap().moves.swap_remove(0).choice.notation;
                    state.turns(game, G::essential_moves, &mut Vec::new(), |play, after| {
                        if state.choice(game, play).notation == best {
                            next = after;
                        }
                    });
                }
            }
            state = next;
        }
    }

    /// Each seed is played twice, with either team peeking.
    fn report(&self, seeds: u64) {
        let wins_of = |team| {
            (0..seeds)
                .filter(|&seed| self.is_won(seed, Team(team)))
                .count()
        };
        let wins = std::thread::scope(|scope| {
            let second = scope.spawn(|| wins_of(1));
            wins_of(0) + second.join().unwrap()
        });
        let games = 2.0 * seeds as f64;
        let rate = wins as f64 / games;
        let margin = 1.96 * (rate * (1.0 - rate) / games).sqrt();
        println!(
            "{}: peeking wins {:.1}% ± {:.1} of {games} games against expert",
            self.rules.id(),
            100.0 * rate,
            100.0 * margin
        );
    }
}

fn main() {
    Table::<Oops>::new("oops:hands", &["players=2"]).report(300);
    Table::<Described>::new("tock", &[]).report(80);
}
