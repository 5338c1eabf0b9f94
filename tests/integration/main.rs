//! Every test that needs the built program or the shipped games. They share one binary, since linking is slow.

mod api;
mod commands;
mod editor;
mod fuzzed;
mod garden;
mod imports;
mod keeping;
mod languages;
mod launcher;
#[cfg(target_os = "linux")]
mod limits;
mod online;
mod promises;
mod reload;
mod sandbox;
mod shipped;
mod sim;
mod sound;
mod stored;
mod support;
mod timeline;
mod wall;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod window_faults;
#[cfg(target_os = "linux")]
mod window_sprouts;
#[cfg(target_os = "linux")]
mod window_summoner;
#[cfg(target_os = "linux")]
mod window_tower_merge;
