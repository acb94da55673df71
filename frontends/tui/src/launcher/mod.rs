//! The launcher's screens as a terminal shows them. Each pane holds only a cursor, and what is being typed.

mod history;
mod house_rules;
mod menu;
mod saved;
mod setup;

use raceboard_play::{RuleSet, Session};
use raceboard_presenter::launcher::Screen;
use raceboard_presenter::view::Scene;
use raceboard_text::{BoardView, Geometry};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::canvas::{Action, Canvas, below, beside, centred};
use crate::commands::Shortcut;
use crate::context::Context;
use crate::next::Next;
use history::HistoryPane;
use house_rules::HouseRulesPane;
use menu::MenuPane;
use saved::SavedPane;
use setup::SetUpPane;

/// A pane for each screen.
#[derive(Default)]
pub(crate) struct Panes {
    menu: MenuPane,
    set_up: SetUpPane,
    /// While it is open, it takes the place of the set-up.
    house_rules: Option<HouseRulesPane>,
    saved: SavedPane,
    history: HistoryPane,
}

impl Panes {
    pub(crate) fn update(&mut self, action: Action, context: &Context) -> Next {
        match (context.launcher.screen(), &mut self.house_rules) {
            (Screen::Menu, _) => self.menu.update(action, context),
            (Screen::SetUp(set_up), Some(pane)) => pane.update(action, set_up),
            (Screen::SetUp(set_up), None) => self.set_up.update(action, set_up, context),
            (Screen::Saved(games), _) => self.saved.update(action, games),
            (Screen::History(history), _) => self.history.update(action, history),
        }
    }

    pub(crate) fn view(&self, canvas: &mut Canvas, area: Rect, bar: Rect, context: &Context) {
        match (context.launcher.screen(), &self.house_rules) {
            (Screen::Menu, _) => self.menu.view(canvas, area, bar, context),
            (Screen::SetUp(set_up), Some(pane)) => pane.view(canvas, area, bar, set_up.house()),
            (Screen::SetUp(set_up), None) => self.set_up.view(canvas, area, bar, set_up),
            (Screen::Saved(games), _) => self.saved.view(canvas, area, bar, games),
            (Screen::History(history), _) => self.history.view(canvas, area, bar, history),
        }
    }

    pub(crate) fn shortcuts(&self, screen: &Screen) -> &'static [Shortcut] {
        match (screen, &self.house_rules) {
            (Screen::Menu, _) => &MenuPane::SHORTCUTS,
            (Screen::SetUp(_), Some(_)) => &HouseRulesPane::SHORTCUTS,
            (Screen::SetUp(_), None) => &SetUpPane::SHORTCUTS,
            (Screen::Saved(_), _) => &SavedPane::SHORTCUTS,
            (Screen::History(_), _) => &HistoryPane::SHORTCUTS,
        }
    }

    /// Keeps the cursors on something, once the launcher has carried out a command.
    pub(crate) fn follow(&mut self, context: &Context) {
        match context.launcher.screen() {
            Screen::Menu => {
                *self = Self {
                    menu: std::mem::take(&mut self.menu),
                    ..Self::default()
                }
            }
            Screen::SetUp(set_up) => {
                self.menu.point_at(set_up.house().base().id(), context);
                if self
                    .house_rules
                    .take_if(|pane| !pane.follow(set_up.house()))
                    .is_some()
                {
                    self.set_up = SetUpPane::default();
                }
            }
            Screen::Saved(games) => {
                self.menu = MenuPane::default();
                self.saved.follow(games);
            }
            Screen::History(_) => {}
        }
    }

    pub(crate) fn show_house_rules(&mut self, is_shown: bool) {
        self.house_rules = is_shown.then(HouseRulesPane::default);
        self.set_up = SetUpPane::default();
    }

    /// The rule set under the menu's cursor.
    pub(crate) fn rules<'a>(&self, context: &'a Context) -> Option<&'a RuleSet> {
        self.menu.rules(context)
    }
}

/// Draws the title, and returns the room for a launcher screen, which stops growing in a very large window.
fn page(canvas: &mut Canvas, area: Rect, subtitle: &str) -> Rect {
    let page = centred(area, 150, 46);
    let look = canvas.look;
    let title = vec![
        Span::styled("R A C E B O A R D", look.accent()),
        Span::styled(format!("   {subtitle}"), look.quiet()),
    ];
    canvas.draw(beside(Rect { height: 1, ..page }, 1), Line::from(title));
    below(page, 2)
}

/// Draws a board as large as fits, in the game's position or else the opening one. Returns the rows that it took.
fn picture(canvas: &mut Canvas, area: Rect, rules: &RuleSet, session: Option<&Session>) -> u16 {
    let Some(geometry) = Geometry::fit(&rules.spec().board, area.as_size()) else {
        return 0;
    };
    let view = match session {
        Some(session) => BoardView::of(
            session,
            &Scene::of(session.position()),
            geometry,
            canvas.look,
        ),
        None => BoardView::new(
            rules.spec(),
            rules.game_title(),
            rules.referee().opening(),
            geometry,
            canvas.look,
        ),
    };
    canvas.draw(area, view);
    geometry.size().height
}
