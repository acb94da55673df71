//! Understanding a move as a person types it, and saying why when it is refused.

use std::collections::HashSet;

use raceboard_core::text::{list, quote, tighten};
use raceboard_core::{Attempt, Choice, Draw, Kind, Place, Position, Seat, Trip, Turn};

use super::game::Session;
use super::tables_move::TablesMove;
use crate::error::Error;
use crate::rules::RuleSet;

/// A move as notation has it, from the other ways that people type one: `13/7 8/7`, or `12 15`.
fn as_notation(text: &str) -> String {
    let text = text
        .to_lowercase()
        .replace(['/', '>'], "-")
        .replace('*', "");
    let text = tighten(&text, &["-", ","]);
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(if text.contains('-') { "," } else { "-" })
}

/// The first move for each result.
pub(super) fn distinct<'a>(choices: impl Iterator<Item = &'a Choice>) -> Vec<&'a Choice> {
    let mut results = HashSet::new();
    choices
        .filter(|choice| results.insert(choice.result))
        .collect()
}

/// Whether a move is made with a card, if one is meant.
fn has_card(choice: &Choice, card: Option<Draw>) -> bool {
    card.is_none() || choice.card() == card
}

impl Session {
    /// The legal moves that `text` could mean: the one with that notation, or one for each result of those
    /// that begin with that square or those legs. If there are none, the reason.
    pub fn interpret(&self, text: &str) -> Result<Vec<&Choice>, String> {
        self.interpret_after(None, &[], text)
    }

    /// The same for a text that goes on from a `card` of the hand that has been picked, and the legs that have been `made`.
    pub fn interpret_after(
        &self,
        card: Option<Draw>,
        made: &[Trip],
        text: &str,
    ) -> Result<Vec<&Choice>, String> {
        if card.is_none() && self.rules().has_hands() {
            return self.interpret_from_hand(text);
        }
        let begun = self.begun(card, made);
        let whole = format!("{begun}{text}");
        let as_stored = self.read_notation(&whole, text, card);
        let (board, position) = (&self.spec().board, self.position());
        let is_exact = |found: &Vec<&Choice>| found[0].is_written(&whole);
        if !board.has_tables_notation() || as_stored.as_ref().is_ok_and(is_exact) {
            return as_stored;
        }
        let Some(written) = TablesMove::read(board, position.turn, text) else {
            return as_stored;
        };
        match written.among(self.choices(), &position, made) {
            whole if !whole.is_empty() => Ok(whole),
            // What makes no sense from the mover's side may be in the numbers of a save.
            _ => self
                .read_notation(&format!("{begun}{}", written.notation()), text, card)
                .or_else(|refusal| as_stored.map_err(|_| refusal)),
        }
    }

    /// The notation of the first legs of a move, with a comma after each.
    fn begun(&self, card: Option<Draw>, made: &[Trip]) -> String {
        if made.is_empty() {
            return String::new();
        }
        let begins_so = |choice: &&Choice| {
            choice.card() == card && choice.legs().take(made.len()).eq(made.iter().copied())
        };
        let notation = self
            .orders()
            .iter()
            .find(begins_so)
            .map_or("", Choice::legs_in_notation);
        notation
            .split(',')
            .take(made.len())
            .flat_map(|leg| [leg, ","])
            .collect()
    }

    /// The moves that begin as a `line` has them, in the names of a save. A refusal quotes the `text` that was typed.
    /// Where cards are held, they are those of one `card` or of any.
    pub(super) fn read_notation(
        &self,
        line: &str,
        text: &str,
        card: Option<Draw>,
    ) -> Result<Vec<&Choice>, String> {
        let board = &self.spec().board;
        let close_up =
            |line: String, (name, title): (&str, String)| line.replace(&title.to_lowercase(), name);
        let typed = as_notation(&board.spelled_apart().fold(line.to_lowercase(), close_up));
        let all = || {
            self.choices()
                .iter()
                .chain(self.orders())
                .filter(move |choice| has_card(choice, card))
        };
        let whole = distinct(
            all().filter(|choice| choice.spent.is_some() && choice.legs_in_notation() == typed),
        );
        if !whole.is_empty() {
            return Ok(whole);
        }
        if let Some(choice) =
            all().find(|choice| choice.is_written(line) || choice.is_written(&typed))
        {
            return Ok(vec![choice]);
        }
        if (typed == "pass" || typed == "skip") && card.is_none() {
            let moves = list(self.choices().iter().take(8).map(Choice::shown), "or");
            return Err(format!(
                "You cannot skip here: you must move, with {moves}."
            ));
        }
        let begins = |choice: &&Choice| {
            choice
                .legs_in_notation()
                .strip_prefix(&typed)
                .is_some_and(|rest| rest.starts_with(['-', 'x', ',']))
                || choice
                    .legs()
                    .next()
                    .is_some_and(|leg| board.find(leg.seat, &typed) == Some(leg.from))
        };
        let mut found = distinct(all().filter(begins));
        if found.is_empty() {
            found = distinct(all().filter(|choice| self.in_short(choice) == typed));
        }
        if found.is_empty() {
            Err(self.refusal(text, &typed, card))
        } else {
            Ok(found)
        }
    }

    /// A move's notation with each pawn's legs run together, as `24-13` is for `24-18,18-13`.
    fn in_short(&self, choice: &Choice) -> String {
        let mut runs: Vec<[Place; 2]> = Vec::new();
        for leg in choice.legs() {
            match runs.last_mut() {
                Some([_, end]) if *end == leg.from => *end = leg.to,
                _ => runs.push([leg.from, leg.to]),
            }
        }
        let written = |run: [Place; 2]| run.map(|place| self.spec().board.name(place)).join("-");
        runs.into_iter().map(written).collect::<Vec<_>>().join(",")
    }

    fn refusal(&self, text: &str, typed: &str, card: Option<Draw>) -> String {
        let square = typed.split(['-', 'x', ',']).next().unwrap_or_default();
        let Some(place) = self.spec().board.find(self.position().turn, square) else {
            return format!(
                "{} is not a square, a move or a command.",
                quote(text.trim())
            );
        };
        let reason = self
            .why_not(place, card)
            .or_else(|| self.why_not_typed(typed, card));
        reason.unwrap_or_else(|| {
            let own = distinct(self.moves_from(place, card))
                .into_iter()
                .take(8)
                .map(Choice::shown);
            format!(
                "{} is not a legal move. That pawn can play {}.",
                quote(text.trim()),
                list(own, "or")
            )
        })
    }

    /// Why the first leg of a `typed` move that no legal move has is refused, if the game can say.
    fn why_not_typed(&self, typed: &str, card: Option<Draw>) -> Option<String> {
        let (board, mover) = (&self.spec().board, self.position().turn);
        let mut made: Vec<Trip> = Vec::new();
        for leg in typed.split(',') {
            let (from, to) = leg.split_once('-')?;
            let (from, to) = (board.find(mover, from)?, board.find(mover, to)?);
            let goes_on = |order: &Choice| {
                let mut legs = order.legs();
                let begins_so = legs.by_ref().take(made.len()).eq(made.iter().copied());
                legs.next()
                    .filter(|leg| begins_so && (leg.from, leg.to) == (from, to))
            };
            match self.orders().iter().find_map(goes_on) {
                Some(leg) => made.push(leg),
                None => {
                    return self.why_no_leg(
                        Attempt {
                            made: &made,
                            from,
                            to: Some(to),
                        },
                        card,
                    );
                }
            }
        }
        None
    }

    /// Why a leg cannot come next, as a sentence, if the game can say. Where cards are held, it needs the `card`.
    pub fn why_no_leg(&self, tried: Attempt, card: Option<Draw>) -> Option<String> {
        let position = self.position();
        let reason = self
            .rules()
            .referee()
            .why_no_leg(&position, card.or(self.draw())?, tried)?;
        let title = |place| self.spec().board.title_for(position.turn, place);
        let target = tried.to.map(|to| format!(" to {}", title(to)));
        let pawn = self.rules().pawn_on(position.turn, tried.from);
        Some(format!(
            "{pawn} cannot move{}: {reason}.",
            target.unwrap_or_default()
        ))
    }

    fn moves_from(&self, place: Place, card: Option<Draw>) -> impl Iterator<Item = &Choice> {
        self.orders().iter().filter(move |choice| {
            has_card(choice, card) && choice.legs().next().is_some_and(|leg| leg.from == place)
        })
    }

    /// Why no move begins on a place, as a sentence; `None` if one does. Of a hand, one `card` may be meant.
    pub fn why_not(&self, place: Place, card: Option<Draw>) -> Option<String> {
        let spec = self.spec();
        let position = self.position();
        let draw = card.or(self.draw())?;
        if position.hands.is_giving() {
            return Some("First choose a card for your partner.".to_owned());
        }
        if self.moves_from(place, card).next().is_some() {
            return None;
        }
        let name = spec.board.title_for(position.turn, place);
        let is_beneath =
            |own: &&Place| spec.board.is_pinned(**own) && spec.board.cell(**own) == place;
        let place = *position
            .pawns(position.turn)
            .iter()
            .find(is_beneath)
            .unwrap_or(&place);
        // Where colours share a square, it is the mover's pawn that is meant.
        let mut seats = [position.turn].into_iter().chain(spec.seats());
        Some(match seats.find(|&seat| position.count(seat, place) > 0) {
            None => format!("There is no pawn on {name}."),
            Some(seat) if spec.team(seat) != spec.team(position.turn) => {
                format!(
                    "That is not your pawn on {name}: it belongs to {}.",
                    self.name(seat)
                )
            }
            Some(_) if spec.board.site(place).kind == Kind::Home => {
                "That pawn has finished.".to_owned()
            }
            Some(_) if draw == Draw::HAND => {
                format!("No card in your hand moves the pawn on {name}.")
            }
            Some(seat) => format!(
                "{}.",
                self.rules().why_blocked(&position, draw, seat, place)
            ),
        })
    }
}

impl RuleSet {
    /// The legal move with this notation.
    pub fn choice(&self, position: &Position, draw: Draw, notation: &str) -> Result<Choice, Error> {
        let mut choices = self.referee().choices(position, draw)?.into_iter();
        let found = choices.find(|choice| choice.is_written(notation));
        found.ok_or_else(|| Error::Input(format!("{} is not a legal move", quote(notation))))
    }

    /// Why a draw has no move wherever the pawns stand, as a clause, if that is why it has none.
    pub fn why_void(&self, position: &Position, draw: Draw) -> Option<String> {
        self.engine.void_reason(position, draw)
    }

    /// Why a seat has no move with a draw, pawn by pawn from the front. A position that cannot be has no reasons.
    pub fn why_stuck(&self, position: &Position, draw: Draw) -> Vec<String> {
        let spec = self.spec();
        let mut reasons = Vec::new();
        let Ok(Turn::Draws(mover)) = self.referee().turn_of(position) else {
            return reasons;
        };
        let mut team = Vec::from_iter(spec.members(spec.team(mover)));
        // A card of the hand is first thought of for the player's own pawns.
        team.sort_by_key(|&seat| self.has_hands() && seat != mover);
        for seat in team {
            let occupied = |place: &&Place| position.count(seat, **place) > 0;
            let places = spec.board.route(seat).iter().rev().skip(1).filter(occupied);
            reasons.extend(places.map(|&place| self.why_blocked(position, draw, seat, place)));
        }
        reasons.dedup();
        reasons
    }

    /// Why the pawn on a place has no move, as a sentence without its full stop.
    pub fn why_blocked(&self, position: &Position, draw: Draw, seat: Seat, from: Place) -> String {
        let reason = self.referee().why_blocked(position, draw, seat, from);
        format!("{} cannot move: {reason}", self.pawn_on(seat, from))
    }

    /// What a seat's pawn on a place is called at the start of a sentence.
    fn pawn_on(&self, seat: Seat, place: Place) -> String {
        let site = self.spec().board.site(place);
        match site.kind {
            Kind::Square => self.spec().board.title_for(seat, place),
            _ if site.name == "start" => "A pawn in Start".to_owned(),
            _ => format!("A pawn on the {}", site.name),
        }
    }
}
