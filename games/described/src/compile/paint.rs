//! The board as the frontends see it: labels, tints, marks and tips.

use std::collections::BTreeSet;

use raceboard_core::text::{list, printable, quote};
use raceboard_core::{Board, Colour, Counter, Kind, Mark, Place, RulesError, Side, Site};

use super::itinerary::in_runs;
use super::squares::Member;
use super::{Layout, Specials, Tables, names};
use crate::file::{Copying, GameFile, Hit, Sign, Squares, Whom, side_in};

const LONGEST_TITLE: usize = 30;
const LONGEST_TIP: usize = 300;

/// Refuses titles and tips that a screen could not show.
pub(super) fn check_texts(file: &GameFile) -> Result<(), RulesError> {
    let titles = file.squares.keys().map(|title| ("squares", title));
    for (word, title) in [("game", &file.game)].into_iter().chain(titles) {
        if title.trim().is_empty()
            || title.chars().count() > LONGEST_TITLE
            || printable(title) != *title
        {
            let problem = format!(
                "a title is one line of 1 to {LONGEST_TITLE} characters, not {}",
                quote(title)
            );
            return Err(RulesError::new(word, problem));
        }
    }
    let is_long = |kind: &Squares| {
        kind.tip
            .as_ref()
            .is_some_and(|tip| tip.chars().count() > LONGEST_TIP)
    };
    match file.squares.iter().find(|(_, kind)| is_long(kind)) {
        Some((title, _)) => Err(RulesError::new(
            format!("squares.{title}.tip"),
            format!("it has at most {LONGEST_TIP} characters"),
        )),
        None => Ok(()),
    }
}

/// A sentence for each kind of square that has a rule.
pub(super) fn kinds_in_words(file: &GameFile, specials: &Specials) -> Vec<String> {
    let sentence = |title: &String, kind: &Squares, members: &[&Member]| {
        let leads = |member: &&Member| {
            Some(format!(
                "from {} to {}",
                member.name,
                member.target.as_ref()?
            ))
        };
        let effects = file.effects_of(kind, &list(members.iter().filter_map(leads), "and"));
        // A jump names its own square, but whatever else the kind does holds there too.
        let does_more = !file.effects_of(kind, "").is_empty();
        let plain = in_runs(&Vec::from_iter(
            members
                .iter()
                .filter(|_| does_more)
                .map(|member| member.name.as_str()),
        ));
        let whereabouts = if plain.is_empty() {
            plain
        } else {
            format!(" ({plain})")
        };
        let whom = whom_in_words(file, kind, members.first()?).map(|whom| format!(", {whom}"));
        let whom = whom.unwrap_or_default();
        (!effects.is_empty()).then(|| format!("{title}{whereabouts}{whom}: {effects}"))
    };
    let mut sentences = Vec::new();
    for ((title, kind), members) in file.squares.iter().zip(&specials.members) {
        let mut members = Vec::from_iter(members);
        members.sort_by_key(|member| member.side);
        let of_sides = members.chunk_by(|one, other| one.side == other.side);
        sentences.extend(of_sides.filter_map(|members| sentence(title, kind, members)));
    }
    sentences
}

/// Whom the rules of a square are for, unless that is everybody.
fn whom_in_words(file: &GameFile, kind: &Squares, member: &Member) -> Option<String> {
    let colour = file.colour_of(member.side?);
    let side = colour.map_or("a side that is not played", |colour| side_in(colour).0);
    Some(match kind.whom {
        Whom::Own => format!("for {side} only"),
        _ => format!("for all but {side}"),
    })
}

/// `l3` for `lane3`, to fit a small square, unless that could be taken for another.
fn label(layout: &Layout, name: &str) -> Option<String> {
    let short = |name: &str| {
        let (letters, number) = names::numbered(name).filter(|_| name.len() > 3)?;
        Some(format!("{}{number}", letters.get(..1)?))
    };
    let label = short(name)?;
    let clashes = |other: &String| {
        *other == label || (other != name && short(other).as_ref() == Some(&label))
    };
    (!layout.all_names.iter().any(clashes)).then_some(label)
}

fn mark(title: &str, kind: &Squares, sign: Sign) -> Mark<String> {
    let (glyph, ascii) = sign.glyphs();
    let label = match () {
        () if kind.again => "AGAIN",
        () if kind.safe => "SAFE",
        () if title.len() <= 5 && title.is_ascii() => &title.to_uppercase(),
        () if kind.stop => "STOP",
        () if kind.trap || kind.lose_turns.get() > 0 => "WAIT",
        () => "",
    };
    Mark {
        glyph,
        ascii,
        title: title.to_owned(),
        label: label.to_owned(),
    }
}

fn paint_kinds(file: &GameFile, specials: &Specials, sites: &mut [Site]) {
    let is_free = |sign: &Sign| file.squares.values().all(|kind| kind.mark != Some(*sign));
    let mut spare_signs = Sign::ALL
        .into_iter()
        .filter(is_free)
        .chain(Sign::ALL.into_iter().cycle());
    for ((title, kind), members) in file.squares.iter().zip(&specials.members) {
        // A jump without a mark is drawn as a ladder or a snake.
        // A side's own squares have its colour already.
        let is_goal = |member: &Member| {
            kind.bars
                && member
                    .places
                    .iter()
                    .all(|place| sites[place.index()].owner.is_some())
        };
        let needs_sign = members
            .iter()
            .any(|member| member.target.is_none() && !is_goal(member))
            && !file.effects_of(kind, "").is_empty();
        let sign = kind
            .mark
            .or_else(|| needs_sign.then(|| spare_signs.next()).flatten());
        for member in members {
            let leads = member.target.as_ref().map(|target| format!("to {target}"));
            let tip = kind.tip.as_deref().map_or_else(
                || file.effects_of(kind, &leads.unwrap_or_default()),
                printable,
            );
            let tip = match whom_in_words(file, kind, member).filter(|_| kind.tip.is_none()) {
                Some(whom) if !tip.is_empty() => format!("This holds {whom}. {tip}"),
                _ => tip,
            };
            let own = member.side.and_then(|side| file.colour_of(side));
            for place in &member.places {
                let site = &mut sites[place.index()];
                site.tint = kind.tint.or(own).or(site.tint);
                site.loaded_mark = sign
                    .map(|sign| mark(title, kind, sign))
                    .or(site.loaded_mark.take());
                let about = format!("{} {tip}", site.about.take().unwrap_or_default());
                site.about = Some(about.trim().to_owned()).filter(|about| !about.is_empty());
            }
        }
    }
}

pub(super) fn board(
    file: &GameFile,
    tables: &Tables,
    sides: &[Side],
    counters: Vec<Counter>,
) -> Board {
    let Tables {
        layout,
        specials,
        entering,
        ..
    } = tables;
    let is_turned = matches!(file.copy, Copying::Clockwise | Copying::Anticlockwise);
    let mut sites = layout.sites.clone();
    for site in &mut sites {
        let is_square = site.kind == Kind::Square;
        site.label = label(layout, &site.name).filter(|_| is_square);
        site.tint = site
            .owner
            .filter(|_| is_square || is_turned)
            .map(|owner| sides[owner.index()].colour);
        if file.points && is_square {
            // Points that face each other differ, as do neighbours.
            let is_left = |other: &&Site| {
                other.kind == Kind::Square
                    && other.area.row == site.area.row
                    && other.area.column < site.area.column
            };
            let before = layout
                .sites
                .iter()
                .filter(is_left)
                .map(|other| other.area.column);
            let rank = BTreeSet::from_iter(before).len() + usize::from(site.area.row > 0);
            site.tint = Some([Colour::Gold, Colour::Green][rank % 2]);
        }
    }
    for (entry, side) in entering.squares.iter().zip(sides).filter(|_| is_turned) {
        sites[entry.index()].tint = Some(side.colour);
    }
    paint_kinds(file, specials, &mut sites);
    // A square is drawn as its first visit, which therefore shows the mark of its second.
    for (first, second) in layout.twins[..sites.len()]
        .iter()
        .enumerate()
        .filter(|&(first, twin)| first < twin.index())
    {
        let of_second = sites[second.index()].loaded_mark.clone();
        sites[first].loaded_mark = sites[first].loaded_mark.take().or(of_second);
    }

    let places = || (0..layout.sites.len()).map(|index| Place(index as u8));
    let sweeping = |place: Place| {
        let mut seats = layout
            .seats()
            .filter(|&seat| specials.on(seat, place).sweeps);
        seats.find_map(|seat| specials.jumps[seat.index()][place.index()])
    };
    for place in places() {
        sites[place.index()].link = sweeping(place);
    }
    let routes = layout
        .courses
        .iter()
        .map(|course| course.places.clone())
        .collect();
    let mut board = Board::new(file.material, sites, routes).with_counters(counters);
    if file.has_stacks() || file.hit == Hit::Pin {
        for place in places() {
            board = board.with_capacity(specials.room[place.index()], [place]);
        }
    }
    if let Some(arms) = &layout.arms {
        board = board.with_arms(arms.clone());
    }
    if let Some(squares) = file.goal_squares {
        board = board.with_goal_squares(squares.get().into());
    }
    for place in places() {
        // Places are numbered along the routes, so a first visit comes before its second.
        if layout.twins[place.index()] > place {
            board = board.with_second_visit(place, layout.twins[place.index()]);
        }
        if layout.is_pinned(place) {
            board = board.with_pinning(layout.pins[place.index()], place);
        }
        let jump = specials.jumps.iter().find_map(|jumps| jumps[place.index()]);
        if let Some(target) =
            jump.filter(|_| board.site(place).marking().is_none() && sweeping(place).is_none())
        {
            board = board.with_jump(place, target);
        }
    }
    for seat in layout
        .seats()
        .filter(|&seat| layout.course(seat).lines.len() > 1 || file.hit == Hit::Pin)
    {
        let steps = layout
            .course(seat)
            .lines
            .iter()
            .flat_map(|line| line.windows(2));
        // A pawn that is pinned has as far to go as one on its square.
        let from_both = |pair: &[Place]| {
            let pinned = Some(layout.pins[pair[0].index()]).filter(|&place| place != pair[0]);
            let to = pair[1];
            [pair[0]]
                .into_iter()
                .chain(pinned)
                .map(move |from| (from, to))
        };
        board = board.with_edges(seat, steps.flat_map(from_both));
    }
    board
}
