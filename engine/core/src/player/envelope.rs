//! The one format of every stored file: JSON that says what it is, for which game and in which version, with a
//! checksum of its body.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::platform::MAX_FILE_BYTES;

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Save,
    Profile,
    Preferences,
    Replay,
}

#[derive(Debug)]
pub(crate) enum Unreadable {
    Damaged(String),
    Newer(u64),
    /// The file may well be whole.
    OutOfReach(std::io::Error),
    Foreign(String),
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Damaged(why) => write!(f, "The file is damaged: {why}."),
            Self::Newer(version) => {
                write!(f, "The file is from a newer Trellis (format {version}); update to open it.")
            }
            Self::OutOfReach(error) => write!(f, "The file cannot be read: {error}."),
            Self::Foreign(what) => write!(f, "The file is {what}."),
        }
    }
}

fn checksum(body: &Value) -> String {
    format!("{:016x}", xxh3_64(body.to_string().as_bytes()))
}

/// Parsed JSON takes up to a hundred times the room of its text, so its values are counted first.
pub(crate) fn check_size(json: &[u8]) -> Result<(), String> {
    let (mut values, mut records, mut in_text, mut escaped) = (0, 0, false, false);
    for byte in json {
        match byte {
            _ if std::mem::take(&mut escaped) => {}
            b'"' => in_text = !in_text,
            b'\\' => escaped = true,
            b',' | b'[' if !in_text => values += 1,
            b'{' if !in_text => (values, records) = (values + 1, records + 1),
            _ => {}
        }
    }
    let limit = match (values, records) {
        _ if json.len() as u64 > MAX_FILE_BYTES => "256 MiB",
        (_, 1_000_001..) => "1,000,000 records",
        (8_000_001.., _) => "8,000,000 values",
        _ => return Ok(()),
    };
    Err(format!("it holds over {limit}, which is the limit"))
}

impl Format {
    fn name(self) -> &'static str {
        match self {
            Self::Save => "save",
            Self::Profile => "profile",
            Self::Preferences => "preferences",
            Self::Replay => "replay",
        }
    }

    /// The version that is written. Every earlier one is still read.
    fn version(self) -> u64 {
        match self {
            Self::Save | Self::Preferences => 1,
            Self::Profile | Self::Replay => 2,
        }
    }

    /// A file's bytes, or the reason that they could not be read back.
    pub fn seal(self, game: &str, body: &impl Serialize) -> Result<Vec<u8>, String> {
        let body = json!(body);
        let (format, version, game, checksum) = (self.name(), self.version(), json!(game), checksum(&body));
        let file = format!(
            "{{\"trellis\":\"{format}\",\"version\":{version},\"game\":{game},\"checksum\":\"{checksum}\",\n\"body\":{body}}}\n"
        );
        check_size(file.as_bytes()).map_err(|why| format!("the {format} could not be opened again, as {why}"))?;
        Ok(file.into_bytes())
    }

    /// Without a `game`, any game's file opens.
    pub fn open<T: DeserializeOwned>(self, game: Option<&str>, bytes: &[u8]) -> Result<T, Unreadable> {
        let text = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
        check_size(text).map_err(Unreadable::Damaged)?;
        let mut file: Value = serde_json::from_slice(text).map_err(|error| {
            Unreadable::Damaged(if error.is_eof() {
                "it is cut short".to_owned()
            } else {
                format!("it is not JSON ({error})")
            })
        })?;
        let (name, found_game) = (self.name(), file["game"].as_str().unwrap_or_default());
        match (file["trellis"].as_str(), file["version"].as_u64()) {
            (None, _) | (_, None) => return Err(Unreadable::Foreign(format!("not a Trellis {name}"))),
            (Some(other), _) if other != name => return Err(Unreadable::Foreign(format!("a {other}, not a {name}"))),
            (_, Some(version)) if version > self.version() => return Err(Unreadable::Newer(version)),
            _ if game.is_some_and(|game| game != found_game) => {
                return Err(Unreadable::Foreign(format!("a {name} of another game, \"{found_game}\"")));
            }
            _ if file["checksum"] != checksum(&file["body"]) => {
                return Err(Unreadable::Damaged("its checksum does not match what it holds".to_owned()));
            }
            _ => {}
        }
        serde_json::from_value(file["body"].take()).map_err(|error| Unreadable::Damaged(error.to_string()))
    }
}
