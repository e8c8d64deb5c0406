//! Works out a side's plots from the start onwards, an act at a time.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::{DefaultHashBuilder, HashTable};
use rayon::prelude::*;

use super::super::cast::Cast;
use super::company::Company;
use super::cues::Cues;
use super::marks::Marks;
use super::means::{Lease, Means};
use super::pace::{Fates, Pace};
use super::plot::{Act, Plot, Step};
use super::pose::Pose;
use super::prompter::Prompter;
use super::sift::sift;

/// What it takes to go on from a pose, and to note a step, in nanoseconds.
const POSE: usize = 200;
const STEP: usize = 100;

/// The memory is counted after so many poses.
const STRETCH: usize = 1024;

/// The work on all the casts of a side.
pub struct Drafts {
    /// The other side's.
    cues: Cues,
    fates: Fates,
    unfinished: Vec<Draft>,
    pub plots: Vec<Arc<Plot>>,
}

impl Drafts {
    pub fn new(company: &Company, cues: Cues, means: &Arc<Means>) -> Option<Drafts> {
        let draft = |&cast: &Cast| {
            let first = Pose::new(&company.force, company.captures, cast.castling.is_some());
            let acts = vec![Act { poses: vec![first], steps: Vec::new() }];
            Some(Draft { cast, acts, partners: vec![cues.start], lease: means.lease(0)? })
        };
        let unfinished = company.casts.iter().map(draft).collect::<Option<_>>()?;
        Some(Drafts { fates: Fates::new(company, &cues), cues, unfinished, plots: Vec::new() })
    }

    /// Goes on while there is time, and says whether all is done.
    pub fn work(&mut self, company: &Company, means: &Arc<Means>) -> Option<bool> {
        let (cues, fates) = (&self.cues, &self.fates);
        let work = |mut draft: Draft| {
            let prompter =
                Prompter { company, pace: Pace::new(company, &draft.cast, &draft.acts[0].poses[0], fates), cues };
            while draft.acts.len() <= cues.plies.len() {
                if !means.has_time() {
                    return Some((Some(draft), None));
                }
                draft.extend(&prompter, means)?;
            }
            Some((None, draft.finish(cues, means)?))
        };
        let outcomes: Vec<_> = std::mem::take(&mut self.unfinished).into_par_iter().map(work).collect::<Option<_>>()?;
        for (draft, plot) in outcomes {
            self.unfinished.extend(draft);
            self.plots.extend(plot);
        }
        Some(self.unfinished.is_empty())
    }
}

/// The first acts of a cast, with their dead ends.
struct Draft {
    cast: Cast,
    acts: Vec<Act>,
    /// For each pose of the latest act: the other side's marks that go with it.
    partners: Vec<Marks>,
    lease: Lease,
}

/// An act in the making.
#[derive(Default)]
struct Arrivals {
    poses: Vec<Pose>,
    partners: Vec<Marks>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Arrivals {
    /// Returns the pose's index.
    #[inline]
    fn add(&mut self, pose: Pose, marks: Marks) -> u32 {
        let Arrivals { poses, partners, numbers, hasher } = self;
        let (is_it, hash) = (|&it: &u32| poses[it as usize] == pose, |&it: &u32| hasher.hash_one(poses[it as usize]));
        let number = *numbers.entry(hasher.hash_one(pose), is_it, hash).or_insert(poses.len() as u32).get();
        match partners.get_mut(number as usize) {
            Some(known) => *known = *known | marks,
            None => {
                poses.push(pose);
                partners.push(marks);
            }
        }
        number
    }

    fn bytes(&self) -> usize {
        self.poses.capacity() * (size_of::<Pose>() + size_of::<Marks>()) + self.numbers.allocation_size()
    }
}

impl Draft {
    fn bytes(&self) -> usize {
        self.acts.iter().map(Act::bytes).sum::<usize>() + self.partners.capacity() * size_of::<Marks>()
    }

    /// Adds an act.
    fn extend(&mut self, prompter: &Prompter, means: &Means) -> Option<()> {
        let (ply, cues, bytes) = (self.acts.len() - 1, prompter.cues, self.bytes());
        let (Act { poses, steps }, mut next) = (&mut self.acts[ply], Arrivals::default());
        for (from, (pose, &marks)) in poses.iter().zip(&self.partners).enumerate() {
            if from % STRETCH == 0 {
                self.lease.resize(bytes + next.bytes() + steps.capacity() * size_of::<Step>())?;
            }
            let marks = if ply == 0 { marks } else { cues.without_checks(ply - 1, marks, pose) };
            if !cues.legend.suffice(marks) {
                continue;
            }
            prompter.prompt(ply, pose, &mut |after, deed| {
                let marks = cues.onward(ply, marks, pose.filled, deed);
                if cues.legend.suffice(marks) {
                    steps.push(Step { from: from as u32, to: next.add(after, marks), deed });
                }
            });
        }
        means.spend(POSE * poses.len() + STEP * steps.len());
        steps.shrink_to_fit();
        next.poses.shrink_to_fit();
        self.acts.push(Act { poses: next.poses, steps: Vec::new() });
        self.partners = next.partners;
        self.lease.resize(self.bytes())
    }

    /// `Some(None)` if the cast has no way. The poses after the last ply have no time left, and so are the target.
    fn finish(self, cues: &Cues, means: &Arc<Means>) -> Option<Option<Arc<Plot>>> {
        let Some((plot, _)) = Plot::of(&self.acts, means, |_, _, _| true)? else { return Some(None) };
        drop(self);
        if cues.legend.marked == 0 {
            return Some(Some(Arc::new(plot)));
        }
        Some(sift(&plot, cues, means)?.map(|sifted| sifted.plot))
    }
}
