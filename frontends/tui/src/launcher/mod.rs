//! The screens before a game: the menu, the house rules, the seats, the saved games and the history.

mod history;
mod house_rules;
mod menu;
mod saved;
mod setup;

use raceboard_play::{RuleSet, Session};
use raceboard_presenter::view::Scene;

use raceboard_text::{BoardView, Geometry};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

pub(crate) use history::HistoryScreen;
pub(crate) use house_rules::HouseRulesScreen;
pub(crate) use menu::Menu;
pub(crate) use saved::SavedGames;
pub(crate) use setup::SetupScreen;

use crate::canvas::{Canvas, below, beside, centred};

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
