//! What an edit takes away that its maker may not have meant, or may not see.

use raceboard_core::text::count;

use super::sketch::{Frame, Sketch};
use super::{Edit, Tool, Words};

/// To cut a corner or two is what the route is dragged for.
const FEW_SQUARES: usize = 3;

/// That in a sentence, if there is anything.
pub(super) fn of(edit: &Edit, before: &Words, after: &Words) -> Option<String> {
    let squares = |words| Sketch::read(words, Frame::default()).route.len();
    let lost = match edit {
        Edit::Draw(Tool::Route | Tool::Start | Tool::Home, _) => {
            let fewer = squares(before).saturating_sub(squares(after));
            (fewer > FEW_SQUARES).then(|| count(fewer, "square"))?
        }
        Edit::Choose(..) if before.contains_key("cards") && !after.contains_key("cards") => {
            "the cards".to_owned()
        }
        Edit::Choose(..) | Edit::Add(..) if has_lost_a_word(before, after) => {
            "the rules about throws".to_owned()
        }
        _ => return None,
    };
    Some(format!("That took away {lost}. Undo brings them back."))
}

/// Whether a first deck has displaced a rule, besides what was thrown.
fn has_lost_a_word(before: &Words, after: &Words) -> bool {
    let is_new_deck = !before.contains_key("cards") && after.contains_key("cards");
    let is_changed = |(word, value)| word != "draw" && after.get(word) != Some(value);
    is_new_deck && before.iter().any(is_changed)
}
