//! Everything that a page needs to draw a game that it has never seen: the board, the pawns and the dice.

use std::collections::BTreeSet;

use raceboard_core::{Arms, Colour, Face, Kind, Lots, Place, Position, Seat, Site, Spec, Team};
use raceboard_play::RuleSet;
use schemars::JsonSchema;
use serde::Serialize;

use crate::words::narrate;

/// What is in a game's box.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub(super) struct Equipment {
    title: String,
    columns: u8,
    rows: u8,
    /// Where the places really lie, if that is not on the grid.
    arms: Option<Arms>,
    material: Colour,
    /// By their numbers.
    squares: Vec<Square>,
    /// Every step that some pawn can take.
    steps: BTreeSet<(Place, Place)>,
    /// Those of them that are on no side's main route, where that forks.
    forks: BTreeSet<(Place, Place)>,
    sides: Vec<Pieces>,
    /// By their numbers.
    draws: Vec<DrawArt>,
    /// Each seat's pawns as a game begins.
    opening: Vec<Vec<Place>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
struct Square {
    /// What each seat calls it.
    names: Vec<String>,
    /// What is written on it. A side's own lane has only its numbers.
    label: String,
    kind: SquareKind,
    /// Its column, row, width and height.
    area: [u8; 4],
    owner: Option<Seat>,
    tint: Option<Colour>,
    /// The glyph of its sign, and the sign's name.
    mark: Option<(char, String)>,
    /// The place that is drawn for it, which is another if it is a second visit.
    cell: Place,
    /// Whether a pawn on it lies pinned under the others of that place.
    is_pinned: bool,
    /// The places of the slide that begins on it.
    slide: Vec<Place>,
    /// Where its ladder or snake ends, and whether that is a ladder.
    jump: Option<(Place, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum SquareKind {
    Square,
    Start,
    Home,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
struct Pieces {
    colour: Colour,
    team: Team,
}

/// How a draw looks on the table.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum DrawArt {
    /// So many two-sided things, of which some count.
    Lots {
        lots: Lots,
        up: u8,
        of: u8,
    },
    /// The pips of each die.
    Dice {
        pips: Vec<u8>,
    },
    /// A die with a number that pips cannot show.
    Number {
        face: String,
    },
    Card {
        face: String,
    },
}

/// Each seat's places.
pub(super) fn pawns(spec: &Spec, position: &Position) -> Vec<Vec<Place>> {
    spec.seats()
        .map(|seat| position.pawns(seat).to_vec())
        .collect()
}

impl Equipment {
    pub(super) fn of(rules: &RuleSet) -> Self {
        let spec = rules.spec();
        let board = &spec.board;
        let (columns, rows) = board.size();
        let (mut main, mut others) = (BTreeSet::new(), BTreeSet::new());
        for seat in spec.seats() {
            for &from in board.route(seat) {
                let onward = board.onward(seat, from).into_iter();
                let mut onward = onward.map(|to| (board.cell(from), board.cell(to)));
                main.extend(onward.next());
                others.extend(onward);
            }
        }
        let pieces = |side: &raceboard_core::Side| Pieces {
            colour: side.colour,
            team: side.team,
        };
        Self {
            title: rules.game_title().to_owned(),
            columns,
            rows,
            arms: board.arms().cloned(),
            material: board.material(),
            squares: board
                .sites()
                .map(|(place, site)| Square::of(spec, place, site))
                .collect(),
            steps: &main | &others,
            forks: &others - &main,
            sides: spec.sides.iter().map(pieces).collect(),
            draws: spec
                .chance
                .outcomes()
                .map(|(draw, _)| DrawArt::of(spec, draw))
                .collect(),
            opening: pawns(spec, &rules.referee().opening()),
        }
    }
}

impl Square {
    fn of(spec: &Spec, place: Place, site: &Site) -> Self {
        let board = &spec.board;
        let area = site.area;
        Self {
            names: spec
                .seats()
                .map(|seat| board.title_for(seat, place))
                .collect(),
            label: match board.title_for(Seat(0), place).rsplit_once(' ') {
                Some((_, number)) if site.kind == Kind::Square => number.to_owned(),
                _ => site.label.clone().unwrap_or_else(|| site.name.clone()),
            },
            kind: match site.kind {
                Kind::Square => SquareKind::Square,
                Kind::Start => SquareKind::Start,
                Kind::Home => SquareKind::Home,
            },
            area: [area.column, area.row, area.columns, area.rows],
            owner: site.owner,
            tint: site.tint,
            mark: site
                .marking()
                .map(|mark| (mark.glyph, mark.title.to_owned())),
            cell: board.cell(place),
            is_pinned: board.is_pinned(place),
            slide: site
                .link
                .map(|end| board.path(Seat(0), place, end))
                .unwrap_or_default(),
            jump: board.jump(place).zip(board.climbs(place)),
        }
    }
}

impl DrawArt {
    fn of(spec: &Spec, draw: raceboard_core::Draw) -> Self {
        let chance = &spec.chance;
        let face = narrate::face(spec, draw);
        match (&chance.outcome(draw).face, chance.dice(draw), face.parse()) {
            (&Face::Sticks { light, of }, ..) => Self::Lots {
                lots: chance.lots(),
                up: light,
                of,
            },
            (Face::Card(_), ..) => Self::Card { face },
            (Face::Die, [], Ok(pips @ 1..=6)) => Self::Dice { pips: vec![pips] },
            (Face::Die, [], _) => Self::Number { face },
            (Face::Die, pips, _) => Self::Dice {
                pips: pips.to_vec(),
            },
        }
    }
}
