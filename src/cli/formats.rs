//! Solving in the formats that print a problem once all its twins are solved.

use super::Status;
use super::args::{Common, Format};
use super::console::{Console, Stage};
use super::source::Source;
use super::typeset::chosen_figures;
use crate::problem::Fault;
use crate::report::algebraic::Letters;
use crate::report::dossier::{Dossier, Search, Section};
use crate::report::summary::Tally;
use crate::report::text::{json_line, message};
use crate::report::{html, latex, short};
use crate::solution::Completion;
use crate::solve::{self, Batch, Task};
use crate::verdict::{self, Examined, Purpose};
use anyhow::Result;

struct Solved {
    examined: Examined,
    figures: Vec<latex::Chosen>,
    warnings: Vec<Fault>,
}

pub fn solve(
    source: Source,
    format: Format,
    letters: Option<Letters>,
    common: &Common,
    console: &mut Console,
) -> Result<Status> {
    let (Source { name, cases }, shared) = (source, common.clone());
    // JSON is read by programs, which should not have to know the language of the file.
    let letters = letters.or((format == Format::Json).then_some(Letters::English));
    let mut batch = Batch::start(cases.map(move |case| {
        let common = shared.clone();
        vec![Task::Todo(Box::new(move |share| Solved {
            figures: case.problem.as_ref().map(chosen_figures).unwrap_or_default(),
            warnings: case.warnings,
            examined: case.problem.map_or_else(Examined::from, |problem| {
                common.examine(&problem, &Purpose::Solve(letters), &common.clock(&problem), share)
            }),
        }))]
    }));
    let (mut page, mut figures) = (html::Page::new(false), Vec::new());
    match format {
        Format::Html => console.print(&page.opening())?,
        Format::Latex => console.print(latex::OPENING)?,
        _ => {}
    }
    let (mut status, mut count) = (Status::Done, 0);
    while let Some(solved) =
        console.next(&mut batch, || Stage { doing: format!("solving problem {}", count + 1), fraction: None })?
    {
        count += 1;
        let dossier = Dossier { file: name.clone(), index: count, ..solved.examined.dossier };
        figures.splice(0..0, solved.figures);
        console.print(&match format {
            Format::Json => json_line(&dossier),
            _ if dossier.error.is_some() => String::new(),
            Format::Html => page.add(&dossier),
            Format::Latex => latex::problem(&dossier, &figures),
            Format::Short => format!("{}{}", if count > 1 { "\n" } else { "" }, short::problem(&dossier)),
            Format::Keys | Format::Popeye => keys(&dossier),
        })?;
        if let Some(obstacle) = latex::obstacle(&dossier).filter(|_| format == Format::Latex) {
            status = status.max(console.refuse(&name, &Fault::unsupported(obstacle))?);
        }
        for warning in &solved.warnings {
            console.complain(&message(&name, "warning", warning))?;
        }
        let completion = match dossier.twins.iter().map(|section| section.search).max() {
            _ if dossier.twins.iter().any(Section::is_flooded) && !solve::interrupted() => Completion::Flooded,
            Some(Search::Interrupted) => Completion::Interrupted,
            Some(Search::Undecidable) => Completion::Undecidable,
            _ => Completion::Finished,
        };
        // Unlike Popeye's layout, these formats may have no room to say which moves are undecidable.
        status = status.max(if completion == Completion::Undecidable { Status::Short } else { Status::Done });
        for outcome in solved.examined.refusals.into_iter().map(Err).chain([Ok(completion)]) {
            status = status.max(console.conclude(&name, &outcome)?);
        }
        if completion == Completion::Interrupted {
            console.complain(&message(
                &name,
                "warning",
                &Fault::unsupported(format!("problem {count} was not searched to the end")),
            ))?;
            if solve::interrupted() {
                break;
            }
        }
    }
    match format {
        Format::Html => console.print(&page.finish(&Tally::default()))?,
        Format::Latex => console.print(latex::CLOSING)?,
        _ => {}
    }
    Ok(status)
}

/// The first move of each solution, once for each twin.
fn keys(dossier: &Dossier) -> String {
    dossier.twins.iter().flat_map(verdict::first_moves).map(|key| format!("{key}\n")).collect()
}
