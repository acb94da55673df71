//! A review in words and tables.

use raceboard_core::record::Played;
use raceboard_core::text::{count, list, printable};
use raceboard_core::{Choice, Draw, Seat, Team};
use raceboard_play::coach::{DrawCount, Mistake, Review};
use raceboard_play::{Audit, Session};

use super::narrate::{self, Deed, Person};
use super::{reasons, table};

fn signed(chance: f64) -> String {
    format!("{:+.1}", (1000.0 * chance).round() / 10.0 + 0.0)
}

/// A table of each player's luck and errors.
pub fn accounts(session: &Session, review: &Review) -> Vec<String> {
    table::lines(1, &account_rows(session, review))
}

/// The cells of [`accounts`].
pub(crate) fn account_rows(session: &Session, review: &Review) -> Vec<Vec<String>> {
    let row = |seat| {
        let account = review.account(seat);
        let counts =
            [account.decisions, account.errors, account.blunders].map(|count| count.to_string());
        [
            Person::of(session, seat).subject().to_owned(),
            signed(account.luck),
            signed(-account.lost),
        ]
        .into_iter()
        .chain(counts)
        .collect()
    };
    let heading = table::heading(&["", "luck", "choices", "decisions", "errors", "blunders"]);
    std::iter::once(heading)
        .chain(session.spec().seats().map(row))
        .collect()
}

/// What the figures mean.
pub fn key(session: &Session, review: &Review) -> String {
    format!(
        "Figures are points of winning chance, {}. Luck is what the {}s gave, and choices what the moves cost against \
         the best. In these rules an error costs {:.1} or more, and a blunder {:.1}.",
        if review.is_exact {
            "exact from the solved table"
        } else {
            "as the computer estimates them"
        },
        narrate::draw_noun(session.spec()),
        100.0 * review.thresholds.error,
        100.0 * review.thresholds.blunder
    )
}

/// The winning chances before the first turn and after the last, for those who cannot see the graph.
pub fn course(session: &Session, review: &Review) -> String {
    let team = |team: usize| {
        let at =
            |quarter: usize| table::percent(review.chances[review.turns.len() * quarter / 4][team]);
        format!(
            "{}: {}.",
            narrate::team(session, Team(team as u8)),
            list((0..=4).map(at), "and")
        )
    };
    let teams: Vec<String> = (0..session.spec().teams()).map(team).collect();
    format!(
        "Winning chances at the start and after each quarter of the game. {}",
        teams.join(" ")
    )
}

fn written(session: &Session, turn: &Played, choice: &Choice) -> String {
    match choice.is_pass() && choice.spent.is_none() {
        true => "a skip".to_owned(),
        false => narrate::written(session.spec(), turn.seat, choice),
    }
}

/// The start of a sentence that goes on with what was done in a turn.
fn drew_and(session: &Session, turn: &Played) -> String {
    if turn.draw == Draw::HAND {
        return Person::of(session, turn.seat).subject().to_owned();
    }
    let drew = narrate::drew(session, turn.seat, turn.draw);
    let comma = if drew.contains(", ") { "," } else { "" };
    format!("{drew}{comma} and")
}

/// Why the turn with this index mattered.
pub(crate) fn turning_point(session: &Session, review: &Review, index: usize) -> String {
    let played = &session.turns()[index];
    let turn = &review.turns[index];
    let drew = match played.draw {
        Draw::HAND => {
            let cards = narrate::cards(session.spec(), session.new_cards(index));
            format!(
                "{} got {cards}",
                narrate::Person::of(session, played.seat).subject()
            )
        }
        draw => narrate::drew(session, played.seat, draw),
    };
    let written = |choice| written(session, played, choice);
    match (review.mistake(turn), &turn.better) {
        (Some(mistake), Some(better)) => format!(
            "{} {} {}, {} ({}). Better: {}.",
            drew_and(session, played),
            if played.draw == Draw::HAND {
                "chose"
            } else {
                "played"
            },
            written(&played.choice),
            if mistake == Mistake::Blunder {
                "a blunder"
            } else {
                "an error"
            },
            signed(-turn.loss.unwrap_or(0.0)),
            written(better)
        ),
        _ => format!(
            "{drew}: {} luck ({}).",
            if turn.luck > 0.0 { "good" } else { "bad" },
            signed(turn.luck)
        ),
    }
}

/// The indexes of the three choices that cost most, the costliest first. A person is shown their own, if they have
/// made any that cost something.
pub(crate) fn key_moves(session: &Session, review: &Review) -> Vec<usize> {
    /// Less than this is shown as nothing.
    const LEAST_LOSS: f64 = 0.0005;
    let loss = |&index: &usize| review.turns[index].loss.unwrap_or(0.0);
    let is_anothers = |&index: &usize| !session.player(review.turns[index].seat).is_human();
    let mut costly =
        Vec::from_iter((0..review.turns.len()).filter(|index| loss(index) >= LEAST_LOSS));
    costly.sort_by(|one, other| {
        is_anothers(one)
            .cmp(&is_anothers(other))
            .then(loss(other).total_cmp(&loss(one)))
    });
    costly.truncate(3);
    costly
}

/// What the move of a turn cost, and what was better, with no notation to be read.
pub(crate) fn key_move(session: &Session, review: &Review, index: usize) -> String {
    let (played, turn) = (&session.turns()[index], &review.turns[index]);
    let deed = |choice| Deed::of(session, played.seat, choice);
    let better = turn.better.as_ref().map(|better| {
        let position = session.position_after(index);
        let why = reasons::in_hindsight(session, &position, better, &played.choice);
        format!(" It was better to {}. {why}", deed(better).to_do())
    });
    format!(
        "{} {}, which cost {:.1} points.{}",
        drew_and(session, played),
        deed(&played.choice).done(),
        100.0 * turn.loss.unwrap_or(0.0),
        better.unwrap_or_default()
    )
}

/// Why the move of a turn was worse than the best, if it was a mistake.
pub fn reason(session: &Session, review: &Review, index: usize) -> Option<String> {
    let turn = &review.turns[index];
    let better = review.mistake(turn).and(turn.better.as_ref())?;
    let played = &session.turns()[index].choice;
    let position = session.position_after(index);
    Some(reasons::compare(session, &position, better, played))
}

/// Every mistake with its reason, and the draws that swung the game most: a paragraph for each.
pub fn notable_turns(session: &Session, review: &Review) -> Vec<String> {
    let paragraph = |index: usize| {
        let what = format!(
            "Turn {}: {}",
            index + 1,
            turning_point(session, review, index)
        );
        match reason(session, review, index) {
            Some(why) => format!("{what}\n  {why}"),
            None => what,
        }
    };
    review.notable_turns().into_iter().map(paragraph).collect()
}

/// What the cells of [`draws`] mean.
pub(crate) const DRAWS_KEY: &str =
    "In brackets is the range of 19 fair games in 20, and a * lies outside it.";

/// A table of how often each player got each throw or card, beside the normal range.
pub fn draws(session: &Session, review: &Review) -> Vec<String> {
    table::lines(1, &draw_rows(session, review))
        .into_iter()
        .chain([DRAWS_KEY.to_owned()])
        .collect()
}

/// The cells of [`draws`].
pub(crate) fn draw_rows(session: &Session, review: &Review) -> Vec<Vec<String>> {
    let spec = session.spec();
    let cell = |tally: &DrawCount| {
        let range = format!("({}-{})", tally.normal.start(), tally.normal.end());
        format!(
            "{}{} {range:>7}",
            if tally.is_normal() { "" } else { "*" },
            tally.count
        )
    };
    let name = |seat: Seat| {
        Person::of(session, seat)
            .subject()
            .chars()
            .take(12)
            .collect()
    };
    let mut rows = vec![
        std::iter::once(narrate::draw_noun(spec).to_owned())
            .chain(spec.seats().map(name))
            .collect(),
    ];
    for draw in narrate::in_order(spec, spec.chance.outcomes().map(|(draw, _)| draw)) {
        let cells = review
            .fairness
            .counts
            .iter()
            .filter(|tally| tally.draw == draw)
            .map(cell);
        rows.push(
            std::iter::once(narrate::face(spec, draw))
                .chain(cells)
                .collect(),
        );
    }
    rows
}

/// What a dealer says before the first draw, of the key with this hash.
pub fn promise(hash: &str) -> String {
    format!(
        "The draws come from a secret key, which is shown at the end. Its SHA-256 is {}.",
        printable(hash)
    )
}

/// What the key of a sealed game says of its draws.
pub fn audit(session: &Session, audit: Audit) -> String {
    let seal = session.seal().cloned().unwrap_or_default();
    let hash = printable(&seal.hash);
    let key = printable(&seal.key.unwrap_or_default());
    match audit {
        Audit::Pending => promise(&hash),
        Audit::Passed => {
            let take_backs = Some(seal.take_backs.len()).filter(|&many| many > 0);
            let take_backs =
                take_backs.map(|many| format!(", allowing for {}", count(many, "take-back")));
            format!(
                "Every draw is checked: all {} follow from the key {key}{}. Its SHA-256 is {hash}, as was shown at the start.",
                session.turns().len(),
                take_backs.unwrap_or_default()
            )
        }
        Audit::WrongKey => {
            format!("The draws fail their check: the key {key} does not have the SHA-256 {hash}.")
        }
        Audit::WrongDraw(index) => {
            format!(
                "The draws fail their check: that of turn {} does not follow from the key {key}.",
                index + 1
            )
        }
    }
}

/// Whether anything about the throws or cards was unusual, and whether they follow from their key if they have one.
pub fn fairness(session: &Session, review: &Review) -> String {
    let audit = session
        .audit()
        .map(|found| format!(" {}", audit(session, found)));
    oddity(session, review) + &audit.unwrap_or_default()
}

fn oddity(session: &Session, review: &Review) -> String {
    let spec = session.spec();
    let counts = &review.fairness.counts;
    let noun = narrate::draw_noun(spec);
    let outside = counts.iter().filter(|tally| !tally.is_normal()).count();
    match (review.fairness.oddity(), outside) {
        _ if session.is_guided() && !session.rules().has_hands() => format!(
            "The guide arranged {noun}s to show you the rules. In a real game they are all left to chance."
        ),
        (Some((odd, chance)), _) => format!(
            "Unusual: {} got the {noun} \"{}\" {}, where {} to {} is normal. Fair {noun}s give something so odd in under 1 game of {}.",
            Person::of(session, odd.seat).object(),
            narrate::face(spec, odd.draw),
            count(odd.count, "time"),
            odd.normal.start(),
            odd.normal.end(),
            (1.0 / chance).min(1e6).floor()
        ),
        (None, 0) => {
            format!(
                "Nothing is unusual about the {noun}s: all {} counts are in their normal range.",
                counts.len()
            )
        }
        (None, _) => format!(
            "Nothing is unusual about the {noun}s: {outside} of {} counts fell a little outside the normal range, as \
             often happens by chance.",
            counts.len()
        ),
    }
}
