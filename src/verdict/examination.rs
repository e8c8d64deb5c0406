//! Takes a problem apart into twins and halves, searches each, and puts what is found into words.

use super::{Check, Examined, Purpose, identity, judge, ledger};
use crate::conditions::compile;
use crate::language::Group;
use crate::problem::{Fault, Headings, Problem, Twin};
use crate::report::algebraic::Letters;
use crate::report::diagram::Scene;
use crate::report::dossier::{Diagram, Dossier, Search, Section, VERSION, named};
use crate::report::figure::Figure;
use crate::report::label::{self, Posed};
use crate::report::page;
use crate::report::tree::{Kind, Phase, Teller};
use crate::rule::Rulebook;
use crate::search::Gauge;
use crate::solution::{self, Completion, Solution};
use crate::solve::{self, Settings, twin};
use crate::stipulation::{Classic, Genre};
use crate::transcript;
use std::sync::Arc;

/// Up to this many half-moves, a check lists the variations after a key to find duals. Beyond it they can take
/// far longer than the verdict does, and are listed only where the problem asks for them.
const DUALS_UP_TO: u16 = 10;

pub struct Examination<'a> {
    problem: &'a Problem,
    purpose: &'a Purpose,
    diagram: Diagram,
}

/// One twin with one side to begin, ready to be searched.
pub struct Half {
    pub twin: Twin,
    pub book: Option<Arc<Rulebook>>,
    pub section: Section,
}

impl<'a> Examination<'a> {
    pub fn new(problem: &'a Problem, purpose: &'a Purpose) -> Examination<'a> {
        let (twin, language) = (problem.diagram(), purpose.language(problem));
        let (posed, _, scene) = transcript::pose(twin, language);
        let captions = [
            page::attribute_captions(twin, &twin.men, language),
            posed.captions,
            page::option_captions(twin, language),
        ];
        let after_key = twin.options.post_key_play.then(|| Group::Option.spell("PostKeyPlay", language).to_owned());
        let diagram = Diagram {
            figure: Figure::new(&scene, &scene.men, &scene.imitators),
            stipulation: label::stipulation(&posed.stipulation, language),
            count: page::census(&scene.men, twin.invisible, language),
            captions: captions.concat().into_iter().chain(after_key).collect(),
            zeroposition: problem.zeroposition.is_some(),
        };
        Examination { problem, purpose, diagram }
    }

    pub fn dossier(self, twins: Vec<Section>) -> Dossier {
        let Headings { authors, origins, awards, titles } = self.problem.headings.clone();
        let line = self.problem.parts[0].place.line;
        Dossier {
            version: VERSION,
            line,
            authors,
            origins,
            awards,
            titles,
            diagram: Some(self.diagram),
            twins,
            ..Dossier::default()
        }
    }

    pub fn run(self, settings: &Settings) -> Examined {
        let (problem, purpose) = (self.problem, self.purpose);
        let search = |index, settings: &Settings| -> Vec<(Section, Option<Fault>)> {
            self.halves(index).into_iter().map(|half| self.search(half, settings)).collect()
        };
        let searched = match purpose {
            Purpose::Check(Check { first_cook: true, .. }) => self.until_cooked(|index| search(index, settings)),
            _ => solve::each_part(problem, settings, search).into_iter().flatten().collect(),
        };
        let (twins, refusals): (Vec<Section>, Vec<Option<Fault>>) = searched.into_iter().unzip();
        let notes = self.notes(&twins);
        let mut dossier = Dossier { notes, ..self.dossier(twins) };
        let is_whole = !matches!(purpose, Purpose::Check(Check { part: Some(_), .. }));
        judge::judge(&mut dossier, &problem.intention, is_whole);
        Examined { dossier, refusals: refusals.into_iter().flatten().collect() }
    }

    /// Searches one twin after another, and leaves those after the first cook alone.
    fn until_cooked(&self, search: impl Fn(usize) -> Vec<(Section, Option<Fault>)>) -> Vec<(Section, Option<Fault>)> {
        let mut sections: Vec<(Section, Option<Fault>)> = Vec::new();
        let mut is_cooked = false;
        for index in 0..self.problem.parts.len() {
            let skipped = |half: Half| (Section { search: Search::Partial, ..half.section }, None);
            let own = if is_cooked { self.halves(index).into_iter().map(skipped).collect() } else { search(index) };
            is_cooked |= own.iter().any(|(section, _)| judge::exceeds(section, &self.problem.intention));
            sections.extend(own);
        }
        sections
    }

    fn notes(&self, sections: &[Section]) -> Vec<String> {
        let options = &self.problem.diagram().options;
        let limits = options.clone().lift_limits();
        let mut notes = Vec::new();
        if let Purpose::Check(_) = self.purpose {
            notes.extend(
                (!limits.is_empty()).then(|| format!("lifted, so as not to hide a cook: {}", limits.join(", "))),
            );
            let has_keys =
                |section: &Section| section.phases.iter().any(|phase| !phase.lines && phase.kind == Kind::Play);
            if !options.variations
                && sections.iter().any(|section| section.half_moves > DUALS_UP_TO && has_keys(section))
            {
                notes.push("in play this long, duals are looked for only with Option Variations".to_owned());
            }
        }
        notes
    }

    pub fn halves(&self, index: usize) -> Vec<Half> {
        let (part, language) = (&self.problem.parts[index], self.purpose.language(self.problem));
        let (stipulation, _) = twin::posed(&part.twin);
        let half_moves = stipulation.root().map_or(0, |root| root.length);
        let plus = if part.continued { "+" } else { "" };
        let letter = self.problem.letter(index).map(|letter| format!("{plus}{letter})")).unwrap_or_default();
        let half = |(number, starter)| {
            let mut twin = Twin { first: Some(starter), ..part.twin.clone() };
            (twin.options.duplex, twin.options.half_duplex) = (false, false);
            if let Purpose::Check(_) = self.purpose {
                let options = &mut twin.options;
                options.lift_limits();
                (options.tries, options.defence, options.set_play, options.move_numbers) = (false, None, false, false);
                (options.no_threat, options.no_short_variations, options.mates_in_1) = (false, false, false);
                options.variations |= half_moves <= DUALS_UP_TO;
            }
            let book = compile(&twin.conditions, &twin::setup(&twin, &stipulation, starter)).ok();
            let scene = Scene::new(&twin, book.as_ref());
            let men = book.as_ref().map_or_else(|| twin.men.clone(), |book| book.start.men().collect());
            let start = Figure::new(&scene, &men, &scene.scenery.imitators);
            let captions = book.as_ref().map(|book| book.captions(language)).unwrap_or_default();
            let changes =
                label::changes(part, &Posed { twin: &twin, stipulation: stipulation.clone(), captions }, language);
            let section = Section {
                number: index,
                name: if number == 0 { letter.clone() } else { format!("{letter} duplex").trim_start().to_owned() },
                changes: if number == 0 { changes.join(" ").replace("\n   ", ", ") } else { String::new() },
                position: identity::describe(&twin, &stipulation, starter),
                start: (start.squares != self.diagram.figure.squares).then_some(start),
                half_moves,
                // In one move the two endings come as a phase each.
                reciprocal: stipulation.root().is_some()
                    && matches!(stipulation.classic(), Some(Classic { genre: Genre::Reciprocal(_), .. })),
                ..Section::default()
            };
            Half { twin, book: book.map(Arc::new), section }
        };
        twin::starters(&part.twin, &stipulation).into_iter().enumerate().map(half).collect()
    }

    fn search(&self, mut half: Half, settings: &Settings) -> (Section, Option<Fault>) {
        let searched = match self.purpose {
            Purpose::Solve(letters) => {
                half.solve(letters.unwrap_or(self.problem.language.into()), settings).map(|(search, phases)| {
                    // A time limit that was not reached has hidden nothing.
                    let is_narrowed = half.twin.options.clone().lift_limits().iter().any(|&limit| limit != "MaxTime");
                    (if is_narrowed { search.max(Search::Partial) } else { search }, phases)
                })
            }
            Purpose::Check(check) if check.first_cook => {
                ledger::first_cook(&mut half, check, &self.problem.intention, settings)
            }
            Purpose::Check(check) => ledger::search(&half, check, settings),
        };
        match searched {
            Ok((search, phases)) => (Section { search, phases, ..half.section }, None),
            Err(fault) => {
                let fault = fault.at(self.problem.parts[half.section.number].place.clone());
                let section = Section { error: Some((&fault).into()), ..half.section };
                let cause = named(&section.name, &fault.cause);
                (section, Some(Fault { cause, ..fault }))
            }
        }
    }
}

impl Half {
    pub fn solve(&self, letters: Letters, settings: &Settings) -> Result<(Search, Vec<Phase>), Fault> {
        let gauge = Gauge { time: settings.gauge.and_then(|gauge| gauge.time), ..solve::room::FOR_DOSSIER };
        let settings = Settings { gauge: Some(gauge), ..settings.clone() };
        let Solution { halves, completion, .. } = solve::one(&self.twin, &settings)?;
        Ok(self.told(&halves, completion, letters))
    }

    pub fn told(&self, halves: &[solution::Half], completion: Completion, letters: Letters) -> (Search, Vec<Phase>) {
        let book = self.book.as_ref().expect("the rules of a solved twin compile");
        let search = match completion {
            Completion::Finished => Search::Finished,
            Completion::Partial => Search::Partial,
            Completion::Undecidable => Search::Undecidable,
            Completion::Flooded | Completion::Interrupted => Search::Interrupted,
        };
        let tell =
            |phase| Phase { flooded: completion == Completion::Flooded, ..Teller::new(book, letters).phase(phase) };
        (search, halves.iter().flat_map(|half| &half.phases).map(tell).collect())
    }
}
