//! Scratch folders, and the program run as a user would run it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;
use trellis_content::Root;
use trellis_core::Project;

pub const GAMES: [&str; 3] = ["sprouts", "tower-merge", "summoner"];

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The games in a folder and those of the checkout, with a data folder inside the first.
pub fn project_at(folder: &Path) -> Project {
    let (root, fallback) = (Root::Disk(folder.to_owned()), Root::Disk(repository().to_owned()));
    Project { root, fallback, mods: Vec::new(), data: folder.join("data") }
}

/// A folder that is removed afterwards. Its name has a space and an accent, as players' folders do.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("trellis tést ").tempdir().unwrap())
    }

    /// A root that holds the small game in `tests/fixtures/garden`.
    pub fn with_garden() -> Self {
        let scratch = Self::new();
        scratch.copy(&repository().join("tests/fixtures/garden"), "");
        scratch
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn project(&self) -> Project {
        project_at(self.0.path())
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    /// Replaces the first `from` in a file, which must have one.
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} does not hold {from:?}");
        self.write(path, text.replacen(from, to, 1));
    }

    pub fn append(&self, path: &str, text: &str) {
        self.write(path, self.read(path) + text);
    }

    pub fn copy(&self, from: &Path, to: &str) {
        for entry in fs::read_dir(from).unwrap().flatten() {
            let to = Path::new(to).join(entry.file_name());
            if entry.path().is_dir() {
                self.copy(&entry.path(), to.to_str().unwrap());
            } else {
                self.write(to.to_str().unwrap(), fs::read(entry.path()).unwrap());
            }
        }
    }

    /// Writes a mod of a game into a folder of the same name as its id.
    pub fn write_mod(&self, id: &str, game: &str, files: &[(&str, &str)]) {
        self.write(&format!("{id}/mod.ron"), format!("(id: {id:?}, version: \"1.0.0\", game: {game:?})"));
        files.iter().for_each(|(path, text)| self.write(&format!("{id}/{path}"), text));
    }

    /// The program, in this folder, with a data folder inside it and no display.
    pub fn command(&self, arguments: &[&str]) -> Command {
        self.command_of(Path::new(env!("CARGO_BIN_EXE_trellis")), arguments)
    }

    pub fn command_of(&self, program: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.path("")).env("TRELLIS_DATA_DIR", self.path("data"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        Ran(self.command(arguments).output().unwrap())
    }

    /// Runs the program on the checkout's own games.
    pub fn run_shipped(&self, arguments: &[&str]) -> Ran {
        self.run(&[arguments, &["--root", repository().to_str().unwrap()]].concat())
    }
}

pub struct Ran(pub Output);

impl Ran {
    pub fn text(&self) -> String {
        format!("{}{}", String::from_utf8_lossy(&self.0.stderr), String::from_utf8_lossy(&self.0.stdout))
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.0.status.code(), Some(status), "{}", self.text());
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.text().contains(words), "expected {words:?} in:\n{}", self.text());
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.0.stdout).unwrap_or_else(|error| panic!("{error} in:\n{}", self.text()))
    }
}
