//! What can ail a game, and the small changes that are worth trying against it.

use raceboard_core::{Seat, Side, Team};
use raceboard_play::RuleSet;
use raceboard_play::arena::{Interval, Measure, Survey};
use serde_json::{Value, json};

use super::Words;

/// A share that is further than this from even is unfair.
pub(super) const TOLERANCE: f64 = 0.03;
/// A game drags if it takes more minutes, or if so many of its games never end.
const LONGEST_MINUTES: f64 = 40.0;
const MOST_UNFINISHED: f64 = 0.02;
/// A game that drags is helped only by a change that leaves no more of its length.
const SHORTER: f64 = 0.85;
/// The same for an unfair game, and its widest gap.
const FAIRER: f64 = 0.7;

/// Something that is wrong with a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ailment {
    Drags,
    /// This team is the furthest from an even share.
    Unfair(Team),
}

/// A change of some words. Null takes one out.
#[derive(Clone, Debug)]
pub(super) struct Remedy {
    pub(super) text: String,
    word: &'static str,
    value: Value,
}

/// Whether two figures differ beyond chance, in one of so many comparisons.
pub(super) fn differ(one: Interval, other: Interval, comparisons: usize) -> bool {
    let [one, other] = [one, other].map(|interval| Measure {
        name: String::new(),
        interval,
        is_share: false,
    });
    one.differs_among(&other, comparisons)
}

/// The team whose share is the furthest from even, and how far that is. Of two, it is the one that is ahead.
fn widest_gap(survey: &Survey) -> (Team, f64) {
    let shares = survey.shares();
    let gap = |share: &Interval| share.value - 1.0 / shares.len() as f64;
    let gaps = (0..).map(Team).zip(shares.iter().map(gap));
    let gaps = gaps.filter(|&(_, gap)| shares.len() > 2 || gap >= 0.0);
    let widest = gaps.max_by(|one, other| one.1.abs().total_cmp(&other.1.abs()));
    widest.map_or((Team(0), 0.0), |(team, gap)| (team, gap.abs()))
}

fn stalls(survey: &Survey) -> bool {
    survey.unfinished as f64 > MOST_UNFINISHED * survey.games as f64
}

impl Ailment {
    pub(super) fn all(survey: &Survey) -> Vec<Self> {
        let (shares, (team, gap)) = (survey.shares(), widest_gap(survey));
        let (share, even) = (shares[team.index()], 1.0 / shares.len() as f64);
        let is_unfair =
            survey.finished() > 0 && gap > TOLERANCE && !(share.low..=share.high).contains(&even);
        let drags = stalls(survey) || survey.minutes.value() > LONGEST_MINUTES;
        [(drags, Self::Drags), (is_unfair, Self::Unfair(team))]
            .into_iter()
            .filter_map(|(has, ailment)| has.then_some(ailment))
            .collect()
    }

    /// How much of it some rules have.
    pub(super) fn severity(self, survey: &Survey) -> f64 {
        match self {
            Self::Drags => survey.minutes.value(),
            Self::Unfair(_) => widest_gap(survey).1,
        }
    }

    /// Whether one of so many `tries` has measurably eased it, and brought no other.
    pub(super) fn is_eased(self, before: &Survey, after: &Survey, tries: usize) -> bool {
        let is_new = |other: &Self| {
            !Self::all(before)
                .iter()
                .any(|old| std::mem::discriminant(old) == std::mem::discriminant(other))
        };
        let is_better = match self {
            Self::Drags if stalls(before) => !stalls(after),
            Self::Drags => {
                after.minutes.value() < SHORTER * before.minutes.value()
                    && differ(before.minutes.interval(), after.minutes.interval(), tries)
            }
            Self::Unfair(team) => {
                widest_gap(after).1 < FAIRER * widest_gap(before).1
                    && differ(
                        before.shares()[team.index()],
                        after.shares()[team.index()],
                        tries,
                    )
            }
        };
        is_better && !Self::all(after).iter().any(is_new)
    }

    /// What might help. Those that cannot be played, or change nothing, are for the caller to drop.
    pub(super) fn remedies(self, rules: &RuleSet, words: &Words, survey: &Survey) -> Vec<Remedy> {
        let remedy = |text: &str, word, value| Remedy {
            text: text.to_owned(),
            word,
            value,
        };
        let pawns = rules.spec().pawns;
        match self {
            Self::Drags => vec![
                remedy(
                    &format!("Play with {}.", pawns_each(pawns.div_ceil(2))),
                    "pawns",
                    json!(pawns.div_ceil(2)),
                ),
                remedy(
                    "Let a pawn go home with steps to spare.",
                    "finish",
                    json!("overshoot"),
                ),
                remedy(
                    "Let any throw bring a pawn out of Start.",
                    "enter",
                    any_throw_enters(words),
                ),
                remedy(
                    "Let a pawn that is hit change places with the one that hit it.",
                    "hit",
                    json!("swap"),
                ),
            ],
            Self::Unfair(_) => {
                let mut all = head_starts(rules, survey);
                all.retain(|_| !words.contains_key("begin"));
                all.push(remedy("Let nobody throw again.", "again", Value::Null));
                all.push(remedy(
                    &format!("Play with {}.", pawns_each(pawns + 1)),
                    "pawns",
                    json!(pawns + 1),
                ));
                all
            }
        }
    }
}

/// The word `enter`, without all that it says of which throws do.
fn any_throw_enters(words: &Words) -> Value {
    let mut enter = words
        .get("enter")
        .and_then(Value::as_object)
        .cloned()
        .unwrap_or_default();
    enter.retain(|word, _| !["on", "by_sum", "first_on_any", "tries"].contains(&word.as_str()));
    if enter.is_empty() {
        Value::Null
    } else {
        enter.into()
    }
}

fn pawns_each(pawns: usize) -> String {
    format!("{} each", raceboard_core::text::count(pawns, "pawn"))
}

/// Lets one pawn of each seat that is behind begin some steps along its route.
fn head_starts(rules: &RuleSet, survey: &Survey) -> Vec<Remedy> {
    let (spec, shares) = (rules.spec(), survey.shares());
    let is_behind =
        |&seat: &Seat| shares[spec.team(seat).index()].value < 1.0 / shares.len() as f64;
    let behind = Vec::from_iter(spec.seats().filter(is_behind));
    let names = raceboard_core::text::list(
        behind.iter().map(|seat| spec.sides[seat.index()].name),
        "and",
    );
    let head_start = |steps: usize| {
        let square = |seat: Seat| {
            spec.board
                .route(seat)
                .get(steps)
                .map(|&place| spec.board.name(place))
        };
        let begins = spec.seats().map(|seat| {
            if behind.contains(&seat) {
                square(seat)
            } else {
                Some("")
            }
        });
        Some(Remedy {
            text: format!(
                "Let {names} begin with one pawn {} ahead.",
                raceboard_core::text::count(steps, "step")
            ),
            word: "begin",
            value: by_side(rules, begins.collect::<Option<_>>()?).into(),
        })
    };
    [1, 2, 3, 5, 8].into_iter().filter_map(head_start).collect()
}

/// A text for each seat, as `begin` lists them: for each side of the board, whether or not anybody sits there.
fn by_side<'a>(rules: &RuleSet, each: Vec<&'a str>) -> Vec<&'a str> {
    // A side is known by its colour.
    let colours = rules
        .options()
        .get("colours")
        .and_then(Value::as_array)
        .cloned()
        .unwrap_or_default();
    let side = |(seat, side): (usize, &Side)| {
        colours
            .iter()
            .position(|it| *it == json!(side.colour))
            .unwrap_or(seat)
    };
    let sides = Vec::from_iter(rules.spec().sides.iter().enumerate().map(side));
    let mut all = vec![""; sides.iter().max().map_or(0, |&last| last + 1)];
    sides
        .into_iter()
        .zip(each)
        .for_each(|(side, text)| all[side] = text);
    all
}

impl Remedy {
    pub(super) fn apply(&self, words: &mut Words) {
        match &self.value {
            Value::Null => words.shift_remove(self.word),
            value => words.insert(self.word.to_owned(), value.clone()),
        };
    }
}
