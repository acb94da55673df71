//! A verdict in plain words, and as marks on the board.

use std::collections::BTreeMap;

use raceboard_core::text::list;
use raceboard_core::{Colour, Kind, Place, Seat, Spec, Team};
use raceboard_play::RuleSet;
use raceboard_play::arena::{Interval, Survey};
use schemars::JsonSchema;
use serde::Serialize;

use super::remedies::{Ailment, TOLERANCE, differ};
use super::verdict::{Verdict, Work};
use crate::words::{narrate, welcome};

/// Players who judge the opening so far outside what their own games show have more to learn.
const SELF_DOUBT: f64 = 0.005;
/// A square is hardly visited if it has less than this share of an average square's landings.
const HARDLY: f64 = 0.03;
/// The most squares that a sentence names.
const MOST_NAMED: usize = 6;
const MOST_REMEDIES: usize = 4;

/// What is known so far of whether a game is a good one.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Findings {
    /// Whether it is still being worked out.
    pub is_running: bool,
    /// Whether there is nothing left to work out.
    pub is_complete: bool,
    /// What is being done, or has been.
    pub status: String,
    /// How far learning has come, while that goes on.
    progress: Option<f64>,
    /// The answer in a few words.
    pub headline: String,
    /// Each team's share of the wins.
    pub shares: Vec<ShareRow>,
    /// Whether the players are too weak for those to be trusted.
    pub is_doubtful: bool,
    /// Why the answer can be trusted more than usual, or less.
    pub trust: Option<&'static str>,
    /// The rest, a sentence each.
    pub sentences: Vec<String>,
    /// The same figures beside those of the rules before the last change.
    pub comparisons: Vec<String>,
    /// The squares where pawns are hit, each with its share of the most on any.
    hits: Vec<(Place, f64)>,
    /// Those that pawns hardly ever land on.
    unvisited: Vec<Place>,
    /// The changes that measurably help: each with its number, what it is and what it does.
    pub remedies: Vec<(usize, String, String)>,
}

/// One team's share.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ShareRow {
    name: String,
    colour: Colour,
    /// The share, in words.
    text: String,
    /// The lower end of its 95% interval, the estimate and the upper end.
    pub range: [f64; 3],
}

fn team_name(spec: &Spec, team: Team) -> String {
    list(
        spec.members(team).map(|seat| spec.sides[seat.index()].name),
        "and",
    )
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn share_row(spec: &Spec, team: Team, Interval { value, low, high }: Interval) -> ShareRow {
    let text = match high > low {
        true => format!("{} ± {:.1}", percent(value), 50.0 * (high - low)),
        false => format!("{:.1}%", 100.0 * value),
    };
    let seat = spec.members(team).next().unwrap_or(Seat(0));
    ShareRow {
        name: team_name(spec, team),
        colour: spec.sides[seat.index()].colour,
        text,
        range: [low, value, high],
    }
}

fn headline(spec: &Spec, survey: &Survey, is_sharp: bool) -> String {
    let shares = survey.shares();
    let even = 1.0 / shares.len() as f64;
    let complaint = |ailment| match ailment {
        Ailment::Drags => "It drags.".to_owned(),
        Ailment::Unfair(team) => {
            let how = if shares[team.index()].value > even {
                "often"
            } else {
                "seldom"
            };
            let wins = if spec.members(team).count() > 1 {
                "win"
            } else {
                "wins"
            };
            format!("{} {wins} too {how}.", team_name(spec, team))
        }
    };
    let is_close = |share: &Interval| (share.value - even).abs() <= TOLERANCE;
    match Vec::from_iter(Ailment::all(survey).into_iter().map(complaint)).join(" ") {
        complaints if !complaints.is_empty() && is_sharp => complaints,
        // Figures that are looked at as they come in stray far more often than one time in twenty.
        complaints if !complaints.is_empty() => "It is too early to say.".to_owned(),
        _ if is_sharp && shares.iter().all(is_close) => "It is fair.".to_owned(),
        _ => "No side is clearly favoured so far.".to_owned(),
    }
}

fn length(survey: &Survey) -> Vec<String> {
    let usual = format!("A game takes {}.", welcome::length(survey.minutes.value()));
    let stalled = format!(
        "{} of {} games had not ended after {} turns.",
        survey.unfinished,
        survey.games,
        Survey::LONGEST_GAME
    );
    let all = [
        (survey.finished() > 0, usual),
        (survey.unfinished > 0, stalled),
    ];
    all.into_iter()
        .filter_map(|(holds, sentence)| holds.then_some(sentence))
        .collect()
}

fn luck(rules: &RuleSet, survey: &Survey) -> Option<String> {
    if !rules.has_decisions() {
        return Some("It is all luck: nobody ever has a choice.".to_owned());
    }
    let skill = Some(survey.skill.value()).filter(|_| survey.skill.count() > 0)?;
    let kind = match skill {
        ..0.15 => "It is nearly all luck",
        ..0.35 => "Luck counts for more than skill",
        ..0.55 => "Luck and skill both count",
        _ => "Skill counts for more than luck",
    };
    Some(format!(
        "{kind}: choices make {} of what decides a game.",
        percent(skill)
    ))
}

/// The sum of some counts for each square that a seat can come to.
fn by_square(spec: &Spec, counts: &[u64]) -> BTreeMap<Place, u64> {
    let mut sums = BTreeMap::new();
    for ((place, site), count) in spec.board.sites().zip(counts) {
        if site.kind == Kind::Square
            && spec
                .seats()
                .any(|seat| spec.board.step(seat, place).is_some())
        {
            *sums.entry(spec.board.cell(place)).or_default() += count;
        }
    }
    sums
}

fn squares(spec: &Spec, places: impl IntoIterator<Item = Place>) -> String {
    let mut names = Vec::new();
    for name in places
        .into_iter()
        .map(|place| spec.board.name(place).to_owned())
    {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let more = names.len().saturating_sub(MOST_NAMED);
    names.truncate(MOST_NAMED);
    names.extend((more > 0).then(|| format!("{more} more")));
    list(names, "and")
}

fn comparisons(spec: &Spec, before: &Survey, now: &Survey) -> Vec<String> {
    const FIGURES: usize = 3;
    let compare = |name: &str, figure: fn(&Survey) -> Interval, shown: fn(f64) -> String| {
        let [old, new] = [before, now].map(figure);
        let [was, is] = [old.value, new.value].map(shown);
        match differ(old, new, FIGURES) {
            _ if was == is => format!("{name} is still {is}."),
            true => format!("{name} was {was}, and is now {is}. The difference is real."),
            false => format!("{name} was {was}, and is now {is}. That may be chance."),
        }
    };
    let mut sentences = Vec::new();
    if before.finished().min(now.finished()) < 2 {
        return sentences;
    }
    if before.shares().len() == now.shares().len() {
        let name = format!("The share of wins for {}", team_name(spec, Team(0)));
        sentences.push(compare(&name, |it| it.shares()[0], percent));
    }
    let minutes = |minutes| format!("{minutes:.1} minutes");
    sentences.push(compare("The length", |it| it.minutes.interval(), minutes));
    if [before, now]
        .iter()
        .all(|it| it.skill.count() > 1 && it.skill.value() > 0.0)
    {
        sentences.push(compare(
            "The part that choices play",
            |it| it.skill.interval(),
            percent,
        ));
    }
    sentences
}

fn status(verdict: &Verdict) -> String {
    let games = verdict.survey().map_or(0, |survey| survey.games);
    let tries = verdict.tries();
    match (verdict.work(), &verdict.failure) {
        (_, Some(failure)) => narrate::sentence(failure),
        (None, _) if tries > 0 && verdict.helpful().is_empty() => {
            format!("From {games} games. None of {tries} small changes measurably helped.")
        }
        (None, _) => format!("From {games} games between computers."),
        _ if !verdict.is_running() => format!("Stopped after {games} games."),
        (Some(Work::Trial(index)), _) => format!(
            "Trying small changes that may help: {} of {tries}...",
            index + 1
        ),
        (Some(Work::Rough), _) => "Playing the first games...".to_owned(),
        _ if games == 0 => "The computer is learning your game...".to_owned(),
        _ => format!("{games} games so far..."),
    }
}

impl Findings {
    pub(super) fn of(rules: &RuleSet, verdict: &Verdict, before: Option<&Verdict>) -> Self {
        let mut findings = Self {
            is_running: verdict.is_running(),
            is_complete: verdict.work().is_none(),
            status: status(verdict),
            progress: verdict.learning(),
            ..Self::default()
        };
        if let Some(survey) = verdict.survey().or(verdict.rough()) {
            findings.tell(rules, survey, verdict.is_sharp());
            findings.mark(rules.spec(), survey);
        }
        if let Some((before, now)) = before.and_then(Verdict::survey).zip(verdict.survey()) {
            findings.comparisons = comparisons(rules.spec(), before, now);
        }
        for (index, ailment, after) in verdict.helpful().into_iter().take(MOST_REMEDIES) {
            let effect = match ailment {
                Ailment::Drags => format!(
                    "A game then takes {}.",
                    welcome::length(after.minutes.value())
                ),
                Ailment::Unfair(team) => {
                    let share = percent(after.shares()[team.index()].value);
                    format!(
                        "The share of wins for {} is then {share}.",
                        team_name(rules.spec(), team)
                    )
                }
            };
            findings.remedies.extend(
                verdict
                    .remedy(index)
                    .map(|remedy| (index, remedy.text.clone(), effect)),
            );
        }
        findings
    }

    fn tell(&mut self, rules: &RuleSet, survey: &Survey, is_sharp: bool) {
        let (spec, shares) = (rules.spec(), survey.shares());
        let is_borne_out = |(share, opinion): (&Interval, &f64)| {
            (share.low - SELF_DOUBT..=share.high + SELF_DOUBT).contains(opinion)
        };
        let has_learned =
            !survey.opinion.is_empty() && shares.iter().zip(&survey.opinion).all(is_borne_out);
        self.is_doubtful = rules.has_decisions() && !has_learned;
        self.headline = headline(spec, survey, is_sharp);
        if survey.finished() > 0 {
            self.shares = (0..)
                .map(Team)
                .zip(shares)
                .map(|(team, share)| share_row(spec, team, share))
                .collect();
        }
        self.trust = match (survey.is_exact, self.is_doubtful) {
            (true, _) => Some(
                "The game is small enough to solve, so these shares are those of perfect play.",
            ),
            (_, true) => Some("The computer still plays this game too weakly to be sure of that."),
            _ => None,
        };
        self.sentences.extend(length(survey));
        self.sentences.extend(luck(rules, survey));
    }

    fn mark(&mut self, spec: &Spec, survey: &Survey) {
        let [landings, hits] =
            [&survey.landings, &survey.hits].map(|counts| by_square(spec, counts));
        let usual = landings.values().sum::<u64>() as f64 / landings.len().max(1) as f64;
        let is_rare = |&(_, &count): &(&Place, &u64)| (count as f64) < HARDLY * usual;
        self.unvisited = landings
            .iter()
            .filter(is_rare)
            .map(|(&place, _)| place)
            .collect();
        let mut hits = Vec::from_iter(hits.into_iter().filter(|&(_, count)| count > 0));
        hits.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        self.hits = hits
            .iter()
            .map(|&(place, count)| (place, count as f64 / hits[0].1 as f64))
            .collect();

        let a_game = hits.iter().map(|&(_, count)| count).sum::<u64>() as f64 / survey.games as f64;
        self.sentences.push(match hits.is_empty() {
            true => "No pawn is ever hit.".to_owned(),
            false => format!(
                "Pawns are hit {a_game:.1} times a game, most often on {}.",
                squares(spec, hits.iter().take(3).map(|&(place, _)| place))
            ),
        });
        self.sentences.push(match self.unvisited.is_empty() {
            true => "Every square is visited.".to_owned(),
            false => format!(
                "Hardly anybody lands on {}.",
                squares(spec, self.unvisited.iter().copied())
            ),
        });
    }
}
