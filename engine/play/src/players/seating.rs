//! Who sits in a seat: a player with a name and a pawn symbol.

use raceboard_core::Side;
use raceboard_core::text::{printable, quote};
use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthChar;

use super::player::Player;
use crate::error::Error;

/// The most characters in a name.
pub const MAX_NAME: usize = 40;

/// A seat's player. Without a name or a symbol, those of the side that the seat plays are used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seating {
    /// Who makes the moves.
    pub player: Player,
    /// What to call them.
    pub name: Option<String>,
    /// The character on their pawns.
    pub symbol: Option<char>,
}

impl From<Player> for Seating {
    fn from(player: Player) -> Self {
        Self {
            player,
            name: None,
            symbol: None,
        }
    }
}

impl std::str::FromStr for Seating {
    type Err = Error;

    /// Reads a [`Player`], or `human:NAME`.
    fn from_str(text: &str) -> Result<Self, Error> {
        match text.split_once(':') {
            Some((kind, name)) if kind.trim().eq_ignore_ascii_case("human") => Self {
                name: Some(name.to_owned()),
                ..Player::Human.into()
            }
            .checked(),
            _ => text.parse().map(|player: Player| player.into()),
        }
    }
}

impl Seating {
    /// Whether a character can stand on a pawn: one column wide, visible, and never drawn as an emoji.
    fn is_symbol(symbol: char) -> bool {
        let letter = symbol < '\u{2000}' && symbol.is_alphanumeric() && symbol.width() == Some(1);
        symbol.is_ascii_graphic() || letter || "●○■□◆◇▲△★☆☥".contains(symbol)
    }

    /// The name to show for this player on a side.
    pub fn name_on<'a>(&'a self, side: &Side) -> &'a str {
        self.name.as_deref().unwrap_or(side.name)
    }

    /// The symbol to show for this player on a side.
    pub fn symbol_on(&self, side: &Side) -> char {
        self.symbol.unwrap_or(side.symbol)
    }

    /// Makes the name safe to print, and refuses what cannot be shown.
    pub fn checked(self) -> Result<Self, Error> {
        let name = self
            .name
            .map(|name| printable(&name).trim().to_owned())
            .filter(|name| !name.is_empty());
        if let Some(name) = name.as_ref().filter(|name| name.chars().count() > MAX_NAME) {
            return Err(Error::Input(format!(
                "the name {} is longer than {MAX_NAME} characters",
                quote(name)
            )));
        }
        if let Some(symbol) = self.symbol.filter(|&symbol| !Self::is_symbol(symbol)) {
            let symbol = quote(&symbol.to_string());
            return Err(Error::Input(format!(
                "{symbol} cannot be a pawn symbol; use a letter, a digit or a sign"
            )));
        }
        Ok(Self { name, ..self })
    }
}
