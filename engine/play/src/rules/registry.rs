//! Finding rule sets by name: the games' own variants, the user's, and files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use raceboard_core::Assignment;
use raceboard_core::record::RecordedRules;
use raceboard_core::text::{quote, unknown};
use raceboard_core::variant::{Variant, overlay};

use super::library::Library;
use super::link::Link;
use super::names::{MOST_SPACES, Names, split_id};
use super::plugin::{Options, Plugin};
use super::rule_set::RuleSet;
use crate::error::{Error, shown};
use crate::storage::Home;

const MAX_VARIANT_MEGABYTES: u64 = 1;
/// The most files in one chain of `extends`.
const MAX_CHAIN: usize = 8;

/// The games on offer, and the home in which the user keeps variants of them.
#[derive(Clone, Debug)]
pub struct Registry {
    plugins: Vec<Plugin>,
    pub(super) home: Home,
    library: Arc<Library>,
    /// The variants of somebody else, whose files are out of reach.
    pub(super) borrowed: Arc<[Resolved]>,
}

/// A rule set in a list.
#[derive(Debug)]
pub struct Entry {
    /// The word that loads it.
    pub id: String,
    /// Whether it comes from the user's variants folder.
    pub installed: bool,
    /// The rules, or why they are broken.
    pub rules: Result<RuleSet, Error>,
}

/// A variant with all that it extends folded in. It need not be playable until the last change is made.
#[derive(Clone, Debug)]
pub(super) struct Resolved {
    plugin: Plugin,
    id: String,
    pub(super) variant: Variant,
    pub(super) file: Option<PathBuf>,
    /// The link that it came from, which is what loads it again.
    link: Option<String>,
}

impl Registry {
    /// A registry of these games. Of two with one name the later is kept, so that a program's own game is
    /// not hidden when a release comes with one of that name.
    pub fn new(plugins: impl IntoIterator<Item = Plugin>, home: Home) -> Self {
        let mut kept: Vec<Plugin> = Vec::new();
        for plugin in plugins {
            kept.retain(|earlier| earlier.info().name != plugin.info().name);
            kept.push(plugin);
        }
        Self {
            library: Library::new(&kept).into(),
            plugins: kept,
            home,
            borrowed: Arc::default(),
        }
    }

    /// Where the user's files are.
    pub fn home(&self) -> &Home {
        &self.home
    }

    /// The games, in the order that they are offered.
    pub fn games(&self) -> impl Iterator<Item = &raceboard_core::Info> {
        self.plugins.iter().map(Plugin::info)
    }

    /// The game that plays the user's own game files.
    pub(super) fn file_plugin(&self) -> Result<Plugin, Error> {
        let found = self.plugins.iter().find(|plugin| plugin.is_described());
        let unable = || {
            Error::Input("this program was built without the game that plays game files".to_owned())
        };
        found
            .map(|plugin| plugin.with_info(plugin.own_info))
            .ok_or_else(unable)
    }

    /// The game of this name, in any letter case.
    pub fn plugin(&self, name: &str) -> Result<Plugin, Error> {
        let found = self
            .plugins
            .iter()
            .find(|plugin| plugin.info().name.eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| {
            Error::Input(unknown(
                "game",
                name,
                self.plugins.iter().map(|p| p.info().name),
            ))
        })
    }

    /// The name of every shipped variant, game by game.
    pub fn shipped(&self) -> impl Iterator<Item = String> {
        self.plugins.iter().map(Plugin::info).flat_map(|info| {
            info.variants
                .iter()
                .map(|(variant, _)| format!("{}:{variant}", info.name))
        })
    }

    /// Every shipped variant, and then the user's own.
    pub fn entries(&self) -> Vec<Entry> {
        let shipped = self.shipped().map(|id| Entry {
            rules: self.load(&id),
            id,
            installed: false,
        });
        shipped.chain(self.own_entries()).collect()
    }

    /// Those of the [`entries`](Self::entries) that do not come with the games.
    pub fn own_entries(&self) -> Vec<Entry> {
        let installed = self.installed().into_iter().map(|path| {
            let rules = self
                .resolve_file(&path, &mut Vec::new())
                .and_then(|resolved| resolved.build(self));
            Entry {
                id: self.id_of(&path),
                installed: true,
                rules,
            }
        });
        let borrowed = self.borrowed.iter().map(|resolved| Entry {
            id: resolved.id.clone(),
            installed: true,
            rules: resolved.build(self),
        });
        borrowed.chain(installed).collect()
    }

    /// Loads `game`, `game:variant`, an installed variant by its name, a variant file by its path, or a [`Link`].
    pub fn load(&self, word: &str) -> Result<RuleSet, Error> {
        self.resolve(word, Path::new(""), &mut Vec::new())?
            .build(self)
    }

    /// Loads a rule set with `KEY=VALUE` changes, which may also mend a file that would not play as it stands.
    pub fn load_with<S: AsRef<str>>(&self, word: &str, changes: &[S]) -> Result<RuleSet, Error> {
        let mut resolved = self.resolve(word, Path::new(""), &mut Vec::new())?;
        let changes = Assignment::parse_all(changes)?;
        if let Ok(rules) = resolved.build(self) {
            return rules.with(&changes);
        }
        for change in changes {
            change.apply(&mut resolved.variant.rules)?;
        }
        resolved.build(self)
    }

    /// The same for an [id](RuleSet::id), which may have changes of its own, as `ur:finkel pawns=2` does.
    pub fn load_id<S: AsRef<str>>(&self, id: &str, changes: &[S]) -> Result<RuleSet, Error> {
        // The word may hold spaces, so it is the longest that loads.
        let before_a_value = id.split_once('=').map_or("", |(before, _)| before);
        let mut spaces = before_a_value.rmatch_indices(' ').take(MOST_SPACES);
        let base = spaces.find_map(|(space, _)| self.load(&id[..space]).ok());
        let (word, own) = split_id(id, |option| {
            base.as_ref()
                .is_some_and(|base| base.options().contains_key(option))
        });
        let own = own.iter().map(Assignment::to_string);
        let given = changes.iter().map(|change| change.as_ref().to_owned());
        self.load_with(word, &Vec::from_iter(own.chain(given)))
    }

    /// The rule set that this one extends, if it extends one that can be played.
    pub fn base_of(&self, word: &str) -> Option<RuleSet> {
        let Resolved { variant, file, .. } =
            self.resolve(word, Path::new(""), &mut Vec::new()).ok()?;
        let folder = file
            .as_deref()
            .and_then(Path::parent)
            .unwrap_or(Path::new(""));
        self.resolve(
            &variant.extends?,
            folder,
            &mut Vec::from_iter(file.iter().map(|file| self.home.store().canonical(file))),
        )
        .ok()?
        .build(self)
        .ok()
    }

    /// The rules of a saved game, which need no variant file.
    pub fn restore(&self, recorded: &RecordedRules) -> Result<RuleSet, Error> {
        let RecordedRules {
            game,
            variant,
            name,
            options,
        } = recorded;
        let file_plugin = self
            .file_plugin()
            .ok()
            .filter(|plugin| plugin.info().name == game);
        let plugin = file_plugin.map_or_else(|| self.plugin(game), Ok)?;
        let mut options = options.clone();
        (plugin.upgrade)(&mut options);
        let place = (&self.home, &self.library);
        let names = Names::new(variant, name, Vec::new());
        RuleSet::new(plugin, place, options, names, "").map(RuleSet::read_id)
    }

    /// What a file's rules are called. One that is named like a game keeps its ending, so that each has a name of its own.
    fn id_of(&self, path: &Path) -> String {
        match stem(path) {
            stem if self.plugin(&stem).is_ok() => format!("{stem}.json"),
            stem => stem,
        }
    }

    pub(super) fn installed(&self) -> Vec<PathBuf> {
        self.home.store().list(&self.home.variants(), "json")
    }

    /// Paths in `word` start from `folder`. `chain` holds the files that led here.
    pub(super) fn resolve(
        &self,
        word: &str,
        folder: &Path,
        chain: &mut Vec<PathBuf>,
    ) -> Result<Resolved, Error> {
        if let Some(link) = Link::read(word) {
            return self.resolve_link(&link?);
        }
        let word = word.trim();
        let (game, variant) = word
            .split_once(':')
            .map_or((word, None), |(game, variant)| (game, Some(variant.trim())));
        if let Ok(plugin) = self.plugin(game) {
            let info = plugin.info();
            let name = variant
                .or(info.variants.first().map(|&(name, _)| name))
                .unwrap_or_default();
            let id = format!("{}:{}", info.name, name.to_lowercase());
            return Ok(Resolved {
                plugin,
                id,
                variant: Variant::shipped(info, name)?,
                file: None,
                link: None,
            });
        }
        let path = folder.join(word);
        let lower = word.to_lowercase();
        let installed = self.installed();
        let store = self.home.store();
        let is_path = word.contains(std::path::is_separator) || lower.ends_with(".json");
        let by_file_name =
            |file: &&PathBuf| stem(file).to_lowercase() == lower.trim_end_matches(".json");
        let by_title = |file: &&PathBuf| {
            read(&self.home, file)
                .is_ok_and(|found| found.name.is_some_and(|name| name.to_lowercase() == lower))
        };
        // A file may share its name with the installed variant that it extends.
        let others = || {
            installed.iter().filter(|file| {
                chain
                    .last()
                    .is_none_or(|last| store.canonical(file) != *last)
            })
        };
        let known = || {
            others()
                .find(|file| stem(file) == word)
                .or_else(|| others().find(by_file_name))
                .or_else(|| others().find(by_title))
                .or_else(|| installed.iter().find(by_file_name))
        };
        match if is_path && store.exists(&path) {
            None
        } else {
            known()
        } {
            Some(file) => self.resolve_file(file, chain),
            None if let Some(found) = self
                .borrowed
                .iter()
                .find(|it| it.id.to_lowercase() == lower) =>
            {
                Ok(found.clone())
            }
            None if is_path || store.is_file(&path) => self.resolve_file(&path, chain),
            None if store.is_file(&folder.join(format!("{word}.json"))) => {
                Err(Error::Input(format!(
                    "unknown game {}. For the file of that name, write {}",
                    quote(word),
                    quote(&format!("{word}.json"))
                )))
            }
            None => {
                let stems: Vec<String> = installed.iter().map(|file| stem(file)).collect();
                let games = self.plugins.iter().map(|plugin| plugin.info().name);
                Err(Error::Input(unknown(
                    "game",
                    game,
                    games.chain(
                        stems
                            .iter()
                            .chain(self.borrowed.iter().map(|it| &it.id))
                            .map(String::as_str),
                    ),
                )))
            }
        }
    }

    /// A link leads to no file: it can extend only what every raceboard has.
    fn resolve_link(&self, link: &Link) -> Result<Resolved, Error> {
        let mut variant = Variant::parse(link.file.to_string().as_bytes())?;
        let plugin = match variant
            .extends
            .as_deref()
            .and_then(|base| base.split_once(':'))
        {
            _ if variant.is_game_file() => self.file_plugin()?,
            Some((game, name)) => {
                let plugin = self.plugin(game)?;
                let base = Variant::shipped(plugin.info(), name)?.rules;
                let changes = std::mem::replace(&mut variant.rules, base);
                overlay(&mut variant.rules, changes);
                plugin
            }
            None => {
                return Err(Error::input(
                    "this link holds neither a game nor a variant of a shipped one",
                ));
            }
        };
        let title = variant.rules.get("game").and_then(|title| title.as_str());
        let id = title
            .filter(|_| variant.is_game_file())
            .or(variant.name.as_deref());
        Ok(Resolved {
            plugin,
            id: id.unwrap_or(plugin.info().title).to_owned(),
            variant,
            file: None,
            link: Some(link.to("")),
        })
    }

    pub(super) fn resolve_file(
        &self,
        path: &Path,
        chain: &mut Vec<PathBuf>,
    ) -> Result<Resolved, Error> {
        let identity = self.home.store().canonical(path);
        if chain.contains(&identity) {
            return Err(Error::in_file(path, "it extends itself, in a circle"));
        }
        if chain.len() == MAX_CHAIN {
            return Err(Error::in_file(
                path,
                format!("at most {MAX_CHAIN} files may extend one another"),
            ));
        }
        chain.push(identity);
        let mut variant = read(&self.home, path)?;
        if variant.is_game_file() {
            let plugin = self
                .file_plugin()
                .map_err(|error| Error::in_file(path, error))?;
            variant
                .about
                .get_or_insert_with(|| "A game of your own.".to_owned());
            return Ok(Resolved {
                plugin,
                id: self.id_of(path),
                variant,
                file: Some(path.to_owned()),
                link: None,
            });
        }
        let Some(extends) = &variant.extends else {
            let example = quote(
                self.plugins
                    .first()
                    .map_or("game", |plugin| plugin.info().name),
            );
            return Err(Error::in_file(
                path,
                format!(
                    "it needs `extends`: the rule set to start from, such as {example}. A whole game has `game` and `board` instead"
                ),
            ));
        };
        let base = self.resolve(extends, path.parent().unwrap_or(Path::new("")), chain);
        let base = base.map_err(|error| Error::in_file(path, format!("`extends`: {error}")))?;
        let changes: Options = std::mem::replace(&mut variant.rules, base.variant.rules);
        overlay(&mut variant.rules, changes);
        variant
            .about
            .get_or_insert_with(|| format!("A variant of {}.", base.id));
        Ok(Resolved {
            plugin: base.plugin,
            id: self.id_of(path),
            variant,
            file: Some(path.to_owned()),
            link: None,
        })
    }
}

impl Resolved {
    fn build(&self, registry: &Registry) -> Result<RuleSet, Error> {
        let Variant {
            name, about, rules, ..
        } = &self.variant;
        let name = name
            .as_deref()
            .filter(|name| !name.is_empty())
            .unwrap_or(&self.id);
        let built = RuleSet::new(
            self.plugin,
            (&registry.home, &registry.library),
            rules.clone(),
            Names::new(&self.id, name, Vec::new()),
            about.as_deref().unwrap_or_default(),
        );
        let mut rules = built.map_err(|error| match &self.file {
            Some(path) => Error::in_file(path, error),
            None => error,
        })?;
        rules.file = self.file.clone();
        if let Some(link) = &self.link {
            rules.word.clone_from(link);
        }
        Ok(rules)
    }
}

fn read(home: &Home, path: &Path) -> Result<Variant, Error> {
    Variant::parse(&home.store().read(path, MAX_VARIANT_MEGABYTES)?)
        .map_err(|error| Error::in_file(path, error))
}

pub(super) fn stem(path: &Path) -> String {
    shown(Path::new(path.file_stem().unwrap_or_default()))
}
