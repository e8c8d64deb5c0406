//! Standard output, standard error and the line of progress, kept from garbling each other.

use super::Status;
use crate::problem::Fault;
use crate::report::text::{inert, message};
use crate::solution::{Completion, FLOODED};
use crate::solve::{self, Batch};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use std::fs::{File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::task::Poll;
use std::time::{Duration, Instant};

/// How long a run goes on before its progress is shown.
const QUIET_START: Duration = Duration::from_millis(700);

/// How often the line of progress is drawn and Ctrl-C is looked for.
const REFRESH: Duration = Duration::from_millis(50);

/// How much output may wait while more is ready.
const MOST_PENDING: usize = 1 << 16;

/// How much has been done, for the line of progress.
pub struct Stage {
    pub doing: String,
    /// How much of how much, where the whole is known.
    pub fraction: Option<(u64, u64)>,
}

pub struct Console {
    /// Whole lines that are not yet written.
    pending: String,
    protocol: Option<File>,
    started: Instant,
    on_terminal: bool,
    bar: Option<ProgressBar>,
    drawn: Instant,
    /// The time between two beats, and how many there have been.
    heartbeat: Option<(Duration, u32)>,
}

impl Console {
    pub fn new(heartbeat: Option<Duration>) -> Console {
        Console {
            pending: String::new(),
            protocol: None,
            started: Instant::now(),
            on_terminal: io::stderr().is_terminal(),
            bar: None,
            drawn: Instant::now(),
            heartbeat: heartbeat.map(|period| (period, 0)),
        }
    }

    /// Writes whole lines to standard output, at the latest when the program next waits.
    pub fn print(&mut self, text: &str) -> Result<()> {
        self.pending += text;
        if self.pending.len() > MOST_PENDING { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        let text = std::mem::take(&mut self.pending);
        if text.is_empty() {
            return Ok(());
        }
        self.beside_progress(|| write_in_lines(&text)).context("cannot write the output")?;
        let protocol = self.protocol.as_mut().map_or(Ok(()), |file| file.write_all(text.as_bytes()));
        protocol.context("cannot write the protocol")
    }

    /// Writes to standard error, after all the output so far.
    pub fn complain(&mut self, text: &str) -> Result<()> {
        let flushed = self.flush();
        // The exit status still tells of the fault if standard error is closed.
        let _ = self.beside_progress(|| io::stderr().write_all(text.as_bytes()));
        flushed
    }

    /// Reports what kept a problem, or one of its twins, from being solved.
    pub fn refuse(&mut self, source: &str, fault: &Fault) -> Result<Status> {
        self.complain(&message(source, "error", fault)).map(|()| Status::Wrong)
    }

    /// Reports how a search ended, if that is not as the problem asked.
    pub fn conclude(&mut self, source: &str, outcome: &Result<Completion, Fault>) -> Result<Status> {
        match outcome {
            Ok(Completion::Finished | Completion::Partial) => Ok(Status::Done),
            Ok(Completion::Interrupted) => Ok(Status::Short),
            Ok(Completion::Undecidable) => {
                let fault = Fault::unsupported("the rules leave some play undecidable, and a solution may hang on it");
                self.complain(&message(source, "warning", &fault)).map(|()| Status::Done)
            }
            Ok(Completion::Flooded) => {
                self.complain(&message(source, "warning", &Fault::unsupported(FLOODED))).map(|()| Status::Short)
            }
            Err(fault) => self.refuse(source, fault),
        }
    }

    /// Adds all further output to the end of a file as well.
    pub fn keep_protocol(&mut self, path: &Path) -> Result<()> {
        self.flush()?;
        let file = OpenOptions::new().create(true).append(true).open(path);
        self.protocol = Some(file.with_context(|| format!("cannot open the protocol {}", path.display()))?);
        Ok(())
    }

    pub fn ring(&self, times: u32) {
        if self.on_terminal {
            let _ = io::stderr().write_all("\x07".repeat(times.min(20) as usize).as_bytes());
        }
    }

    /// Waits for the next result, showing progress. After Ctrl-C it waits only for work that is under way.
    pub fn next<R: Send + 'static>(&mut self, batch: &mut Batch<R>, stage: impl Fn() -> Stage) -> Result<Option<R>> {
        self.next_with_news(batch, stage, String::new)
    }

    /// The same, printing meanwhile the whole lines that `news` gives.
    pub fn next_with_news<R: Send + 'static>(
        &mut self,
        batch: &mut Batch<R>,
        stage: impl Fn() -> Stage,
        mut news: impl FnMut() -> String,
    ) -> Result<Option<R>> {
        let mut patience = Duration::ZERO;
        loop {
            let polled = batch.poll(patience);
            self.beat()?;
            let awaits_input = polled.is_pending() && batch.is_idle() && !patience.is_zero();
            if awaits_input {
                self.clear_progress();
            } else if self.on_terminal && self.drawn.elapsed() >= REFRESH && self.started.elapsed() >= QUIET_START {
                self.show(stage());
            }
            match polled {
                Poll::Ready(result) => return Ok(result),
                Poll::Pending if awaits_input && solve::interrupted() => return Ok(None),
                Poll::Pending if patience.is_zero() => self.flush()?,
                Poll::Pending => self.print(&news()).and_then(|()| self.flush())?,
            }
            patience = self.heartbeat.map_or(REFRESH, |(period, _)| period.min(REFRESH));
        }
    }

    fn beat(&mut self) -> Result<()> {
        if let Some((period, count)) = &mut self.heartbeat
            && self.started.elapsed() >= period.saturating_mul(*count + 1)
        {
            *count += 1;
            writeln!(io::stderr(), "heartbeat {count}").context("cannot write the heartbeat")?;
        }
        Ok(())
    }

    fn show(&mut self, Stage { doing, fraction }: Stage) {
        let bar = self.bar.get_or_insert_with(|| ProgressBar::no_length().with_elapsed(self.started.elapsed()));
        let template =
            if fraction.is_some() { "{elapsed_precise} [{bar:20}] {wide_msg}" } else { "{elapsed_precise} {wide_msg}" };
        bar.set_style(
            ProgressStyle::with_template(template).expect("the template is well formed").progress_chars("=> "),
        );
        if let Some((done, whole)) = fraction {
            bar.set_length(whole);
            bar.set_position(done);
        }
        bar.set_message(inert(&doing).into_owned());
        self.drawn = Instant::now();
    }

    pub fn clear_progress(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    fn beside_progress<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

/// Writes in pieces that end with a line and fit a pipe whole: Olive decodes each piece that it reads alone.
fn write_in_lines(mut text: &str) -> io::Result<()> {
    const PIPE_ATOM: usize = 4096;
    let mut out = io::stdout().lock();
    while !text.is_empty() {
        let head = &text.as_bytes()[..text.len().min(PIPE_ATOM)];
        let end =
            head.iter().rposition(|&byte| byte == b'\n').or_else(|| text.find('\n')).map_or(text.len(), |at| at + 1);
        out.write_all(&text.as_bytes()[..end])?;
        text = &text[end..];
    }
    out.flush()
}
