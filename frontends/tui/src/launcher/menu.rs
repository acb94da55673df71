//! The first screen: go on with a game, or choose one.

use crossterm::event::KeyCode;
use raceboard_play::{Entry, Error, Rules, SaveFile, Session};
use raceboard_presenter::cursor::cycle;
use raceboard_presenter::words::narrate;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::{page, picture, summary};
use crate::canvas::{Action, Canvas, below, beside, fit, hint, row, scroll_to};
use crate::commands::Command;
use crate::context::Context;
use crate::next::Next;
use crate::pager::Pager;

const LIST_WIDTH: u16 = 21;

#[expect(clippy::large_enum_variant, reason = "nearly every item is a variant")]
enum Item {
    Continue(Box<Result<(Session, SaveFile), Error>>),
    Saved,
    Variant(Entry),
}

#[derive(Default)]
pub(crate) struct Menu {
    items: Vec<Item>,
    cursor: usize,
}

impl Item {
    /// The heading that it stands under, and its own label.
    fn labels(&self) -> (&str, &str) {
        match self {
            Self::Continue(_) => ("", "Continue"),
            Self::Saved => ("", "Saved games"),
            Self::Variant(Entry {
                installed,
                rules: Ok(rules),
                ..
            }) => (
                if *installed {
                    "Your variants"
                } else {
                    rules.game().title
                },
                rules.name(),
            ),
            Self::Variant(Entry {
                id, rules: Err(_), ..
            }) => ("Broken variants", id),
        }
    }
}

impl Menu {
    pub(crate) const COMMANDS: [Command; 4] = [
        ('r', "the rules"),
        ('h', "house rules"),
        ('o', "options"),
        ('q', "quit"),
    ];

    pub(crate) fn new(context: &Context) -> Self {
        let registry = &context.registry;
        let home = context.registry.home();
        let latest = SaveFile::latest(registry).map(|opened| Item::Continue(Box::new(opened)));
        let any_saved = latest.is_some() || !SaveFile::list(home, true).is_empty();
        let mut entries = registry.entries();
        entries.sort_by_key(|entry| entry.rules.is_err());
        let items: Vec<Item> = latest
            .into_iter()
            .chain(any_saved.then_some(Item::Saved))
            .chain(entries.into_iter().map(Item::Variant))
            .collect();
        let last = context
            .profile
            .settings
            .last
            .as_ref()
            .map(|last| &last.rules);
        let is_wanted = |item: &Item| match item {
            Item::Continue(opened) => opened.is_ok(),
            Item::Saved => false,
            Item::Variant(entry) => Some(&entry.id) == last,
        };
        let first_game = || {
            items
                .iter()
                .position(|item| matches!(item, Item::Variant(_)))
        };
        Self {
            cursor: items
                .iter()
                .position(is_wanted)
                .or_else(first_game)
                .unwrap_or(0),
            items,
        }
    }

    pub(crate) fn update(&mut self, action: Action) -> Next {
        let count = self.items.len();
        match action {
            Action::Key(KeyCode::Right | KeyCode::PageDown) => self.skip_to_game(true),
            Action::Key(KeyCode::Left | KeyCode::PageUp) => self.skip_to_game(false),
            Action::Key(KeyCode::Down | KeyCode::Tab | KeyCode::Char('j')) => {
                self.cursor = cycle(self.cursor, count, true);
            }
            Action::Key(KeyCode::Up | KeyCode::BackTab | KeyCode::Char('k')) => {
                self.cursor = cycle(self.cursor, count, false);
            }
            Action::Row(index) if index != self.cursor => self.cursor = index.min(count - 1),
            Action::Row(_) | Action::Key(KeyCode::Enter | KeyCode::Char(' ')) => {
                return self.open();
            }
            Action::Key(KeyCode::Char('r' | '?')) => {
                return self
                    .rules()
                    .map_or(Next::Stay, |rules| Next::Read(Pager::rules(rules)));
            }
            Action::Key(KeyCode::Char('h')) => {
                return self
                    .rules()
                    .map_or(Next::Stay, |rules| Next::HouseRules(rules.clone().into()));
            }
            Action::Key(KeyCode::Char('o')) => {
                return Next::Options;
            }
            Action::Key(KeyCode::Char('q')) => return Next::Quit,
            Action::Key(KeyCode::Char(key)) => return Next::UnknownKey(key),
            _ => {}
        }
        Next::Stay
    }

    /// The rule set under the cursor.
    fn rules(&self) -> Option<&Rules> {
        match self.items.get(self.cursor)? {
            Item::Variant(entry) => entry.rules.as_ref().ok(),
            Item::Continue(_) | Item::Saved => None,
        }
    }

    /// Lists a variant that has been saved since the menu was made, and moves to it.
    pub(crate) fn take_in(&mut self, id: &str, context: &Context) {
        let find = |menu: &Self| {
            menu.items
                .iter()
                .position(|item| matches!(item, Item::Variant(entry) if entry.id == id))
        };
        if find(self).is_none() {
            let fresh = Self::new(context);
            if let Some(cursor) = find(&fresh) {
                *self = Self { cursor, ..fresh };
            }
        }
    }

    /// Moves to the first item under the next heading, or the one before.
    fn skip_to_game(&mut self, forward: bool) {
        let heading = |index: usize| self.items[index].labels().0;
        let is_first = |&index: &usize| index == 0 || heading(index) != heading(index - 1);
        let firsts = Vec::from_iter((0..self.items.len()).filter(is_first));
        if let Some(current) = firsts.iter().rposition(|&first| first <= self.cursor) {
            self.cursor = firsts[cycle(current, firsts.len(), forward)];
        }
    }

    fn open(&self) -> Next {
        match self.items.get(self.cursor) {
            Some(Item::Continue(opened)) => match &**opened {
                Ok(game) => Next::Game(game.clone().into()),
                Err(_) => Next::Stay,
            },
            Some(Item::Saved) => Next::SavedGames,
            Some(Item::Variant(Entry {
                id,
                rules: Ok(rules),
                ..
            })) => Next::Setup(id.clone(), rules.clone().into()),
            _ => Next::Stay,
        }
    }

    pub(crate) fn view(&self, canvas: &mut Canvas, area: Rect, bar: Rect, context: &Context) {
        let page = page(canvas, area, "race games of sticks, dice and cards");
        self.view_list(
            canvas,
            Rect {
                width: LIST_WIDTH,
                ..page
            },
        );
        let pane = beside(page, LIST_WIDTH + 2);
        let look = canvas.look;
        let broken = |canvas: &mut Canvas, error: &Error| {
            canvas.paragraph(
                pane,
                &format!("This cannot be opened.\n\n{error}"),
                look.warning(),
            );
        };
        match self.items.get(self.cursor) {
            Some(Item::Continue(opened)) => match &**opened {
                Ok((session, _)) => {
                    canvas.paragraph(Rect { height: 2, ..pane }, &summary(session), Style::new());
                    let pane = below(pane, 2);
                    let pane = below(pane, picture(canvas, pane, session.rules(), Some(session)));
                    canvas.paragraph(pane, &narrate::score(session), look.quiet());
                }
                Err(error) => broken(canvas, error),
            },
            Some(Item::Saved) => {
                canvas.paragraph(
                    pane,
                    "Every game is saved as you play. Take up another, or step through a finished one.",
                    Style::new(),
                );
            }
            Some(Item::Variant(Entry {
                rules: Ok(rules), ..
            })) => {
                canvas.paragraph(Rect { height: 2, ..pane }, rules.about(), Style::new());
                let mut pane = below(pane, 2);
                pane = below(
                    pane,
                    picture(
                        canvas,
                        Rect {
                            height: pane.height - 1,
                            ..pane
                        },
                        rules,
                        None,
                    ),
                );
                if let Some(tally) = context.profile.settings.tally_line(&rules.family()) {
                    pane = below(
                        pane,
                        canvas.paragraph(pane, &tally, look.accent().not_bold()),
                    );
                }
                canvas.sentences(below(pane, 1), &rules.spec().rules);
            }
            Some(Item::Variant(Entry {
                rules: Err(error), ..
            })) => broken(canvas, error),
            None => {}
        }
        let keys = [
            hint("Arrows", "choose"),
            hint("Enter", "play"),
            hint("r", "rules"),
            hint("h", "house rules"),
            hint("o", "options"),
            hint("q", "quit"),
        ];
        canvas.keys(bar, &keys);
    }

    fn view_list(&self, canvas: &mut Canvas, area: Rect) {
        // Only the chosen game lists its variants, so that every game is in view. Any other is a row for its first.
        let chosen = self
            .items
            .get(self.cursor)
            .map_or("", |item| item.labels().0);
        let mut rows: Vec<(String, Option<usize>)> = Vec::new();
        let mut heading = "";
        for (index, (group, label)) in self.items.iter().map(Item::labels).enumerate() {
            let before = std::mem::replace(&mut heading, group);
            if before != group && before.is_empty() && index > 0 {
                rows.push((String::new(), None));
            }
            if group.is_empty() {
                rows.push((label.to_owned(), Some(index)));
            } else if group == chosen {
                rows.extend((before != group).then(|| (group.to_owned(), None)));
                rows.push((format!("  {label}"), Some(index)));
            } else if before != group {
                rows.push((group.to_owned(), Some(index)));
            }
        }
        let at = rows
            .iter()
            .position(|&(_, index)| index == Some(self.cursor))
            .unwrap_or(0);
        for (line, &(ref label, index)) in rows
            .iter()
            .skip(scroll_to(at, rows.len(), area.height))
            .enumerate()
        {
            match index {
                Some(index) => {
                    let label = Line::raw(format!(" {}", fit(label, usize::from(area.width) - 2)));
                    canvas.item(row(area, line), label, index == self.cursor, index);
                }
                None if label.is_empty() => {}
                None => _ = canvas.heading(beside(row(area, line), 1), label),
            }
        }
    }
}
