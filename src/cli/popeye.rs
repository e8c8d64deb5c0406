//! Solving in Popeye's layout. Each diagram and each twin is printed as soon as all before it is, and a long search
//! as it goes on.

use super::Status;
use super::args::Common;
use super::console::{Console, Stage};
use super::source::Source;
use super::typeset::Typesetter;
use crate::input::Case;
use crate::problem::{Fault, Problem};
use crate::report::page;
use crate::report::text::message;
use crate::search::Bulletin;
use crate::solution::{Completion, Solution};
use crate::solve::{self, Batch, Settings, Task};
use crate::transcript::{self, Progress};
use anyhow::Result;
use std::sync::Arc;
use std::time::Duration;

enum Event {
    Refused(Fault),
    Warned(Fault),
    /// A problem begins, with this text. Each of its parts has a bulletin.
    Opened(Arc<Problem>, String, Vec<Arc<Bulletin>>),
    /// Its next part is solved, so long after the first was begun.
    Solved {
        text: String,
        solution: Result<Solution, Fault>,
        time: Duration,
    },
}

fn tasks(case: Case, common: &Common) -> Vec<Task<Event>> {
    let problem = match case.problem {
        Ok(problem) => Arc::new(problem),
        Err(fault) => return vec![Task::Done(Event::Refused(fault))],
    };
    let clock = Arc::new(common.clock(&problem));
    let bulletins: Vec<Arc<Bulletin>> = problem.parts.iter().map(|_| Arc::default()).collect();
    let opened = Event::Opened(Arc::clone(&problem), transcript::opening(&problem), bulletins.clone());
    let parts = bulletins.into_iter().enumerate().map(|(index, bulletin)| {
        let (problem, clock, common) = (Arc::clone(&problem), Arc::clone(&clock), common.clone());
        Task::Todo(Box::new(move |share| {
            let settings = Settings { bulletin: Some(bulletin), ..common.settings(&clock, share) };
            let solution = solve::part(&problem, index, &settings);
            match solve::guarded(|| transcript::part(&problem, index, &solution)) {
                Ok(text) => Event::Solved { text, solution, time: clock.elapsed() },
                Err(panic) => Event::Solved {
                    text: String::new(),
                    solution: Err(Fault::unsupported(panic)),
                    time: clock.elapsed(),
                },
            }
        }))
    });
    case.warnings.into_iter().map(Event::Warned).chain([opened]).map(Task::Done).chain(parts).collect()
}

/// The problem that is being printed.
struct Open {
    problem: Arc<Problem>,
    bulletins: Vec<Arc<Bulletin>>,
    /// Of the parts that are printed.
    solutions: Vec<Result<Solution, Fault>>,
    progress: Progress,
    time: Duration,
}

impl Open {
    /// The text of the part that is being solved, if there is more of it.
    fn news(&self) -> Option<String> {
        let index = self.solutions.len();
        let solution = self.bulletins.get(index)?.news()?;
        solve::guarded(|| transcript::part(&self.problem, index, &Ok(solution))).ok()
    }
}

/// What has been printed of a part while it is solved.
#[derive(Default)]
struct Shown(String);

impl Shown {
    /// What a text of the part adds. That of a refusal is shorter.
    fn rest<'a>(&self, text: &'a str) -> &'a str {
        if self.0.starts_with(text) { "" } else { text.strip_prefix(&self.0).unwrap_or(text) }
    }

    fn add(&mut self, text: &str) -> String {
        let rest = self.rest(text);
        self.0 += rest;
        rest.to_owned()
    }
}

pub fn solve(source: Source, common: &Common, console: &mut Console) -> Result<Status> {
    if !common.regression {
        console.print(&format!("Dawson {} ({} MB)\n", env!("CARGO_PKG_VERSION"), common.maxmem >> 20))?;
    }
    let (Source { name, cases }, shared) = (source, common.clone());
    let mut batch = Batch::start(cases.map(move |case| tasks(case, &shared)));
    let (mut status, mut count, mut open) = (Status::Done, 0, None);
    let mut typesetter = Typesetter::default();
    loop {
        let mut shown = Shown::default();
        let news = || open.as_ref().and_then(Open::news).map(|text| shown.add(&text)).unwrap_or_default();
        let Some(event) = console.next_with_news(&mut batch, || stage(count, open.as_ref()), news)? else { break };
        match event {
            Event::Refused(fault) => {
                count += 1;
                status = status.max(console.refuse(&name, &fault)?);
            }
            Event::Warned(fault) => console.complain(&message(&name, "warning", &fault))?,
            Event::Opened(problem, text, bulletins) => {
                count += 1;
                if let Some(path) = &problem.copies.protocol {
                    console.keep_protocol(path)?;
                }
                typesetter.prepare(&problem)?;
                console.print(&text)?;
                open = Some(Open {
                    problem,
                    bulletins,
                    solutions: Vec::new(),
                    progress: Progress::default(),
                    time: Duration::ZERO,
                });
            }
            Event::Solved { text, solution, time } => {
                let open = open.as_mut().expect("a problem is opened before its parts are solved");
                console.print(shown.rest(&text))?;
                let is_solved =
                    solution.iter().flat_map(|solution| &solution.halves).any(|half| half.solutions().next().is_some());
                console.ring(if is_solved { open.problem.diagram().options.beep } else { 0 });
                let outcome = solution.as_ref().map(|solution| solution.completion).map_err(Fault::clone);
                status = status.max(console.conclude(&name, &outcome)?);
                open.progress.add(&outcome);
                open.time = open.time.max(time);
                open.solutions.push(solution);
                if open.solutions.len() == open.problem.parts.len() {
                    typesetter.add(&open.problem, &open.solutions)?;
                    let (completion, time) = (open.progress.completion(), (!common.regression).then_some(open.time));
                    console.print(&page::closing(completion, time, open.problem.language))?;
                    if solve::interrupted() && completion == Some(Completion::Interrupted) {
                        break;
                    }
                }
            }
        }
    }
    Ok(if solve::interrupted() { status.max(Status::Short) } else { status })
}

fn stage(count: usize, open: Option<&Open>) -> Stage {
    let twin =
        open.and_then(|open| open.problem.letter(open.solutions.len())).map(|letter| format!(", twin {letter})"));
    Stage { doing: format!("solving problem {count}{}", twin.unwrap_or_default()), fraction: None }
}
