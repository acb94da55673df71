//! The window of preferences, which in a game also hands seats over.

use crossterm::event::KeyCode;
use raceboard_core::Seat;
use raceboard_play::{Speed, Theme};
use raceboard_text::chip;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::canvas::{Action, Canvas, below, centred, hint, row};
use crate::context::Context;
use crate::form::{about_player, players, steer, turned};
use crate::game::GameScreen;

const THEMES: [Theme; 5] = [
    Theme::Auto,
    Theme::Dark,
    Theme::Light,
    Theme::Sixteen,
    Theme::Colourless,
];
const SPEEDS: [Speed; 4] = [Speed::Slow, Speed::Normal, Speed::Fast, Speed::Instant];

#[derive(Clone, Copy)]
enum Field {
    Speed,
    Forced,
    Tips,
    Tutor,
    Chances,
    Debug,
    Theme,
    Glyphs,
    Seat(Seat),
}

#[derive(Default)]
pub(crate) struct Options {
    cursor: usize,
}

fn fields(game: Option<&GameScreen>) -> Vec<Field> {
    let seats = game
        .into_iter()
        .flat_map(|game| game.session().spec().seats().map(Field::Seat));
    [
        Field::Speed,
        Field::Forced,
        Field::Tips,
        Field::Tutor,
        Field::Chances,
        Field::Debug,
        Field::Theme,
        Field::Glyphs,
    ]
    .into_iter()
    .chain(seats)
    .collect()
}

impl Options {
    /// Returns whether the window stays open.
    pub(crate) fn update(
        &mut self,
        action: Action,
        context: &mut Context,
        game: Option<&mut GameScreen>,
    ) -> bool {
        let fields = fields(game.as_deref());
        let Some(forward) = steer(&mut self.cursor, fields.len(), action) else {
            return !matches!(
                action,
                Action::Key(KeyCode::Esc | KeyCode::Enter | KeyCode::Char('o' | 'q'))
            );
        };
        let now = context.settings.clone();
        match (fields[self.cursor], game) {
            (Field::Speed, _) => {
                context.remember(|all| all.speed = turned(&SPEEDS, &now.speed, forward))
            }
            (Field::Forced, _) => context.remember(|all| all.auto_forced = !now.auto_forced),
            (Field::Tips, _) => {
                context.remember(|all| (all.tips, all.explained) = (!now.tips, Default::default()))
            }
            (Field::Tutor, _) => context.remember(|all| all.tutor = !now.tutor),
            (Field::Chances, _) => context.remember(|all| all.chances = !now.chances),
            (Field::Debug, _) => context.remember(|all| all.debug = !now.debug),
            (Field::Theme, _) => {
                context.remember(|all| all.theme = turned(&THEMES, &now.theme, forward))
            }
            (Field::Glyphs, _) => context.remember(|all| all.ascii = !now.ascii),
            (Field::Seat(seat), Some(game)) => {
                let player = turned(
                    &players(game.session().rules()),
                    game.session().player(seat),
                    forward,
                );
                game.hand_over(seat, player, context);
            }
            (Field::Seat(_), None) => {}
        }
        true
    }

    pub(crate) fn view(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        bar: Rect,
        context: &Context,
        game: Option<&GameScreen>,
    ) {
        let (fields, settings) = (fields(game), &context.settings);
        let inside = canvas.window(centred(area, 52, fields.len() as u16 + 5), "Options");
        let either = |first: bool, yes: &str, no: &str| (if first { yes } else { no }).to_owned();
        for (index, &field) in fields.iter().enumerate() {
            let (label, value, about): (Line, _, _) = match (field, game.map(GameScreen::session)) {
                (Field::Speed, _) => (
                    "Speed".into(),
                    settings.speed.to_string(),
                    "How fast pawns move. Instant never waits.",
                ),
                (Field::Forced, _) => (
                    "My only move".into(),
                    either(settings.auto_forced, "plays itself", "waits for Enter"),
                    "What happens when you have a move but no choice.",
                ),
                (Field::Tips, _) => (
                    "Tips".into(),
                    either(settings.tips, "on", "off"),
                    "Explains each special square once. Turn it off and on to see them all again.",
                ),
                (Field::Tutor, _) => (
                    "Tutor".into(),
                    either(settings.tutor, "on", "off"),
                    "Asks before you play a blunder.",
                ),
                (Field::Chances, _) => (
                    "Winning chances".into(),
                    either(settings.chances, "shown", "hidden"),
                    "A bar above the board shows who is likely to win.",
                ),
                (Field::Debug, _) => (
                    "Debug".into(),
                    either(settings.debug, "on", "off"),
                    "Opens the computer's search tree after each of its choices.",
                ),
                (Field::Theme, _) => (
                    "Colours".into(),
                    settings.theme.to_string(),
                    "Nothing is told by colour alone.",
                ),
                (Field::Glyphs, _) => (
                    "Characters".into(),
                    either(canvas.look.is_ascii(), "ASCII", "Unicode"),
                    "Choose ASCII if some signs show as boxes. Unicode needs a UTF-8 locale.",
                ),
                (Field::Seat(seat), Some(session)) => {
                    let label = chip(session, seat, canvas.look).into_iter().chain([format!(
                        " {}",
                        session.name(seat)
                    )
                    .into()]);
                    (
                        label.collect(),
                        session.player(seat).to_string(),
                        about_player(session.player(seat)),
                    )
                }
                (Field::Seat(_), None) => continue,
            };
            canvas.field(
                row(inside, index),
                label,
                &value,
                index == self.cursor,
                index,
            );
            if index == self.cursor {
                canvas.paragraph(
                    below(inside, fields.len() as u16 + 1),
                    about,
                    canvas.look.quiet(),
                );
            }
        }
        canvas.keys(
            bar,
            &[
                hint("Up/Down", "choose"),
                hint("Left/Right", "change"),
                hint("Esc", "close"),
            ],
        );
    }
}
