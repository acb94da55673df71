//! Positions as other programs write them: eXtreme Gammon's XGID, and GNU Backgammon's position and match IDs.
//!
//! White is the player at the bottom in both. The cube and the score are written as at the start of a money game,
//! and are passed over when read.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use raceboard_core::{Draw, Identifier, Position, PositionError, Seat, Situation};

use crate::army::{BAR, OFF};
use crate::board::{THROWS, place};

const WHITE: Seat = Seat(0);
const RED: Seat = Seat(1);
const XGID: &str = "XGID=";
const POSITION_BYTES: usize = 10;
const MATCH_BYTES: usize = 9;
/// Where the fields of a match ID begin, in bits.
const CUBE_OWNER: u32 = 4;
const ON_ROLL: u32 = 6;
const GAME_STATE: u32 = 8;
const TO_DECIDE: u32 = 11;
const DICE: [u32; 2] = [15, 18];
const NO_JACOBY: u32 = 66;

/// What an identifier says.
#[derive(Default)]
struct Table {
    /// For each seat, its pawns by the pips that they have to go. Those that are off are not counted.
    pawns: [[u8; BAR as usize + 1]; 2],
    turn: Seat,
    /// Two zeros, if they have not been thrown.
    dice: [u8; 2],
}

pub(crate) fn write(position: &Position, draw: Option<Draw>) -> Vec<Identifier> {
    let count = |seat, pips| position.count(seat, place(seat, pips as u8)) as u8;
    let table = Table {
        pawns: [WHITE, RED].map(|seat| std::array::from_fn(|pips| count(seat, pips))),
        turn: position.turn,
        dice: draw.map_or([0, 0], |draw| THROWS[draw.index()].into()),
    };
    let forms = [
        ("XGID", table.xgid()),
        ("GNU Backgammon ID", table.gnu_id()),
    ];
    forms.map(|(title, text)| Identifier { title, text }).into()
}

/// Reads either for a game with so many `pawns` a side, unless the text is neither.
pub(crate) fn read(text: &str, pawns: usize) -> Option<Result<Situation, PositionError>> {
    let table = match text.split_at_checked(XGID.len()) {
        Some((prefix, fields)) if prefix.eq_ignore_ascii_case(XGID) => Table::from_xgid(fields),
        // A short form has commas, and JSON has braces.
        _ if text.contains([',', '{']) => return None,
        _ if text.split(':').count() > 2 && !text.contains(' ') => Table::from_xgid(text),
        _ => Table::from_gnu_id(text)?,
    };
    let table = table.map_err(|problem| PositionError::Unreadable(problem.to_owned()));
    Some(table.and_then(|table| table.situation(pawns)))
}

fn encode(bits: u128, bytes: usize) -> String {
    STANDARD_NO_PAD.encode(&bits.to_le_bytes()[..bytes])
}

fn decode(text: &str, bytes: usize) -> Option<u128> {
    let mut all = STANDARD_NO_PAD
        .decode(text)
        .ok()
        .filter(|all| all.len() == bytes)?;
    all.resize(size_of::<u128>(), 0);
    Some(u128::from_le_bytes(all.try_into().ok()?))
}

impl Table {
    fn situation(&self, pawns: usize) -> Result<Situation, PositionError> {
        let mut position = Position::default();
        position.turn = self.turn;
        for (seat, counts) in [WHITE, RED].into_iter().zip(&self.pawns) {
            let on_board: usize = counts.iter().map(|&count| usize::from(count)).sum();
            let Some(off) = pawns.checked_sub(on_board) else {
                let problem = format!("a side has {on_board} pawns, but these rules have {pawns}");
                return Err(PositionError::Impossible(problem));
            };
            let counts = (0..).zip(counts).map(|(pips, &count)| (pips, count.into()));
            for (pips, count) in counts.chain([(OFF, off)]) {
                (0..count).for_each(|_| position.add(seat, place(seat, pips)));
            }
        }
        let [first, second] = self.dice;
        let throw = THROWS
            .iter()
            .position(|&dice| dice == (first.max(second), first.min(second)));
        if throw.is_none() && self.dice != [0, 0] {
            return Err(PositionError::Unreadable(
                "its dice must be from 1 to 6".to_owned(),
            ));
        }
        Ok((position, throw.map(|index| Draw(index as u8))))
    }

    /// A letter for each point from White's side, between Red's bar and White's: `A` or `a` for one pawn, and so on.
    fn xgid(&self) -> String {
        let [white, red] = self.pawns;
        let letter = |point: usize| match (white[point], red[usize::from(BAR) - point]) {
            (count @ 1.., _) if point != usize::from(OFF) => char::from(b'A' - 1 + count),
            (_, count @ 1..) if point != usize::from(BAR) => char::from(b'a' - 1 + count),
            _ => '-',
        };
        let points = String::from_iter((0..=BAR.into()).map(letter));
        let turn = if self.turn == WHITE { 1 } else { -1 };
        let [high, low] = self.dice;
        format!("{XGID}{points}:0:0:{turn}:{high}{low}:0:0:0:0:10")
    }

    fn from_xgid(text: &str) -> Result<Self, &'static str> {
        let [points, _cube, _owner, turn, dice, ..] =
            Vec::from_iter(text.split(':').map(str::trim))[..]
        else {
            return Err("this XGID is cut short");
        };
        if points.len() != usize::from(BAR) + 1 {
            return Err("an XGID begins with 26 letters and dashes");
        }
        let mut table = Self::default();
        for (point, letter) in (0..).zip(points.bytes()) {
            match letter {
                b'-' => {}
                b'A'..=b'Z' if point != OFF => {
                    table.pawns[0][usize::from(point)] = letter - b'A' + 1
                }
                b'a'..=b'z' if point != BAR => {
                    table.pawns[1][usize::from(BAR - point)] = letter - b'a' + 1
                }
                _ => {
                    return Err(
                        "an XGID has a letter or a dash for each point, and each side on its own bar",
                    );
                }
            }
        }
        table.turn = match turn {
            "1" => WHITE,
            "-1" => RED,
            _ => return Err("the turn in an XGID is 1 or -1"),
        };
        table.dice = match *dice.as_bytes() {
            [first @ b'0'..=b'9', second @ b'0'..=b'9'] => [first - b'0', second - b'0'],
            // The cube has been turned, and so the dice have yet to be thrown.
            [b'D' | b'B' | b'R'] => [0, 0],
            _ => return Err("the dice in an XGID are two digits"),
        };
        Ok(table)
    }

    /// The side that waits comes first. Each has a 1 for each pawn and then a 0, from its ace point to its bar.
    fn gnu_id(&self) -> String {
        let mut position = 0;
        for side in [self.turn.index(), self.turn.index() ^ 1] {
            for &count in self.pawns[side][1..].iter().rev() {
                position = position << (count + 1) | ((1 << count) - 1);
            }
        }
        let mover = u128::from(self.turn == WHITE);
        let [high, low] = self.dice.map(u128::from);
        let state = 3 << CUBE_OWNER
            | mover << ON_ROLL
            | 1 << GAME_STATE
            | mover << TO_DECIDE
            | 1 << NO_JACOBY;
        let state = state | high << DICE[0] | low << DICE[1];
        format!(
            "{}:{}",
            encode(position, POSITION_BYTES),
            encode(state, MATCH_BYTES)
        )
    }

    /// Finds the IDs among the words of a text, since they are often copied with their labels. Without a match ID,
    /// White is to throw.
    fn from_gnu_id(text: &str) -> Option<Result<Self, &'static str>> {
        let words = || text.split([':', ' ', '\t', '\r', '\n']);
        let mut position = words().find_map(|word| decode(word, POSITION_BYTES))?;
        let mut table = Self::default();
        match words().find_map(|word| decode(word, MATCH_BYTES)) {
            Some(state) => {
                table.turn = if state >> ON_ROLL & 1 == 1 {
                    WHITE
                } else {
                    RED
                };
                table.dice = DICE.map(|die| (state >> die & 7) as u8);
            }
            None if words()
                .rfind(|word| !word.is_empty())
                .and_then(|last| decode(last, POSITION_BYTES))
                .is_none() =>
            {
                return Some(Err(
                    "the match ID after the position ID must have 12 characters",
                ));
            }
            None => {}
        }
        for side in [table.turn.index() ^ 1, table.turn.index()] {
            for count in &mut table.pawns[side][1..] {
                *count = position.trailing_ones() as u8;
                position >>= *count + 1;
            }
        }
        Some(Ok(table))
    }
}
