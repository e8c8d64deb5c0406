//! Drops the ways of a plot that do not go with the other side's cues.

use std::sync::Arc;

use super::cues::Cues;
use super::marks::Marks;
use super::means::{Lease, Means};
use super::plot::{Act, Plot, Step};

/// By ply and pose: the other side's marks that go with it. A pose that has none is on no way.
type Partners = Vec<Vec<Option<Marks>>>;

/// What is left of a plot.
pub struct Sifted {
    pub plot: Arc<Plot>,
    /// By ply and pose: the other side's marks that go with it.
    pub partners: Vec<Vec<Marks>>,
    _lease: Lease,
}

/// `Some(None)` if no way is left.
pub fn sift(plot: &Plot, cues: &Cues, means: &Arc<Means>) -> Option<Option<Sifted>> {
    let steps: usize = plot.acts.iter().map(|act| act.steps.len()).sum();
    let _lease = means.lease(steps + plot.size() * size_of::<Option<Marks>>())?;
    let (mut partners, mut fits) = forth(plot, cues);
    back(plot, cues, &mut partners, &mut fits);
    let Some((plot, kept)) = Plot::of(&plot.acts, means, |ply, index, _| fits[ply][index])? else { return Some(None) };
    let _lease = means.lease(plot.size() * size_of::<Marks>())?;
    let chosen = |(kept, all): (Vec<u32>, Vec<Option<Marks>>)| {
        kept.into_iter().map(|old| all[old as usize].expect("the pose is on a way")).collect()
    };
    Some(Some(Sifted { plot: Arc::new(plot), partners: kept.into_iter().zip(partners).map(chosen).collect(), _lease }))
}

/// The marks that can be reached from the start, and for each step whether it leaves enough of them.
fn forth(plot: &Plot, cues: &Cues) -> (Partners, Vec<Vec<bool>>) {
    let (mut partners, mut fits, survivors) = (vec![vec![Some(cues.start)]], Vec::new(), plot.survivors());
    for (ply, pair) in plot.acts.windows(2).enumerate() {
        let mut next: Vec<Option<Marks>> = vec![None; pair[1].poses.len()];
        let fit = |step: &Step| {
            let Some(marks) = partners[ply][step.from as usize] else { return false };
            let pose = &pair[0].poses[step.from as usize];
            let left = if cues.moves_at(ply) { pose.losses(survivors) } else { pose.captures() };
            cues.plies[ply].captures[left].allow(step.deed.victim)
                && gather(cues, &mut next[step.to as usize], cues.onward(ply, marks, pose.filled, step.deed))
        };
        fits.push(pair[0].steps.iter().map(fit).collect());
        for (marks, pose) in next.iter_mut().zip(&pair[1].poses) {
            *marks = marks.map(|marks| cues.without_checks(ply, marks, pose)).filter(|&it| cues.legend.suffice(it));
        }
        partners.push(next);
    }
    (partners, fits)
}

/// Keeps those of them from which the target can be reached too.
fn back(plot: &Plot, cues: &Cues, partners: &mut Partners, fits: &mut [Vec<bool>]) {
    for (ply, Act { poses, steps }) in plot.acts[..plot.acts.len() - 1].iter().enumerate().rev() {
        let mut earlier = vec![None; poses.len()];
        for (step, fits) in steps.iter().zip(&mut fits[ply]).filter(|(_, fits)| **fits) {
            let (from, to) = (step.from as usize, step.to as usize);
            *fits = partners[ply][from].zip(partners[ply + 1][to]).is_some_and(|(before, after)| {
                gather(cues, &mut earlier[from], before & cues.backward(ply, after, poses[from].filled, step.deed))
            });
        }
        partners[ply] = earlier;
    }
}

/// Adds the marks of one step to those of a pose, if they suffice.
#[inline]
fn gather(cues: &Cues, all: &mut Option<Marks>, marks: Marks) -> bool {
    let suffice = cues.legend.suffice(marks);
    if suffice {
        *all = Some(all.unwrap_or_default() | marks);
    }
    suffice
}
