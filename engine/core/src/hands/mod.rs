//! Cards that are held in hands, where no other player sees them.
//!
//! A game still answers one question: what can this card do here? Choosing a card, giving up, gifts and dealing are
//! done here, as its [`HandRules`] say.

mod deal;
mod held;
mod observation;
mod rules;
mod spent;
mod state;
mod text;

pub use deal::Deal;
pub use held::Hands;
pub use observation::{Observation, Sight};
pub use rules::{GivingUp, HandRules};
pub use spent::Spent;
pub(crate) use state::Lister;
pub use state::{HandState, Play};
pub(crate) use text::{HandJson, HandsJson};
