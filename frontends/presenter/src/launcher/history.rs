//! How each person has done in each game, and whether they are getting better.

use std::collections::BTreeMap;

use raceboard_core::text::{count, list, printable};
use raceboard_play::coach::{Accuracy, History, PastGame, PastSeat};
use raceboard_play::{Level, Player, Settings};
use schemars::JsonSchema;
use serde::Serialize;

use crate::words::narrate;

/// How many of the latest games say how well somebody plays now.
const RECENT: usize = 10;
/// The most games that are listed. The chart has them all.
const MOST_LISTED: usize = 100;

/// The history, a page for each person and game.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct HistoryView {
    /// The pages, the one with the latest game first.
    pub pages: Vec<Progress>,
    /// Anything that is wrong with the file.
    pub warning: Option<String>,
}

/// One person's games of one kind.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Progress {
    /// Whose they are.
    pub name: String,
    /// The game.
    pub game: String,
    /// Their results against each kind of opponent.
    pub results: Vec<Results>,
    /// The points lost in an average decision, in each game that was marked, oldest first.
    pub points: Vec<f64>,
    /// Whether those are falling, in a sentence.
    pub trend: Option<String>,
    /// The level that would give them a fair game.
    pub level: Option<String>,
    /// The same in a sentence.
    pub advice: Option<String>,
    /// The latest games, newest first.
    pub games: Vec<GameRow>,
}

/// Wins against one kind of opponent.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Results {
    /// A level, `people`, or `earlier games` for those that only the tally knows.
    pub against: String,
    /// Games won.
    pub wins: u64,
    /// Games finished.
    pub games: u64,
}

/// A finished game, as one of its people played it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct GameRow {
    /// When it ended, in seconds since 1970.
    pub ended: u64,
    /// The rule set, by its id.
    pub rules: String,
    /// The same in plain words.
    pub variant: String,
    /// The opponents.
    pub against: String,
    /// Whether they won.
    pub won: bool,
    /// The points that they lost in an average decision.
    pub points: Option<f64>,
}

/// What a player would call the rules with an id, whose file may be long gone.
fn variant_of(id: &str) -> String {
    let word = id.split(' ').next().unwrap_or_default();
    let name = word.split_once(':').map_or("home-made", |(_, name)| name);
    let changes = if id.contains('=') {
        ", house rules"
    } else {
        ""
    };
    narrate::capitalised(&printable(name)) + changes
}

/// A game, and a person's seat in it.
type Outing<'a> = (&'a PastGame, &'a PastSeat);

impl HistoryView {
    /// What to say while there are no pages.
    pub const EMPTY: &str =
        "No game has been finished yet. Each one that a person plays to its end is kept here.";

    /// Sorts the games by person and by game. The tally adds those from before the history began.
    pub fn new(history: &History, settings: &Settings) -> Self {
        let mut outings: BTreeMap<(String, String), Vec<Outing>> = BTreeMap::new();
        for (game, scores) in &settings.tally {
            let is_person = |who: &&String| who.parse::<Player>().is_err();
            for who in scores.keys().filter(is_person) {
                outings.entry((who.clone(), game.clone())).or_default();
            }
        }
        for game in &history.games {
            for seat in game.seats.iter().filter(|seat| seat.is_own()) {
                let key = (seat.name.clone(), game.game.clone());
                outings.entry(key).or_default().push((game, seat));
            }
        }
        let page = |((name, game), outings): (&(String, String), &Vec<Outing>)| {
            let mut page = Progress::new(name, game, outings);
            if let Some(score) = settings.tally.get(game).and_then(|scores| scores.get(name)) {
                page.add_earlier(score.wins, score.games);
            }
            page
        };
        let mut pages = Vec::from_iter(outings.iter().map(page));
        pages.sort_by_key(|page| std::cmp::Reverse(page.games.first().map(|game| game.ended)));
        Self {
            pages,
            warning: (history.damaged > 0).then(|| {
                format!(
                    "{} of the history cannot be read.",
                    count(history.damaged, "line")
                )
            }),
        }
    }
}

fn opponents<'a>(&(game, own): &Outing<'a>) -> impl Iterator<Item = &'a PastSeat> {
    game.seats.iter().filter(move |seat| seat.team != own.team)
}

/// The mean of a figure over all the decisions of some games.
fn mean(games: &[Accuracy], figure: impl Fn(&Accuracy) -> f64) -> f64 {
    let weight = |game: &Accuracy| f64::from(game.decisions);
    let sum: f64 = games.iter().map(|game| weight(game) * figure(game)).sum();
    sum / games.iter().map(weight).sum::<f64>().max(1.0)
}

fn trend(marked: &[Accuracy]) -> Option<String> {
    let span = (marked.len() / 2).min(RECENT);
    let points = |games| mean(games, Accuracy::points);
    match span {
        _ if marked.is_empty() => None,
        0 | 1 => Some(format!("{:.2} points lost a decision.", points(marked))),
        _ => Some(format!(
            "Points lost a decision: {:.2} in the first {span} games, {:.2} in the last {span}.",
            points(&marked[..span]),
            points(&marked[marked.len() - span..])
        )),
    }
}

impl Progress {
    fn new(name: &str, game: &str, outings: &[Outing]) -> Self {
        let marked = Vec::from_iter(outings.iter().filter_map(|(_, seat)| seat.accuracy));
        let recent = &marked[marked.len().saturating_sub(RECENT)..];
        let nearest = mean(recent, |game| game.level).round() as usize;
        let level = Level::ALL.get(nearest).filter(|_| !recent.is_empty());
        let level = level.map(|&level| Player::Level(level).to_string());
        let row = |outing: &Outing| GameRow {
            ended: outing.0.ended,
            rules: outing.0.rules.clone(),
            variant: variant_of(&outing.0.rules),
            against: list(opponents(outing).map(|seat| &seat.name), "and"),
            won: outing.1.won,
            points: outing.1.accuracy.as_ref().map(Accuracy::points),
        };
        Self {
            name: printable(name),
            game: narrate::capitalised(&printable(game)),
            results: results(outings),
            points: marked.iter().map(Accuracy::points).collect(),
            trend: trend(&marked),
            advice: level.as_ref().map(|level| {
                let games = count(recent.len(), "game");
                format!("Try {level}: it loses about as much as the last {games} did.")
            }),
            level,
            games: outings.iter().rev().take(MOST_LISTED).map(row).collect(),
        }
    }

    /// Adds whatever a tally of so many `wins` and `games` has beyond the history.
    fn add_earlier(&mut self, wins: u64, games: u64) {
        let known = |figure: fn(&Results) -> u64| self.results.iter().map(figure).sum();
        let earlier = Results {
            against: "earlier games".to_owned(),
            wins: wins.saturating_sub(known(|results| results.wins)),
            games: games.saturating_sub(known(|results| results.games)),
        };
        self.results.extend((earlier.games > 0).then_some(earlier));
    }
}

/// Each game counts once, under the strongest computer that was among the opponents.
fn results(outings: &[Outing]) -> Vec<Results> {
    let levels = Level::ALL.map(|level| Player::Level(level).to_string());
    let mut results: BTreeMap<(Option<usize>, &str), (u64, u64)> = BTreeMap::new();
    for outing in outings {
        let computers = opponents(outing).filter(|seat| !seat.human);
        let ranked =
            computers.map(|seat| (levels.iter().position(|it| *it == seat.name), &*seat.name));
        let (wins, games) = results
            .entry(ranked.max().unwrap_or((None, "people")))
            .or_default();
        *wins += u64::from(outing.1.won);
        *games += 1;
    }
    let row = |((_, against), (wins, games)): ((_, &str), _)| Results {
        against: against.to_owned(),
        wins,
        games,
    };
    results.into_iter().map(row).collect()
}
