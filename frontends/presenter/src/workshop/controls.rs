//! A control for each word of a game file, made from the schema, whose descriptions are the rule book's sentences.

use raceboard_play::allowed_values;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Draft, Mistake, fields};
use crate::words::narrate::capitalised;

/// All that a first game needs.
const COMMON: &str =
    "game players pawns draw.with draw.count again.on enter.on hit own finish about";
/// The same for a game with cards that act.
const COMMON_WITH_CARDS: &str = "game players pawns draw.with hand.size cards hit own finish about";
/// The other words by topic. One that is not named here comes under the last.
const TOPICS: [(&str, &str); 8] = [
    (
        "Players and teams",
        "teams pairs partners fewest_players most_players most_pawns sides",
    ),
    (
        "Throws",
        "draw again spend all_in bonus penalty hold stuck may_pass",
    ),
    ("Cards", "cards hand"),
    (
        "Starting and finishing",
        "begin enter ring goal_squares home_after gate courier branching",
    ),
    (
        "Pawns that meet",
        "protect safe block must_hit overtake most_on_square row_limit hit_partners partners_go_to",
    ),
    ("Special squares", "squares"),
    ("The board as text", "board route forks arms hub points"),
    ("Looks and the rest", ""),
];
/// The word whose control is beside the drawing.
const COPY: &str = "copy";
/// No word may have more entries, so no more are shown.
const MOST_ENTRIES: usize = 64;
/// These are no rules.
const HIDDEN: [&str; 2] = ["$schema", "version"];

/// Every control.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Controls {
    /// How the other sides' routes follow the first's.
    pub copy: Option<Control>,
    /// Those that come first.
    pub common: Vec<Control>,
    /// The others, under their titles.
    pub topics: Vec<(&'static str, Vec<Control>)>,
}

/// What sets one word.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Control {
    /// The word.
    pub path: Vec<String>,
    /// What it says.
    label: String,
    /// What it is, and can be.
    pub setting: Setting,
    /// Whether the file says anything about it.
    is_set: bool,
    /// Whether the mistake is here.
    pub is_wrong: bool,
}

/// The kinds of control.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub enum Setting {
    /// Whether it is on. Its choices are off and on.
    Switch(bool),
    /// Some choices, and the number of the one that holds.
    Choice(Vec<String>, usize),
    /// A line of text, and an example of one.
    Line(String, String),
    /// Several lines.
    Lines(String),
    /// Words that belong together.
    Group(Vec<Control>),
    /// Entries that can be added by name, and removed.
    Entries(Vec<Control>),
}

/// A word in the file, and as the game has understood it if it can be played.
#[derive(Clone, Copy)]
struct Values<'a> {
    written: &'a Value,
    understood: &'a Value,
}

impl Values<'_> {
    fn of(self, word: &str) -> Self {
        Self {
            written: &self.written[word],
            understood: &self.understood[word],
        }
    }
}

fn plain(description: &str) -> String {
    description.replace('\n', " ").replace('`', "")
}

fn choice(schema: &Value, values: Values) -> Setting {
    let allowed = allowed_values(schema);
    let candidates = [values.written, values.understood, &schema["default"]];
    let number = |value: &Value| allowed.iter().position(|(known, _)| known == value);
    let mut given = candidates.into_iter().filter(|value| !value.is_null());
    let chosen = given.clone().find_map(number);
    if schema["type"] == "boolean" {
        return Setting::Switch(chosen == Some(1));
    }
    let label = |(value, meaning): &(Value, String)| match value {
        _ if !meaning.is_empty() => plain(meaning),
        Value::Null => "none".to_owned(),
        value => fields::typed(value, schema),
    };
    let mut labels = Vec::from_iter(allowed.iter().map(label));
    // What is written is shown, even if it is wrong.
    let odd = given
        .next()
        .filter(|_| chosen.is_none())
        .map(|odd| fields::typed(odd, schema));
    let chosen = chosen.or(odd.as_ref().map(|_| labels.len()));
    let chosen = chosen.or(number(&Value::Null)).unwrap_or(0);
    labels.extend(odd);
    Setting::Choice(labels, chosen)
}

/// What may be typed, where the description does not say.
fn example(schema: &Value) -> String {
    let words = allowed_values(&schema["items"])
        .into_iter()
        .filter_map(|(word, _)| word.as_str().map(str::to_owned));
    match Vec::from_iter(words) {
        words if !words.is_empty() => words.join(" "),
        _ if schema["type"] == "array" => "numbers, such as 1 6".to_owned(),
        _ => String::new(),
    }
}

impl Control {
    fn new(path: Vec<String>, schema: &Value, values: Values) -> Self {
        let part = |word: &String, schema| {
            Self::new(
                [&path, std::slice::from_ref(word)].concat(),
                schema,
                values.of(word),
            )
        };
        let entry = &schema["additionalProperties"];
        let setting = match schema["properties"].as_object() {
            Some(words) => Setting::Group(
                words
                    .iter()
                    .map(|(word, schema)| part(word, schema))
                    .collect(),
            ),
            None if entry.is_object() => {
                let names = values
                    .written
                    .as_object()
                    .into_iter()
                    .flat_map(|entries| entries.keys());
                let named = |name: &String| Self {
                    label: name.clone(),
                    ..part(name, entry)
                };
                Setting::Entries(names.take(MOST_ENTRIES).map(named).collect())
            }
            None if !allowed_values(schema).is_empty() => choice(schema, values),
            None if fields::has_lines(schema) => {
                Setting::Lines(fields::typed(values.written, schema))
            }
            None => Setting::Line(fields::typed(values.written, schema), example(schema)),
        };
        let word = path
            .last()
            .map(|word| word.replace('_', " "))
            .unwrap_or_default();
        let description = schema["description"].as_str().map_or(word, plain);
        let statement = description
            .strip_prefix("Whether ")
            .filter(|_| matches!(setting, Setting::Switch(_)));
        Self {
            label: capitalised(statement.unwrap_or(&description)),
            is_set: !values.written.is_null(),
            is_wrong: false,
            setting,
            path,
        }
    }

    /// The controls within it.
    pub fn parts(&self) -> &[Self] {
        match &self.setting {
            Setting::Group(parts) | Setting::Entries(parts) => parts,
            _ => &[],
        }
    }
}

/// Marks the innermost control that has a mistake.
fn blame(controls: &mut [Control], mistake: &Mistake) -> bool {
    let Some(control) = controls
        .iter_mut()
        .find(|control| mistake.is_within(&control.path))
    else {
        return false;
    };
    control.is_wrong = match &mut control.setting {
        Setting::Group(parts) | Setting::Entries(parts) => !blame(parts, mistake),
        _ => true,
    };
    true
}

/// Takes the control of a word such as `draw.with` out of some.
fn take(controls: &mut Vec<Control>, word: &str) -> Option<Control> {
    if let Some(index) = controls
        .iter()
        .position(|control| control.path.join(".") == word)
    {
        return Some(controls.remove(index));
    }
    controls
        .iter_mut()
        .find_map(|control| match &mut control.setting {
            Setting::Group(parts) => take(parts, word),
            _ => None,
        })
}

impl Controls {
    pub(super) fn of(schema: &Value, draft: &Draft) -> Self {
        let mut written = Value::from(draft.words().cloned().unwrap_or_default());
        let has_cards = written.get("cards").is_some();
        if has_cards && written.get("draw").is_none() {
            written["draw"] = json!({"with": "cards"});
        }
        let understood = Value::from(
            draft
                .rules()
                .map(|rules| rules.options().clone())
                .unwrap_or_default(),
        );
        let values = Values {
            written: &written,
            understood: &understood,
        };
        let words = schema["properties"].as_object().into_iter().flatten();
        let words = words.filter(|(word, _)| !HIDDEN.contains(&word.as_str()));
        let control = |(word, schema): (&String, _)| {
            Control::new(vec![word.clone()], schema, values.of(word))
        };
        let mut rest = Vec::from_iter(words.map(control));
        if let Err(mistake) = draft.rules() {
            blame(&mut rest, mistake);
        }

        let mut take_all =
            |words: &str| Vec::from_iter(words.split(' ').filter_map(|word| take(&mut rest, word)));
        let (copy, common) = (
            take_all(COPY).pop(),
            take_all(if has_cards { COMMON_WITH_CARDS } else { COMMON }),
        );
        let mut topics = TOPICS.map(|(title, words)| (title, take_all(words)));
        topics[TOPICS.len() - 1].1.append(&mut rest);
        Self {
            copy,
            common,
            topics: topics.into(),
        }
    }
}
