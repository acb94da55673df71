//! A user's settings, as they stand in this run and as they are stored.

use raceboard_play::{Home, Settings, Speed, Theme};

use crate::cursor::turned;

/// The settings in force, and the home that keeps them.
#[derive(Clone, Debug)]
pub struct Profile {
    /// What is changed here directly holds for this run alone.
    pub settings: Settings,
    home: Home,
    /// A file that cannot be read or written is reported once, not at every change.
    has_failed: bool,
    notice: Option<String>,
}

/// A setting that a person can turn.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
#[expect(missing_docs, reason = "`label` and `about` say it")]
pub enum Preference {
    Speed,
    Forced,
    OwnDraws,
    Guides,
    Facing,
    Tips,
    Tutor,
    Chances,
    Debug,
    Theme,
    Ascii,
    Sound,
    Chime,
}

impl Profile {
    /// Reads the settings. If they are damaged, the defaults stand in and the file is left alone.
    pub fn load(home: &Home) -> Self {
        let loaded = Settings::load(home);
        let notice = loaded
            .as_ref()
            .err()
            .map(|error| format!("Settings are not used or changed. {error}"));
        Self {
            settings: loaded.unwrap_or_default(),
            home: home.clone(),
            has_failed: notice.is_some(),
            notice,
        }
    }

    /// Where the user's files are.
    pub fn home(&self) -> &Home {
        &self.home
    }

    /// The name of the first named person in the last game that was set up.
    pub fn usual_name(&self) -> Option<String> {
        let seats = self.settings.last.iter().flat_map(|last| &last.seats);
        seats
            .filter(|seat| seat.player.is_human())
            .find_map(|seat| seat.name.clone())
    }

    /// Changes a setting, here and in the stored file.
    pub fn remember(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        if let Err(error) = Settings::update(&self.home, change)
            && !std::mem::replace(&mut self.has_failed, true)
        {
            self.notice = Some(format!("Settings are not saved: {error}"));
        }
    }

    /// What has gone wrong with the file, if that has not been told yet.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    /// Turns one of the page's preferences to its next value. A page has no colours but light and dark.
    pub(crate) fn turn_on_the_page(&mut self, preference: Preference) {
        let theme = turned(
            &[Theme::Auto, Theme::Light, Theme::Dark],
            &self.settings.theme,
            true,
        );
        match preference {
            Preference::Theme => self.remember(|settings| settings.theme = theme),
            _ if Preference::ON_THE_PAGE.contains(&preference) => self.turn(preference, true),
            _ => {}
        }
    }

    /// Turns a preference to its next value, or to the one before.
    pub fn turn(&mut self, preference: Preference, forward: bool) {
        const THEMES: [Theme; 5] = [
            Theme::Auto,
            Theme::Dark,
            Theme::Light,
            Theme::Sixteen,
            Theme::Colourless,
        ];
        const SPEEDS: [Speed; 4] = [Speed::Slow, Speed::Normal, Speed::Fast, Speed::Instant];
        let now = self.settings.clone();
        self.remember(|all| match preference {
            Preference::Speed => all.speed = turned(&SPEEDS, &now.speed, forward),
            Preference::Theme => all.theme = turned(&THEMES, &now.theme, forward),
            switch => switch.set(all, !switch.is_on(&now)),
        });
    }
}

impl Preference {
    /// Those of the page, in the order that they are listed.
    pub(crate) const ON_THE_PAGE: [Self; 11] = [
        Self::Theme,
        Self::Sound,
        Self::Chime,
        Self::Speed,
        Self::Forced,
        Self::OwnDraws,
        Self::Guides,
        Self::Facing,
        Self::Tips,
        Self::Tutor,
        Self::Chances,
    ];

    /// Those of the terminal.
    pub const ALL: [Self; 11] = [
        Self::Speed,
        Self::Forced,
        Self::OwnDraws,
        Self::Guides,
        Self::Facing,
        Self::Tips,
        Self::Tutor,
        Self::Chances,
        Self::Debug,
        Self::Theme,
        Self::Ascii,
    ];

    /// The setting behind it, if it is either on or off.
    fn flag(self, settings: &mut Settings) -> Option<&mut bool> {
        Some(match self {
            Self::Speed | Self::Theme => return None,
            Self::Forced => &mut settings.auto_forced,
            Self::OwnDraws => &mut settings.own_draws,
            Self::Guides => &mut settings.guides,
            Self::Facing => &mut settings.facing,
            Self::Tips => &mut settings.tips,
            Self::Tutor => &mut settings.tutor,
            Self::Chances => &mut settings.chances,
            Self::Debug => &mut settings.debug,
            Self::Ascii => &mut settings.ascii,
            Self::Sound => &mut settings.sound,
            Self::Chime => &mut settings.chime,
        })
    }

    /// Whether it is a switch that is on.
    pub fn is_on(self, settings: &Settings) -> bool {
        self.flag(&mut settings.clone()).is_some_and(|flag| *flag)
    }

    /// Switches it on or off. Tips that are switched are all given again.
    pub fn set(self, settings: &mut Settings, is_on: bool) {
        if self == Self::Tips {
            settings.explained.clear();
        }
        self.flag(settings)
            .into_iter()
            .for_each(|flag| *flag = is_on);
    }

    /// Its name.
    pub fn label(self) -> &'static str {
        match self {
            Self::Speed => "Speed",
            Self::Forced => "My only move",
            Self::OwnDraws => "My throw or card",
            Self::Guides => "Move guides",
            Self::Facing => "The board",
            Self::Tips => "Tips",
            Self::Tutor => "Tutor",
            Self::Chances => "Winning chances",
            Self::Debug => "Debug",
            Self::Theme => "Colours",
            Self::Ascii => "Characters",
            Self::Sound => "Sound",
            Self::Chime => "Chime",
        }
    }

    /// What it does.
    pub fn about(self) -> &'static str {
        match self {
            Self::Speed => "How fast pawns move. Instant never waits.",
            Self::Forced => "Whether a turn without a choice costs you a tap, or none.",
            Self::Tips => {
                "Explains each special square once. Turn it off and on to see them all again."
            }
            Self::OwnDraws => "Throw the sticks or dice, or turn the card, yourself.",
            Self::Guides => "Marks the pawns that can move, and lights where they would land.",
            Self::Facing => "Turns the board so that the side of whoever moves next is nearest.",
            Self::Tutor => "Asks before you play a blunder.",
            Self::Chances => "A bar above the board shows who is likely to win.",
            Self::Debug => "Opens the computer's search tree after each of its choices.",
            Self::Theme => {
                "Light, dark, or as your device has it. Nothing is told by colour alone."
            }
            Self::Sound => "Sticks clatter, and pawns click on the board.",
            Self::Chime => "In a room, calls you back when a friend comes or your turn does.",
            Self::Ascii => {
                "Choose ASCII if some signs show as boxes. Unicode needs a UTF-8 locale."
            }
        }
    }

    /// Its value, in words.
    pub fn value(self, settings: &Settings) -> String {
        let either = |first: bool, yes: &str, no: &str| (if first { yes } else { no }).to_owned();
        match self {
            Self::Speed => settings.speed.to_string(),
            Self::Forced => either(settings.auto_forced, "plays itself", "waits to be played"),
            Self::Sound => either(settings.sound, "on", "off"),
            Self::Chime => either(settings.chime, "on", "off"),
            Self::OwnDraws => either(settings.own_draws, "waits for me", "comes by itself"),
            Self::Guides => either(settings.guides, "on", "off"),
            Self::Facing => either(settings.facing, "my side faces me", "lies as printed"),
            Self::Tips => either(settings.tips, "on", "off"),
            Self::Tutor => either(settings.tutor, "on", "off"),
            Self::Chances => either(settings.chances, "shown", "hidden"),
            Self::Debug => either(settings.debug, "on", "off"),
            Self::Theme => settings.theme.to_string(),
            Self::Ascii => either(settings.ascii, "ASCII", "Unicode"),
        }
    }
}
