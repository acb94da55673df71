//! The board as it is drawn, whether or not it can be played.

use raceboard_core::{Colour, Seat};
use raceboard_described::drawing::Cell;
use schemars::JsonSchema;
use serde::Serialize;

use super::sketch::{self, Frame, Sketch};
use super::{Draft, Mistake, Tool, Words, stamps};

/// The words whose mistakes are those of squares.
const OF_SQUARES: [&str; 6] = ["board", "route", "copy", "forks", "ring", "squares"];

/// What there is to draw on.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Canvas {
    /// Its columns and rows.
    pub size: Cell,
    /// The cells that are not empty.
    pub tiles: Vec<Tile>,
    /// The first side's route and forks.
    lines: Vec<Vec<Cell>>,
    /// The other sides' routes.
    copies: Vec<Vec<Cell>>,
    /// The two ends of each ladder and snake, and whether it leads forward.
    jumps: Vec<(Cell, Cell, bool)>,
    /// What can be drawn with.
    pub tools: Vec<ToolRow>,
    /// Why some tools are missing, if they are.
    note: Option<&'static str>,
}

/// A square, a Start or a Home.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Tile {
    /// Where it is.
    pub at: Cell,
    /// What is written on it.
    pub label: String,
    /// For a Start or a Home, the last of its cells.
    to: Option<Cell>,
    /// Whether it is another side's.
    is_copy: bool,
    glyph: Option<char>,
    tint: Option<Colour>,
    /// The titles of its kinds.
    kinds: Vec<String>,
    /// Whether the mistake is here.
    pub is_wrong: bool,
}

/// A tool, with its name and how it is used.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ToolRow {
    /// Which it is.
    pub tool: Tool,
    label: String,
    help: &'static str,
}

/// Whether a mistake names a cell, by what is written there or by its row and place in that.
fn blames(mistake: &Mistake, sketch: &Sketch, cell: Cell) -> bool {
    let (column, row) = (
        cell.0.wrapping_sub(sketch.origin.0),
        cell.1.wrapping_sub(sketch.origin.1),
    );
    let place = format!("row {}, cell {}", u32::from(row) + 1, u32::from(column) + 1);
    let text = mistake.text.to_lowercase();
    let names_place = text
        .split(&place)
        .skip(1)
        .any(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()));
    let names_it = sketch
        .square(cell)
        .is_some_and(|name| text.contains(&format!("`{name}`")));
    OF_SQUARES.iter().any(|&word| mistake.is_within(&[word])) && (names_place || names_it)
}

impl Canvas {
    pub(super) fn of(draft: &Draft, frame: Frame) -> Self {
        let words = draft.words().cloned().unwrap_or_default();
        let sketch = Sketch::read(&words, frame);
        let kinds = stamps::kinds(&words);
        let cells = sketch::by_name(&sketch.names);
        let cell_of = |name: &str| cells.get(name).copied();
        let step = |cell| sketch.route.iter().position(|&own| own == cell);
        let jump = |name: &String| {
            let (from, to) = name.split_once('>')?;
            let (from, to) = cell_of(from).zip(cell_of(to))?;
            Some((from, to, step(from) < step(to)))
        };
        let copies = Vec::from_iter(sketch.route.iter().map(|&cell| sketch.copies(cell)));
        let route_of = |side: usize| Vec::from_iter(copies.iter().map(|cells| cells[side]));
        let note = sketch::why_fixed(&words);
        // An arm has only a part of the route.
        let lines = [&sketch.route]
            .into_iter()
            .chain(&sketch.forks)
            .filter(|_| words.get("arms").is_none());
        Self {
            size: sketch.size,
            tiles: [pools(&sketch), squares(draft, &sketch, &kinds)].concat(),
            lines: lines.cloned().collect(),
            copies: (0..copies.first().map_or(0, Vec::len))
                .map(route_of)
                .collect(),
            jumps: kinds
                .iter()
                .flat_map(|(_, at)| at)
                .filter_map(jump)
                .collect(),
            tools: tools(&words, note.is_some()),
            note,
        }
    }
}

fn squares(draft: &Draft, sketch: &Sketch, kinds: &[(String, Vec<String>)]) -> Vec<Tile> {
    let originals = sketch.originals();
    let board = draft.rules().ok().map(|rules| &rules.spec().board);
    let tile = |at: Cell| {
        let is_wrong = draft
            .rules()
            .is_err_and(|mistake| blames(mistake, sketch, at));
        let own = sketch.square(at);
        let copied = || sketch.names.get(originals.get(&at).unwrap_or(&at));
        let is_drawn = sketch.names.contains_key(&at) && !sketch.is_pool(at);
        let name = own
            .or_else(copied)
            .filter(|_| is_drawn)
            .cloned()
            .or(is_wrong.then(String::new))?;
        let kinds = kinds.iter().filter(|(_, at)| at.contains(&name));
        let kinds = Vec::from_iter(kinds.map(|(title, _)| title.clone()));
        let site = board.and_then(|board| Some(board.site(board.find(Seat(0), &name)?)));
        let site = site.filter(|_| !kinds.is_empty());
        let glyph = site.and_then(|site| site.marking()).map(|mark| mark.glyph);
        Some(Tile {
            at,
            to: None,
            is_copy: own.is_none(),
            glyph: glyph.or(kinds.first().and_then(|title| title.chars().next())),
            tint: site.and_then(|site| site.tint),
            label: name,
            kinds,
            is_wrong,
        })
    };
    let cells =
        (0..sketch.size.1).flat_map(|row| (0..sketch.size.0).map(move |column| (column, row)));
    cells.filter_map(tile).collect()
}

/// Each Start and Home, and the other sides' copies that lie elsewhere.
fn pools(sketch: &Sketch) -> Vec<Tile> {
    let mut tiles = Vec::new();
    for (name, own) in sketch::pools(&sketch.names) {
        let copies = sketch.copies(own.0).into_iter().zip(sketch.copies(own.1));
        let copies = copies
            .filter_map(|(one, other)| sketch::corners([one, other]))
            .filter(|&copy| copy != own);
        tiles.extend([own].into_iter().chain(copies).map(|(at, to)| Tile {
            at,
            to: Some(to),
            label: name.clone(),
            is_copy: (at, to) != own,
            ..Tile::default()
        }));
    }
    tiles
}

fn tools(words: &Words, is_fixed: bool) -> Vec<ToolRow> {
    let stamps = stamps::titles(words).into_iter().map(Tool::Stamp);
    let all = [Tool::Route, Tool::Eraser, Tool::Ladder]
        .into_iter()
        .chain(stamps)
        .chain([Tool::ShortCut, Tool::Start, Tool::Home]);
    let row = |tool: Tool| {
        let (label, help) = tool.words();
        ToolRow {
            label: label.to_owned(),
            help,
            tool,
        }
    };
    all.filter(|tool| !(is_fixed && tool.reshapes()))
        .map(row)
        .collect()
}
