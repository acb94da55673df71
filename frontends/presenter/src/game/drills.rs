//! Moves that are judged rather than played: puzzles, and a second try at a turn.

use raceboard_core::{Choice, Seat};
use raceboard_play::coach::{Puzzle, PuzzleBox};
use raceboard_play::{Error, Player, Registry, RuleSet, Session};

use super::{Advice, Drill, Presenter};
use crate::input::{Input, News};
use crate::job::{Pending, Task};
use crate::practice::Practice;
use crate::profile::Profile;

/// A game of people alone, which stands at a puzzle or else at the opening.
fn session_for(rules: &RuleSet, puzzle: Option<&Puzzle>, seed: u64) -> Result<Session, Error> {
    let seats = rules.spec().seats().map(|_| Player::Human.into());
    let situation = puzzle.map_or((rules.referee().opening(), None), |puzzle| {
        (puzzle.position, Some(puzzle.draw))
    });
    Session::set_up(rules.clone(), seats.collect(), situation, seed)
}

impl Presenter {
    /// Sets the puzzles that are due, and then ones from computer games of these `rules`. If it `is_only`
    /// for them, the puzzles of other games wait.
    pub fn practice(
        registry: &Registry,
        (rules, is_only): (RuleSet, bool),
        profile: Profile,
        seed: u64,
    ) -> Result<Self, Error> {
        let mut due = PuzzleBox::load(registry.home())?.due(registry);
        due.retain(|puzzle| !is_only || puzzle.rules.family() == rules.family());
        let mut practice = Practice::new(due, rules);
        practice.go_on();
        Self::at_puzzle(practice, profile, seed)
    }

    fn at_puzzle(practice: Practice, profile: Profile, seed: u64) -> Result<Self, Error> {
        let puzzle = practice.puzzle.as_ref();
        let rules = puzzle.map_or(&practice.rules, |puzzle| &puzzle.rules);
        let mut presenter = Self::unsaved(session_for(rules, puzzle, seed)?, profile);
        if puzzle.is_none() {
            let finding = Pending::start(Task::FindPuzzle(seed), &mut presenter.jobs);
            presenter.moment.finding = Some(finding);
        }
        presenter.drill = Some(Drill::Practice(practice.into()));
        Ok(presenter)
    }

    /// Whether it sets puzzles, rather than presenting a game.
    pub fn is_practice(&self) -> bool {
        matches!(self.drill, Some(Drill::Practice(_)))
    }

    /// Goes on to a puzzle that has just been found, or else to the next.
    pub(super) fn set_puzzle(&mut self, found: Option<Puzzle>) {
        let Some(Drill::Practice(practice)) = &self.drill else {
            return;
        };
        let mut practice = Practice::clone(practice);
        match found {
            Some(puzzle) => practice.puzzle = Some(puzzle),
            None => practice.go_on(),
        }
        match Self::at_puzzle(practice, self.profile.clone(), self.next_seed()) {
            Ok(next) => self.give_way_to(next),
            Err(error) => self.refuse(&error),
        }
    }

    /// Begins a new game at the turn in view, with a person in its seat.
    pub(super) fn retry(&mut self) {
        let index = self.turns_shown();
        let Some(turn) = self.session.turns().get(index).filter(|turn| !turn.forced) else {
            let problem = "Step to a turn that had a choice first.";
            return self.news.push(News::Refused(problem.to_owned()));
        };
        let seat = turn.seat;
        let branch = self
            .session
            .branch(index)
            .and_then(|branch| seated(branch, seat));
        self.go_on_to_drill(branch, Some(Drill::Retry));
    }

    /// Whether the move that was tried is good enough, once the coach has ranked it.
    pub(crate) fn verdict(&self) -> Option<(&Choice, bool)> {
        let Some(Advice::Tried(choice, _)) = &self.moment.advice else {
            return None;
        };
        let (ranking, thresholds) = self.moment.ranking.as_ref()?.value()?;
        Some((choice, thresholds.mistake(ranking.loss(choice)).is_none()))
    }

    /// Scores an answer as soon as it has been judged, and points at it among the moves.
    pub(super) fn hear_verdict(&mut self) {
        let Some((tried, is_right)) = self.verdict().filter(|_| !self.moment.is_scored) else {
            return;
        };
        let moves = self
            .hints()
            .and_then(Result::ok)
            .map_or(&[][..], |it| &it.moves);
        let rank = moves.iter().position(|it| it.choice.result == tried.result);
        if let Some(Advice::Tried(_, cursor)) = &mut self.moment.advice {
            *cursor = rank.unwrap_or(0);
        }
        self.moment.is_scored = true;
        if let Some(Drill::Practice(practice)) = &mut self.drill {
            practice.score(is_right);
            let answer = |puzzle| PuzzleBox::answer(self.profile.home(), puzzle, is_right);
            if let Some(Err(error)) = practice.puzzle.as_ref().map(answer) {
                self.news
                    .push(News::Notice(format!("The answer is not kept: {error}")));
            }
        }
    }

    pub(super) fn after_verdict(&mut self, input: &Input) {
        let Some(Advice::Tried(choice, _)) = &self.moment.advice else {
            return;
        };
        match (input, &self.drill) {
            (Input::Confirm, _) if self.hints().is_none() => {}
            (Input::Confirm, Some(Drill::Practice(_))) => self.set_puzzle(None),
            (Input::Confirm, _) => {
                let notation = choice.notation.clone();
                self.drill = None;
                self.play(&notation, true);
            }
            (Input::Back, Some(Drill::Retry)) => self.changed(None),
            _ => _ = self.move_among_hints(input),
        }
    }
}

/// A game in which a person has a seat: the one who had another, if they were alone.
fn seated(mut session: Session, seat: Seat) -> Result<Session, Error> {
    let is_person = |seat: &Seat| session.player(*seat).is_human();
    let people = Vec::from_iter(session.spec().seats().filter(is_person));
    if let [other] = people[..] {
        session.hand_over(other, session.player(seat).clone())?;
    }
    session.hand_over(seat, Player::Human)?;
    Ok(session)
}
