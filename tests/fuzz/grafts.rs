//! Changes that leave JSON whole. Changed bytes alone would seldom get as far as the rules of a game file.

use raceboard_play::RuleSet;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

/// At and beside the limits of game files, and of the types that hold them.
const EDGES: [i64; 20] = [
    -50, -1, 0, 1, 2, 3, 4, 6, 7, 8, 13, 15, 16, 32, 50, 64, 127, 255, 256, 65_536,
];

/// The same JSON with one value changed, or with a word of a shipped game file.
pub fn graft(donors: &[RuleSet], bytes: &[u8], seed: u32) -> Option<Vec<u8>> {
    let mut json: Value = serde_json::from_slice(bytes).ok()?;
    let random = &mut StdRng::seed_from_u64(seed.into());
    match random.random_range(0..3) {
        0 => return None,
        1 => change(&mut json, random)?,
        _ => {
            let donor = donors.iter().choose(random)?.game_file()?;
            let (word, value) = donor.iter().choose(random)?;
            json.as_object_mut()?.insert(word.clone(), value.clone());
        }
    }
    serde_json::to_vec(&json).ok()
}

fn change(json: &mut Value, random: &mut StdRng) -> Option<()> {
    match json {
        Value::Bool(switch) => *switch = !*switch,
        Value::Number(number) => *number = EDGES.into_iter().choose(random)?.into(),
        Value::Array(items) => change(items.iter_mut().choose(random)?, random)?,
        Value::Object(words) if random.random_ratio(1, 8) => {
            let word = words.keys().choose(random)?.clone();
            words.remove(&word);
        }
        Value::Object(words) => change(words.values_mut().choose(random)?, random)?,
        Value::Null | Value::String(_) => return None,
    }
    Some(())
}
