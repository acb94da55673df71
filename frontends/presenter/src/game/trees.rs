//! Opening a search tree, and going about in it.

use raceboard_play::{Error, Ranking};

use super::{Page, Presenter};
use crate::animation::Animation;
use crate::input::{Input, News};
use crate::job::Thinker;
use crate::tree::{MAX_TREE_MOVES, TreeWalk};

impl Presenter {
    /// The search of the open tree, or why it failed, once it has ended.
    pub fn tree(&self) -> Option<Result<&Ranking, &Error>> {
        match &self.moment.page {
            Some(Page::Tree(walk)) => walk.ranking.outcome(),
            _ => None,
        }
    }

    /// The tree of the choice in view, or else of the last before it.
    pub(super) fn open_tree(&mut self) {
        let newest = self.turns_shown() + usize::from(self.decision().is_some());
        self.moment.animation = Animation::default();
        match TreeWalk::at(&self.session, (0..newest).rev(), &mut self.jobs) {
            Some(walk) => self.moment.page = Some(Page::Tree(walk.into())),
            None => self.news.push(News::Refused(
                "Nobody has had a choice yet, so there is no tree.".to_owned(),
            )),
        }
    }

    pub(super) fn open_coach_tree(&mut self, moves: u8) {
        if !(1..=MAX_TREE_MOVES).contains(&moves) {
            let problem = format!("A tree is 1 to {MAX_TREE_MOVES} moves deep, not {moves}.");
            return self.news.push(News::Refused(problem));
        }
        let thinker = Thinker {
            moves: Some(moves),
            ..Thinker::default()
        };
        let turn = self.decision().map(|_| self.turns_shown());
        match turn.and_then(|turn| TreeWalk::search(&self.session, turn, thinker, &mut self.jobs)) {
            Some(walk) => self.moment.page = Some(Page::Tree(walk.into())),
            None => self.refuse_without_draw(),
        }
    }

    pub(super) fn walk_tree(&mut self, input: &Input) {
        let Some(Page::Tree(walk)) = &mut self.moment.page else {
            return;
        };
        match *input {
            Input::Back | Input::Tree => self.moment.page = None,
            Input::Walk(step) => walk.update(step, &self.session, &mut self.jobs),
            Input::Row(row) if row != walk.cursor => walk.point_at(row),
            Input::Row(_) | Input::Confirm => walk.toggle(),
            _ => {}
        }
    }
}
