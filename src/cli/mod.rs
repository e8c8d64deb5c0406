//! The command line.

mod args;
mod check;
mod console;
mod diagram;
mod formats;
mod moves;
mod popeye;
mod reference;
mod source;
mod typeset;
mod watch;

use crate::problem::{Fault, Problem};
use crate::report::text::message;
use crate::search::Gauge;
use crate::solve::{self, Clock, Settings};
use crate::verdict::{self, Examined, Purpose};
use anyhow::{Context, Result};
use args::{Cli, Command, Common, Format, Problems, Solve};
use clap::Parser;
use console::Console;
use source::Source;
use std::ffi::OsString;
use std::io;
use std::process::ExitCode;
use std::time::Duration;

/// How a run ended. Of several, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
enum Status {
    Done = 0,
    /// A search was cut short, or a problem did not pass a check.
    Short = 1,
    /// Some input was wrong or not supported.
    Wrong = 2,
}

/// The status of a program that ends because nobody reads its output, as shells report it.
const PIPE_CLOSED: u8 = 141;

pub fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let cli = match Cli::try_parse_from(args::with_two_dashes(args)) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { Status::Wrong } else { Status::Done } as u8);
        }
    };
    let mut console = Console::new(cli.common.heartbeat.map(Duration::from_millis));
    let result = dispatch(cli, &mut console).and_then(|status| console.flush().map(|()| status));
    console.clear_progress();
    match result {
        Ok(status) => ExitCode::from(status as u8),
        Err(error)
            if error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::from(PIPE_CLOSED)
        }
        Err(error) => {
            let _ = console.complain(&message("dawson", "error", &Fault::invalid(format!("{error:#}"))));
            ExitCode::from(Status::Wrong as u8)
        }
    }
}

fn dispatch(cli: Cli, console: &mut Console) -> Result<Status> {
    let Cli { file, common, command } = cli;
    if let (Some(file), Some(_)) = (&file, &command) {
        anyhow::bail!("{} must come after the command", file.display());
    }
    let command = command
        .unwrap_or(Command::Solve(Solve { problems: Problems { file, ..Problems::default() }, ..Solve::default() }));
    if let Command::Solve(_) | Command::Check(_) | Command::Merge { .. } | Command::Perft { .. } = command {
        common.start_threads()?;
    }
    if let Command::Solve(_) | Command::Check(_) = command {
        handle_signals()?;
    }
    match command {
        Command::Solve(Solve { problems: Problems { file: Some(path), .. }, letters, watch: true, .. }) => {
            watch::watch(&path, letters, &common, console)
        }
        Command::Solve(Solve { problems, format, letters, .. }) => {
            // A FEN has no way to ask for variations, and a key alone says little.
            let source = Source::of(&problems, format != Format::Keys)?;
            match format {
                Format::Popeye | Format::Keys if letters.is_some() => {
                    anyhow::bail!("--letters is for the formats short, json, html and latex")
                }
                Format::Popeye => popeye::solve(source, &common, console),
                _ => formats::solve(source, format, letters, &common, console),
            }
        }
        Command::Check(args) => check::check(&args, &common, console),
        Command::Merge { pieces, format } => check::merge(&pieces, format, console),
        Command::Diagram { problems, index } => diagram::draw(problems, index.get(), console),
        Command::Completions { shell } => reference::completions(shell, console),
        Command::Man => reference::man_page(console),
        Command::Moves(position) => moves::list(&position, &common, console),
        Command::Perft { position, depth } => moves::perft(&position, depth, &common, console),
        Command::List { topic } => reference::list(topic, console),
        Command::Explain { name } => reference::explain(&name, console),
    }
}

/// Makes the first Ctrl-C end the searches, so that what they found is printed, and the second end the program.
fn handle_signals() -> Result<()> {
    use signal_hook::{consts::SIGINT, flag};
    flag::register_conditional_shutdown(SIGINT, Status::Short as i32, solve::interrupt_flag())?;
    flag::register(SIGINT, solve::interrupt_flag())?;
    // With a handler, a write beyond the limit on file size fails like any other instead of ending the program.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    Ok(())
}

impl Common {
    fn start_threads(&self) -> Result<()> {
        // A panic in a search is reported as a fault of its problem.
        if std::env::var_os("RUST_BACKTRACE").is_none() {
            let default = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                if rayon::current_thread_index().is_none() {
                    default(panic);
                }
            }));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        pool.stack_size(solve::STACK_BYTES).build_global().context("cannot start the threads")
    }

    /// The clock of a problem, with the shorter of its own limit and that of the command line.
    fn clock(&self, problem: &Problem) -> Clock {
        let own = problem.diagram().options.max_time.map(|seconds| Duration::from_secs(seconds.into()));
        Clock::new(own.into_iter().chain(self.maxtime).min())
    }

    /// Solves and judges a problem with this fraction of the memory.
    fn examine(&self, problem: &Problem, purpose: &Purpose, clock: &Clock, share: f64) -> Examined {
        let mut examined = verdict::examine(problem, purpose, &self.settings(clock, share));
        examined.dossier.seconds = (!self.regression).then(|| clock.elapsed().as_micros() as f64 / 1e6);
        examined
    }

    /// Starts a problem's clock, and gives the settings for a search with this fraction of the memory.
    fn settings(&self, clock: &Clock, share: f64) -> Settings {
        Settings {
            plain: self.plain,
            exact: self.exact,
            memory: (self.maxmem as f64 * share) as usize,
            stop: clock.start(),
            ledger: None,
            bulletin: None,
            gauge: Some(Gauge { time: clock.limit(), ..solve::room::FOR_TEXT }),
        }
    }
}
