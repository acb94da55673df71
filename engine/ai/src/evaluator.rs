//! What a position is worth where the search stops.

use raceboard_core::{Game, MAX_SEATS, Sight, Team, Term, Turn};

use crate::Node;

/// What a position is worth to each team, by its number.
pub type Values = [f64; MAX_SEATS];

/// The values of the first teams, with 0 for those that do not play.
#[inline(always)]
pub(crate) fn padded<const TEAMS: usize>(values: [f64; TEAMS]) -> Values {
    std::array::from_fn(|team| values.get(team).copied().unwrap_or(0.0))
}

/// Up to so many teams are worked out side by side in one register. Only a game with more pays for the others.
pub(crate) const FEW_TEAMS: usize = 4;

/// The unit that an evaluator answers in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Winning chances, which add up to 1.
    Chance,
    /// Points for two teams, which add up to 0.
    Score,
}

impl Scale {
    /// The values of a finished game, which lie beyond those of every other position.
    #[inline]
    pub fn won_by(self, winner: Team) -> Values {
        let (win, loss) = match self {
            Self::Chance => (1.0, 0.0),
            Self::Score => (1e6, -1e6),
        };
        std::array::from_fn(|team| if team == winner.index() { win } else { loss })
    }

    /// In a game of two teams, the other team's value.
    #[inline]
    pub fn opposite(self, value: f64) -> f64 {
        match self {
            Self::Chance => 1.0 - value,
            Self::Score => 0.0 - value,
        }
    }
}

/// Judges positions in which the game is not yet won.
pub trait Evaluator<G: Game>: Sync {
    /// The unit of its values.
    const SCALE: Scale = Scale::Chance;
    /// Whether a value costs little more than a call does. Only then is the search compiled for this evaluator alone.
    const IS_CHEAP: bool = false;

    /// What a position is worth to each team.
    fn values(&self, game: &G, node: &Node<G>) -> Values;

    /// The same where cards are held, as it looks to a seat that has just moved. The node's discards then include
    /// that seat's own cards.
    #[inline]
    fn values_in_sight(&self, game: &G, node: &Node<G>, _sight: &Sight) -> Values {
        self.values(game, node)
    }

    /// What any position is worth, won or not.
    #[inline]
    fn estimate(&self, game: &G, node: &Node<G>) -> Values {
        match game.turn(&node.state) {
            Turn::Won(team) => Self::SCALE.won_by(team),
            Turn::Draws(_) => self.values(game, node),
        }
    }

    /// In a game of two teams, what a position is worth to the first.
    #[inline]
    fn duel(&self, game: &G, node: &Node<G>) -> f64 {
        self.values(game, node)[0]
    }

    /// The parts that a hand-made evaluation adds up. Any other has none.
    fn terms(&self, _game: &G, _node: &Node<G>) -> Vec<Term> {
        Vec::new()
    }
}

/// A game's own [`HandScore`](raceboard_core::HandScore).
#[derive(Clone, Copy, Debug)]
pub struct HandMade(());

impl HandMade {
    /// The evaluator, if `G` has a hand-made score.
    pub fn of<G: Game>() -> Option<Self> {
        G::HAND_SCORE.map(|_| Self(()))
    }
}

impl<G: Game> Evaluator<G> for HandMade {
    const SCALE: Scale = Scale::Score;
    const IS_CHEAP: bool = true;

    #[inline]
    fn values(&self, game: &G, node: &Node<G>) -> Values {
        // Read from the constant rather than from a field, the function can be inlined.
        let lead = G::HAND_SCORE.map_or(0.0, |score| (score.lead)(game, &node.state));
        padded([lead, -lead])
    }

    fn terms(&self, game: &G, node: &Node<G>) -> Vec<Term> {
        G::HAND_SCORE.map_or_else(Vec::new, |score| (score.terms)(game, &node.state))
    }
}
