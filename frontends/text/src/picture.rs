//! Styled characters as a picture, for the manual and for notebooks.

use raceboard_core::{Position, Seat, Spec};
use raceboard_play::Theme;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use ratatui::widgets::Widget;

use crate::{BoardView, Colours, Geometry, Look, Terminal, print};

/// The size of a character, in pixels.
const CELL: (f32, f32) = (10.0, 20.0);

fn look(colours: Colours) -> Look {
    let terminal = Terminal {
        colours,
        unicode: true,
        small_font: false,
        light: false,
    };
    Look::new(terminal, Theme::Auto, false)
}

/// Points are numbered as the first seat sees them, which is how moves and positions name them.
fn view<'a>(spec: &'a Spec, title: &'a str, position: Position, look: Look) -> BoardView<'a> {
    let geometry = Geometry::for_lines(&spec.board);
    BoardView::new(spec, title, position, geometry, look).seen_by(Seat(0))
}

/// A position's board as lines without colour.
pub fn board_text(spec: &Spec, title: &str, position: Position) -> String {
    let (geometry, look) = (Geometry::for_lines(&spec.board), look(Colours::None));
    let view = view(spec, title, position, look);
    let mut text = Vec::new();
    // Writing to memory cannot fail.
    let _ = print(&mut text, view, geometry.size(), look);
    String::from_utf8_lossy(&text).into_owned()
}

/// The same as a picture.
pub fn board_svg(spec: &Spec, title: &str, position: Position) -> String {
    let (geometry, look) = (Geometry::for_lines(&spec.board), look(Colours::True));
    let mut screen = Buffer::empty(Rect::from(geometry.size()));
    screen.set_style(screen.area, look.base());
    view(spec, title, position, look).render(screen.area, &mut screen);
    svg(&screen)
}

fn hex(colour: Color) -> String {
    match colour {
        Color::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => "none".to_owned(),
    }
}

/// The part of its cell that a block or a rule fills. They are drawn as shapes, since no font fills a cell of any
/// given size exactly.
fn filled_by(symbol: &str) -> Option<[f32; 4]> {
    Some(match symbol {
        "▀" => [0.0, 0.0, 1.0, 0.5],
        "▌" => [0.0, 0.0, 0.5, 1.0],
        "▐" => [0.5, 0.0, 0.5, 1.0],
        "─" => [0.0, 0.5, 1.0, 0.05],
        _ => {
            let eighths = "▁▂▃▄▅▆▇"
                .chars()
                .position(|block| symbol.starts_with(block))?;
            let height = (eighths + 1) as f32 / 8.0;
            [0.0, 1.0 - height, 1.0, height]
        }
    })
}

fn rectangle([x, y, width, height]: [f32; 4], colour: Color) -> String {
    let [x, y, width, height] = [x * CELL.0, y * CELL.1, width * CELL.0, height * CELL.1];
    let fill = hex(colour);
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{fill}\"/>\n")
}

/// A screen in true colours as an SVG document.
pub fn svg(screen: &Buffer) -> String {
    let width = f32::from(screen.area.width) * CELL.0;
    let height = f32::from(screen.area.height) * CELL.1;
    let mut shapes = String::new();
    let mut letters = String::new();
    let rows = screen.content.chunks(screen.area.width.into());
    for (row, cells) in (0u16..).map(f32::from).zip(rows) {
        let mut column = 0.0;
        for run in cells.chunk_by(|a, b| a.style() == b.style()) {
            shapes += &rectangle([column, row, run.len() as f32, 1.0], run[0].bg);
            let mut places = Vec::new();
            let mut text = String::new();
            for symbol in run.iter().map(Cell::symbol) {
                if let Some([x, y, width, height]) = filled_by(symbol) {
                    shapes += &rectangle([column + x, row + y, width, height], run[0].fg);
                } else if symbol != " " {
                    places.push((column * CELL.0).to_string());
                    text += &symbol.replace('&', "&amp;").replace('<', "&lt;");
                }
                column += 1.0;
            }
            if !text.is_empty() {
                let is_bold = run[0].modifier.contains(Modifier::BOLD);
                let weight = if is_bold {
                    r#" font-weight="bold""#
                } else {
                    ""
                };
                let (x, y, ink) = (places.join(" "), (row + 0.75) * CELL.1, hex(run[0].fg));
                letters +=
                    &format!("<text x=\"{x}\" y=\"{y}\" fill=\"{ink}\"{weight}>{text}</text>\n");
            }
        }
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
         <g shape-rendering=\"crispEdges\">\n{shapes}</g>\n\
         <g font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"16\">\n{letters}</g>\n</svg>\n"
    )
}
