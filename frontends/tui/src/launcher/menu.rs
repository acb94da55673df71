//! The first screen: go on with a game, or choose one.

use crossterm::event::KeyCode;
use raceboard_core::text::printable;
use raceboard_play::{Entry, Error, MAX_NAME, RuleSet, SaveFile, Session, Ticket};
use raceboard_presenter::cursor::cycle;
use raceboard_presenter::launcher::Command;
use raceboard_presenter::words::{narrate, summary, welcome};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::{page, picture};
use crate::canvas::{Action, Canvas, below, beside, fit, hint, row, scroll_to};
use crate::commands::Shortcut;
use crate::context::Context;
use crate::next::Next;
use crate::pager::Pager;

const LIST_WIDTH: u16 = 21;
/// How many of the newest rooms are listed. `join` leads to any other.
const MOST_ROOMS: usize = 3;

#[derive(Clone, Copy)]
enum Item<'a> {
    /// The guided game, for a newcomer.
    Learn(&'a RuleSet),
    Continue(&'a Result<(Session, SaveFile), Error>),
    Saved,
    Variant(&'a Entry),
    /// A room whose game goes on.
    Room(&'a Ticket),
    Friend,
    Browser,
    Practice,
    History,
}

#[derive(Default)]
pub(super) struct MenuPane {
    /// Until it is moved, it is on the likeliest item.
    cursor: Option<usize>,
    /// A newcomer's name, while it is being typed.
    name: Option<String>,
    /// Whether it is asking if the room in focus should be taken off the list.
    is_unlisting: bool,
}

fn items(context: &Context) -> Vec<Item<'_>> {
    let menu = context.launcher.menu();
    let has_network = context.network.is_some();
    let mut items = Vec::from_iter(menu.latest.iter().map(Item::Continue));
    items.extend(menu.usual.iter().filter(|_| menu.is_new).map(Item::Learn));
    items.extend(menu.has_saves.then_some(Item::Saved));
    if has_network {
        items.extend(menu.rooms.iter().take(MOST_ROOMS).map(Item::Room));
    }
    items.extend(menu.entries().iter().map(Item::Variant));
    if has_network {
        items.extend([Item::Friend, Item::Browser]);
    }
    items.extend([Item::Practice, Item::History]);
    items
}

/// The first item under the next heading, or under the one before.
fn next_game(items: &[Item], cursor: usize, forward: bool) -> usize {
    let heading = |index: usize| items[index].labels().0;
    let is_first = |&index: &usize| index == 0 || heading(index) != heading(index - 1);
    let firsts = Vec::from_iter((0..items.len()).filter(is_first));
    let current = firsts
        .iter()
        .rposition(|&first| first <= cursor)
        .unwrap_or(0);
    firsts[cycle(current, firsts.len(), forward)]
}

impl<'a> Item<'a> {
    /// The heading that it stands under, and its own label.
    fn labels(self) -> (&'a str, &'a str) {
        match self {
            Self::Learn(_) => ("", "Learn to play"),
            Self::Continue(_) => ("", "Continue"),
            Self::Saved => ("", "Saved games"),
            Self::Room(_) => ("", "Back to a room"),
            Self::Friend => ("", "Play with a friend"),
            Self::Browser => ("", "Play in a browser"),
            Self::Practice => ("", "Practice"),
            Self::History => ("", "History"),
            Self::Variant(Entry {
                installed,
                rules: Ok(rules),
                ..
            }) => (
                if *installed {
                    "Your variants"
                } else {
                    rules.game_title()
                },
                rules.name(),
            ),
            Self::Variant(Entry {
                id, rules: Err(_), ..
            }) => ("Broken variants", id),
        }
    }

    fn rules(self) -> Option<&'a RuleSet> {
        match self {
            Self::Learn(rules) => Some(rules),
            Self::Variant(entry) => entry.rules.as_ref().ok(),
            _ => None,
        }
    }

    fn open(self, context: &Context) -> Next {
        match self {
            Self::Continue(Ok((_, file))) => Command::Open(file.path().to_owned()).into(),
            Self::Saved => Command::Saved.into(),
            Self::Room(ticket) => Next::Return(ticket.clone()),
            Self::Friend if let Some(rules) = &context.launcher.menu().usual => {
                Command::Invite(rules.clone()).into()
            }
            Self::Browser => Next::Browser,
            Self::Practice => Command::Practise.into(),
            Self::History => Command::History.into(),
            Self::Variant(Entry {
                rules: Ok(rules), ..
            }) => Command::SetUp(rules.clone()).into(),
            Self::Learn(_) | Self::Continue(_) | Self::Friend | Self::Variant(_) => Next::Stay,
        }
    }
}

impl MenuPane {
    pub(super) const SHORTCUTS: [Shortcut; 7] = [
        ('f', "play it with a friend"),
        ('g', "a short guided game"),
        ('=', "the position editor"),
        ('r', "the rules"),
        ('h', "house rules"),
        ('o', "options"),
        ('q', "quit"),
    ];

    fn cursor(&self, items: &[Item], context: &Context) -> usize {
        let usual = context.launcher.menu().usual.as_ref().map(RuleSet::id);
        let is_likely = |item: &Item| match item {
            Item::Continue(opened) => opened.is_ok(),
            Item::Learn(_) | Item::Room(_) => true,
            Item::Variant(entry) => Some(&*entry.id) == usual,
            _ => false,
        };
        let moved = self.cursor.filter(|&cursor| cursor < items.len());
        moved
            .or_else(|| items.iter().position(is_likely))
            .unwrap_or(0)
    }

    /// The rule set under the cursor.
    pub(super) fn rules<'a>(&self, context: &'a Context) -> Option<&'a RuleSet> {
        let items = items(context);
        items[self.cursor(&items, context)].rules()
    }

    pub(super) fn point_at(&mut self, id: &str, context: &Context) {
        let is_it = |item: &Item| matches!(item, Item::Variant(entry) if entry.id == id);
        self.cursor = items(context).iter().position(is_it);
    }

    pub(super) fn update(&mut self, action: Action, context: &Context) -> Next {
        let items = items(context);
        let cursor = self.cursor(&items, context);
        let item = items[cursor];
        if let (Some(name), Item::Learn(rules)) = (self.name.take(), item) {
            return self.type_name(name, action, rules);
        }
        if std::mem::take(&mut self.is_unlisting) {
            return match (action, item) {
                (Action::Key(KeyCode::Enter | KeyCode::Char('y')), Item::Room(ticket)) => {
                    Command::Unlist(ticket.link.clone()).into()
                }
                _ => Next::Stay,
            };
        }
        self.cursor = Some(match action {
            Action::Key(KeyCode::Right | KeyCode::PageDown) => next_game(&items, cursor, true),
            Action::Key(KeyCode::Left | KeyCode::PageUp) => next_game(&items, cursor, false),
            Action::Key(KeyCode::Down | KeyCode::Tab | KeyCode::Char('j')) => {
                cycle(cursor, items.len(), true)
            }
            Action::Key(KeyCode::Up | KeyCode::BackTab | KeyCode::Char('k')) => {
                cycle(cursor, items.len(), false)
            }
            Action::Row(index) if index != cursor => index,
            Action::Row(_) | Action::Key(KeyCode::Enter | KeyCode::Char(' ')) => {
                self.name = matches!(item, Item::Learn(_)).then(String::new);
                return item.open(context);
            }
            Action::Key(KeyCode::Char('d') | KeyCode::Delete) if matches!(item, Item::Room(_)) => {
                self.is_unlisting = true;
                cursor
            }
            Action::Key(KeyCode::Char(key)) => {
                return shortcut(key, item.rules().cloned(), context);
            }
            _ => cursor,
        });
        Next::Stay
    }

    fn type_name(&mut self, mut name: String, action: Action, rules: &RuleSet) -> Next {
        match action {
            Action::Key(KeyCode::Enter) => {
                return Command::Guided(rules.clone(), Some(name)).into();
            }
            Action::Key(KeyCode::Char(letter)) if name.chars().count() < MAX_NAME => {
                name.push(letter)
            }
            Action::Key(KeyCode::Backspace) => _ = name.pop(),
            Action::Key(KeyCode::Esc) | Action::Row(_) => return Next::Stay,
            _ => {}
        }
        self.name = Some(name);
        Next::Stay
    }

    pub(super) fn view(&self, canvas: &mut Canvas, area: Rect, bar: Rect, context: &Context) {
        let page = page(canvas, area, "race games of sticks, dice and cards");
        let items = items(context);
        let cursor = self.cursor(&items, context);
        view_list(
            canvas,
            Rect {
                width: LIST_WIDTH,
                ..page
            },
            &items,
            cursor,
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
        match items[cursor] {
            Item::Continue(opened) => match opened {
                Ok((session, _)) => {
                    canvas.paragraph(
                        Rect { height: 2, ..pane },
                        &summary::game(session),
                        Style::new(),
                    );
                    let pane = below(pane, 2);
                    let pane = below(pane, picture(canvas, pane, session.rules(), Some(session)));
                    canvas.paragraph(pane, &narrate::score(session), look.quiet());
                }
                Err(error) => broken(canvas, error),
            },
            Item::Learn(_) if let Some(name) = &self.name => {
                let question = format!(
                    "What is your name? You can leave it out.\n\n{}_",
                    printable(name)
                );
                canvas.paragraph(pane, &question, look.accent());
                return canvas.keys(bar, &[hint("Enter", "begin"), hint("Esc", "back")]);
            }
            Item::Learn(rules) => {
                let text = format!(
                    "A short game of {} with a guide, who explains each rule as you meet it. Any other game has one too: move to it and press g.",
                    rules.game_title()
                );
                let pane = below(pane, canvas.paragraph(pane, &text, Style::new()) + 1);
                view_rules(canvas, pane, rules, context);
            }
            Item::Variant(entry) => match &entry.rules {
                Ok(rules) => view_rules(canvas, pane, rules, context),
                Err(error) => broken(canvas, error),
            },
            Item::Room(ticket) if self.is_unlisting => {
                let loss = match ticket.is_hosted_here {
                    true => "It is on this computer, and the launcher will no longer open it for you or your friends.".to_owned(),
                    false => format!("Only its link will lead back to your seat: {}", printable(&ticket.link)),
                };
                canvas.paragraph(
                    pane,
                    &format!("Take this room off the list?\n\n{loss}"),
                    look.warning(),
                );
                return canvas.keys(bar, &[hint("Enter", "take it off"), hint("Esc", "keep it")]);
            }
            Item::Room(ticket) => {
                let room = printable(&format!("{} {}", ticket.about, ticket.link));
                let text = format!("{room}\n\nPress d to take it off this list.");
                canvas.paragraph(pane, &text, Style::new());
            }
            Item::Friend => {
                let game = context
                    .launcher
                    .menu()
                    .usual
                    .as_ref()
                    .map(|rules| format!("{}, {}", rules.title(), rules.name()));
                let text = format!(
                    "Invite somebody on your network to a game of {}. They follow a link or a QR code, \
                     from a browser or a terminal.\n\nFor another game, move to it and press f.",
                    game.unwrap_or_default()
                );
                canvas.paragraph(pane, &text, Style::new());
            }
            item => {
                let about = match item {
                    Item::Browser => {
                        "The same games as a page, served to this computer alone. The browser keeps saved games of its own."
                    }
                    Item::Practice => {
                        "Your own past errors as puzzles. Those that you miss come back later. \
                        Until you have any, there are clear-cut decisions from computer games."
                    }
                    Item::History => {
                        "Each person's finished games, their results against each level, and \
                        whether their errors are falling."
                    }
                    _ => {
                        "Every game is saved as you play. Take up another, or step through a finished one."
                    }
                };
                canvas.paragraph(pane, about, Style::new());
            }
        }
        let keys = [
            hint("Arrows", "choose"),
            hint("Enter", "play"),
            hint("g", "guided game"),
            hint("r", "rules"),
            hint("h", "house rules"),
            hint("=", "editor"),
            hint("o", "options"),
            hint("q", "quit"),
        ];
        canvas.keys(bar, &keys);
    }
}

/// What a letter does, with some `rules` under the cursor or none.
fn shortcut(key: char, rules: Option<RuleSet>, context: &Context) -> Next {
    match (key, rules) {
        ('f', Some(rules)) if context.network.is_some() => Command::Invite(rules).into(),
        ('g', Some(rules)) => Command::Guided(rules, None).into(),
        ('=', Some(rules)) => Command::Edit(rules).into(),
        ('r' | '?', Some(rules)) => Next::Read(Pager::rules(&rules)),
        ('h', Some(rules)) => Next::HouseRules(Some(rules.into())),
        ('r' | '?' | 'h', None) => Next::Stay,
        ('o', _) => Next::Options,
        ('q', _) => Next::Quit,
        _ => Next::UnknownKey(key),
    }
}

fn view_list(canvas: &mut Canvas, area: Rect, items: &[Item], cursor: usize) {
    // Only the chosen game lists its variants, so that every game is in view. Any other is a row for its first.
    let (chosen, _) = items[cursor].labels();
    let mut rows: Vec<(String, Option<usize>)> = Vec::new();
    let mut heading = "";
    for (index, (group, label)) in items.iter().map(|item| item.labels()).enumerate() {
        let before = std::mem::replace(&mut heading, group);
        if before != group && (before.is_empty() || group.is_empty()) && index > 0 {
            rows.push((String::new(), None));
        }
        if group.is_empty() {
            rows.push((label.to_owned(), Some(index)));
        } else if group == chosen {
            rows.extend((before != group).then(|| (group.to_owned(), None)));
            // Measuring takes a moment, so of the user's own only the one in focus is measured.
            let item = items[index];
            let is_shipped = matches!(item, Item::Variant(entry) if !entry.installed);
            let minutes = item
                .rules()
                .filter(|_| is_shipped)
                .and_then(RuleSet::minutes);
            let length = minutes.map(|minutes| format!("{:>3}m", welcome::round_minutes(minutes)));
            let length = length.unwrap_or_default();
            let name = fit(label, usize::from(area.width) - 3 - length.len());
            rows.push((format!(" {name}{length}"), Some(index)));
        } else if before != group {
            rows.push((group.to_owned(), Some(index)));
        }
    }
    let at = rows
        .iter()
        .position(|&(_, index)| index == Some(cursor))
        .unwrap_or(0);
    for (line, &(ref label, index)) in rows
        .iter()
        .skip(scroll_to(at, rows.len(), area.height))
        .enumerate()
    {
        match index {
            Some(index) => {
                let label = Line::raw(format!(" {}", fit(label, usize::from(area.width) - 2)));
                canvas.item(row(area, line), label, index == cursor, index);
            }
            None if label.is_empty() => {}
            None => _ = canvas.heading(beside(row(area, line), 1), label),
        }
    }
}

/// What a rule set is, how long it takes, its board and its rules.
fn view_rules(canvas: &mut Canvas, mut pane: Rect, rules: &RuleSet, context: &Context) {
    let look = canvas.look;
    pane = below(
        pane,
        canvas.paragraph(pane, &welcome::introduction(rules), Style::new()),
    );
    let about = welcome::about(rules);
    pane = below(
        pane,
        canvas.paragraph(pane, &about, look.accent().not_bold()),
    );
    pane = below(pane, picture(canvas, pane, rules, None));
    if let Some(tally) = context
        .launcher
        .profile
        .settings
        .tally_line(&rules.family())
    {
        pane = below(
            pane,
            canvas.paragraph(pane, &tally, look.accent().not_bold()),
        );
    }
    canvas.sentences(below(pane, 1), &welcome::rules(rules.spec()));
}
