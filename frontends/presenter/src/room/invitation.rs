//! A room's link, for people and for their cameras.

use qrcode::{Color, EcLevel, QrCode};
use schemars::JsonSchema;
use serde::Serialize;

/// What brings others to a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Invitation {
    /// The link.
    pub link: String,
    /// Its QR code without the margin, row by row, with `#` for dark and a space for light.
    pub code: Vec<String>,
}

impl Invitation {
    /// What goes with a link that carries a seat.
    pub const PRIVATE: &str = "This link gives your seat to any device that opens it. Keep it to yourself, and \
        keep a copy: it is also your way back if this device forgets.";

    /// The invitation to a link. One that is too long for a code has none.
    pub fn to(link: &str) -> Self {
        let rows = |code: QrCode| {
            let sign = |colour: &Color| if *colour == Color::Dark { '#' } else { ' ' };
            code.to_colors()
                .chunks(code.width())
                .map(|row| row.iter().map(sign).collect())
                .collect()
        };
        Self {
            link: link.to_owned(),
            // A screen is never smudged, and the least correction gives the smallest code.
            code: QrCode::with_error_correction_level(link, EcLevel::L)
                .map(rows)
                .unwrap_or_default(),
        }
    }

    /// Why the link is of no use to a friend, if it is not.
    pub fn warning(&self) -> Option<String> {
        let is_local = ["://127.", "://localhost", "://[::1]"]
            .iter()
            .any(|host| self.link.contains(host));
        is_local.then(|| "This link works only on this computer. For others, give `raceboard serve` an address with --listen.".to_owned())
    }
}
