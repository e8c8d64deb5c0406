//! Sifts the two sides' plots by each other, and divides them until they are small enough to be played together.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::company::Company;
use super::cues::Cues;
use super::duet;
use super::means::Means;
use super::plot::{Plot, size};
use super::sift::{Sifted, sift};
use super::stations::Stations;

/// Sifting ends with a round that leaves more than this share of the poses.
const STEADY: f64 = 0.8;

/// Some plots of each side, of which any two may go together. The side that moves first comes first.
pub struct Pairing {
    pub plots: [Vec<Arc<Plot>>; 2],
    /// The side that has the most to learn from the other.
    pub stale: usize,
}

/// A side's plots as last sifted, and the other side's cues, by which that was done.
type Round = (Vec<Sifted>, Cues);

pub struct Stage<'a> {
    pub companies: &'a [Company; 2],
    pub means: &'a Arc<Means>,
    pub stations: &'a Mutex<Stations>,
}

impl Stage<'_> {
    /// Finds the stations of some pairings. Returns the pairings that are left when the time runs out.
    pub fn play_all(&self, pairings: Vec<Pairing>) -> Option<Vec<Pairing>> {
        let left: Vec<Vec<Pairing>> = pairings.into_par_iter().map(|it| self.play(it)).collect::<Option<_>>()?;
        Some(left.into_iter().flatten().collect())
    }

    fn play(&self, mut pairing: Pairing) -> Option<Vec<Pairing>> {
        if !self.means.has_time() {
            return Some(vec![pairing]);
        }
        let Some(rounds) = self.settle(&mut pairing)? else { return Some(Vec::new()) };
        if self.play_together(rounds)? {
            return Some(Vec::new());
        }
        self.play_all(self.divide(pairing)?)
    }

    /// Sifts the sides in turn while that pays. `Some(None)` if one has no way left.
    fn settle(&self, Pairing { plots, stale }: &mut Pairing) -> Option<Option<[Round; 2]>> {
        let mut rounds = [None, None];
        loop {
            let (own, other) = (*stale, 1 - *stale);
            let (cues, before) = (Cues::new(&self.companies[other], &plots[other]), size(&plots[own]));
            rounds[own] = None;
            let each = std::mem::take(&mut plots[own]).into_iter().map(|plot| sift(&plot, &cues, self.means));
            let sifted: Vec<Sifted> = each.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect();
            if sifted.is_empty() {
                return Some(None);
            }
            plots[own] = sifted.iter().map(|sifted| Arc::clone(&sifted.plot)).collect();
            (rounds[own], *stale) = (Some((sifted, cues)), other);
            match rounds {
                [Some(first), Some(second)] if size(&plots[own]) as f64 > STEADY * before as f64 => {
                    return Some(Some([first, second]));
                }
                unfinished => rounds = unfinished,
            }
        }
    }

    /// Whether each side has one plot, and their duet has found all their stations.
    fn play_together(&self, [(first, second_cues), (second, first_cues)]: [Round; 2]) -> Option<bool> {
        let ([first], [second]) = (&first[..], &second[..]) else { return Some(false) };
        let sides = self.companies.each_ref().map(|company| company.side);
        let voices = [(sides[0], first, &first_cues), (sides[1], second, &second_cues)];
        let Some(verdict) = duet::play(voices, self.means)? else { return Some(false) };
        let mut stations = self.stations.lock().unwrap_or_else(PoisonError::into_inner);
        for ((side, sifted, _), kept) in voices.into_iter().zip(verdict) {
            stations.extend(side, &sifted.plot, &kept)?;
        }
        Some(true)
    }

    /// Divides a side's plots if it has several, or else the larger plot.
    fn divide(&self, Pairing { mut plots, .. }: Pairing) -> Option<Vec<Pairing>> {
        let rank = |plots: &[Arc<Plot>]| (plots.len() > 1, size(plots));
        let side = usize::from(rank(&plots[1]) > rank(&plots[0]));
        let mut own = std::mem::take(&mut plots[side]);
        let halves = match &own[..] {
            [only] => only.halves(self.means)?.map(|half| vec![Arc::new(half)]),
            _ => [own.split_off(own.len() / 2), own],
        };
        let pairing = |half| {
            let mut plots = plots.clone();
            plots[side] = half;
            Pairing { plots, stale: 1 - side }
        };
        Some(halves.map(pairing).into())
    }
}
