//! A guide that, once the search proves long, works out its stations by plots.
//!
//! Plots can cost more than the search, where the sides have many moves to spare, or outgrow the memory. So the two
//! take turns, and the search goes on alone if the plots are given up.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::plots::{Company, Production, Progress, Stations};
use super::{ProofGuide, forces};
use crate::game::{Advice, Guide, Sketch, Toil};
use crate::piece::BySide;

/// What the search takes for each position that it asks about, besides the notes, in nanoseconds.
const POSITION: u64 = 500;

/// The search's work counts so many times, and that on the plots so many times less, as they mostly end sooner.
const SEARCH_WEIGHT: u64 = 4;
const PLOT_WEIGHT: u64 = 1;

#[derive(Clone)]
enum Knowledge {
    /// The plots are yet to be finished.
    Awaited,
    Stations(Arc<Stations>),
    GivenUp,
}

/// It serves one search under orthodox rules, in which the sides move in turn and make all their moves.
pub struct Plotter {
    guide: ProofGuide,
    knowledge: Knowledge,
    production: Option<Box<Production>>,
    bytes: usize,
    stop: Arc<AtomicBool>,
}

impl Plotter {
    /// The plots take about so many bytes at most, and are given up once `stop` is set.
    pub fn new(guide: &ProofGuide, bytes: usize, stop: Arc<AtomicBool>) -> Plotter {
        Plotter {
            guide: guide.with_exact(BySide([true; 2])),
            knowledge: Knowledge::Awaited,
            production: None,
            bytes,
            stop,
        }
    }

    fn begin(&self, position: &Sketch, left: BySide<u16>) -> Option<Box<Production>> {
        let (target, standings) = (&self.guide.target, self.guide.standings(position, left)?);
        let company = |parity: usize| {
            let side = position.turn as usize ^ parity;
            let (script, mut notes) = (&target.scripts[side], target.notes.get_or_default().borrow_mut());
            let hunting = script.prospect(&standings[side], &mut notes[side]).outlook.captures;
            Company::new(script, parity, forces(position)[side], &standings[side], hunting)
        };
        Production::new([company(0)?, company(1)?], self.bytes, Arc::clone(&self.stop))
    }
}

impl Guide for Plotter {
    fn advise(&mut self, ply: usize, position: &Sketch, left: BySide<u16>, toil: &mut Toil) -> Advice<'_> {
        match &self.knowledge {
            Knowledge::Stations(stations) if !stations.contains(ply, position) => return Advice::Hopeless,
            Knowledge::Awaited => {
                let mut notes = self.guide.target.notes.get_or_default().borrow_mut();
                let noted: u64 = notes.iter_mut().map(|notes| std::mem::take(&mut notes.toil)).sum();
                toil.done += SEARCH_WEIGHT * (POSITION + noted);
            }
            _ => {}
        }
        self.guide.advise(ply, position, left, toil)
    }

    fn ponder(&mut self, position: &Sketch, left: BySide<u16>, time: u64) -> bool {
        if matches!(self.knowledge, Knowledge::Awaited) {
            let production = self.production.take().or_else(|| self.begin(position, left));
            match production.and_then(|production| production.work(time.saturating_mul(PLOT_WEIGHT))) {
                Some(Progress::Paused(production)) => self.production = Some(production),
                Some(Progress::Done(stations)) => self.knowledge = Knowledge::Stations(Arc::new(stations)),
                None => self.knowledge = Knowledge::GivenUp,
            }
        }
        true
    }

    fn fork(&self, _ply: usize) -> Box<dyn Guide> {
        Box::new(Plotter {
            knowledge: self.knowledge.clone(),
            ..Plotter::new(&self.guide, self.bytes, Arc::clone(&self.stop))
        })
    }
}
