//! The engine's own Luau, built into the program.

macro_rules! sources {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("../../luau/", $path, ".luau")))),*] };
}

/// What a script gets from `require("@engine/NAME")`, where NAME is the last part of the path.
const PUBLIC: &[(&str, &str)] = sources!(
    "api/app" "api/bots" "api/commands" "api/content" "api/events" "api/game" "api/profile" "api/random" "api/rules"
    "api/run" "api/test" "api/timers" "base/data" "ecs/world" "effects/effects" "effects/statuses" "space/grid"
    "space/hex" "space/projectiles" "space/space"
);

const PRIVATE: &[(&str, &str)] = sources!(
    "api/arguments" "base/bounds" "base/chain" "base/declared" "base/guards" "base/happenings" "base/hooks" "base/journal" "base/live"
    "base/profiler" "base/registry" "base/standard" "ecs/order" "ecs/references" "ecs/renames" "ecs/shapes" "ecs/timer_queue"
    "drawing/gfx" "drawing/options" "effects/casting" "effects/sheets" "effects/vocabulary" "kernel/adoption" "kernel/entries" "kernel/kernel" "kernel/piloting"
    "kernel/profile_state" "kernel/set_aside" "kernel/stepping" "kernel/tracing" "space/bodies"
);

/// The path and the source of a module, public or not. No two share a name.
pub(super) fn find(name: &str) -> Option<(&'static str, &'static str)> {
    PUBLIC.iter().chain(PRIVATE).copied().find(|(path, _)| name_of(path) == name)
}

/// The last part of a path.
pub(super) fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub(super) fn public_names() -> impl Iterator<Item = &'static str> {
    PUBLIC.iter().map(|(path, _)| name_of(path))
}
