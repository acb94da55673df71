//! What is kept of a solve in place of its table: lessons for `train`, and other decisions for `grade`.

use std::path::PathBuf;

use raceboard_ai::{Layer, Lessons, Picker, Solved, Watch};
use raceboard_core::Position;

use super::exam::{Exam, strike_out};
use super::layers::{Layers, Stop};
use crate::error::Error;
use crate::rules::RuleSet;
use crate::rules::artifacts::{Artifacts, fault_in};

/// The endings of the two files.
pub(crate) const SAMPLE: &str = "sample";
const DECISIONS: &str = "jsonl";

/// How many lessons are kept of a game with so many positions.
pub(super) fn lessons_for(positions: u64) -> usize {
    (positions / 8).clamp(1000, 8_000_000) as usize
}

/// The positions of a sample, before they have their values.
pub(super) struct Sample<'a> {
    rules: &'a RuleSet,
    exam: Exam,
    lessons: Lessons,
}

impl<'a> Sample<'a> {
    /// From games that the levels' network plays, on rayon's threads.
    pub(super) fn draw(rules: &'a RuleSet, positions: u64, watch: &Watch) -> Result<Self, Error> {
        let learned = rules.learned()?;
        let guide = learned.as_ref().map(|learned| &learned.network);
        let exam = Exam::draw(rules, guide, positions)?;
        let lessons = rules
            .engine
            .lessons(guide, lessons_for(positions), 0, watch);
        if watch.is_cancelled() {
            return Err(Error::Cancelled);
        }
        Ok(Self {
            lessons,
            rules,
            exam,
        })
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = Position> {
        let exam = self.exam.positions.iter().copied();
        exam.chain(self.lessons.positions(self.rules.spec()))
    }

    /// Solves the game, keeping of each layer only the values of the sample.
    pub(super) fn solve(self, layers: &Layers, watch: &Watch) -> Result<Solved, Stop> {
        let (store, fingerprint) = (layers.home.store(), layers.fingerprint);
        let picker = Picker::new(layers.solver, &mut self.positions());
        let ending = format!("{:08x}.picks", picker.digest());
        let path = |index| layers.path(index).with_extension(&ending);
        let read = |index| {
            let picks = store.open(&path(index)).map_err(Into::into);
            let picks = picks.and_then(|file| picker.read(fingerprint, index, file));
            picks.map_err(|fault| Error::in_file(&path(index), fault))
        };
        let glean = |index, layer: &Layer| {
            let (path, picks) = (path(index), picker.pick(layer));
            let written = store.replace(&path, &mut |file| picks.write(fingerprint, file));
            written.map_err(Error::writing(&path))
        };
        let solved = layers.solve(&|index| read(index).is_err(), Some(&glean), watch)?;
        let picks = (0..layers.solver.layers()).map(read);
        self.store(
            solved,
            &picker.chances(&picks.collect::<Result<Vec<_>, _>>()?),
        )?;

        layers.discard_all();
        // Those of an earlier try are of no use if the weights have changed since.
        let stem = format!("{}.", fingerprint.file_stem());
        for path in store.list(&layers.home.tables(), "picks") {
            if path
                .file_name()
                .is_some_and(|name| name.to_string_lossy().starts_with(&stem))
            {
                let _ = store.remove(&path);
            }
        }
        Ok(solved)
    }

    /// Writes its files, given the chances of its [positions](Self::positions).
    pub(super) fn store(mut self, solved: Solved, chances: &[f32]) -> Result<(), Error> {
        let (rules, store) = (self.rules, self.rules.home.store());
        let (of_exam, of_lessons) = chances.split_at(self.exam.positions.len());
        let path = rules.samples().path();
        let mut decisions = self.exam.valued(of_exam);
        strike_out(&mut decisions, rules.spec(), &self.lessons);
        let lines = decisions.iter().map(|decision| decision.to_line(rules));
        store.write(
            &decisions_beside(&path),
            String::from_iter(lines).as_bytes(),
        )?;
        self.lessons.set_chances(of_lessons);
        let fingerprint = rules.engine.fingerprint();
        let written = store.replace(&path, &mut |file| {
            self.lessons.write(fingerprint, solved, file)
        });
        written.map_err(Error::writing(&path))
    }
}

/// The file of decisions that goes with a sample.
pub(crate) fn decisions_beside(sample: &std::path::Path) -> PathBuf {
    sample.with_extension(DECISIONS)
}

impl RuleSet {
    /// Where the decisions of a sample are, if there is one.
    pub(crate) fn sampled_decisions(&self) -> PathBuf {
        decisions_beside(&self.samples().path())
    }

    pub(in crate::rules) fn samples(&self) -> Artifacts<'_> {
        self.tables(&self.home, SAMPLE)
    }

    /// The stored sample, if there is one: its lessons, the figures of its solve, and its file.
    pub(crate) fn stored_sample(&self) -> Result<Option<(Lessons, Solved, PathBuf)>, Error> {
        let found = self
            .samples()
            .find(|mut file| self.engine.read_lessons(&mut file));
        let remedy = format!("solve {} --keep sample", self.arguments());
        let found = found.map_err(|fault| fault_in(&self.samples().path(), &fault, &remedy))?;
        Ok(found.map(|((lessons, solved), path)| (lessons, solved, path)))
    }
}
