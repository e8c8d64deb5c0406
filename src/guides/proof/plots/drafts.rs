//! Works out the plots of all the casts of a side.

use std::sync::Arc;

use rayon::prelude::*;

use super::super::cast::Cast;
use super::company::Company;
use super::cues::Cues;
use super::draft::Draft;
use super::means::Means;
use super::pace::{Fates, Pace};
use super::plot::Plot;
use super::prompter::Prompter;
use super::timetable::{Duty, Timetable};

pub struct Drafts {
    /// The other side's.
    cues: Cues,
    fates: Fates,
    timetables: Vec<Timetable>,
    unfinished: Vec<Draft>,
    pub plots: Vec<Arc<Plot>>,
}

impl Drafts {
    /// The drafts of a side that knows only roughly what the other does.
    pub fn first(company: &Company, other: &Company, means: &Arc<Means>) -> Option<Drafts> {
        Drafts::new(company, Cues::rough(other, company.moves + other.moves), Vec::new(), means)
    }

    /// The drafts of a side that knows the other's plots, of which there is at least one.
    pub fn second(company: &Company, other: &Company, plots: &[Arc<Plot>], means: &Arc<Means>) -> Option<Drafts> {
        let (cues, parts) = (Cues::new(other, plots), 0..company.script.parts.len());
        let duties: Vec<Duty> =
            parts.map(|part| Duty::to_play(company, part)).chain([Duty::to_fall(company)]).collect();
        let timetables = duties.par_iter().map(|duty| Timetable::new(duty, company, plots, &cues.legend, means));
        let timetables = timetables.collect::<Option<_>>()?;
        Drafts::new(company, cues, timetables, means)
    }

    fn new(company: &Company, cues: Cues, timetables: Vec<Timetable>, means: &Arc<Means>) -> Option<Drafts> {
        let mut drafts =
            Drafts { fates: Fates::new(company, &cues), cues, timetables, unfinished: Vec::new(), plots: Vec::new() };
        for cast in &company.casts {
            let draft = Draft::new(*cast, &drafts.prompter(company, cast), means)?;
            drafts.unfinished.extend(draft);
        }
        Some(drafts)
    }

    fn prompter<'a>(&'a self, company: &'a Company, cast: &Cast) -> Prompter<'a> {
        let pace = Pace::new(company, cast, &company.first_pose(cast), &self.fates, &self.timetables);
        Prompter { company, pace, cues: &self.cues }
    }

    /// Goes on while there is time, and says whether all is done.
    pub fn work(&mut self, company: &Company, means: &Arc<Means>) -> Option<bool> {
        let unfinished = std::mem::take(&mut self.unfinished);
        let work = |mut draft: Draft| {
            let prompter = self.prompter(company, &draft.cast);
            while draft.plies() < self.cues.plies.len() {
                if !means.has_time() {
                    return Some((Some(draft), None));
                }
                if !draft.advance(&prompter, means)? {
                    return Some((None, None));
                }
            }
            Some((None, draft.finish(&prompter, means)?))
        };
        let outcomes: Vec<_> = unfinished.into_par_iter().map(work).collect::<Option<_>>()?;
        for (draft, plot) in outcomes {
            self.unfinished.extend(draft);
            self.plots.extend(plot);
        }
        Some(self.unfinished.is_empty())
    }
}
