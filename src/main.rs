//! The `trellis` command line.

mod arguments;
mod commands;
mod embedded;

use std::process::ExitCode;

use clap::Parser;
use trellis_core::Sampler;

use arguments::Arguments;
use commands::Failure;

/// Loading content and building a VM are mostly small allocations, which the system's allocator makes slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let only_ours = tracing_subscriber::filter::filter_fn(|event| event.target().starts_with("trellis"));
    let plain = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .without_time()
        .with_level(false)
        .with_target(false);
    {
        use tracing_subscriber::prelude::*;
        tracing_subscriber::registry().with(plain.with_filter(only_ours)).init();
    }
    let sampler = arguments.profile.then(Sampler::start);
    let outcome = commands::run(arguments);
    if let Some(sampler) = sampler {
        eprint!("{}", sampler.finish());
    }
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::from(1),
        Err(Failure::Fault(message)) => report(&message, 1),
        Err(Failure::Usage(message)) => report(&message, 2),
    }
}

fn report(message: &str, status: u8) -> ExitCode {
    eprintln!("{}{message}", if message.starts_with("error") { "" } else { "error: " });
    ExitCode::from(status)
}
