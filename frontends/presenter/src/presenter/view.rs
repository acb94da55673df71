//! Putting a view together from what the modes show.

use raceboard_core::text::list;
use raceboard_core::{Count, Counts, Draw, Identifier, Memory, Observation, Position, Seat, Spent};
use raceboard_play::{Phase, Player};

use super::Presenter;
use crate::autosave::Autosave;
use crate::input::Input;
use crate::modes::{Controller, Replay};
use crate::picker::Picker;
use crate::room::{Chair, Presence};
use crate::tips::Tip;
use crate::view::{
    Action, Actions, Celebration, Glow, Hand, LogEntry, Mode, Page, Picking, PlayerRow, Prompt,
    RoomView, Scene, Status, Table, Tone, View,
};
use crate::words::narrate::{self, Person};
use crate::words::welcome;

/// What stands in place of a key on a square that a lesson speaks of.
const LESSON_MARK: char = '!';

impl Presenter {
    /// The game as it stands, or a turn of it that is being animated or replayed.
    pub fn view(&self) -> View {
        let session = self.session();
        let quarter_turns = self.quarter_turns();
        let mut scene = Scene {
            quarter_turns,
            ..self.behind_tree().scene(&self.context)
        };
        let tip = self.aside().filter(|_| self.log_scroll == 0);
        for &place in tip
            .iter()
            .filter(|_| session.is_guided())
            .flat_map(|tip| &tip.marks)
        {
            scene.cue(place, Glow::Trail, Some(LESSON_MARK));
        }
        let mut page = self.front().page(&self.context);
        if let Some(Page::Tree(tree)) = &mut page {
            tree.scene.quarter_turns = quarter_turns;
        }
        View {
            mode: self.mode(),
            actions: self.actions(),
            celebration: self.celebration(),
            turn: self.turn_in_view(),
            saved: self.context.autosave().map(Autosave::state),
            chances: self.chances.shown,
            players: session
                .spec()
                .seats()
                .map(|seat| self.player_row(seat, &scene))
                .collect(),
            table: self.table(&scene),
            hand: self.hand(),
            prompt: self.prompt(),
            status: self.status(),
            tip,
            log: LogEntry::latest(session, self.turns_shown(), self.log_scroll),
            is_scrolled: self.log_scroll > 0,
            page,
            scene,
        }
    }

    /// The mode in front. A tree is a page of its own, so behind it the game looks as it did.
    fn behind_tree(&self) -> &dyn Controller {
        match self.mode() {
            Mode::Tree => self.stage.controller(),
            _ => self.front(),
        }
    }

    /// What is asked now, or why nothing is.
    pub fn prompt(&self) -> Prompt {
        self.behind_tree().prompt(&self.context)
    }

    /// What can be done now, besides picking from a list or on the board. The likeliest comes first.
    pub fn actions(&self) -> Vec<Action> {
        let mut can = Actions::default();
        if self.is_down_to_luck() && !self.front().is_modal() {
            can.main("run to the end", Input::RunOut);
        }
        if self.context.is_watching()
            && let Some(open) = self.seat_that(Chair::is_open)
        {
            can.main("take a seat", Input::Sit(open, None));
        }
        self.front().actions(&self.context, &mut can);
        can.other("turn the board", Input::Flip);
        let has_trees = !self.session().rules().has_hands();
        can.0.retain(|action| {
            self.room_forbids(&action.input).is_none() && (has_trees || action.input != Input::Tree)
        });
        can.0
    }

    /// The line that says most about the moment, if any does.
    pub fn status(&self) -> Option<Status> {
        match (self.mode(), self.room().and_then(|room| room.waiting)) {
            (Mode::Animating | Mode::Resigning | Mode::Consenting, _) => None,
            (_, Some(waiting)) => Some(Status::new(waiting, Tone::Accent)),
            (_, None) => self.behind_tree().status(&self.context),
        }
    }

    /// The move that is being chosen, if one is.
    pub fn picking(&self) -> Option<Picking> {
        Some(Picking::of(self.picker()?, self.session()))
    }

    /// The hand that may be shown now, if there is one.
    pub fn hand(&self) -> Option<Hand> {
        let (position, _) = self.on_board().situation(&self.context);
        let is_studied = self.is_editing()
            || (self.replay().is_some() && self.turns_shown() < self.session().turns().len());
        let viewer = match is_studied {
            true => Some(position.turn),
            false => self.context.viewer().filter(|_| self.replay().is_none()),
        };
        let picker = self.picker();
        let is_idle = |card| picker.is_some_and(|picker| !picker.can_play(card, self.session()));
        Hand::of(
            self.session().spec(),
            &Observation::new(&position, viewer),
            picker,
            is_idle,
        )
    }

    /// The room that the game is played in, if any.
    pub fn room(&self) -> Option<RoomView> {
        RoomView::of(&self.context)
    }

    /// The cards still unseen, or the odds of each throw, a line for each.
    pub fn odds(&self) -> Vec<String> {
        narrate::odds(self.session().spec(), self.position_in_view())
    }

    /// The position in view, in each form that can be copied and read back.
    pub fn identifiers(&self) -> Vec<Identifier> {
        self.session()
            .rules()
            .referee()
            .write_situation(&self.position_in_view())
    }

    /// The tip for the present prompt, if there is one.
    pub fn tip(&self) -> Option<Tip> {
        if let Some(practice) = self.context.practice() {
            return Some(Tip::new("Puzzle", practice.origin()?));
        }
        if self.context.is_second_try {
            let text = "Find the best move. This is a new game, which no tally counts.";
            return Some(Tip::new("A second try", text));
        }
        let text = "You have no more choices to make, so you can run to the end.";
        let luck = self
            .is_down_to_luck()
            .then(|| Tip::new("The rest is luck", text));
        let mut tip = self.briefing.as_ref()?.tip.clone().or(luck)?;
        // The pawns that it speaks of may have moved.
        if self
            .picker()
            .is_some_and(|picker| !picker.made().is_empty())
        {
            tip.marks.clear();
        }
        Some(tip)
    }

    fn is_down_to_luck(&self) -> bool {
        self.is_prompting() && self.briefing.as_ref().is_some_and(|it| it.is_down_to_luck)
    }

    /// What there is to say beside the board.
    fn aside(&self) -> Option<Tip> {
        let session = self.session();
        let inviting = self.context.guest().filter(|guest| guest.has_open_seat());
        if self.is_editing() {
            None
        } else if let Some(replay) = self.replay() {
            replay.tip(session)
        } else if self.context.is_watching() {
            let text = match inviting {
                Some(_) => "A seat is open, if you would like to play.",
                None => "Every seat is taken.",
            };
            Some(Tip::new("You are watching", text))
        } else if let Some(guest) = inviting {
            let text = format!("Send this link to a friend: {}", guest.invitation.link);
            Some(Tip::new("A seat is open", text))
        } else if self.context.is_opening()
            && !self.context.is_drill()
            && self.has_person()
            && !session.is_guided()
        {
            Some(Tip::new("The game", welcome::introduction(session.rules())))
        } else {
            self.tip().filter(|_| self.is_prompting())
        }
    }

    fn turn_in_view(&self) -> String {
        let number = self.turns_shown() + usize::from(!self.shows_a_past_draw());
        match (
            self.context.practice(),
            self.replay().and_then(Replay::shown),
        ) {
            _ if self.is_editing() => "editor".to_owned(),
            (Some(practice), _) => {
                format!("practice: {} right of {}", practice.right, practice.tried)
            }
            (_, Some(_)) => format!("turn {number} of {}", self.session().turns().len()),
            (_, None) => format!("turn {number}"),
        }
    }

    fn celebration(&self) -> Option<Celebration> {
        let session = self.session();
        let is_due = self.replay()?.is_celebrating() && self.mode() == Mode::Over;
        let (true, Phase::Won(team)) = (is_due, session.phase()) else {
            return None;
        };
        let members = || session.spec().members(team);
        Some(Celebration {
            winner: members().next()?,
            headline: narrate::result(session)?.trim_end_matches('.').to_owned() + "!",
            margin: narrate::margin(session)?,
            is_festive: !self.has_person() || members().any(|seat| self.context.is_at_hand(seat)),
        })
    }

    fn player_row(&self, seat: Seat, scene: &Scene) -> PlayerRow {
        let spec = self.session().spec();
        let player = self.session().player(seat);
        // The label says "you" already, and that another guest is there is no news.
        let is_plain = match self.context.guest() {
            Some(guest) if guest.holds(seat) => self.session().addressed() == Some(seat),
            guest => guest.and_then(|guest| guest.presence(seat)) == Some(Presence::Here),
        };
        let presence = self.presence(seat).filter(|_| !is_plain);
        PlayerRow {
            seat,
            name: self.session().name(seat).to_owned(),
            label: Person::of(self.session(), seat).label(),
            note: match (spec.teams() < spec.sides.len(), presence) {
                (true, None) => Some(format!("team {}", spec.team(seat).0 + 1)),
                (true, Some(presence)) => {
                    Some(format!("team {}, {presence}", spec.team(seat).0 + 1))
                }
                (false, Some(presence)) => Some(presence.to_owned()),
                (false, None) if self.session().is_guided() && *player == Player::Random => {
                    Some("guide".to_owned())
                }
                (false, None) => (!player.is_human()).then(|| player.to_string()),
            },
            score: narrate::standing(spec, &scene.position, seat),
            cards: spec.chance.hands().map(|_| scene.position.hands.size(seat)),
        }
    }

    /// Whether the draw on the table has been played already.
    fn shows_a_past_draw(&self) -> bool {
        (self.animation.is_running() || self.session().is_over()) && !self.has_decision()
    }

    /// The draw on the table, and whose it is.
    fn drawn(&self) -> Option<(Seat, Draw)> {
        if self.shows_a_past_draw() {
            let last = self.session().turns()[..self.turns_shown()].last()?;
            return Some((last.seat, last.draw));
        }
        let (position, draw) = self.on_board().situation(&self.context);
        Some((position.turn, draw?))
    }

    /// The position that the draw on the table was made in.
    fn position_of_draw(&self) -> Position {
        match self.shows_a_past_draw() {
            true => self
                .session()
                .position_after(self.turns_shown().saturating_sub(1)),
            false => self.on_board().situation(&self.context).0,
        }
    }

    /// How the draw on the table is spent, and how much of it has been.
    fn counts(&self, draw: Draw) -> Vec<Count> {
        let session = self.session();
        let position = self.position_of_draw();
        let spending = session.rules().referee().counts_of(&position, draw);
        let counts = self
            .picker()
            .and_then(|picker| picker.counts(session))
            .unwrap_or_else(|| spending.unspent());
        // One count that the draw itself shows says nothing more.
        match counts[..] {
            [only]
                if only.steps == session.spec().chance.outcome(draw).steps
                    && matches!(spending, Counts::Each(_)) =>
            {
                Vec::new()
            }
            _ => counts,
        }
    }

    /// Whether the counts on the table include throws that were held.
    fn spends_held_throws(&self, draw: Draw) -> bool {
        let referee = self.session().rules().referee();
        let position = self.position_of_draw();
        let mut forgetful = position;
        forgetful.memory = Memory::default();
        let [all, own] = [position, forgetful]
            .map(|position| referee.counts_of(&position, draw).unspent().len());
        all > own.max(1)
    }

    /// The card that is being played, or that has just been.
    fn table_with_hands(&self, scene: &Scene) -> Table {
        let (session, position) = (self.session(), &scene.position);
        let spec = session.spec();
        let last = session.turns()[..self.turns_shown()]
            .last()
            .filter(|_| self.shows_a_past_draw());
        let seat = last.map_or(position.turn, |last| last.seat);
        let (card, doing) = match last.and_then(|last| last.choice.spent) {
            Some(Spent::Played(card)) => {
                (Some(card), format!("played {}", narrate::face(spec, card)))
            }
            Some(Spent::Discarded(card)) => (
                Some(card),
                format!("discarded {}", narrate::face(spec, card)),
            ),
            Some(Spent::Folded(_)) => (None, "discarded the whole hand".to_owned()),
            Some(Spent::Given(_)) => (None, "chose a gift".to_owned()),
            None => {
                let doing = if position.hands.is_giving() {
                    "to give"
                } else {
                    "to play"
                };
                (self.picker().and_then(Picker::card), doing.to_owned())
            }
        };
        Table {
            seat,
            who: Person::of(session, seat).subject().to_owned(),
            draw: card,
            doing,
            about: card
                .map(|card| spec.chance.outcome(card).about.clone())
                .unwrap_or_default(),
            counts: self
                .picker()
                .and_then(|picker| picker.counts(session))
                .filter(|_| !position.hands.is_giving())
                .unwrap_or_default(),
            cards_left: Some(position.hands.stock(spec, position.discards) as u32),
            counters: narrate::counters(spec, position),
        }
    }

    fn table(&self, scene: &Scene) -> Table {
        let spec = self.session().spec();
        if self.session().rules().has_hands() {
            return self.table_with_hands(scene);
        }
        let is_deck = spec.chance.is_deck();
        let (verb, past_verb) = if is_deck {
            ("draw", "drew")
        } else {
            ("throw", "threw")
        };
        let who = |seat| Person::of(self.session(), seat).subject().to_owned();
        let empty = Table {
            seat: scene.position.turn,
            who: who(scene.position.turn),
            counts: Vec::new(),
            draw: None,
            doing: format!("to {verb}"),
            about: String::new(),
            cards_left: None,
            counters: narrate::counters(spec, &scene.position),
        };
        let Some((seat, draw)) = self.drawn() else {
            return empty;
        };
        let is_final =
            self.mode() == Mode::Over && self.turns_shown() == self.session().turns().len();
        let about = (!is_final).then(|| spec.chance.outcome(draw).about.clone());
        let cards_left = || spec.chance.total_left(scene.position.discards) - 1;
        let counts = self.counts(draw);
        // Throws that were held are among the counts, and what the last one allows is only a part of it.
        let has_held = self.spends_held_throws(draw);
        let all = list(counts.iter().map(|count| count.steps.to_string()), "and");
        let about = about.map(|own| {
            if has_held {
                format!("Move {all}, in any order.")
            } else {
                own
            }
        });
        Table {
            seat,
            who: who(seat),
            counts,
            counters: if has_held { Vec::new() } else { empty.counters },
            draw: Some(draw),
            doing: format!("{past_verb} {}", narrate::face(spec, draw)),
            about: about.unwrap_or_default(),
            cards_left: (is_deck && !self.shows_a_past_draw()).then(cards_left),
        }
    }
}
