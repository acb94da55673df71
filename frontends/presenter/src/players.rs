//! The players that can be picked for a seat.

use raceboard_play::{Budget, Level, Player, RuleSet, Search};

/// Those that can play a rule set.
pub fn players(rules: &RuleSet) -> Vec<Player> {
    if !rules.has_decisions() {
        return vec![Player::Human, Player::Random];
    }
    let searches = (1..=4).map(|depth| Player::Search(Search::new(Budget::Depth(depth))));
    let perfect = Some(Player::Perfect).filter(|player| rules.check_player(player).is_ok());
    let levels = Level::ALL.map(Player::Level).into_iter().chain(perfect);
    [Player::Human]
        .into_iter()
        .chain(levels)
        .chain(searches)
        .chain([Player::Random])
        .collect()
}

/// What a player is like.
pub fn about_player(player: &Player) -> &'static str {
    match player {
        Player::Human => "A person.",
        Player::Level(Level::Beginner) => {
            "The computer, racing ahead and overlooking things. A child can beat it."
        }
        Player::Level(Level::Casual) => "The computer, giving most people a fair game.",
        Player::Level(Level::Strong) => "The computer, making few mistakes.",
        Player::Level(Level::Expert) => "The computer at its best.",
        Player::Perfect => "The computer with this game solved. Only luck can beat it.",
        Player::Random => "The computer, picking any legal move.",
        Player::Command(_) | Player::Function(_) => "An outside program.",
        Player::Mcts(_) => "Monte Carlo tree search: it tries each move in many random games.",
        _ => {
            "Plain expectiminimax: it looks so many moves ahead, and counts only the steps that pawns have come."
        }
    }
}
