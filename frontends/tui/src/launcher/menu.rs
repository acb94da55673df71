//! The first screen: go on with a game, or choose one.

use crossterm::event::KeyCode;
use raceboard_core::text::printable;
use raceboard_play::{Entry, Error, RuleSet, SaveFile, Session, Ticket};
use raceboard_presenter::Presenter;
use raceboard_presenter::cursor::cycle;
use raceboard_presenter::launcher::{Form, first_choice, practice_rules, summary, usual_rules};
use raceboard_presenter::words::{narrate, welcome};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::{page, picture};
use crate::canvas::{Action, Canvas, below, beside, fit, hint, row, scroll_to};
use crate::commands::Command;
use crate::context::Context;
use crate::next::Next;
use crate::pager::Pager;
use crate::room::Way;

const LIST_WIDTH: u16 = 21;
/// How many of the newest rooms are listed. `join` leads to any other.
const MOST_ROOMS: usize = 3;

#[expect(clippy::large_enum_variant, reason = "nearly every item is a variant")]
enum Item {
    Continue(Box<Result<(Session, SaveFile), Error>>),
    Saved,
    Variant(Entry),
    /// A room whose game goes on.
    Room(Ticket),
    Friend,
    Browser,
    Practice,
    History,
}

/// Begins a sitting of puzzles.
pub(super) fn practise(context: &mut Context) -> Next {
    let seed = context.next_seed();
    let begun = practice_rules(&context.registry, &context.profile.settings).and_then(|rules| {
        Presenter::practice(
            &context.registry,
            (rules, false),
            context.profile.clone(),
            seed,
        )
    });
    Next::present(begun, context)
}

fn invite(rules: &RuleSet, context: &Context) -> Next {
    let form = Form::new(rules.id(), rules, &context.profile.settings);
    Next::Enter(Way::New(form.plan(false).into()))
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

    fn rules(&self) -> Option<&RuleSet> {
        match self {
            Self::Variant(entry) => entry.rules.as_ref().ok(),
            _ => None,
        }
    }
}

impl Menu {
    pub(crate) const COMMANDS: [Command; 7] = [
        ('f', "play it with a friend"),
        ('g', "a short guided game"),
        ('=', "the position editor"),
        ('r', "the rules"),
        ('h', "house rules"),
        ('o', "options"),
        ('q', "quit"),
    ];

    pub(crate) fn new(context: &Context) -> Self {
        let registry = &context.registry;
        let home = context.registry.home();
        let latest = SaveFile::to_continue(registry).map(|opened| Item::Continue(Box::new(opened)));
        let any_saved = !SaveFile::all(home).is_empty();
        let has_network = context.network.is_some();
        let rooms = Ticket::open(home).into_iter().filter(|_| has_network);
        let mut entries = registry.entries();
        entries.sort_by_key(|entry| entry.rules.is_err());
        let items: Vec<Item> = latest
            .into_iter()
            .chain(any_saved.then_some(Item::Saved))
            .chain(rooms.take(MOST_ROOMS).map(Item::Room))
            .chain(entries.into_iter().map(Item::Variant))
            .chain(
                [Item::Friend, Item::Browser]
                    .into_iter()
                    .filter(|_| has_network),
            )
            .chain([Item::Practice, Item::History])
            .collect();
        let first = first_choice(registry, &context.profile.settings);
        let is_wanted = |item: &Item| match item {
            Item::Continue(opened) => opened.is_ok(),
            Item::Room(_) => true,
            Item::Variant(entry) => Some(&entry.id) == first.as_ref(),
            _ => false,
        };
        let first_game = || {
            items
                .iter()
                .position(|item| matches!(item, Item::Variant(..)))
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

    pub(crate) fn update(&mut self, action: Action, context: &mut Context) -> Next {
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
                return self.open(context);
            }
            Action::Key(KeyCode::Char('f'))
                if let (Some(rules), Some(_)) = (self.rules(), &context.network) =>
            {
                return invite(rules, context);
            }
            Action::Key(KeyCode::Char('g')) if let Some(rules) = self.rules() => {
                return Next::guided(rules, context);
            }
            Action::Key(KeyCode::Char('=')) if let Some(rules) = self.rules() => {
                let begun = Presenter::editing(
                    rules,
                    (None, None),
                    context.profile.clone(),
                    context.next_seed(),
                );
                return Next::present(begun, context);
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
    pub(crate) fn rules(&self) -> Option<&RuleSet> {
        self.items.get(self.cursor)?.rules()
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

    fn open(&self, context: &mut Context) -> Next {
        match self.items.get(self.cursor) {
            Some(Item::Continue(opened)) => match &**opened {
                Ok(game) => Next::play(game.clone(), context),
                Err(_) => Next::Stay,
            },
            Some(Item::Saved) => Next::SavedGames,
            Some(Item::Room(ticket)) => Next::Enter(Way::Back(ticket.clone())),
            Some(Item::Friend) => usual_rules(&context.registry, &context.profile.settings)
                .map_or(Next::Stay, |rules| invite(&rules, context)),
            Some(Item::Browser) => Next::Browser,
            Some(Item::Practice) => practise(context),
            Some(Item::History) => Next::History,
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
            Some(Item::Variant(Entry {
                rules: Err(error), ..
            })) => broken(canvas, error),
            Some(item) if let Some(rules) = item.rules() => {
                view_rules(canvas, pane, rules, context)
            }
            Some(Item::Room(ticket)) => {
                canvas.paragraph(
                    pane,
                    &printable(&format!("{} {}", ticket.about, ticket.link)),
                    Style::new(),
                );
            }
            Some(Item::Friend) => {
                let game = usual_rules(&context.registry, &context.profile.settings)
                    .ok()
                    .map(|rules| format!("{}, {}", rules.title(), rules.name()));
                let text = format!(
                    "Invite somebody on your network to a game of {}. They follow a link or a QR code, \
                     from a browser or a terminal.\n\nFor another game, move to it and press f.",
                    game.unwrap_or_default()
                );
                canvas.paragraph(pane, &text, Style::new());
            }
            Some(item) => {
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
            None => {}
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
            if before != group && (before.is_empty() || group.is_empty()) && index > 0 {
                rows.push((String::new(), None));
            }
            if group.is_empty() {
                rows.push((label.to_owned(), Some(index)));
            } else if group == chosen {
                rows.extend((before != group).then(|| (group.to_owned(), None)));
                // Measuring takes a moment, so of the user's own only the one in focus is measured.
                let item = &self.items[index];
                let is_shipped = matches!(item, Item::Variant(entry) if !entry.installed);
                let minutes = item
                    .rules()
                    .filter(|_| is_shipped)
                    .and_then(RuleSet::minutes);
                let length =
                    minutes.map(|minutes| format!("{:>3}m", welcome::round_minutes(minutes)));
                let length = length.unwrap_or_default();
                let name = fit(label, usize::from(area.width) - 3 - length.len());
                rows.push((format!(" {name}{length}"), Some(index)));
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
    if let Some(tally) = context.profile.settings.tally_line(&rules.family()) {
        pane = below(
            pane,
            canvas.paragraph(pane, &tally, look.accent().not_bold()),
        );
    }
    canvas.sentences(below(pane, 1), &rules.spec().rules);
}
