//! The commands and their flags.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use trellis_core::Venue;

/// Plays, checks, tests and tunes games written as Luau rules over RON content. With no command, opens the launcher.
#[derive(Parser)]
#[command(name = "trellis", version, after_help = "Examples:\n  trellis\n  trellis play sprouts\n  trellis help sim")]
pub struct Arguments {
    /// A folder holding scripts/ and content/ [default: this folder if it has them, else the built-in copies]
    #[arg(long, global = true, value_name = "DIR")]
    pub root: Option<PathBuf>,
    /// A mod's folder or zip; may be repeated [default: this folder if it has a mod.ron]
    #[arg(long = "mod", global = true, value_name = "DIR")]
    pub mods: Vec<PathBuf>,
    /// Sample the scripts, and list the functions and lines that took the most time
    #[arg(long, global = true)]
    pub profile: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Plays a game, taking in edits to its files as they are saved
    #[command(after_help = "Example:\n  trellis play sprouts --seed 7 --record run.replay.json")]
    Play(Play),
    /// Plays a game with the editor open
    #[command(after_help = "Example:\n  trellis edit tower-merge")]
    Edit(Play),
    /// Plays online. The first to give a code opens that room
    #[command(after_help = "Examples:\n  trellis join summoner wss://example.org K7M2Q9XWPD4H\n  \
        trellis join summoner ws://127.0.0.1:7464 K7M2Q9XWPD4H --bot careful --json")]
    Join(Join),
    /// Pairs online players and passes their messages on
    #[command(after_help = "Example:\n  trellis relay --listen 0.0.0.0:7464")]
    Relay {
        /// Port 0 takes any that is free
        #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:7464")]
        listen: String,
    },
    /// Loads a game, or all of them, and reports every fault
    #[command(after_help = "Example:\n  trellis check sprouts --mod my-mod")]
    Check {
        game: Option<String>,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Runs Luau tests with no window; with --mod, the mods' tests
    #[command(
        after_help = "Examples:\n  trellis test\n  trellis test sprouts --mod my-mod\n  trellis test summoner --case fireball"
    )]
    Test(Test),
    /// Writes a PNG of every screen, reached by playing
    #[command(after_help = "Example:\n  trellis shots sprouts pictures --size 2560x1440")]
    Shots {
        game: String,
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The window's size in pixels
        #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
        size: (u32, u32),
        /// A language's tag, or `pseudo` for English with every word made longer
        #[arg(long, value_name = "TAG", default_value = "en")]
        language: String,
    },
    /// Has bots play whole runs, and reports on them
    #[command(after_help = "Examples:\n  trellis sim sprouts --runs 100 --html report.html\n  \
        trellis sim sprouts --bot naive --option map=MAP --set tuning/FIELD=3\n  \
        trellis sim summoner --sweep tuning/FIELD=1..5:2\n  trellis sim summoner --compare my-mod\n  \
        trellis sim sprouts --merge first.json --merge second.json")]
    Sim(Box<Sim>),
    /// Watches a replay, or checks its hashes
    #[command(after_help = "Example:\n  trellis replay run.replay.json --verify --restore-every 60")]
    Replay {
        file: PathBuf,
        /// Play it through with no window and check every hash
        #[arg(long)]
        verify: bool,
        /// Save, and load into a fresh VM, after every so many ticks and commands
        #[arg(long, value_name = "TICKS", requires = "verify")]
        restore_every: Option<NonZeroU64>,
        /// Print one JSON object
        #[arg(long, requires = "verify")]
        json: bool,
    },
    /// Measures the engine
    #[command(after_help = "Example:\n  trellis bench skirmish --count 10000 --json")]
    Bench {
        name: Benchmark,
        /// The game, for `screens` and `memory` [default: each in turn]
        game: Option<String>,
        /// How many units, sprites, ticks, reloads, waves, frames or game minutes
        #[arg(long)]
        count: Option<NonZeroU64>,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Writes a working game or mod to start from
    #[command(subcommand, after_help = "Examples:\n  trellis new mod sprouts my-mod\n  trellis new game my-game")]
    New(Starter),
    /// Lists a game's rules, events, commands and content kinds, and who hooks each
    #[command(after_help = "Example:\n  trellis rules tower-merge --mod my-mod")]
    Rules {
        game: String,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Shows an entry's final fields, and the file and line that set each; or a kind's ids
    #[command(after_help = "Example:\n  trellis explain tower-merge greymon --mod my-mod")]
    Explain { game: String, id: String },
    /// Prints all the words that a game's player reads, as a language's file to translate
    #[command(after_help = "Example:\n  trellis words sprouts de > my-mod/content/languages.ron")]
    Words {
        game: String,
        /// The language's tag. What is already translated into it is kept
        #[arg(value_name = "TAG")]
        language: String,
    },
    /// Prints the Luau API, or a game's API and content schemas, as Markdown
    #[command(after_help = "Examples:\n  trellis reference\n  trellis reference sprouts")]
    Reference { game: Option<String> },
    /// Writes a built-in game's scripts and content out for editing
    #[command(after_help = "Example:\n  trellis unpack sprouts my-sprouts")]
    Unpack {
        game: String,
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Writes a stand-alone game, with the mods given by --mod
    #[command(after_help = "Examples:\n  trellis export my-game out --target web\n  \
        trellis export sprouts out --mod my-mod --title \"My Forest\" --icon leaf.png")]
    Export(Export),
    /// Serves a code editor as its debugger, over standard input and output
    #[command(after_help = "The editor starts it; see docs/tools.md.\n\nExample:\n  trellis dap")]
    Dap,
    /// Serves a code editor as its language server for RON, over standard input and output
    #[command(after_help = "The editor starts it; see docs/tools.md.\n\nExample:\n  trellis lsp")]
    Lsp,
    /// Prints a shell's completion script
    #[command(after_help = "Example:\n  trellis completions bash > ~/.local/share/bash-completion/completions/trellis")]
    Completions { shell: clap_complete::Shell },
    /// Writes scripts/GAME/content.luau, the Luau types of a game's content; refreshes a starter's or a mod's .types/
    #[command(after_help = "Example:\n  trellis types sprouts")]
    Types {
        game: String,
        /// Write nothing, and fail if the file is out of date
        #[arg(long)]
        check: bool,
    },
}

#[derive(Subcommand)]
pub enum Starter {
    /// A game of its own
    Game {
        /// The new folder; its name is the game's id
        #[arg(value_name = "NAME")]
        folder: PathBuf,
    },
    /// A mod of a game
    Mod {
        game: String,
        /// The new folder; its name is the mod's id
        #[arg(value_name = "NAME")]
        folder: PathBuf,
    },
}

#[derive(Args)]
pub struct Export {
    pub game: String,
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// The system that it is for [default: this one]
    #[arg(long)]
    pub target: Option<Target>,
    /// For the web: another game for the site, which then opens with the launcher; may be repeated
    #[arg(long, value_name = "GAME")]
    pub also: Vec<String>,
    /// For the web: let F1 fetch the editor
    #[arg(long)]
    pub editor: bool,
    /// The relay on which its players meet, such as wss://example.org
    #[arg(long, value_name = "URL", value_parser = Venue::check_relay)]
    pub relay: Option<String>,
    /// The window's title [default: the game's]
    #[arg(long)]
    pub title: Option<String>,
    /// The window's icon, an SVG or a PNG [default: the game's]
    #[arg(long, value_name = "FILE")]
    pub icon: Option<PathBuf>,
    /// Names the folder of its players' saves [default: made from the title and the mods]
    #[arg(long, value_name = "NAME")]
    pub id: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Target {
    Web,
    Windows,
    Linux,
    Macos,
}

#[derive(Args)]
pub struct Play {
    pub game: String,
    /// The first run's seed
    #[arg(long, value_parser = seed)]
    pub seed: Option<u64>,
    /// Write each run's replay here when it stops; an earlier file is moved aside
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// The relay on which to host, and to look for a room by its code
    #[arg(long, value_name = "URL", value_parser = Venue::check_relay)]
    pub relay: Option<String>,
}

#[derive(Args)]
pub struct Join {
    pub game: String,
    /// The relay's ws:// or wss:// address
    #[arg(value_parser = Venue::check_relay)]
    pub url: String,
    /// The room's code, of 12 letters and digits
    pub room: String,
    /// Have this bot play, with no window, as fast as the other player can
    #[arg(long, value_name = "NAME")]
    pub bot: Option<String>,
    /// One of the game's choices for the bot's entry; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = pair, requires = "bot")]
    pub options: Vec<(String, String)>,
    /// Have the bot keep to the clock, as a window does
    #[arg(long, requires = "bot")]
    pub real_time: bool,
    /// Write the replay here
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long, requires = "bot")]
    pub json: bool,
}

#[derive(Args)]
pub struct Test {
    /// A game, or `lib` for the shared library and the engine's API
    pub game: Option<String>,
    /// Test files, or folders of them
    pub files: Vec<PathBuf>,
    /// Run only the cases whose names hold this
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    pub case: String,
    /// Where `player.shot` saves its pictures
    #[arg(long, value_name = "DIR")]
    pub pictures: Option<PathBuf>,
    /// How many files run at once [default: the number of cores]
    #[arg(long)]
    pub jobs: Option<NonZeroUsize>,
}

#[derive(Args)]
pub struct Sim {
    pub game: String,
    /// Who plays [default: the game's best bot]
    #[arg(long, value_name = "NAME")]
    pub bot: Option<String>,
    /// How many runs
    #[arg(long, default_value = "10")]
    pub runs: NonZeroU64,
    /// The first run's seed; the others count up from it
    #[arg(long, default_value = "1", value_parser = seed)]
    pub seed: u64,
    /// How many runs at once [default: the number of cores]
    #[arg(long)]
    pub jobs: Option<NonZeroUsize>,
    /// One of the game's set-up choices; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = pair)]
    pub options: Vec<(String, String)>,
    /// Patch content, as KIND/ID/FIELD=RON; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE", value_parser = pair)]
    pub sets: Vec<(String, String)>,
    /// Play the same seeds for each value: FROM..TO, FROM..TO:STEP or A,B,C
    #[arg(long, value_name = "PATH=VALUES", value_parser = pair, conflicts_with = "compare")]
    pub sweep: Option<(String, String)>,
    /// Play the same seeds without and with a mod
    #[arg(long, value_name = "MOD")]
    pub compare: Option<PathBuf>,
    /// Play nothing, and report on the runs in these outputs of --json; may be repeated
    #[arg(long, value_name = "FILE", conflicts_with_all = ["bot", "runs", "seed", "options", "sets", "sweep", "compare", "record"])]
    pub merge: Vec<PathBuf>,
    /// Write every run's replay into this folder
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    /// Write one row a run
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write a report with charts
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Benchmark {
    /// Two teams that sense, decide in Lua and move
    Skirmish,
    /// Summoner's own rules with a crowd of units
    Summoner,
    /// Tower Merge with every cell built on
    TowerMerge,
    /// Drawing sprites off screen, with one call for each
    Sprites,
    /// The same, with a tint, a rotation and a size for each
    Styled,
    /// Drawing rectangles
    Rectangles,
    /// Drawing short texts
    Labels,
    /// Each operation of the ECS at three sizes, the largest being --count
    Growth,
    /// From saving a changed number, rule or picture to the frame that has it
    Reload,
    /// Seeking in a whole run of Tower Merge, of --count waves
    Seek,
    /// The Lua and layout of a frame, at each screen that `shots` reaches
    Screens,
    /// The memory in use while a bot plays run after run for --count game minutes
    Memory,
}

/// Seeds pass through Lua's numbers, which are exact up to 2^53.
fn seed(text: &str) -> Result<u64, String> {
    text.parse()
        .ok()
        .filter(|seed| *seed < 1 << 52)
        .ok_or_else(|| "give a whole number from 0 to 4503599627370495".to_owned())
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let side = |side: &str| side.parse().ok().filter(|side| (1..=8192).contains(side));
    let size = text.split_once('x').and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or_else(|| "give a size such as 1280x720, at most 8192 a side".to_owned())
}

fn pair(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or_else(|| "put \"=\" between the name and the value".to_owned())?;
    Ok((name.to_owned(), value.to_owned()))
}
