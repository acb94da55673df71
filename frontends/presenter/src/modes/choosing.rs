//! A person chooses a move, perhaps with hints or the tutor in view.

use raceboard_core::{Choice, Place, Trip};
use raceboard_play::Session;

use super::analysis::Analysis;
use super::typing::Typing;
use super::{Controller, Next};
use crate::context::{Context, Outbox};
use crate::cursor::cycle;
use crate::input::Input;
use crate::offers;
use crate::picker::{Clicked, Pick, Picker};
use crate::view::{Actions, Glow, Loading, Mode, Prompt, Scene, Status, Tone};

/// The key of a pass, which answers with a reason when there is none.
const SKIP: char = 's';

#[derive(Debug)]
pub(crate) struct Choosing {
    picker: Picker,
    typing: Typing,
    /// The place that was picked last, which is all that is lit without guides.
    touched: Option<Place>,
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

/// Of the places that are one square, that which is offered, or else has a pawn. A frontend may send any number.
fn meant_by(clicked: Place, picker: &Picker, session: &Session) -> Option<Place> {
    let board = &session.spec().board;
    let places = || board.sites().map(|(place, _)| place);
    let cell = board.cell(places().find(|&place| place == clicked)?);
    let mates = || places().filter(|&place| board.cell(place) == cell);
    let has_pawn = |&place: &Place| session.position().occupant(place).is_some();
    let offered = mates().find(|&place| picker.knows(place));
    offered.or_else(|| mates().find(has_pawn)).or(Some(clicked))
}

impl Choosing {
    pub(super) fn new(session: &Session) -> Self {
        Self {
            picker: Picker::new(&session.spec().board, session.orders()),
            typing: Typing::default(),
            touched: None,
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

    fn weigh_advice(&mut self, input: &Input) -> Next {
        if matches!(input, Input::Back | Input::Place(_)) {
            self.advice = None;
        }
        let confirms = *input == Input::Confirm;
        let chosen = match (&self.advice, &mut self.analysis) {
            (Some(Advice::Hints), Some(analysis)) => {
                let is_picked = analysis.steer(input) || confirms;
                analysis.focused().filter(|_| is_picked)
            }
            (Some(Advice::Held(choice)), Some(analysis)) if analysis.ranking().is_some() => {
                confirms.then_some(&**choice)
            }
            _ => None,
        };
        chosen.map_or(Next::Stay, |choice| Next::Play(choice.clone().into(), 0))
    }

    fn offer_with(&self, key: char) -> Option<usize> {
        self.picker
            .offers()
            .iter()
            .position(|offer| offer.key == Some(key))
    }

    fn offer_named(&self, name: &str, session: &Session) -> Option<usize> {
        let place = session
            .spec()
            .board
            .find_for(session.position().turn, name.trim())?;
        self.picker.offer_at(place)
    }

    fn refuse_place(&self, place: Place, session: &Session, outbox: &mut Outbox) {
        if self.picker.legs_made() > 0 {
            let name = session
                .spec()
                .board
                .name_for(session.position().turn, place);
            outbox.refuse(format!(
                "The move cannot go on from {name}. Go back a step to change it."
            ));
        } else if let Some(why) = session.why_not(place) {
            outbox.refuse(why);
        }
    }

    /// The legs that have been picked on the board.
    fn picked_legs(&self) -> Vec<Trip> {
        let leg = |pick: &Pick| match *pick {
            Pick::Target(leg) => Some(leg),
            _ => None,
        };
        self.picker.settled().iter().filter_map(leg).collect()
    }

    /// Takes an offer, and gives its move if the cursor was on that and it is down to one.
    fn confirm(&mut self, offer: usize) -> Option<usize> {
        self.picker.point_at(offer);
        let ready = self.picker.ready();
        self.picker.take(offer);
        ready
    }

    /// Takes a step with the picker, and gives the number of the move if that was the last.
    fn pick(&mut self, input: &Input, context: &Context, outbox: &mut Outbox) -> Option<usize> {
        let session = &context.session;
        let cursor = self.picker.cursor();
        let count = self.picker.offers().len();
        match *input {
            // Nobody can mean a cursor that they cannot see.
            Input::Next | Input::Previous | Input::Row(_) | Input::Confirm | Input::Point(_)
                if !context.has_guides() => {}
            Input::Next | Input::Previous => {
                self.picker
                    .point_at(cycle(cursor, count, *input == Input::Next))
            }
            Input::Back => _ = self.picker.back(),
            Input::Leg(index) => return self.picker.take_branch(index),
            Input::Row(offer) if offer >= count => {}
            Input::Row(offer) if offer != cursor => self.picker.take(offer),
            Input::Row(_) | Input::Confirm => return self.confirm(cursor),
            Input::Key(key) if let Some(offer) = self.offer_with(key) => self.picker.take(offer),
            Input::Key(SKIP) if let Err(why) = session.interpret("skip") => outbox.refuse(why),
            Input::Why(place) => {
                self.refuse_place(meant_by(place, &self.picker, session)?, session, outbox)
            }
            Input::Place(place) => {
                let place = meant_by(place, &self.picker, session)?;
                self.touched = Some(place);
                match self.picker.click(place) {
                    Clicked::Move(index) => return Some(index),
                    Clicked::Step => {}
                    Clicked::Nothing => self.refuse_place(place, session, outbox),
                }
            }
            Input::Point(ref name) => self.picker.point_at(self.offer_named(name, session)?),
            Input::Submit(ref name) => return self.confirm(self.offer_named(name, session)?),
            _ => {}
        }
        None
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
            (_, Some(_)) => return self.weigh_advice(input),
            (Input::Key(SKIP), _) if !context.has_guides() => {
                return self.read("skip", context, outbox);
            }
            (Input::Submit(line), _) if self.offer_named(line, session).is_none() => {
                self.typing.legs_so_far = self.picked_legs();
                return self.read(line, context, outbox);
            }
            _ => {
                if let Some(index) = self.pick(input, context, outbox) {
                    let choice = session.orders()[index].clone();
                    return self.propose(choice, self.picker.legs_made(), context, outbox);
                }
            }
        }
        Next::Stay
    }

    /// Lets a held move go once the tutor has found nothing wrong with it.
    fn advance(&mut self, context: &Context) -> Next {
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
            _ if !context.has_guides() => Prompt::Instruction {
                title: "Your move".to_owned(),
                text: "Pick a pawn, and then where it goes.".to_owned(),
            },
            _ => Prompt::Move {
                question: offers::question(session, picker),
                offers: picker
                    .offers()
                    .iter()
                    .map(|it| offers::row(session, picker, it))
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

    fn has_key(&self, key: char, context: &Context) -> bool {
        match self.advice {
            None => key == SKIP || (context.has_guides() && self.offer_with(key).is_some()),
            Some(Advice::Hints) => key.is_ascii_digit(),
            Some(Advice::Held(_)) => false,
        }
    }

    fn actions(&self, context: &Context, can: &mut Actions) {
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
        if let Some(offer) = self.picker.focused() {
            scene.make_legs(&session.orders()[offer.moves[0]], self.picker.legs_made());
        }
        if context.has_guides() {
            scene.cue_offers(session, &self.picker);
        } else if let Some(place) = self.touched {
            scene.cue(place, Glow::Focus, None);
        }
        scene
    }

    fn status(&self, context: &Context) -> Option<Status> {
        let session = &context.session;
        let reason = self
            .open_hints()
            .and_then(|analysis| analysis.reason(session));
        match (&self.advice, self.picker.ready()) {
            _ if reason.is_some() => reason,
            _ if !context.has_guides() => Status::after(session, session.turns().len()),
            (Some(_), _) => Some(Status::preview(session, self.held()?)),
            (None, Some(index)) => Some(Status::preview(session, &session.orders()[index])),
            (None, None) => {
                let text = "Press its key or Enter to go on. Nothing is played until the end.";
                Some(Status::new(text.to_owned(), Tone::Plain))
            }
        }
    }
}
