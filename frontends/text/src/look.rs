//! Colours and glyphs, fitted to what the terminal can show.

use raceboard_core::Colour;
use raceboard_play::Theme;
use ratatui::style::{Color, Style};
use unicode_normalization::UnicodeNormalization;

const TRUE_COLOUR_TERMINALS: [&str; 7] = [
    "kitty",
    "alacritty",
    "foot",
    "wezterm",
    "ghostty",
    "contour",
    "iterm",
];

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    /// None, or the user wants none.
    None,
    /// The sixteen of its own theme.
    Sixteen,
    /// The standard 256.
    Indexed,
    /// Any.
    True,
}

/// What a terminal can show, and what the command line asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terminal {
    /// Its colours.
    pub colours: Colours,
    /// Whether it takes characters beyond ASCII.
    pub unicode: bool,
    /// Whether its font is likely to have only the commonest of those.
    pub small_font: bool,
    /// Whether it says that its background is light.
    pub light: bool,
}

impl Terminal {
    /// Works it out from environment variables, which `variable` looks up. `NO_COLOR` is for the caller to honour,
    /// since a flag can overrule it.
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let read = |name: &str| variable(name).unwrap_or_default().to_lowercase();
        let term = read("TERM");
        let windows = cfg!(windows);
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .map(read)
            .into_iter()
            .find(|value| !value.is_empty());
        Self {
            colours: match term.as_str() {
                "dumb" => Colours::None,
                _ if term.starts_with("vt") && !term.starts_with("vte") => Colours::None,
                "linux" => Colours::Sixteen,
                // Over ssh only `TERM` arrives, so these are known by name.
                _ if TRUE_COLOUR_TERMINALS.iter().any(|name| term.contains(name)) => Colours::True,
                _ if windows || matches!(read("COLORTERM").as_str(), "truecolor" | "24bit") => {
                    Colours::True
                }
                _ if term.contains("256") || term.contains("direct") => Colours::Indexed,
                _ => Colours::Sixteen,
            },
            unicode: locale.map_or(windows, |locale| locale.replace('-', "").contains("utf8")),
            small_font: term == "linux",
            light: matches!(read("COLORFGBG").rsplit(';').next(), Some("7" | "15")),
        }
    }
}

type Rgb = [u8; 3];

const INK: Rgb = [0x2b, 0x21, 0x18];
const WHITE: Rgb = [0xff, 0xff, 0xff];
const VIOLET: Rgb = [0x8a, 0x2b, 0xd0];

fn rgb(colour: Colour) -> Rgb {
    match colour {
        Colour::Red => [0xd0, 0x2c, 0x2c],
        Colour::Blue => [0x1c, 0x62, 0xd6],
        Colour::Yellow => [0xf2, 0xb9, 0x05],
        Colour::Green => [0x13, 0x80, 0x45],
        Colour::Gold => [0xdf, 0x8a, 0x00],
        Colour::Lapis => [0x21, 0x40, 0xa8],
        Colour::Turquoise => [0x10, 0xa8, 0xc0],
        Colour::Clay => [0xd9, 0x5f, 0x3b],
        Colour::Sand => [0xec, 0xd9, 0xa8],
        Colour::Ivory => [0xf6, 0xf1, 0xe2],
        Colour::Purple => [0xb0, 0x2a, 0x9b],
    }
}

fn mix(base: Rgb, other: Rgb, percent: u16) -> Rgb {
    std::array::from_fn(|i| {
        ((u16::from(base[i]) * (100 - percent) + u16::from(other[i]) * percent) / 100) as u8
    })
}

fn is_bright([red, green, blue]: Rgb) -> bool {
    3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1350
}

/// The styles of everything on screen. Nothing is ever told by colour alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    colours: Colours,
    light: bool,
    ascii: bool,
    small_font: bool,
}

impl Look {
    /// The nearest that a terminal can come to a theme.
    pub fn new(terminal: Terminal, theme: Theme, ascii: bool) -> Self {
        let colours = match (terminal.colours, theme) {
            (Colours::None, _) | (_, Theme::Colourless) => Colours::None,
            (_, Theme::Sixteen) => Colours::Sixteen,
            (Colours::Sixteen, Theme::Dark | Theme::Light) if !terminal.small_font => {
                Colours::Indexed
            }
            (colours, _) => colours,
        };
        let light = theme == Theme::Light || (theme == Theme::Auto && terminal.light);
        Self {
            colours,
            light,
            ascii: ascii || !terminal.unicode,
            small_font: terminal.small_font,
        }
    }

    /// Whether only ASCII may be written.
    pub fn is_ascii(self) -> bool {
        self.ascii
    }

    /// A letter as it can be written: in ASCII without its accent, or else as a question mark.
    pub fn letter(self, letter: char) -> char {
        match self.ascii {
            true => letter.nfd().next().filter(char::is_ascii).unwrap_or('?'),
            false => letter,
        }
    }

    /// Whether the terminal's background is light.
    pub(crate) fn is_light(self) -> bool {
        self.light
    }

    /// Whether any style may be written.
    pub(crate) fn has_colour(self) -> bool {
        self.colours != Colours::None
    }

    /// Whether areas are filled with colour, rather than outlined.
    pub fn fills(self) -> bool {
        matches!(self.colours, Colours::Indexed | Colours::True)
    }

    /// Whether shapes are built from half blocks.
    pub(crate) fn blocks(self) -> bool {
        self.fills() && !self.ascii
    }

    /// A common glyph such as a line or an arrow, or its ASCII stand-in.
    pub fn glyph<T>(self, unicode: T, ascii: T) -> T {
        if self.ascii { ascii } else { unicode }
    }

    /// A glyph that small fonts lack, or its ASCII stand-in.
    pub fn rare_glyph<T>(self, unicode: T, ascii: T) -> T {
        if self.ascii || self.small_font {
            ascii
        } else {
            unicode
        }
    }

    fn shade(self, [red, green, blue]: Rgb) -> Color {
        if self.colours == Colours::True {
            return Color::Rgb(red, green, blue);
        }
        Color::Indexed(anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(red, green, blue)).0)
    }

    fn paint(self, ink: Rgb, paper: Rgb) -> Style {
        Style::new().fg(self.shade(ink)).bg(self.shade(paper))
    }

    fn pen(self, on_dark: Rgb, on_light: Rgb, plain: Style) -> Style {
        if self.fills() {
            Style::new().fg(self.shade(if self.light { on_light } else { on_dark }))
        } else {
            plain
        }
    }

    /// The background and ordinary text. Painting both makes them readable whatever the terminal's own theme.
    pub fn base(self) -> Style {
        match (self.fills(), self.light) {
            (false, _) => Style::new(),
            (true, false) => self.paint([0xe8, 0xe3, 0xd5], [0x13, 0x16, 0x20]),
            (true, true) => self.paint(INK, [0xfb, 0xf8, 0xf0]),
        }
    }

    /// Text of less importance.
    pub fn quiet(self) -> Style {
        self.pen([0x99, 0x9f, 0xae], [0x68, 0x62, 0x58], Style::new())
    }

    /// The lines round panels.
    pub fn rule(self) -> Style {
        self.pen([0x46, 0x50, 0x6b], [0xb5, 0xab, 0x96], Style::new())
    }

    /// Titles and keys.
    pub fn accent(self) -> Style {
        self.pen([0xf3, 0xc4, 0x5a], [0x8a, 0x52, 0x00], Style::new())
            .bold()
    }

    /// Refusals and dangers.
    pub fn warning(self) -> Style {
        self.pen([0xff, 0x94, 0x80], [0xb3, 0x1d, 0x12], Style::new())
            .bold()
    }

    /// The row or square under the cursor.
    pub fn focus(self) -> Style {
        if self.fills() {
            self.paint(WHITE, VIOLET).bold()
        } else {
            Style::new().reversed().bold()
        }
    }

    /// A square that can be moved to.
    pub(crate) fn target(self) -> Style {
        if self.fills() {
            self.paint(INK, mix(VIOLET, WHITE, 52)).bold()
        } else {
            Style::new().reversed()
        }
    }

    /// Text in a seat's colour.
    pub fn ink(self, colour: Colour) -> Style {
        let own = rgb(colour);
        self.pen(
            mix(own, WHITE, if is_bright(own) { 20 } else { 42 }),
            mix(own, INK, if is_bright(own) { 54 } else { 8 }),
            Style::new(),
        )
    }

    /// A pawn.
    pub fn pawn(self, colour: Colour) -> Style {
        let (ink, paper) = match (self.colours, colour) {
            (Colours::None, _) => return Style::new().bold(),
            (Colours::Indexed | Colours::True, _) => {
                return self
                    .paint(
                        if is_bright(rgb(colour)) { INK } else { WHITE },
                        rgb(colour),
                    )
                    .bold();
            }
            (_, Colour::Red | Colour::Clay) => (Color::White, Color::Red),
            (_, Colour::Blue | Colour::Lapis) => (Color::White, Color::Blue),
            (_, Colour::Yellow | Colour::Gold | Colour::Sand) => (Color::Black, Color::Yellow),
            (_, Colour::Green) => (Color::Black, Color::Green),
            (_, Colour::Turquoise) => (Color::Black, Color::Cyan),
            (_, Colour::Purple) => (Color::White, Color::Magenta),
            (_, Colour::Ivory) => (Color::Black, Color::Gray),
        };
        Style::new().fg(ink).bg(paper)
    }

    /// A square, or a card or stick. `depth` darkens it by so many percent.
    pub(crate) fn tile(self, colour: Colour, depth: u16) -> Style {
        if !self.fills() {
            return Style::new();
        }
        let pale = if matches!(colour, Colour::Sand | Colour::Ivory) {
            0
        } else {
            56
        };
        let paper = mix(mix(rgb(colour), WHITE, pale), [0x6b, 0x48, 0x1c], depth);
        self.paint(mix(paper, INK, 78), paper)
    }

    /// A colour at its full depth, for what is set into the board: a point, a ladder or a snake.
    pub(crate) fn inlay(self, colour: Colour) -> Style {
        if self.fills() {
            self.paint(WHITE, mix(rgb(colour), INK, 22))
        } else {
            Style::new()
        }
    }

    /// A slide, which is far darker than the pawns that stand on it.
    pub(crate) fn band(self, colour: Colour) -> Style {
        self.paint(WHITE, mix(rgb(colour), INK, 55))
    }

    /// The table that the squares lie on.
    pub(crate) fn felt(self) -> Style {
        let paper = if self.light {
            [0x3c, 0x56, 0x8c]
        } else {
            [0x1f, 0x2f, 0x5c]
        };
        if self.fills() {
            self.paint([0xf3, 0xc4, 0x5a], paper)
        } else {
            Style::new()
        }
    }
}

/// The style of a half block that rounds off a shape: the shape's fill as ink, over whatever lies beneath.
pub(crate) fn edge(fill: Style) -> Style {
    Style {
        fg: fill.bg,
        ..Style::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(variables: &[(&str, &str)]) -> Terminal {
        Terminal::detect(|name| {
            variables
                .iter()
                .find(|(key, _)| *key == name)
                .map(|(_, value)| (*value).to_owned())
        })
    }

    #[test]
    #[cfg(unix)]
    fn the_environment_decides_what_is_safe() {
        assert_eq!(
            detect(&[("TERM", "dumb"), ("COLORTERM", "truecolor")]).colours,
            Colours::None
        );
        assert_eq!(detect(&[("TERM", "linux")]).colours, Colours::Sixteen);
        assert_eq!(detect(&[("TERM", "vt100")]).colours, Colours::None);
        assert_eq!(detect(&[("TERM", "xterm-kitty")]).colours, Colours::True);
        assert_eq!(detect(&[("TERM", "alacritty")]).colours, Colours::True);
        assert_eq!(
            detect(&[("TERM", "xterm-256color")]).colours,
            Colours::Indexed
        );
        assert!(detect(&[("LANG", "en_GB.UTF-8")]).unicode);
        assert!(!detect(&[("LC_ALL", "C"), ("LANG", "en_GB.UTF-8")]).unicode);
        assert!(detect(&[("COLORFGBG", "0;15")]).light);
    }

    /// The contrast ratio of the Web Content Accessibility Guidelines.
    fn contrast(style: Style) -> f64 {
        let luminance = |colour| {
            let Some(Color::Rgb(red, green, blue)) = colour else {
                panic!("not painted: {style:?}")
            };
            let linear = |value: u8| ((f64::from(value) / 255.0 + 0.055) / 1.055).powf(2.4);
            0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05
        };
        let ink = luminance(style.fg);
        let paper = luminance(style.bg);
        (ink / paper).max(paper / ink)
    }

    #[test]
    fn all_text_is_readable_in_both_themes() {
        use Colour::*;
        for theme in [Theme::Dark, Theme::Light] {
            let look = Look::new(detect(&[("COLORTERM", "truecolor")]), theme, false);
            let mut styles = vec![
                look.quiet(),
                look.accent(),
                look.warning(),
                look.focus(),
                look.target(),
            ];
            for colour in [Red, Blue, Yellow, Green, Gold, Lapis] {
                styles.extend([look.ink(colour), look.pawn(colour), look.tile(colour, 0)]);
            }
            styles.extend([look.tile(Sand, 12), look.tile(Ivory, 12)]);
            for style in styles.into_iter().map(|style| look.base().patch(style)) {
                assert!(
                    contrast(style) >= 4.5,
                    "{theme:?} {style:?}: {}",
                    contrast(style)
                );
            }
        }
    }
}
