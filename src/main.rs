//! The `trellis` command line.
#![cfg_attr(not(test), windows_subsystem = "windows")]

mod arguments;
mod commands;
mod embedded;
mod process;

use std::process::ExitCode;

use clap::Parser;
use trellis_core::Sampler;

use arguments::Arguments;
use commands::Failure;

fn main() -> ExitCode {
    process::start();
    let arguments = Arguments::parse();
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
    process::report(message);
    ExitCode::from(status)
}
