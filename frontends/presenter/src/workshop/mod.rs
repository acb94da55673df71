//! The workshop: making a game file by drawing, and finding out whether it is a good game.
//!
//! A draft is the text of its file and nothing else. Each [`Edit`] gives a new text, so the drawing, the controls and
//! the file cannot disagree, and undoing is going back to an earlier text.

mod canvas;
mod controls;
mod decks;
mod draft;
mod fields;
mod findings;
mod lists;
mod losses;
mod remedies;
mod sketch;
mod stamps;
mod strokes;
mod templates;
mod verdict;

use raceboard_described::drawing::Cell;
use raceboard_play::{Error, Registry, RuleSet};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

pub use canvas::Canvas;
pub use controls::{Control, Controls, Setting};
pub use draft::{Draft, Mistake};
pub use findings::Findings;
pub use strokes::Tool;
pub use templates::{Shape, copy_of};

use crate::job::{Answer, Found};
use crate::worker::Job;
use sketch::{Frame, Sketch};
use verdict::Verdict;

/// A game file's words.
type Words = Map<String, Value>;

/// The most bytes of earlier texts. Beyond them the oldest steps are joined, so that undoing still ends at the first.
const MOST_HISTORY: usize = 4 << 20;

/// One change to a draft. A path leads to a word of the file, as in `["again", "on"]`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub enum Edit {
    /// Drags a tool over some cells of the canvas, or taps one.
    Draw(Tool, Vec<Cell>),
    /// Gives a word the value with this number, of those that its control offers.
    Choose(Vec<String>, usize),
    /// Gives it a value that was typed. No text gives it its default.
    Type(Vec<String>, String),
    /// Adds an entry of this name, such as a card.
    Add(Vec<String>, String),
    /// Gives one another name.
    Rename(Vec<String>, String),
    /// Removes one.
    Remove(Vec<String>),
    /// Replaces the whole file.
    Text(String),
    /// Makes the change with this number, of those that the verdict has tried.
    Remedy(usize),
    /// Goes back one edit.
    Undo,
    /// Goes forward again.
    Redo,
}

/// One draft while it is open.
#[derive(Debug)]
pub struct Workshop {
    id: String,
    /// Where the draft is kept.
    registry: Registry,
    schema: Value,
    draft: Draft,
    earlier: Vec<String>,
    undone: Vec<String>,
    frame: Frame,
    verdict: Option<Verdict>,
    /// The last verdict on other rules that had something to say.
    before: Option<Verdict>,
}

fn refuse<T>(why: &str) -> Result<T, Error> {
    Err(Error::Input(why.to_owned()))
}

impl Workshop {
    /// Opens a draft, or a finished game of the user's own.
    pub fn open(registry: &Registry, id: &str) -> Result<Self, Error> {
        let text = registry.draft(id)?;
        Draft::check_size(&text)?;
        Ok(Self {
            id: id.to_owned(),
            schema: registry.game_file_schema()?,
            draft: Draft::new(registry, text),
            registry: registry.clone(),
            earlier: registry.step_back(id).into_iter().collect(),
            undone: Vec::new(),
            frame: Frame::default(),
            verdict: None,
            before: None,
        })
    }

    /// Begins a draft with some text, and keeps it.
    pub fn begin(registry: &Registry, text: &str) -> Result<Self, Error> {
        Draft::check_size(text)?;
        let title = Draft::new(registry, text.to_owned()).title().to_lowercase();
        let words = title.split(|letter: char| !letter.is_alphanumeric());
        let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
        // Two tabs must not come upon the same id.
        let id = format!("{name:.30}-{:05}", raceboard_play::fresh_seed() % 100_000);
        registry.keep_draft(&id, text)?;
        Self::open(registry, &id)
    }

    /// What the draft is kept as.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The draft as it stands.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// Whether there is something to undo, and to redo.
    pub fn can_step(&self) -> [bool; 2] {
        [&self.earlier, &self.undone].map(|texts| !texts.is_empty())
    }

    /// Makes an edit, and keeps the result even if it cannot be played. One that is refused changes nothing.
    /// It says so if it has taken away more than was plainly meant.
    pub fn edit(&mut self, edit: Edit) -> Result<Option<String>, Error> {
        let mut loss = None;
        match edit {
            Edit::Undo | Edit::Redo => {
                let (from, to) = match edit {
                    Edit::Undo => (&mut self.earlier, &mut self.undone),
                    _ => (&mut self.undone, &mut self.earlier),
                };
                let Some(text) = from.pop() else {
                    return Ok(None);
                };
                to.push(self.draft.text().to_owned());
                self.take_up(text);
            }
            Edit::Text(text) => self.advance(text)?,
            edit => {
                let (words, frame) = self.edited(edit.clone())?;
                loss = self
                    .draft
                    .words()
                    .and_then(|old| losses::of(&edit, old, &words));
                if Some(&words) != self.draft.words() {
                    self.advance(raceboard_play::file_text(&words.into()))?;
                }
                self.frame = frame;
            }
        }
        let before = self.earlier.last().map(String::as_str);
        self.registry.keep_step_back(&self.id, before)?;
        self.registry.keep_draft(&self.id, self.draft.text())?;
        Ok(loss)
    }

    /// The words after an edit that changes them, and where the board then lies.
    fn edited(&self, edit: Edit) -> Result<(Words, Frame), Error> {
        let Some(mut words) = self.draft.words().cloned() else {
            return refuse("the file cannot be read. Mend it, or undo");
        };
        let mut frame = self.frame;
        match edit {
            Edit::Draw(tool, cells) => frame = strokes::apply(&mut words, frame, &tool, &cells)?,
            Edit::Choose(path, index) => {
                fields::choose(&mut words, &self.schema, &path, index)?;
                // The other sides' squares follow.
                let sketch = Sketch::read(&words, Frame::default());
                if path == ["copy"] && sketch.is_whole && sketch::why_fixed(&words).is_none() {
                    frame = sketch.write(&mut words);
                }
            }
            Edit::Type(path, text) => fields::enter(&mut words, &self.schema, &path, &text)?,
            Edit::Add(path, name) => fields::add(&mut words, &self.schema, &path, &name)?,
            Edit::Rename(path, name) => fields::rename(&mut words, &self.schema, &path, &name)?,
            Edit::Remove(path) => fields::remove(&mut words, &self.schema, &path),
            Edit::Remedy(index) => match self.verdict.as_ref().and_then(|it| it.remedy(index)) {
                Some(remedy) => remedy.apply(&mut words),
                None => return refuse("that change is no longer on offer"),
            },
            Edit::Text(_) | Edit::Undo | Edit::Redo => {}
        }
        Ok((words, frame))
    }

    /// Goes on to a text, as a step that can be undone.
    fn advance(&mut self, text: String) -> Result<(), Error> {
        Draft::check_size(&text)?;
        if text != self.draft.text() {
            self.earlier.push(self.draft.text().to_owned());
            self.undone.clear();
            while self.earlier.iter().map(String::len).sum::<usize>() > MOST_HISTORY {
                self.earlier.remove(1);
            }
            self.take_up(text);
        }
        Ok(())
    }

    fn take_up(&mut self, text: String) {
        self.draft = Draft::new(&self.registry, text);
        let rules = self.draft.rules().ok();
        let is_outdated = |verdict: &mut Verdict| rules.is_none_or(|rules| !verdict.is_of(rules));
        if let Some(mut outdated) = self.verdict.take_if(is_outdated) {
            outdated.stop();
            self.before = Some(outdated)
                .filter(Verdict::has_figures)
                .or(self.before.take());
        }
    }

    /// Takes in what another tab has made of the draft. What this one had can be got back by undoing.
    pub fn follow_store(&mut self) -> Result<(), Error> {
        match self.registry.draft(&self.id) {
            Ok(text) => self.advance(text),
            // It has been deleted there, and the next edit here brings it back.
            Err(_) => Ok(()),
        }
    }

    /// The board as it is drawn.
    pub fn canvas(&self) -> Canvas {
        Canvas::of(&self.draft, self.frame)
    }

    /// A control for every word.
    pub fn controls(&self) -> Controls {
        Controls::of(&self.schema, &self.draft)
    }

    /// The rules, to play them in the user's own home, with whatever has been learned of them here.
    pub fn rules(&self) -> Result<RuleSet, Error> {
        let rules = self.registry.load(self.draft.playable()?.word())?;
        if let Some(verdict) = &self.verdict
            && let Some(weights) = verdict.rules().export_weights()?
        {
            rules.import_weights(&weights)?;
        }
        Ok(rules)
    }

    /// Begins the verdict, or goes on with it.
    pub fn judge(&mut self) -> Result<(), Error> {
        let rules = self.draft.playable()?;
        self.verdict
            .get_or_insert_with(|| Verdict::new(rules.clone()))
            .resume();
        Ok(())
    }

    /// Stops it, and keeps what it has found.
    pub fn stop(&mut self) {
        self.verdict.iter_mut().for_each(Verdict::stop);
    }

    /// What it has found so far.
    pub fn findings(&self) -> Option<Findings> {
        let rules = self.draft.rules().ok()?;
        Some(Findings::of(
            rules,
            self.verdict.as_ref()?,
            self.before.as_ref(),
        ))
    }

    /// The slow work that the verdict needs next.
    pub fn take_job(&mut self) -> Option<Job> {
        self.verdict
            .as_mut()?
            .take_job(&self.registry, self.draft.words()?)
    }

    /// Takes in a finished job, or gives it back if it is not one of its own.
    pub fn finish(&mut self, answer: Answer) -> Option<Answer> {
        match (answer.found, &mut self.verdict) {
            (Found::Survey(found), Some(verdict)) if !answer.watch.is_cancelled() => {
                verdict.finish(*found)
            }
            (Found::Survey(_), _) => {}
            (found, _) => return Some(Answer { found, ..answer }),
        }
        None
    }
}
