//! Hints, and the tutor that asks before a blunder.

use crossterm::event::KeyCode;
use raceboard_core::Choice;
use raceboard_play::coach::{Coach, Thresholds};
use raceboard_play::{Ranked, Thought};
use raceboard_text::{BoardView, Glow, explain, narrate};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::GameScreen;
use crate::canvas::{Action, Canvas, Hint, cycle, fit, hint};
use crate::context::Context;
use crate::task::Task;

/// What the coach has to say about the decision on screen.
#[derive(Default)]
pub(super) struct Advice {
    ranking: Option<Task<(Thought, Thresholds)>>,
    showing: Showing,
}

#[derive(Clone, Default)]
enum Showing {
    #[default]
    Nothing,
    /// The ranked moves, with the cursor on one.
    Hints(usize),
    /// A move that was chosen, but waits for the tutor or has been questioned.
    Held(Box<Choice>),
}

impl Advice {
    pub(super) fn is_showing(&self) -> bool {
        !matches!(self.showing, Showing::Nothing)
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.is_showing() && self.ranking.as_ref().is_some_and(Task::is_running)
    }

    fn thought(&self) -> Option<&Thought> {
        self.ranking.as_ref()?.value().map(|(thought, _)| thought)
    }

    fn moves(&self) -> &[Ranked] {
        self.thought().map_or(&[], |thought| &thought.moves)
    }

    /// The move that Enter would play.
    pub(super) fn focused(&self) -> Option<&Choice> {
        match &self.showing {
            Showing::Nothing => None,
            Showing::Hints(cursor) => self.moves().get(*cursor).map(|ranked| &ranked.choice),
            Showing::Held(choice) => Some(choice),
        }
    }

    fn warning(&self) -> Option<String> {
        let (Showing::Held(choice), (thought, thresholds)) =
            (&self.showing, self.ranking.as_ref()?.value()?)
        else {
            return None;
        };
        explain::warning(thought, *thresholds, choice)
    }

    /// Lights the move in focus, and writes each hint's rank on the pawn that it moves first.
    pub(super) fn cue(&self, view: &mut BoardView) {
        if let Showing::Hints(cursor) = self.showing {
            let ranks = || self.moves().iter().zip('1'..='9');
            for (ranked, rank) in ranks().nth(cursor).into_iter().chain(ranks()) {
                ranked
                    .choice
                    .legs()
                    .take(1)
                    .for_each(|leg| view.cue(leg.from, Glow::None, Some(rank)));
            }
        }
        self.focused()
            .into_iter()
            .for_each(|choice| light(view, choice));
    }

    pub(super) fn keys(&self) -> Vec<Hint> {
        match self.showing {
            Showing::Held(_) => vec![
                hint("Enter", "play it anyway"),
                hint("Esc", "choose again"),
                hint("h", "hints"),
            ],
            _ => vec![
                hint("1-9/arrows", "pick"),
                hint("Enter", "play"),
                hint("Esc", "back"),
                hint("t", "tree"),
            ],
        }
    }
}

/// Shows on the board where a move would take its pawns.
pub(super) fn light(view: &mut BoardView, choice: &Choice) {
    for leg in choice.legs() {
        view.cue(leg.from, Glow::Focus, None);
        view.cue(leg.to, Glow::Target, None);
    }
}

impl GameScreen {
    fn consult(&mut self, showing: Showing, context: &mut Context) {
        let (Some(draw), position) = (self.session.draw(), self.session.position()) else {
            return;
        };
        let (rules, threads) = (self.session.rules().clone(), context.threads);
        self.advice.showing = showing;
        self.advice.ranking.get_or_insert_with(|| {
            Task::start(context, move |watch| {
                let coach = Coach::new(&rules, threads, watch)?;
                Ok((coach.rank(&position, draw, watch)?, coach.thresholds()))
            })
        });
    }

    pub(super) fn toggle_hints(&mut self, context: &mut Context) {
        match self.advice.showing {
            Showing::Hints(_) => self.advice.showing = Showing::Nothing,
            _ => self.consult(Showing::Hints(0), context),
        }
    }

    /// Plays a person's move, or holds it for the tutor.
    pub(super) fn propose(&mut self, choice: Choice, context: &mut Context) {
        if context.settings.tutor && !self.session.is_forced() {
            self.consult(Showing::Held(choice.into()), context);
        } else {
            self.play(&choice.notation, true, context);
        }
    }

    /// Lets a held move go once the tutor has found nothing wrong with it.
    pub(super) fn hear_tutor(&mut self, context: &mut Context) {
        if let (Showing::Held(choice), Some(_), None) = (
            &self.advice.showing,
            self.advice.thought(),
            self.advice.warning(),
        ) {
            self.play(&choice.notation.clone(), true, context);
        }
    }

    pub(super) fn weigh_advice(&mut self, action: Action, context: &mut Context) {
        let (count, is_waiting) = (self.advice.moves().len(), self.advice.is_waiting());
        let mut plays = matches!(action, Action::Key(KeyCode::Enter | KeyCode::Char(' ')));
        match (action, &mut self.advice.showing) {
            (Action::Key(KeyCode::Esc | KeyCode::Backspace), showing) => {
                *showing = Showing::Nothing
            }
            (
                Action::Key(KeyCode::Down | KeyCode::Right | KeyCode::Tab),
                Showing::Hints(cursor),
            ) => {
                *cursor = cycle(*cursor, count, true);
            }
            (
                Action::Key(KeyCode::Up | KeyCode::Left | KeyCode::BackTab),
                Showing::Hints(cursor),
            ) => {
                *cursor = cycle(*cursor, count, false);
            }
            (Action::Key(KeyCode::Char(rank)), Showing::Hints(cursor)) => {
                *cursor = ('1'..='9')
                    .take(count)
                    .position(|digit| digit == rank)
                    .unwrap_or(*cursor);
            }
            (Action::Row(row), Showing::Hints(cursor)) => {
                plays = std::mem::replace(cursor, row) == row
            }
            (Action::Place(_), showing) => *showing = Showing::Nothing,
            _ => {}
        }
        if let Some(choice) = self.advice.focused().filter(|_| plays && !is_waiting) {
            self.play(&choice.notation.clone(), true, context);
        }
    }

    pub(super) fn view_advice(&self, canvas: &mut Canvas, area: Rect) {
        let (advice, look) = (&self.advice, canvas.look);
        match (&advice.showing, advice.thought(), &advice.ranking) {
            (Showing::Hints(cursor), Some(thought), _) => {
                let item = |(rank, ranked): (usize, &Ranked)| {
                    let worth = match rank {
                        1 => explain::value(thought.scale, ranked.value, 1),
                        _ => format!(
                            "-{} ",
                            explain::points(thought.scale, thought.loss(&ranked.choice), 1)
                        ),
                    };
                    let (rank, mover) = (format!("{rank} "), self.session.position().turn);
                    let room = usize::from(area.width)
                        .min(44)
                        .saturating_sub(rank.len() + 8);
                    let notation = fit(
                        &ranked.choice.notation,
                        ranked.choice.notation.len().min(room),
                    );
                    let effects = format!(
                        " {}",
                        narrate::effects(&self.session, mover, ranked.choice.trips())
                    );
                    let effects = if notation.len() + effects.len() <= room {
                        &effects
                    } else {
                        ""
                    };
                    let effects = Span::styled(fit(effects, room - notation.len()), look.quiet());
                    Line::from(vec![
                        Span::styled(rank, look.accent()),
                        notation.into(),
                        effects,
                        format!("{worth:>7}").into(),
                    ])
                };
                canvas.list(
                    area,
                    "Hints: chance to win",
                    (1..).zip(&thought.moves).map(item).collect(),
                    *cursor,
                );
            }
            (_, Some(_), _) => {
                let inside = canvas.heading(area, "Are you sure?");
                canvas.paragraph(
                    inside,
                    &advice.warning().unwrap_or_default(),
                    look.warning(),
                );
            }
            (showing, None, Some(task)) => {
                let inside = canvas.heading(
                    area,
                    if let Showing::Held(_) = showing {
                        "Tutor"
                    } else {
                        "Hints"
                    },
                );
                canvas.waiting(inside, task, "Weighing the moves...");
            }
            (_, None, None) => {}
        }
    }
}
