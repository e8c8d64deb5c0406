//! Plays one plot of each side together.

use std::sync::Arc;

use hashbrown::HashMap;

use super::cues::Cues;
use super::marks::Marks;
use super::means::Means;
use super::plot::Step;
use super::pose::Pose;
use super::sift::Sifted;

/// A duet tries so many pairs for each pose before the plots had better be divided.
const PATIENCE: usize = 2;

/// Solutions abound if one pair in so many leads to the target.
const RICH: usize = 8;

/// What it takes to remember a pair.
const PAIR_BYTES: usize = 32;

/// One side's plot, prepared for a duet.
struct Voice<'a> {
    side: usize,
    sifted: &'a Sifted,
    /// By ply and pose: its own marks, and where its steps begin.
    marks: Vec<Vec<Marks>>,
    firsts: Vec<Vec<u32>>,
}

impl<'a> Voice<'a> {
    fn new(side: usize, sifted: &'a Sifted, cues: &Cues) -> Voice<'a> {
        let acts = &sifted.plot.acts;
        let marks = acts.iter().map(|act| act.poses.iter().map(|pose| cues.legend.marks(pose)).collect()).collect();
        let firsts = acts.iter().map(|act| {
            let mut firsts = vec![0; act.poses.len() + 1];
            (1..).zip(&act.steps).for_each(|(end, step)| firsts[step.from as usize + 1] = end);
            firsts
        });
        Voice { side, sifted, marks, firsts: firsts.collect() }
    }

    fn steps(&self, ply: usize, pose: u32) -> &'a [Step] {
        let firsts = &self.firsts[ply][pose as usize..];
        &self.sifted.plot.acts[ply].steps[firsts[0] as usize..firsts[1] as usize]
    }

    fn pose(&self, ply: usize, pose: u32) -> &'a Pose {
        &self.sifted.plot.acts[ply].poses[pose as usize]
    }

    /// Whether the other voice's pose has only marks that go with this one's.
    fn admits(&self, ply: usize, pose: u32, other: &Voice, others: u32) -> bool {
        (other.marks[ply][others as usize] & !self.sifted.partners[ply][pose as usize]).is_empty()
    }
}

/// In each pair the side that moves first comes first.
struct Duet<'a> {
    voices: [Voice<'a>; 2],
    /// By ply and pair of poses: whether the target can be reached.
    known: Vec<HashMap<[u32; 2], bool>>,
    /// How many more pairs may be tried.
    patience: usize,
}

/// By side and ply: whether each pose is worth keeping.
pub type Verdict = [Vec<Vec<bool>>; 2];

/// Keeps the poses that lie on a way of both plots. If there are too many pairs to try, but many lead to the target,
/// it keeps all, since the search must then go through these pairs anyway. `Some(None)` if few of them do.
///
/// Each plot comes with its side, and with that side's cues, by which the other plot was sifted.
pub fn play(voices: [(usize, &Sifted, &Cues); 2], means: &Arc<Means>) -> Option<Option<Verdict>> {
    let (acts, poses) = (voices[0].1.plot.acts.len(), voices[0].1.plot.size() + voices[1].1.plot.size());
    let patience = PATIENCE * poses;
    let _lease = means.lease(patience * PAIR_BYTES + poses * (size_of::<Marks>() + size_of::<u32>()))?;
    let voices = voices.map(|(side, sifted, cues)| Voice::new(side, sifted, cues));
    let mut duet = Duet { voices, known: vec![HashMap::new(); acts], patience };
    let is_done = duet.arrives(0, [0, 0]).is_some();
    let is_rich = duet.arrivals().count() * RICH > patience;
    let all = |voice: &Voice| voice.sifted.plot.acts.iter().map(|act| vec![!is_done; act.poses.len()]).collect();
    let mut verdict: Verdict = duet.voices.each_ref().map(all);
    for (ply, pair) in duet.arrivals() {
        (0..2).for_each(|index| verdict[index][ply][pair[index] as usize] = true);
    }
    Some((is_done || is_rich).then_some(verdict))
}

impl Duet<'_> {
    /// Whether the target can be reached from a pair of poses. `None` if patience runs out.
    fn arrives(&mut self, ply: usize, pair: [u32; 2]) -> Option<bool> {
        if let Some(&known) = self.known[ply].get(&pair) {
            return Some(known);
        }
        self.patience = self.patience.checked_sub(1)?;
        let (mover, waiter) = (ply % 2, 1 - ply % 2);
        let mut arrives = ply + 1 == self.known.len();
        let (moves, waits) = (self.voices[mover].steps(ply, pair[mover]), self.voices[waiter].steps(ply, pair[waiter]));
        let filled = self.voices[waiter].pose(ply, pair[waiter]).filled;
        for step in moves.iter().filter(|step| step.deed.path() & filled == 0) {
            let Some(wait) = waits.iter().find(|wait| wait.deed.victim == step.deed.victim) else { continue };
            let (own, other) = (&self.voices[mover], &self.voices[waiter]);
            let is_exposed = || {
                let (pose, others) = (own.pose(ply + 1, step.to), other.pose(ply + 1, wait.to));
                pose.king().is_some_and(|king| others.strikes(other.side, king, pose.filled))
            };
            if own.admits(ply + 1, step.to, other, wait.to)
                && other.admits(ply + 1, wait.to, own, step.to)
                && !is_exposed()
            {
                arrives |= self.arrives(ply + 1, if mover == 0 { [step.to, wait.to] } else { [wait.to, step.to] })?;
            }
        }
        self.known[ply].insert(pair, arrives);
        Some(arrives)
    }

    /// The pairs that are known to lead to the target, each with its ply.
    fn arrivals(&self) -> impl Iterator<Item = (usize, [u32; 2])> {
        let plies = self.known.iter().enumerate();
        plies.flat_map(|(ply, pairs)| pairs.iter().filter(|(_, arrives)| **arrives).map(move |(&pair, _)| (ply, pair)))
    }
}
