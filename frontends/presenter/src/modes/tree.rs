//! A search tree is open.

use raceboard_core::Situation;
use raceboard_play::Edge;

use super::{Controller, Next};
use crate::context::{Context, Outbox};
use crate::input::{Input, TreeInput};
use crate::tree::TreeWalk;
use crate::view::{Actions, Mode, Page, Prompt, TreePage, Wait};

impl Controller for TreeWalk {
    fn mode(&self) -> Mode {
        Mode::Tree
    }

    fn is_modal(&self) -> bool {
        true
    }

    fn update(&mut self, input: &Input, context: &Context, outbox: &mut Outbox) -> Next {
        match *input {
            Input::Back | Input::Tree => return Next::Close,
            Input::Walk(step) => self.step(step, &context.session, &mut outbox.jobs),
            Input::Row(row) if row != self.cursor => self.point_at(row),
            Input::Row(_) | Input::Confirm => self.toggle(),
            _ => {}
        }
        Next::Stay
    }

    fn prompt(&self, context: &Context) -> Prompt {
        Prompt::watching(context, Wait::plain(String::new()))
    }

    fn situation(&self, context: &Context) -> Situation {
        match self.rows().get(self.cursor).map(|row| row.node) {
            Some(node) if let Edge::Draw(draw, _) = node.edge => (node.position, Some(draw)),
            Some(node) => (node.position, None),
            None => (context.session.position_after(self.turn), None),
        }
    }

    fn actions(&self, _: &Context, can: &mut Actions) {
        can.main("deeper", Input::Walk(TreeInput::Deepen(1)));
        can.main("less deep", Input::Walk(TreeInput::Deepen(-1)));
        can.main("cache", Input::Walk(TreeInput::SwitchCache));
        can.main("pruning", Input::Walk(TreeInput::SwitchPruning));
        can.main("earlier", Input::Walk(TreeInput::Earlier));
        can.main("later", Input::Walk(TreeInput::Later));
        can.main("back", Input::Back);
    }

    fn page(&self, context: &Context) -> Option<Page> {
        Some(Page::Tree(TreePage::of(&context.session, self)))
    }
}
