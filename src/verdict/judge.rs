//! Compares the solutions that were found with those that are intended.

use super::solutions::{Found, Solutions};
use crate::problem::{Count, Intention, StatedLine};
use crate::report::dossier::{Dossier, Error, Finding, Search, Section, Verdict, named};
use crate::report::short;
use crate::report::summary::counted;
use crate::report::tree::{Kind, Move, Phase, Play};
use crate::solution::FLOODED;

/// How many lines of play a fault shows.
const EXAMPLES: usize = 5;

/// How many keys or lines of a phase an abridged dossier keeps.
const MOST_LISTED: usize = 100;

const FORKS: &str = "the stored solution branches within a line, and is not compared";

/// Fills in the verdict, the faults and the duals, and may be called again. Unless `is_whole`, only some of the
/// first moves were searched.
pub fn judge(dossier: &mut Dossier, intention: &Intention, is_whole: bool) {
    let mut court = Court {
        intention,
        is_whole,
        faults: Vec::new(),
        duals: Vec::new(),
        notes: intention.notes.clone(),
        is_open: false,
    };
    court.faults.extend(dossier.error.iter().map(|error| refusal(error, "")));
    for halves in dossier.twins.chunk_by_mut(|one, other| one.number == other.number) {
        let counts = court.twin(halves);
        halves.iter_mut().zip(counts).for_each(|(section, count)| (section.solutions, section.intended) = count);
    }
    let passed = if court.is_open { Verdict::Solved } else { Verdict::Sound };
    dossier.verdict = court.faults.iter().filter_map(|fault| fault.verdict).min().unwrap_or(passed);
    (dossier.faults, dossier.duals) = (court.faults, court.duals);
    // What holds of a part need not hold of the whole, which inherits its notes.
    for note in court.notes.into_iter().filter(|_| is_whole) {
        if !dossier.notes.contains(&note) {
            dossier.notes.push(note);
        }
    }
}

/// The most solutions that a section may have, if there is such a number.
pub fn allowance(section: &Section, intention: &Intention, are_lines: bool) -> Option<usize> {
    let stated = || {
        intention
            .stated
            .iter()
            .filter(|line| line.part == section.number && !line.attempt && (are_lines || line.key))
            .count()
    };
    let counted = intention.count.as_ref().map(|count| if are_lines { count.lines() } else { count.branches[0] });
    counted.or_else(|| Some(stated()).filter(|&count| count > 0)).or((!are_lines).then_some(1))
}

/// Whether a section has more solutions than it may, however far it was searched.
pub fn exceeds(section: &Section, intention: &Intention) -> bool {
    let solutions = Solutions::of(section);
    allowance(section, intention, solutions.are_lines()).is_some_and(|most| solutions.found.len() > most)
}

fn refusal(error: &Error, twin: &str) -> Finding {
    let line = if error.line > 0 { format!("line {}: ", error.line) } else { String::new() };
    let remedy = error.remedy.as_ref().map(|remedy| format!(". {remedy}")).unwrap_or_default();
    Finding {
        verdict: Some(error.verdict),
        twin: twin.to_owned(),
        message: format!("{line}{}{remedy}", error.message),
        lines: Vec::new(),
    }
}

struct Court<'a> {
    intention: &'a Intention,
    is_whole: bool,
    faults: Vec<Finding>,
    duals: Vec<Finding>,
    notes: Vec<String>,
    /// Some twin has several solutions, and nothing says how many it should have.
    is_open: bool,
}

/// A section under judgement.
struct Trial<'a> {
    section: &'a Section,
    solutions: Solutions<'a>,
    /// For each solution, whether the file states it.
    stated: Vec<bool>,
}

impl Court<'_> {
    fn find(&mut self, verdict: Verdict, section: &Section, message: String, lines: impl IntoIterator<Item = String>) {
        let lines = lines.into_iter().take(EXAMPLES).collect();
        self.faults.push(Finding { verdict: Some(verdict), twin: section.name.clone(), message, lines });
    }

    fn is_complete(&self, section: &Section) -> bool {
        self.is_whole && section.search == Search::Finished && section.error.is_none()
    }

    /// Judges the halves of a twin, and gives for each how many solutions it has and how many are intended.
    fn twin(&mut self, halves: &[Section]) -> Vec<(usize, Option<usize>)> {
        let trial = |section| {
            let solutions = Solutions::of(section);
            Trial { section, stated: vec![false; solutions.found.len()], solutions }
        };
        let mut trials: Vec<Trial> = halves.iter().map(trial).collect();
        let stated = self.stated_solutions(&trials[0]);
        let mut failing = Vec::new();
        for line in &stated {
            let moves = &line.moves[..if trials[0].solutions.are_lines() { line.moves.len() } else { 1 }];
            if !trials.iter_mut().any(|trial| trial.claim(|found| found.is_stated_by(moves))) {
                failing.push(moves.iter().map(|mv| mv.text.as_str()).collect::<Vec<_>>().join(" "));
            }
        }
        let unmatched = if halves.len() == 1 { failing.len() } else { 0 };
        if !failing.is_empty() && halves.iter().all(|section| self.is_complete(section)) {
            let message = if failing.len() == 1 {
                "a stated solution fails".to_owned()
            } else {
                format!("{} stated solutions fail", failing.len())
            };
            self.find(Verdict::Unsolvable, &halves[0], message, failing);
        }
        trials.iter().map(|trial| self.half(trial, unmatched)).collect()
    }

    /// The stated lines of a twin that are given as solutions, not as tries or as set play.
    fn stated_solutions(&mut self, trial: &Trial) -> Vec<StatedLine> {
        let own: Vec<&StatedLine> =
            self.intention.stated.iter().filter(|line| line.part == trial.section.number).collect();
        let (are_lines, skipped) = (trial.solutions.are_lines(), trial.solutions.skipped());
        if own.is_empty() || trial.section.phases.is_empty() {
            return Vec::new();
        }
        if are_lines && own.iter().any(|line| line.forks) {
            self.notes.push(FORKS.to_owned());
            return Vec::new();
        }
        let is_after_key = trial.section.phases.iter().any(|phase| phase.kind == Kind::AfterKey);
        let is_solution = |line: &&StatedLine| {
            !is_after_key
                && line.skipped.is_none_or(|own| own == skipped)
                && if are_lines { !line.attempt } else { line.key }
        };
        let stated: Vec<StatedLine> = own.into_iter().filter(is_solution).cloned().collect();
        if stated.is_empty() {
            self.notes.push("the stated moves give no solution, and are not compared".to_owned());
        }
        stated
    }

    fn half(&mut self, trial: &Trial, unmatched: usize) -> (usize, Option<usize>) {
        let Trial { section, solutions, stated } = trial;
        if let Some(error) = &section.error {
            self.faults.push(refusal(error, &section.name));
            return (0, None);
        }
        if !self.is_complete(section) {
            let message = match section.search {
                _ if section.is_flooded() => FLOODED,
                Search::Finished => "only a part of the first moves was searched",
                Search::Undecidable => "the rules leave some play undecidable",
                Search::Partial | Search::Interrupted => "not searched to the end",
            };
            self.find(Verdict::Timeout, section, message.to_owned(), []);
        }
        if let Some(phase) = section.phases.iter().find(|phase| phase.kind == Kind::AfterKey) {
            return (self.after_key(section, phase).into(), Some(1));
        }
        let (count, are_lines) = (solutions.found.len(), solutions.are_lines());
        let noun = if are_lines { "solution" } else { "key" };
        let told = Some(stated.iter().filter(|&&stated| stated).count() + unmatched).filter(|&told| told > 0);
        let intended = match &self.intention.count {
            Some(_) => allowance(section, self.intention, are_lines),
            None => told.or((!are_lines).then_some(1)),
        };
        let written = |found: &Found| solutions.written(found);
        // The solutions that the file does not state are the news.
        let listed = || {
            [false, true]
                .into_iter()
                .flat_map(|wanted| solutions.found.iter().zip(stated).filter(move |(_, own)| **own == wanted))
                .map(|(found, _)| written(found))
        };
        let is_complete = self.is_complete(section);
        let so_far = |count| format!("{}{}", if is_complete { "" } else { "at least " }, counted(count, noun));
        let tally = |intended| format!("{}, {intended} intended", so_far(count));
        let short: Vec<&Found> = solutions.found.iter().filter(|found| found.is_short()).collect();
        if !short.is_empty() {
            self.find(
                Verdict::Short,
                section,
                format!("{} in fewer moves", so_far(short.len())),
                short.into_iter().map(written),
            );
        }
        let shape = self.intention.count.as_ref().filter(|count| count.shaped && are_lines && !section.reciprocal);
        match intended {
            _ if count == 0 && is_complete => self.find(Verdict::Unsolvable, section, "no solution".to_owned(), []),
            Some(intended) if count > intended => self.find(Verdict::Cooked, section, tally(intended), listed()),
            Some(intended) if count < intended && is_complete => {
                self.find(Verdict::Unsolvable, section, tally(intended), listed())
            }
            Some(_) if is_complete && shape.is_some_and(|shape| !branches_as(&solutions.found, shape)) => {
                let shape: Vec<String> = shape.iter().flat_map(|shape| &shape.branches).map(usize::to_string).collect();
                self.find(
                    Verdict::Cooked,
                    section,
                    format!("the solutions do not branch as {}", shape.join(".")),
                    listed(),
                );
            }
            None if count > 1 => {
                self.is_open = true;
                self.notes.push(named(&section.name, &format!("{}, and no number is intended", so_far(count))));
            }
            _ => {}
        }
        if !solutions.duals.is_empty() {
            let (message, lines) = (
                format!("in {}", counted(solutions.duals.len(), "line")),
                solutions.duals.iter().take(EXAMPLES).cloned().collect(),
            );
            self.duals.push(Finding { verdict: None, twin: section.name.clone(), message, lines });
        }
        (count, intended)
    }

    /// Judges play in which the defender moves first, and tells whether every defence loses.
    fn after_key(&mut self, section: &Section, phase: &Phase) -> bool {
        let refutations = phase.play.refutations.iter().map(|mv| short::line(&[mv], phase.skipped));
        if !phase.play.refutations.is_empty() {
            self.find(Verdict::Unsolvable, section, "a defence holds".to_owned(), refutations);
            return false;
        }
        let length = phase.play.length();
        if self.is_complete(section) && length == 0 && !phase.check {
            self.find(Verdict::Unsolvable, section, "there is no play".to_owned(), []);
            return false;
        }
        if self.is_complete(section) && length < usize::from(section.half_moves) {
            self.find(Verdict::Short, section, "every defence loses in fewer moves".to_owned(), []);
        }
        self.is_complete(section)
    }
}

impl Trial<'_> {
    /// Marks a solution that passes the test as stated, a new one if there is any.
    fn claim(&mut self, test: impl Fn(&Found) -> bool) -> bool {
        let fitting: Vec<usize> = (0..self.stated.len()).filter(|&at| test(&self.solutions.found[at])).collect();
        if let Some(&new) = fitting.iter().find(|&&at| !self.stated[at]) {
            self.stated[new] = true;
        }
        !fitting.is_empty()
    }
}

/// Whether at each half-move every beginning goes on in as many ways as the count says.
fn branches_as(found: &[Found], count: &Count) -> bool {
    let mut lines: Vec<Vec<&str>> =
        found.iter().map(|found| found.moves.iter().map(|mv| mv.long.as_str()).collect()).collect();
    lines.sort();
    let longest = lines.iter().map(Vec::len).max().unwrap_or(0);
    (0..longest.max(count.branches.len())).all(|depth| {
        let mut beginnings = lines.chunk_by(|one, other| one.iter().take(depth).eq(other.iter().take(depth)));
        let ways = |lines: &[Vec<&str>]| lines.chunk_by(|one, other| one.get(depth) == other.get(depth)).count();
        beginnings.all(|lines| ways(lines) == count.branches.get(depth).copied().unwrap_or(1))
    })
}

/// Leaves out all but the first keys and lines of a heavily cooked problem.
pub fn abridge(dossier: &mut Dossier) {
    for section in &mut dossier.twins {
        for phase in &mut section.phases {
            if phase.lines {
                section.omitted += keep_lines(&mut phase.play, &mut { MOST_LISTED });
            } else if phase.kind == Kind::Play {
                section.omitted += phase.play.replies.len().saturating_sub(MOST_LISTED);
                phase.play.replies.truncate(MOST_LISTED);
            }
        }
    }
}

/// Keeps as many lines as there is room for, and counts the others.
fn keep_lines(play: &mut Play, room: &mut usize) -> usize {
    let (mut omitted, mut kept) = (0, 0);
    while kept < play.replies.len() && *room > 0 {
        let later = &mut play.replies.make_mut()[kept].play;
        if later.replies.is_empty() {
            *room -= 1;
        } else {
            omitted += keep_lines(later, room);
        }
        kept += 1;
    }
    omitted += play.replies[kept..].iter().map(lines).sum::<usize>();
    play.replies.truncate(kept);
    omitted
}

/// How many lines begin with a move.
fn lines(mv: &Move) -> usize {
    mv.play.replies.iter().map(lines).sum::<usize>().max(1)
}
