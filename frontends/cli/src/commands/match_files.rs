//! What a match writes as it goes: a row and a save for each game, and its checkpoint.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use raceboard_core::record::Record;
use raceboard_core::text::printable;
use raceboard_play::Error;
use raceboard_play::arena::{Checkpoint, Ending, Match, Observer, PlayedGame, Results};

const HEADER: &str = "game,rules,seed,seat_0,seat_1,seat_2,seat_3,ending,winning_team,winner,moves";
/// The seats of that header. A match with more has their columns last, so that every other stays where it is.
const USUAL_SEATS: usize = 4;

pub(super) struct MatchFiles<'a> {
    pub(super) sheet: Option<Sheet<'a>>,
    pub(super) records: Option<&'a Path>,
    pub(super) checkpoint: Checkpoint,
}

fn refuse(path: &Path, problem: &str) -> Error {
    Error::Input(format!("{}: {problem}", printable(&path.to_string_lossy())))
}

pub(super) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Error {
    |cause| Error::Write {
        path: path.to_owned(),
        cause,
    }
}

/// Refuses a file that is there, unless it begins as `what` does.
pub(super) fn check_start(path: &Path, header: &str, what: &str) -> Result<(), Error> {
    let mut start = Vec::new();
    if path.is_file() {
        let read = File::open(path)
            .and_then(|file| file.take(header.len() as u64).read_to_end(&mut start));
        read.map_err(writing(path))?;
    }
    if !header.as_bytes().starts_with(&start) {
        let problem = format!(
            "it exists and is not {what}, so it will not be overwritten without --overwrite"
        );
        return Err(refuse(path, &problem));
    }
    Ok(())
}

/// Refuses a folder with any game that this match would not write itself. Its other shards may be there.
pub(super) fn check_records(folder: &Path, plan: &Match, results: &Results) -> Result<(), Error> {
    for path in fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
    {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let number = name
            .strip_prefix("game-")
            .and_then(|rest| rest.strip_suffix(".json")?.parse().ok());
        let Some(number) = number else { continue };
        let bytes = fs::read(&path).map_err(writing(&path))?;
        // A kill leaves at most one file empty, and that is no loss.
        let is_ours =
            |record: Record| record.draw.is_none() && plan.has_game(results, number, &record);
        if !bytes.is_empty() && !Record::parse(&bytes).is_ok_and(is_ours) {
            return Err(refuse(
                &path,
                "it is no game of this match, so it will not be overwritten or mixed with them. Name another folder, or add --overwrite",
            ));
        }
    }
    Ok(())
}

impl MatchFiles<'_> {
    pub(super) fn flush(&mut self) -> Result<(), Error> {
        let Some(Sheet {
            path,
            writer: Some(writer),
            ..
        }) = &mut self.sheet
        else {
            return Ok(());
        };
        writer.flush().map_err(writing(path))
    }
}

impl Observer for MatchFiles<'_> {
    fn game(&mut self, game: PlayedGame) -> Result<(), Error> {
        if let (Some(folder), Some(record)) = (self.records, &game.record) {
            let path = folder.join(format!("game-{:06}.json", game.number));
            fs::create_dir_all(folder)
                .and_then(|()| fs::write(&path, record.write()))
                .map_err(writing(&path))?;
        }
        self.sheet.as_mut().map_or(Ok(()), |sheet| {
            sheet.add(&game).map_err(writing(sheet.path))
        })
    }

    fn checkpoint(&mut self, results: &Results) -> Result<(), Error> {
        if !self.checkpoint.is_due() {
            return Ok(());
        }
        // The rows go first, so that there are never fewer than the checkpoint counts.
        self.flush()?;
        self.checkpoint.checkpoint(results)
    }
}

/// The CSV file. A new one is opened at the first game, so that a match that is refused overwrites nothing.
pub(super) struct Sheet<'a> {
    path: &'a Path,
    /// The most seats of any game.
    seats: usize,
    writer: Option<csv::Writer<File>>,
}

impl<'a> Sheet<'a> {
    /// A sheet that begins at its header. It replaces an earlier one, but no other file unless told to.
    pub(super) fn new(path: &'a Path, plan: &Match, overwrite: bool) -> Result<Self, Error> {
        if !overwrite {
            check_start(path, HEADER, "the CSV of a match")?;
        }
        let seats = plan.rules.iter().map(|rules| rules.spec().sides.len());
        Ok(Self {
            path,
            seats: seats.max().unwrap_or(0),
            writer: None,
        })
    }

    /// Goes on after the rows of so many `games`, and drops any that were written after the checkpoint.
    pub(super) fn skip(&mut self, games: u64) -> Result<(), Error> {
        if games == 0 {
            return Ok(());
        }
        let lacking = || {
            refuse(
                self.path,
                &format!("it lacks the rows of the {games} games so far"),
            )
        };
        let mut lines = BufReader::new(
            File::options()
                .read(true)
                .write(true)
                .open(self.path)
                .map_err(|_| lacking())?,
        );
        let mut length = 0;
        for _ in 0..=games {
            match lines.skip_until(b'\n').map_err(writing(self.path))? {
                0 => return Err(lacking()),
                bytes => length += bytes as u64,
            }
        }
        let mut file = lines.into_inner();
        file.set_len(length)
            .and_then(|()| file.seek(io::SeekFrom::End(0)))
            .map_err(writing(self.path))?;
        self.writer = Some(csv::Writer::from_writer(file));
        Ok(())
    }

    fn add(&mut self, game: &PlayedGame) -> io::Result<()> {
        let writer = match &mut self.writer {
            Some(writer) => writer,
            slot => {
                let writer = slot.insert(csv::Writer::from_path(self.path)?);
                let more = (USUAL_SEATS..self.seats).map(|seat| format!("seat_{seat}"));
                writer.write_record(HEADER.split(',').map(String::from).chain(more))?;
                writer
            }
        };
        Ok(writer.write_record(row(game, self.seats))?)
    }
}

fn row(game: &PlayedGame, seats: usize) -> Vec<String> {
    // A spreadsheet takes a cell that begins with one of these for a formula.
    let text = |text: &str| {
        if text.trim_start().starts_with(['=', '+', '-', '@']) {
            format!("'{text}")
        } else {
            text.to_owned()
        }
    };
    let ending = match game.ending {
        Ending::Won(_) => "won".to_owned(),
        Ending::Unfinished => "unfinished".to_owned(),
        Ending::Forfeit(seat, fault, _) => format!("seat {} forfeits: {fault}", seat.0),
    };
    let player = |seat: usize| text(game.seats.get(seat).unwrap_or(&""));
    let team = game.winner.map_or(String::new(), |team| team.0.to_string());
    let winner = game
        .winner
        .and_then(|team| game.rules.spec().members(team).next())
        .map_or("", |seat| game.seats[seat.index()]);
    let start = [
        game.number.to_string(),
        text(game.rules.id()),
        game.seed.to_string(),
    ];
    start
        .into_iter()
        .chain((0..USUAL_SEATS).map(player))
        .chain([ending, team, text(winner), game.moves.to_string()])
        .chain((USUAL_SEATS..seats).map(player))
        .collect()
}
