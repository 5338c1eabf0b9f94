//! Replays: a timeline in a file, with the scripts and RON that it was played under.

mod playing;

use std::path::Path;
use std::sync::Arc;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
pub use playing::Verified;
pub(crate) use playing::{begin, enter_next_epoch};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use trellis_content::{Override, Sources};
use xxhash_rust::xxh3::xxh3_64;

use crate::loaded::Rules;
use crate::snapshot::Snapshot;
use crate::stored::{Format, check_size, deflate, inflate, now, read_file};
use crate::timeline::{Cause, Command, Epoch, Keyframe, Moment, Timeline};
use crate::{Data, Machine};

/// A longer replay would take hours to refuse.
const MOST_TICKS: u64 = 100_000_000;

#[derive(Serialize, Deserialize)]
struct StoredEpoch {
    cause: Cause,
    at: Moment,
    /// A bundle of sources, in which each long string is `{"text": INDEX}` into the replay's texts.
    sources: Json,
    overrides: Vec<(String, String)>,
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
    pub(crate) start: Option<(u64, Data)>,
    /// The ticks run before it, its name and its arguments.
    pub(crate) commands: Vec<(u64, String, Data)>,
    ticks: u64,
    /// The digest of the first epoch's scripts and RON, for lists. `verify` checks it.
    rules: String,
    epochs: Vec<StoredEpoch>,
    /// A JSON list of the epochs' files, each once, compressed.
    texts: String,
}

pub(crate) fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

fn children(json: &mut Json) -> Vec<&mut Json> {
    match json {
        Json::Array(items) => items.iter_mut().collect(),
        Json::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    }
}

/// Moves long strings into `texts`, so that a file which many epochs share is stored once.
fn share(json: &mut Json, texts: &mut Vec<String>) {
    match json {
        Json::String(text) if text.len() > 64 => {
            let index = texts.iter().position(|known| known == text).unwrap_or_else(|| {
                texts.push(std::mem::take(text));
                texts.len() - 1
            });
            *json = serde_json::json!({ "text": index });
        }
        other => children(other).into_iter().for_each(|child| share(child, texts)),
    }
}

/// Undoes `share`. `room` is how many bytes may still be put back, since a few references could stand for gigabytes.
fn unshare(json: &mut Json, texts: &[String], room: &mut usize) -> Option<()> {
    match json.get("text").and_then(Json::as_u64) {
        Some(index) => {
            let text = texts.get(index as usize)?;
            *room = room.checked_sub(text.len())?;
            *json = text.as_str().into();
            Some(())
        }
        None => children(json).into_iter().try_for_each(|child| unshare(child, texts, room)),
    }
}

impl Replay {
    pub(crate) fn new(timeline: &Timeline, summary: Data) -> Self {
        let mut texts = Vec::new();
        let store = |epoch: &Epoch| {
            let mut sources = serde_json::json!(epoch.rules.sources.to_bundle());
            share(&mut sources, &mut texts);
            StoredEpoch {
                cause: epoch.cause,
                at: epoch.opening.at,
                sources,
                overrides: epoch.rules.overrides.iter().map(|set| (set.path.clone(), set.ron.clone())).collect(),
                world: BASE64_STANDARD.encode(&epoch.opening.packed),
                hashes: epoch.hashes.iter().map(|(at, hash)| (*at, hex(*hash))).collect(),
            }
        };
        let first = &timeline.epochs[0].rules.sources;
        Self {
            game: first.game().id.clone(),
            saved_at: now(),
            summary,
            start: timeline.start.as_ref().map(|(seed, setup)| (*seed, setup.to_data())),
            commands: timeline
                .commands
                .iter()
                .map(|sent| (sent.tick, sent.name.clone(), sent.args.to_data()))
                .collect(),
            ticks: timeline.end.ticks,
            rules: hex(first.rules_digest()),
            epochs: timeline.epochs.iter().map(store).collect(),
            texts: BASE64_STANDARD.encode(deflate(&serde_json::to_vec(&texts).unwrap_or_default())),
        }
    }

    /// The current run's replay, which ends with its present hash.
    pub(crate) fn of(machine: &Machine, summary: Data) -> mlua::Result<Self> {
        if machine.host().imagining.get() {
            return Err(mlua::Error::runtime("a replay cannot be kept inside run.imagine"));
        }
        machine.audit()?;
        let hash = machine.capture()?.hash();
        machine.with_timeline(|timeline| {
            timeline.add_hash(hash);
            Self::new(timeline, summary)
        })
    }

    /// Reads a replay of any game.
    pub fn read(path: &Path) -> Result<Self, String> {
        let bytes = read_file(path).map_err(|error| format!("{} cannot be read: {error}", path.display()))?;
        Format::Replay.open(None, &bytes).map_err(|why| format!("{}: {why}", path.display()))
    }

    /// The file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        Format::Replay.seal(&self.game, self)
    }

    /// The id of its game.
    pub fn game(&self) -> &str {
        &self.game
    }

    pub(crate) fn is_unbroken(&self) -> bool {
        self.start.is_some() && self.epochs.len() == 1
    }

    pub(crate) fn has_rules_of(&self, machine: &Machine) -> bool {
        let loaded = machine.loaded();
        let own = || loaded.overrides.iter().map(|set| (set.path.clone(), set.ron.clone()));
        self.rules == hex(loaded.sources.rules_digest())
            && self.epochs.iter().all(|epoch| own().eq(epoch.overrides.iter().cloned()))
    }

    /// Identifies the run itself: saving it again, or with another summary, gives the same.
    pub(crate) fn digest(&self) -> String {
        hex(xxh3_64(serde_json::json!([self.start, self.commands, self.ticks]).to_string().as_bytes()))
    }

    /// The timeline, wound back to its start. Art and sound come from `assets`.
    pub(crate) fn timeline(&self, assets: Option<&Sources>) -> Result<Timeline, String> {
        let damaged = |why: &str| format!("The replay is damaged: {why}.");
        let texts = inflate(&BASE64_STANDARD.decode(&self.texts).unwrap_or_default()).map_err(|why| damaged(&why))?;
        check_size(&texts).map_err(|why| damaged(&why))?;
        let texts: Vec<String> = serde_json::from_slice(&texts).map_err(|_| damaged("its rules cannot be read"))?;
        let end = Moment { ticks: self.ticks, commands: self.commands.len() };
        let in_order = self.commands.is_sorted_by_key(|command| command.0)
            && self.commands.last().is_none_or(|last| last.0 <= self.ticks)
            && self.epochs.is_sorted_by_key(|epoch| epoch.at.position())
            && self.epochs.iter().all(|epoch| epoch.at.ticks <= end.ticks && epoch.at.commands <= end.commands)
            && self.epochs.first().is_some_and(|first| first.at == Moment::default());
        if !in_order {
            return Err(damaged("its steps are out of order"));
        } else if self.ticks > MOST_TICKS {
            return Err(damaged("it is over 100,000,000 ticks long, which is the limit"));
        }
        let (mut epochs, mut room) = (Vec::<Epoch>::new(), 512 << 20);
        for (index, stored) in self.epochs.iter().enumerate() {
            let same = epochs.last().filter(|_| self.epochs[index - 1].sources == stored.sources);
            let sources = match same {
                Some(previous) => previous.rules.sources.clone(),
                None => {
                    let mut bundle = stored.sources.clone();
                    let bundle =
                        unshare(&mut bundle, &texts, &mut room).and_then(|()| serde_json::from_value(bundle).ok());
                    let bundle = bundle.ok_or_else(|| damaged("its rules cannot be read"))?;
                    Arc::new(Sources::from_bundle(bundle, assets).map_err(|fault| damaged(&fault.message))?)
                }
            };
            epochs.push(stored.open(sources).ok_or_else(|| damaged("an epoch cannot be read"))?);
        }
        if hex(epochs[0].rules.sources.rules_digest()) != self.rules {
            return Err(damaged("its rules are not the ones that it names"));
        }
        let command = |(tick, name, args): &(u64, String, Data)| Command {
            tick: *tick,
            name: name.clone(),
            args: Snapshot::from_data(args),
        };
        let start = self.start.as_ref().map(|(seed, setup)| (*seed, Snapshot::from_data(setup)));
        let commands = self.commands.iter().map(command).collect();
        Ok(Timeline { run_id: 0, start, epochs, commands, end, now: Moment::default(), epoch: 0 })
    }
}

impl StoredEpoch {
    fn open(&self, sources: Arc<Sources>) -> Option<Epoch> {
        let overrides = self.overrides.iter().cloned().map(|(path, ron)| Override { path, ron }).collect();
        let hash = |(at, hash): &(u64, String)| Some((*at, u64::from_str_radix(hash, 16).ok()?));
        Some(Epoch {
            cause: self.cause,
            rules: Rules { sources, overrides },
            opening: Keyframe { at: self.at, packed: BASE64_STANDARD.decode(&self.world).ok()?.into() },
            keyframes: Vec::new(),
            hashes: self.hashes.iter().map(hash).collect::<Option<Vec<_>>>().filter(|hashes| hashes.is_sorted())?,
        })
    }
}
