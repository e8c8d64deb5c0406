//! Joins the reports of shards and parts into the report of the whole.

use super::{judge, ledger};
use crate::report::dossier::{Dossier, Piece, Share, VERSION};
use crate::report::tree::Kind;
use crate::stipulation::MAX_HALF_MOVES;
use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};

/// How many missing pieces a message names.
const MOST_NAMED: usize = 20;

/// Reads JSON that may nest as deep as the longest play does, and no deeper.
pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    const DEEPEST: usize = 2 * MAX_HALF_MOVES as usize + 100;
    let (mut depth, mut in_text, mut escaped) = (0_usize, false, false);
    for byte in json.bytes() {
        match byte {
            _ if std::mem::take(&mut escaped) => {}
            b'\\' => escaped = true,
            b'"' => in_text = !in_text,
            b'[' | b'{' if !in_text => depth += 1,
            b']' | b'}' if !in_text => depth = depth.saturating_sub(1),
            _ => {}
        }
        ensure!(depth <= DEEPEST, "it nests deeper than the limit of {DEEPEST}");
    }
    let mut reader = serde_json::Deserializer::from_str(json);
    reader.disable_recursion_limit();
    let value = T::deserialize(&mut reader)?;
    reader.end()?;
    Ok(value)
}

/// The pieces that have been read.
#[derive(Default)]
pub struct Pieces {
    /// By problem and part.
    dossiers: BTreeMap<(usize, usize), (Piece, Dossier)>,
    /// The program, the number of shards and the number of parts.
    split: Option<(String, usize, usize)>,
    total: Option<usize>,
}

impl Pieces {
    /// Takes one line of a report.
    pub fn add(&mut self, line: &str) -> Result<()> {
        let mut dossier: Dossier = from_json(line).context("it is not a whole line of `dawson check --format json`")?;
        ensure!(dossier.version == VERSION, "it has version {} of the format, not {VERSION}", dossier.version);
        let piece = dossier.piece.take().context("it does not come from a run with --shard or --part")?;
        let is_share = |share: Share| (1..=share.of).contains(&share.index);
        let counts = piece.intention.count.as_ref().is_none_or(|count| !count.branches.is_empty());
        let states = piece.intention.stated.iter().all(|line| !line.moves.is_empty());
        ensure!(
            is_share(piece.shard) && is_share(piece.part) && piece.ordinal > 0 && counts && states,
            "it is damaged"
        );
        let split = (piece.program.clone(), piece.shard.of, piece.part.of);
        ensure!(
            *self.split.get_or_insert_with(|| split.clone()) == split,
            "it is of a run that was split otherwise, or by another version"
        );
        ensure!(
            piece.total.is_none_or(|total| *self.total.get_or_insert(total) == total),
            "it is of a run over other problems"
        );
        let place = (piece.ordinal, piece.part.index);
        if let Some((_, (_, other))) = self.dossiers.range((piece.ordinal, 0)..=(piece.ordinal, usize::MAX)).next() {
            let (own, others) = (dossier.twins.iter().map(|s| &s.position), other.twins.iter().map(|s| &s.position));
            ensure!(
                own.eq(others) && dossier.index == other.index,
                "its problem is not the one that another piece has in this place"
            );
        }
        // A piece that was run again may be given twice; the one that got further counts.
        let progress = |dossier: &Dossier| dossier.twins.iter().map(|section| section.search).max();
        if self.dossiers.get(&place).is_none_or(|(_, known)| progress(&dossier) < progress(known)) {
            self.dossiers.insert(place, (piece, dossier));
        }
        Ok(())
    }

    /// The dossiers of the whole run, unless a piece is missing.
    pub fn join(self) -> Result<Vec<Dossier>> {
        let Some((_, shards, parts)) = self.split else { bail!("there is nothing to merge") };
        let name = |(shard, part): (Share, Share)| match (shards, parts) {
            (_, 1) => format!("shard {shard}"),
            (1, _) => format!("part {part}"),
            _ => format!("shard {shard} part {part}"),
        };
        // Without a total, no shard has got to its end, so each lacks at least its next problem.
        let latest = self.dossiers.last_key_value().map_or(0, |(place, _)| place.0);
        let total = self.total.unwrap_or(latest.saturating_add(shards));
        ensure!(latest <= total, "the pieces are of runs over different problems");
        let places = (1..=total).flat_map(|ordinal| (1..=parts).map(move |part| (ordinal, part)));
        let absent = places.filter(|place| !self.dossiers.contains_key(place)).take(self.dossiers.len() * 100 + 100);
        let missing: BTreeSet<(Share, Share)> =
            absent.map(|(ordinal, index)| (Share::taking(ordinal, shards), Share { index, of: parts })).collect();
        if !missing.is_empty() {
            let more = if missing.len() > MOST_NAMED { ", and more" } else { "" };
            bail!(
                "missing or cut short: {}{more}",
                missing.into_iter().take(MOST_NAMED).map(name).collect::<Vec<_>>().join(", ")
            );
        }
        let mut pieces = self.dossiers.into_values();
        let mut whole = Vec::new();
        while let Some((piece, mut dossier)) = pieces.next() {
            if parts > 1 {
                pieces.by_ref().take(parts - 1).for_each(|(_, other)| absorb(&mut dossier, other));
                dossier.twins.iter_mut().flat_map(|section| &mut section.phases).for_each(ledger::put_in_order);
                judge::judge(&mut dossier, &piece.intention, true);
                judge::abridge(&mut dossier);
            }
            whole.push(dossier);
        }
        Ok(whole)
    }
}

fn absorb(dossier: &mut Dossier, other: Dossier) {
    dossier.seconds = dossier.seconds.zip(other.seconds).map(|(own, other)| own + other);
    // A part in which the program failed leaves the whole undecided.
    dossier.error = dossier.error.take().or(other.error);
    for (section, other) in dossier.twins.iter_mut().zip(other.twins) {
        section.search = section.search.max(other.search);
        section.error = section.error.take().or(other.error);
        for (phase, other) in section.phases.iter_mut().zip(other.phases).filter(|(phase, _)| phase.kind == Kind::Play)
        {
            phase.flooded |= other.flooded;
            phase.play.replies.extend(other.play.replies);
        }
    }
}
