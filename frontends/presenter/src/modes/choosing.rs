//! A person chooses a move, perhaps with hints or the tutor in view.

use raceboard_core::{Choice, Place};
use raceboard_play::Session;

use super::analysis::Analysis;
use super::typing::Typing;
use super::{Controller, Next};
use crate::context::{Context, Outbox};
use crate::cursor::cycle;
use crate::input::{Input, News};
use crate::picker::{Outcome, Picker, SKIP, Step, words};
use crate::view::{Actions, Loading, Mode, Prompt, Scene, Status, Tone};

#[derive(Debug)]
pub(crate) struct Choosing {
    picker: Picker,
    typing: Typing,
    /// It is kept while the advice is closed, since ranking takes time.
    analysis: Option<Analysis>,
    advice: Option<Advice>,
    /// The move that the tutor has questioned. Chosen again, it is played.
    questioned: Option<Choice>,
}

#[derive(Debug, PartialEq)]
enum Advice {
    Hints,
    /// A move that was chosen, but waits for the tutor or has been questioned.
    Held(Box<Choice>),
}

impl Choosing {
    pub(super) fn new(context: &Context) -> Self {
        Self {
            picker: Picker::new(&context.session, context.has_guides()),
            typing: Typing::default(),
            analysis: None,
            advice: None,
            questioned: None,
        }
    }

    pub(crate) fn picker(&self) -> &Picker {
        &self.picker
    }

    /// What the tutor says of the move that it holds, if it has anything against it.
    pub(crate) fn warning(&self, session: &Session) -> Option<String> {
        self.analysis.as_ref()?.warning(session, self.held()?)
    }

    fn held(&self) -> Option<&Choice> {
        match &self.advice {
            Some(Advice::Held(choice)) => Some(choice),
            _ => None,
        }
    }

    fn open_hints(&self) -> Option<&Analysis> {
        self.analysis
            .as_ref()
            .filter(|_| self.advice == Some(Advice::Hints))
    }

    /// Shows some advice, unless it is in view already.
    fn consult(&mut self, advice: Advice, session: &Session, outbox: &mut Outbox) {
        let start = |draw| Analysis::start(session.position(), draw, &mut outbox.jobs);
        self.analysis = self.analysis.take().or_else(|| session.draw().map(start));
        if let Some(analysis) = self.analysis.as_mut().filter(|_| self.advice.is_none()) {
            analysis.cursor = 0;
        }
        if !self.picker.made().is_empty() {
            self.picker.make(Vec::new(), session);
            self.typing = Typing::default();
        }
        self.advice = Some(advice);
    }

    /// Plays a person's move, or holds it for the tutor or to be judged.
    fn propose(
        &mut self,
        choice: Choice,
        legs_shown: usize,
        context: &Context,
        outbox: &mut Outbox,
    ) -> Next {
        let is_tutored = context.profile.settings.tutor
            && context.may_advise()
            && !context.session.is_forced()
            && self.questioned.as_ref() != Some(&choice);
        if context.is_drill() {
            Next::Judge(choice.into())
        } else if is_tutored {
            self.consult(Advice::Held(choice.into()), &context.session, outbox);
            Next::Stay
        } else {
            Next::Play(choice.into(), legs_shown)
        }
    }

    fn read(&mut self, line: &str, context: &Context, outbox: &mut Outbox) -> Next {
        self.advice = None;
        match self
            .typing
            .read(line, &context.session, &mut self.picker, outbox)
        {
            Some(choice) => self.propose(choice, 0, context, outbox),
            None => Next::Stay,
        }
    }

    /// An input while advice is in view. Only confirming plays a move: a tap on a hint shows it.
    fn weigh_advice(&mut self, input: &Input) -> Next {
        if *input == Input::Back {
            self.advice = None;
        }
        let shown = match (&self.advice, &mut self.analysis) {
            (Some(Advice::Hints), Some(analysis)) => {
                analysis.steer(input);
                analysis.focused()
            }
            (Some(Advice::Held(choice)), Some(analysis)) => analysis.ranking().map(|_| &**choice),
            _ => None,
        };
        let chosen = shown.filter(|_| *input == Input::Confirm);
        chosen.map_or(Next::Stay, |choice| Next::Play(choice.clone().into(), 0))
    }

    fn offer_with(&self, key: char) -> Option<usize> {
        self.picker
            .offers()
            .iter()
            .position(|offer| offer.key == Some(key))
    }

    fn offer_named(&self, name: &str, session: &Session) -> Option<usize> {
        let card = session
            .spec()
            .chance
            .find(Default::default(), name)
            .ok()
            .map(Step::Card);
        if let Some(offer) = self
            .picker
            .offers()
            .iter()
            .position(|offer| Some(offer.step) == card)
        {
            return Some(offer);
        }
        let place = session
            .spec()
            .board
            .find_for(session.position().turn, name.trim())?;
        let offers = self.picker.offers();
        let is_there = |&index: &usize| offers.get(index).is_some_and(|it| it.place == Some(place));
        // Of two that share a place, it is the one in focus.
        let mut in_order = [self.picker.cursor()].into_iter().chain(0..offers.len());
        in_order.find(is_there)
    }

    /// Whether there is a list with a cursor. Without guides there is one only for what the board cannot say.
    fn has_list(&self) -> bool {
        let picker = &self.picker;
        let must_ask = picker.aim().is_some()
            || !picker.made().is_empty()
            || picker.ways().is_empty()
            || picker.needs_card()
            || picker.is_stopping();
        !picker.offers().is_empty() && (picker.has_guides() || must_ask)
    }

    /// Hands an input to the picker.
    fn pick(&mut self, input: &Input, session: &Session) -> Outcome {
        // A frontend may send any number.
        let exists = |place: Place| {
            session
                .spec()
                .board
                .sites()
                .any(|(known, _)| known == place)
        };
        let named = |name| self.offer_named(name, session);
        match *input {
            Input::Place(place) if exists(place) => return self.picker.tap(place, session),
            Input::Drag(from, to) if exists(from) && to.is_none_or(exists) => {
                return self.picker.drag(from, to, session);
            }
            Input::Card(card)
                if session
                    .spec()
                    .chance
                    .cards()
                    .kinds()
                    .any(|known| known == card)
                    && session.rules().has_hands() =>
            {
                return self.picker.tap_card(card, session);
            }
            Input::Offer(offer) => return self.picker.take(offer, session),
            Input::Back => self.picker.back(session),
            Input::Undo => self.picker.take_back_a_leg(session),
            // Nobody can mean a cursor that they cannot see.
            _ if !self.has_list() => {}
            Input::Next | Input::Previous => {
                let count = self.picker.offers().len();
                let next = cycle(self.picker.cursor(), count, *input == Input::Next);
                self.picker.point_at(next);
            }
            Input::Row(offer) if offer >= self.picker.offers().len() => {}
            Input::Row(offer) if offer != self.picker.cursor() => {
                return self.picker.press(offer, session);
            }
            Input::Row(_) | Input::Confirm => return self.picker.confirm(session),
            Input::Key(key) if let Some(offer) = self.offer_with(key) => {
                return self.picker.press(offer, session);
            }
            Input::Key(SKIP) if let Err(why) = session.interpret("skip") => {
                return Outcome::Refused(why);
            }
            Input::Point(ref name) if let Some(offer) = named(name) => self.picker.point_at(offer),
            // A card's name picks the card, and plays nothing that has not been seen.
            Input::Submit(ref name)
                if let Some(offer) = named(name)
                    && self.picker.needs_card() =>
            {
                return self.picker.take(offer, session);
            }
            Input::Submit(ref name) if let Some(offer) = named(name) => {
                self.picker.point_at(offer);
                return self.picker.confirm(session);
            }
            _ => {}
        }
        Outcome::Choosing
    }
}

impl Controller for Choosing {
    fn mode(&self) -> Mode {
        match self.advice {
            Some(_) => Mode::Advising,
            None => Mode::Choosing,
        }
    }

    fn update(&mut self, input: &Input, context: &Context, outbox: &mut Outbox) -> Next {
        let session = &context.session;
        match (input, &self.advice) {
            (Input::Hints, Some(Advice::Hints)) => self.advice = None,
            (Input::Hints, _) => self.consult(Advice::Hints, session, outbox),
            (Input::RollOut, _) => {
                self.consult(Advice::Hints, session, outbox);
                self.analysis
                    .iter_mut()
                    .for_each(|it| it.wants_rollouts = true);
            }
            (Input::Line(line), _) | (Input::Submit(line), Some(_)) => {
                return self.read(line, context, outbox);
            }
            (Input::Place(_) | Input::Drag(..) | Input::Card(_), Some(_)) => {
                self.advice = None;
                return self.update(input, context, outbox);
            }
            (_, Some(_)) => return self.weigh_advice(input),
            (Input::Key(SKIP), _) if !self.has_list() => return self.read("skip", context, outbox),
            (Input::Submit(line), _) if self.offer_named(line, session).is_none() => {
                self.typing.legs_so_far = self.picker.made().to_vec();
                return self.read(line, context, outbox);
            }
            _ => {
                let legs_shown = self.picker.made().len();
                let outcome = self.pick(input, session);
                if self.picker.made().len() != legs_shown {
                    self.typing = Typing::after(self.picker.made());
                }
                if *input == Input::Undo {
                    outbox
                        .news
                        .push(News::Changed(Some("A leg is taken back.".to_owned())));
                }
                match outcome {
                    Outcome::Choosing => {}
                    Outcome::Refused(why) => outbox.refuse(why),
                    Outcome::Chosen(number) => {
                        let choice = session.orders()[number].clone();
                        // A pawn that has been dragged is on its square already.
                        let is_dragged = matches!(input, Input::Drag(..));
                        return self.propose(
                            choice,
                            legs_shown + usize::from(is_dragged),
                            context,
                            outbox,
                        );
                    }
                }
            }
        }
        Next::Stay
    }

    /// Lets a held move go once the tutor has found nothing wrong with it.
    fn advance(&mut self, context: &Context) -> Next {
        if self.picker.has_guides() != context.has_guides() {
            self.picker = Picker::new(&context.session, context.has_guides());
        }
        let is_ranked = self.analysis.as_ref().and_then(Analysis::ranking).is_some();
        let Some(choice) = self.held().filter(|_| is_ranked).cloned() else {
            return Next::Stay;
        };
        if self.warning(&context.session).is_none() {
            return Next::Play(choice.into(), 0);
        }
        self.questioned = Some(choice);
        Next::Stay
    }

    fn prompt(&self, context: &Context) -> Prompt {
        let (session, picker) = (&context.session, &self.picker);
        match (&self.advice, &self.analysis) {
            (Some(Advice::Hints), Some(analysis)) => {
                Prompt::Hints(analysis.hints(session, "Hints: chance to win", None))
            }
            (Some(Advice::Held(_)), Some(analysis)) => {
                Prompt::Tutor(Loading::new(self.warning(session), analysis.weighing()))
            }
            _ if !self.has_list() => Prompt::Instruction {
                title: "Your move".to_owned(),
                text: "Pick a pawn, and then where it goes.".to_owned(),
            },
            _ => Prompt::Move {
                question: words::question(picker, session),
                offers: picker
                    .offers()
                    .iter()
                    .map(|it| words::row(picker, session, it))
                    .collect(),
                cursor: picker.cursor(),
                is_ready: picker.ready().is_some(),
                can_go_back: picker.can_go_back(),
            },
        }
    }

    fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_ref()
    }

    fn analysis_mut(&mut self) -> Option<&mut Analysis> {
        self.analysis.as_mut()
    }

    fn drop_analysis(&mut self) {
        self.analysis = None;
        self.advice = None;
    }

    fn has_key(&self, key: char, _: &Context) -> bool {
        match self.advice {
            None => key == SKIP || (self.has_list() && self.offer_with(key).is_some()),
            Some(Advice::Hints) => key.is_ascii_digit(),
            Some(Advice::Held(_)) => false,
        }
    }

    fn actions(&self, context: &Context, can: &mut Actions) {
        if self
            .open_hints()
            .is_some_and(|hints| hints.focused().is_some())
        {
            can.main("play it", Input::Confirm);
        }
        match self.open_hints() {
            _ if context.practice().is_some() => {}
            Some(_) => can.main("roll out", Input::RollOut),
            None => can.main("hint", Input::Hints),
        }
        can.in_game(context);
    }

    fn scene(&self, context: &Context) -> Scene {
        let session = &context.session;
        let mut scene = Scene::latest(session);
        if let Some(analysis) = self.open_hints() {
            return analysis.cue(scene);
        }
        if let Some(choice) = self.held() {
            scene.light(choice);
            return scene;
        }
        // The legs that have been picked are shown as made, so that the next is chosen on the board that it meets.
        if let Some(example) = self.picker.example(session) {
            scene.make_legs(example, self.picker.made().len());
        }
        scene.cue_offers(session, &self.picker);
        scene
    }

    fn status(&self, context: &Context) -> Option<Status> {
        let session = &context.session;
        let reason = self
            .open_hints()
            .and_then(|analysis| analysis.reason(session));
        match (&self.advice, self.picker.ready()) {
            _ if reason.is_some() => reason,
            _ if !self.has_list() => Status::after(session, session.turns().len()),
            (Some(_), _) => Some(Status::preview(session, self.held()?)),
            (None, Some(index)) => Some(Status::preview(session, &session.orders()[index])),
            (None, None) => {
                let text = "Press its key or Enter to go on. Nothing is played until the end.";
                Some(Status::new(text.to_owned(), Tone::Plain))
            }
        }
    }
}
