//! A replay: a timeline in a file, with the scripts and RON that it was played under.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use trellis_content::{Bundle, ENGLISH, Override, Sources, Texts};
use xxhash_rust::xxh3::xxh3_64;

use super::envelope::{Format, check_size};
use crate::platform::{read_file, timestamp};
use crate::run::{Cause, Command, Epoch, Keyframe, Moment, Run, Timeline};
use crate::state::{Data, Snapshot, deflate, hex, inflate};
use crate::vm::{Loaded, Rules};

/// A longer replay would take hours to refuse.
const MOST_TICKS: u64 = 100_000_000;
const TOO_LONG: &str = "it is over 100,000,000 ticks long, which is the limit";

#[derive(Serialize, Deserialize)]
struct StoredEpoch {
    cause: Cause,
    at: Moment,
    /// Its files, which stand in the replay's `texts`.
    sources: Bundle,
    overrides: Vec<(String, String)>,
    /// Format 1 lacks these two. See `Loaded::language` and `Loaded::digest`.
    language: Option<String>,
    digest: Option<u64>,
    /// The opening world, compressed.
    world: String,
    hashes: Vec<(u64, String)>,
}

/// A recorded run.
#[derive(Serialize, Deserialize)]
pub struct Replay {
    game: String,
    pub(crate) saved_at: String,
    pub(crate) summary: Data,
    /// The seed and the set-up, unless the run went on from a save.
    pub(crate) start: Option<(u64, Data)>,
    /// The ticks run before each, its name and its arguments.
    pub(crate) commands: Vec<(u64, String, Data)>,
    ticks: u64,
    /// The digest of the first epoch's scripts and RON, for lists. Opening the timeline checks it.
    rules: String,
    /// See `Loaded::is_guarded`. Format 1 lacks it.
    #[serde(default)]
    guarded: bool,
    /// Whether it was played online, at the second player's screen.
    #[serde(default)]
    second_player: bool,
    epochs: Vec<StoredEpoch>,
    /// A JSON list of the epochs' files, each once, compressed.
    texts: String,
    /// Why this could not be read back, if its texts are too many.
    #[serde(skip)]
    oversize: Option<String>,
}

fn pairs(overrides: &[Override]) -> Vec<(String, String)> {
    overrides.iter().map(|set| (set.path.clone(), set.ron.clone())).collect()
}

impl Replay {
    pub(crate) fn new(timeline: &Timeline, summary: Data) -> Self {
        let mut texts = Texts::default();
        let store = |epoch: &Epoch| StoredEpoch {
            cause: epoch.cause,
            at: epoch.opening.at,
            sources: epoch.rules.sources.to_bundle(&mut texts),
            overrides: pairs(&epoch.rules.overrides),
            language: Some(epoch.rules.language.to_string()),
            digest: Some(epoch.rules.digest),
            world: BASE64_STANDARD.encode(&epoch.opening.packed),
            hashes: epoch.hashes.iter().map(|(at, hash)| (*at, hex(*hash))).collect(),
        };
        let epochs = timeline.epochs.iter().map(store).collect();
        let texts = serde_json::to_vec(&texts.to_strings()).unwrap_or_default();
        let (first, command) =
            (&timeline.epochs[0].rules, |sent: &Command| (sent.tick, sent.name.clone(), sent.args.to_data()));
        Self {
            game: first.sources.game().id.clone(),
            saved_at: timestamp(),
            summary,
            start: timeline.start.as_ref().map(|(seed, setup)| (*seed, setup.to_data())),
            commands: timeline.commands.iter().map(command).collect(),
            ticks: timeline.end.ticks,
            rules: hex(first.sources.rules_digest(&BTreeSet::new())),
            guarded: first.is_guarded,
            second_player: timeline.player == 2,
            epochs,
            oversize: check_size(&texts).err().or((timeline.end.ticks > MOST_TICKS).then(|| TOO_LONG.to_owned())),
            texts: BASE64_STANDARD.encode(deflate(&texts)),
        }
    }

    /// A run's replay, which ends with its present hash.
    pub(crate) fn of(run: &Run, summary: Data) -> mlua::Result<Self> {
        run.record_hash()?;
        run.timeline(|timeline| Self::new(timeline, summary))
    }

    /// Reads a replay of any game.
    pub fn read(path: &Path) -> Result<Self, String> {
        let bytes = read_file(path).map_err(|error| format!("{} cannot be read: {error}", path.display()))?;
        Self::from_bytes(&bytes).map_err(|why| format!("{}: {why}", path.display()))
    }

    /// The same, from a file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        Format::Replay.open(None, bytes).map_err(|why| why.to_string())
    }

    /// The file's bytes, or the reason that they could not be read back.
    pub fn to_bytes(&self) -> Result<Vec<u8>, String> {
        match &self.oversize {
            Some(why) => Err(format!("the replay could not be opened again, as {why}")),
            None => Format::Replay.seal(&self.game, self),
        }
    }

    /// The id of its game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Whether another replay is of the same run under the same rules, whenever each was written.
    pub fn is_same_run(&self, other: &Self) -> bool {
        let identity = |replay: &Self| {
            let epochs: Vec<_> = replay.epochs.iter().map(|epoch| (&epoch.overrides, &epoch.hashes)).collect();
            serde_json::json!([replay.digest(), replay.rules, epochs])
        };
        identity(self) == identity(other)
    }

    /// Whether it was played under one set of rules, with no edit by hand. A reload that changed only words, art,
    /// sound or screens, and left the world as it was, does not count.
    pub(crate) fn is_unedited(&self) -> bool {
        self.epochs.array_windows().all(|[before, after]| {
            after.cause == Cause::Reload
                && after.digest.is_some_and(|digest| before.digest == Some(digest))
                && before.hashes.last() == after.hashes.first()
        })
    }

    pub(crate) fn has_rules_of(&self, loaded: &Loaded) -> bool {
        let is_same = match self.epochs.first().and_then(|first| first.digest) {
            Some(digest) => digest == loaded.digest,
            None => self.rules == hex(loaded.sources.rules_digest(&BTreeSet::new())),
        };
        is_same && self.epochs.iter().all(|epoch| epoch.overrides == pairs(&loaded.overrides))
    }

    /// Identifies the run itself: saving it again, or with another summary, gives the same.
    pub(crate) fn digest(&self) -> String {
        let mut run = vec![serde_json::json!(self.start), serde_json::json!(self.commands), self.ticks.into()];
        // Runs that go on from saves have no set-up to tell them apart.
        run.extend(self.epochs.first().filter(|_| self.start.is_none()).map(|first| first.world.as_str().into()));
        hex(xxh3_64(serde_json::Value::Array(run).to_string().as_bytes()))
    }

    fn is_in_order(&self) -> bool {
        self.commands.is_sorted_by_key(|command| command.0)
            && self.commands.last().is_none_or(|last| last.0 <= self.ticks)
            && self.epochs.is_sorted_by_key(|epoch| epoch.at.position())
            && self.epochs.iter().all(|epoch| epoch.at.ticks <= self.ticks && epoch.at.commands <= self.commands.len())
            && self.epochs.first().is_some_and(|first| first.at == Moment::default())
    }

    fn open_epochs(&self, assets: Option<&Sources>) -> Result<Vec<Epoch>, String> {
        let texts = inflate(&BASE64_STANDARD.decode(&self.texts).unwrap_or_default())?;
        check_size(&texts)?;
        let texts = Texts::from_strings(serde_json::from_slice(&texts).map_err(|_| "its rules cannot be read")?);
        let mut epochs = Vec::<Epoch>::new();
        for (index, stored) in self.epochs.iter().enumerate() {
            let sources = match epochs.last().filter(|_| self.epochs[index - 1].sources == stored.sources) {
                Some(previous) => previous.rules.sources.clone(),
                None => Arc::new(Sources::from_bundle(&stored.sources, &texts, assets).map_err(|fault| fault.message)?),
            };
            epochs.push(stored.open(sources, self.guarded).ok_or("an epoch cannot be read")?);
        }
        if hex(epochs[0].rules.sources.rules_digest(&BTreeSet::new())) != self.rules {
            return Err("its rules are not the ones that it names".to_owned());
        }
        Ok(epochs)
    }

    /// The timeline, wound back to its start. Art and sound come from `assets`.
    pub(crate) fn timeline(&self, assets: Option<&Sources>) -> Result<Timeline, String> {
        let epochs = match () {
            () if !self.is_in_order() => Err("its steps are out of order".to_owned()),
            () if self.ticks > MOST_TICKS => Err(TOO_LONG.to_owned()),
            () => self.open_epochs(assets),
        };
        let command = |(tick, name, args): &(u64, String, Data)| Command {
            tick: *tick,
            name: name.clone(),
            args: Snapshot::from_data(args),
        };
        Ok(Timeline {
            run_id: 0,
            player: 1 + u8::from(self.second_player),
            future: None,
            start: self.start.as_ref().map(|(seed, setup)| (*seed, Snapshot::from_data(setup))),
            epochs: epochs.map_err(|why| format!("The replay is damaged: {why}."))?,
            commands: self.commands.iter().map(command).collect(),
            end: Moment { ticks: self.ticks, commands: self.commands.len() },
            now: Moment::default(),
            epoch: 0,
        })
    }
}

impl StoredEpoch {
    fn open(&self, sources: Arc<Sources>, is_guarded: bool) -> Option<Epoch> {
        let overrides = self.overrides.iter().cloned().map(|(path, ron)| Override { path, ron }).collect();
        let hash = |(at, hash): &(u64, String)| Some((*at, u64::from_str_radix(hash, 16).ok()?));
        Some(Epoch {
            cause: self.cause,
            rules: Rules {
                sources,
                overrides,
                language: self.language.as_deref().unwrap_or(ENGLISH).into(),
                digest: self.digest.unwrap_or_default(),
                is_guarded,
            },
            opening: Keyframe { at: self.at, packed: BASE64_STANDARD.decode(&self.world).ok()?.into() },
            keyframes: Vec::new(),
            hashes: self.hashes.iter().map(hash).collect::<Option<Vec<_>>>().filter(|hashes| hashes.is_sorted())?,
        })
    }
}
