//! Fairy conditions and the meanings of attributes. Each is one module, and one line in its family's list.

mod args;
mod attributes;
mod captures;
mod check;
mod colour;
mod entry;
mod geometry;
mod mummers;
mod observed;
mod paralysis;
mod period;
mod population;
mod prelude;
mod promotion;
mod rebirth;
mod special_moves;
#[cfg(test)]
mod tests;
mod transform;
mod walks;

pub use entry::{Arg, Condition, Entry, Param};
pub use rebirth::modalities::ASPECTS;
pub use walks::borrows;

use crate::language::Group;
use crate::piece::Kind;
use crate::rule::{Caption, Refusal, Rulebook, Setup};
use args::Args;
use entry::{Implied, Meaning};
use std::sync::Arc;

/// Rules are wired in this order, whatever the order in a problem. Those that replace men come first.
const REGISTRY: &[&[&[Entry]]] = &[
    walks::FAMILY,
    promotion::FAMILY,
    attributes::FAMILY,
    geometry::FAMILY,
    paralysis::FAMILY,
    observed::FAMILY,
    captures::FAMILY,
    rebirth::FAMILY,
    transform::FAMILY,
    colour::FAMILY,
    population::FAMILY,
    special_moves::FAMILY,
    check::FAMILY,
    mummers::FAMILY,
];

/// Every condition, and every attribute or man that has a rule of its own.
pub fn all_entries() -> impl Iterator<Item = &'static Entry> {
    REGISTRY.iter().copied().flatten().copied().flatten()
}

/// Every condition that can be solved.
pub fn entries() -> impl Iterator<Item = &'static Entry> {
    all_entries().filter(|entry| entry.is_condition)
}

/// The condition with this English keyword.
pub fn find(name: &str) -> Option<&'static Entry> {
    entries().find(|entry| entry.name == name)
}

/// Whether a condition belongs to a family that names no orthodox man and no square of the 8x8 board.
pub fn suits_any_men(name: &str) -> bool {
    let families = [paralysis::FAMILY, observed::FAMILY, captures::FAMILY, rebirth::FAMILY, mummers::FAMILY];
    families.into_iter().flatten().copied().flatten().any(|entry| entry.name == name)
}

/// The rulebook for a diagram under some conditions.
pub fn compile(conditions: &[Condition], setup: &Setup) -> Result<Rulebook, Refusal> {
    let is_limited = setup.conditions_from.is_some() || setup.conditions_until.is_some();
    if is_limited { period::compile(conditions, setup) } else { compile_throughout(conditions, setup) }
}

fn compile_throughout(conditions: &[Condition], setup: &Setup) -> Result<Rulebook, Refusal> {
    let mut stated = expand(conditions)?;
    let mut rules = Vec::new();
    if let Some(game) = &setup.game {
        rules = game.rules(setup, &stated.iter().map(|condition| condition.name).collect::<Vec<_>>())?;
        stated.extend(game.conditions().iter().map(|&name| Condition { name, args: Vec::new() }));
    }
    let stated: Arc<[Condition]> = stated.into();
    let attrs = setup.all_men().fold(Default::default(), |attrs, man| man.attrs | attrs);
    let has_fairy_men = setup.all_men().any(|man| !man.kind.is_orthodox());
    let mut captions = Vec::new();
    for entry in all_entries() {
        let named = entry.is_condition && stated.iter().any(|condition| condition.name == entry.name);
        let implied = match entry.implied {
            Implied::Never => false,
            Implied::ByAttribute(attr) => attr.meets(attrs),
            Implied::ByMan(code) => has_fairy_men && setup.all_men().any(|man| man.kind == Kind::built_in(code)),
        };
        if named || implied {
            let args = Args::new(entry.name, named, stated.clone(), setup.army.clone());
            if let Meaning::Rule(build) = entry.meaning {
                rules.push(build(&args)?);
            }
            if named || entry.always_captioned {
                captions.push((
                    caption_rank(entry.name),
                    Box::new(move |language| (entry.caption)(&args, language)) as Caption,
                ));
            }
        }
    }
    let mut book = Rulebook::new(setup, rules)?;
    captions.sort_by_key(|&(rank, _)| rank);
    book.captions.extend(captions.into_iter().map(|(_, caption)| caption));
    Ok(book)
}

/// The conditions, each followed by those that it is another name for.
fn expand(conditions: &[Condition]) -> Result<Vec<Condition>, Refusal> {
    let mut expanded = Vec::new();
    for condition in conditions {
        let entry = find(condition.name)
            .ok_or_else(|| Refusal(format!("the condition {} is not supported", condition.name)))?;
        expanded.push(condition.clone());
        if let Meaning::Alias(parts) = entry.meaning {
            expanded.extend(parts.iter().map(|&(name, words)| {
                let args = words.iter().map(|&word| Arg::Word(word)).chain(condition.args.iter().cloned());
                Condition { name, args: args.collect() }
            }));
        }
    }
    Ok(expanded)
}

/// Captions come in the order of the keywords, after those of the conditions that bind the defender.
fn caption_rank(name: &str) -> Option<usize> {
    Group::Condition
        .keywords()
        .position(|keyword| keyword.name() == name)
        .filter(|_| !["Maximummer", "UltraSchachZwang"].contains(&name))
}
