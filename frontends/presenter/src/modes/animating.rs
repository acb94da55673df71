//! A move is being shown.

use super::{Controller, Next};
use crate::animation::Animation;
use crate::context::{Context, Outbox};
use crate::input::Input;
use crate::view::{Actions, Mode, Prompt, Scene, Wait};
use crate::words::narrate;

impl Controller for Animation {
    fn mode(&self) -> Mode {
        Mode::Animating
    }

    /// Any input hurries the move, and does nothing else.
    fn update(&mut self, _: &Input, _: &Context, _: &mut Outbox) -> Next {
        self.finish();
        Next::Stay
    }

    fn prompt(&self, context: &Context) -> Prompt {
        let session = &context.session;
        let sentences = narrate::turn(session, session.turns().len() - 1);
        Prompt::watching(context, Wait::plain(sentences.join(" ")))
    }

    fn actions(&self, context: &Context, can: &mut Actions) {
        can.while_watching(context);
    }

    fn scene(&self, context: &Context) -> Scene {
        self.still()
            .map_or_else(|| Scene::latest(&context.session), Scene::at)
    }
}
