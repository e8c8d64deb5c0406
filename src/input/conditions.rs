//! The `Condition` command. The registry says which words may follow each keyword.

use super::keywords::{self, Found, unaccented};
use super::men;
use super::words::{self, Words};
use crate::conditions::{self, Arg, Condition, Entry, Param};
use crate::language::{Group, Language};
use crate::piece::Army;
use crate::problem::Fault;

/// Reads one or more conditions.
pub fn read(words: &mut Words, army: &mut Army) -> Result<Vec<Condition>, Fault> {
    let mut found = Vec::new();
    while let Some(mut condition) = take_martian(words).or_else(|| take_keyword(words)) {
        let entry = conditions::find(condition.name).ok_or_else(|| {
            words.blame(
                words.last(),
                Fault::unsupported(format!("the condition {} is not supported yet", condition.name)),
            )
        })?;
        while let Some(arg) = entry.params.iter().find_map(|param| take_arg(param, entry, &condition.args, words, army))
        {
            condition.args.push(arg);
        }
        found.push(condition);
    }
    if found.is_empty() {
        return Err(words.unknown("condition", &[Group::Condition]));
    }
    Ok(found)
}

fn is_whole(words: &Words, group: Group) -> bool {
    matches!(words.peek_keyword(group), Found::Whole(_))
}

/// Takes the next word as what was found, unless that is an abbreviation and the word is a whole one of `rivals`.
fn accept(found: Found, rivals: &[Group], words: &mut Words) -> Option<&'static str> {
    let name = found.name()?;
    if found != Found::Whole(name) && rivals.iter().any(|&group| is_whole(words, group)) {
        return None;
    }
    words.take();
    Some(name)
}

fn take_keyword(words: &mut Words) -> Option<Condition> {
    let name = accept(words.peek_keyword(Group::Condition), &[Group::Command, Group::Twinning], words)?;
    Some(Condition { name, args: Vec::new() })
}

/// Mars Circe under its names in WinChloe and in Italian, which take several words.
fn take_martian(words: &mut Words) -> Option<Condition> {
    fn take(words: &mut Words, choices: &[(&str, &'static str)]) -> Option<&'static str> {
        words.take_if(|word| {
            let word = unaccented(word);
            choices.iter().find(|(spelling, _)| spelling.eq_ignore_ascii_case(&word)).map(|choice| choice.1)
        })
    }
    let mut ahead = *words;
    take(&mut ahead, &[("circe", "")])?;
    let mut name = take(&mut ahead, &[("martien", "MarsCirce"), ("marziani", "MarsCirce")])?;
    let modalities =
        [("malefique", "Mirror"), ("symetrique", "Symmetry"), ("colonne", "File"), ("diagramme", "Diagram")];
    let axes = [("vertical", "VerticalSymmetry"), ("horizontal", "HorizontalSymmetry")];
    let mut args = Vec::new();
    loop {
        if let Some(one_side) = take(&mut ahead, &[("blanc", "WhiteMarsCirce"), ("noir", "BlackMarsCirce")]) {
            name = one_side;
        } else if let Some(modality) = take(&mut ahead, &modalities) {
            let axis = (modality == "Symmetry").then(|| take(&mut ahead, &axes)).flatten();
            args.push(Arg::Word(axis.unwrap_or(modality)));
        } else {
            *words = ahead;
            return Some(Condition { name, args });
        }
    }
}

/// How a language spells a parameter or, failing that, a modality.
fn spell(name: &'static str, language: Language) -> &'static str {
    let is_parameter = Group::Parameter.keywords().any(|keyword| keyword.name() == name);
    (if is_parameter { Group::Parameter } else { Group::Modality }).spell(name, language)
}

/// Whether the next words are the twinning `Mirror a1<-->h1`, whose first word is a modality too.
fn mirrors_board(words: &Words) -> bool {
    let mut ahead = *words;
    ahead.keyword(Group::Twinning) == Some("mirror") && ahead.peek().is_some_and(|word| word.text.contains("<-"))
}

/// Whether the latest keyword among these arguments is one that opens a list.
fn is_in_list(args: &[Arg], openers: &[&str]) -> bool {
    let latest = args.iter().rev().find_map(|arg| if let Arg::Word(word) = arg { Some(word) } else { None });
    latest.is_some_and(|word| openers.contains(word))
}

fn take_arg(param: &Param, entry: &Entry, before: &[Arg], words: &mut Words, army: &mut Army) -> Option<Arg> {
    const RIVALS: [Group; 3] = [Group::Command, Group::Twinning, Group::Condition];
    let (word, language) = (words.peek()?.text, words.language);
    match *param {
        Param::Word(_) | Param::Modality if mirrors_board(words) => None,
        // `MarsMirrorCirce PWC` names two conditions.
        Param::Modality if entry.is_alias() && is_whole(words, Group::Condition) => None,
        Param::Word(name) => {
            let siblings = entry.params.iter().filter_map(|param| match *param {
                Param::Word(name) => Some((name, spell(name, language))),
                _ => None,
            });
            let found = keywords::find_among(word, siblings);
            (found.name() == Some(name)).then(|| accept(found, &RIVALS, words))?.map(Arg::Word)
        }
        Param::Modality => {
            let is_column = word.eq_ignore_ascii_case("column");
            let found = if is_column { Found::Whole("File") } else { words.peek_keyword(Group::Modality) };
            accept(found, &RIVALS, words).map(Arg::Word)
        }
        Param::Squares => words.take_if(|word| words::squares(word, army.board())).map(Arg::Squares),
        Param::KindAfter(openers)
            if !is_in_list(before, openers) && words.peek_keyword(Group::Modality).name().is_some() =>
        {
            None
        }
        Param::Kind | Param::KindAfter(_) => words.take_if(|code| men::kind(code, army, language)).map(Arg::Kind),
        Param::Number => words.take_if(|word| word.parse().ok()).map(Arg::Number),
        Param::Man => men::take_one(words, army).map(|(cell, man)| Arg::Man(cell, man)),
        Param::Text { fits, .. } => {
            words.take_if(|word| Some(word.to_lowercase()).filter(|text| fits(text))).map(Arg::Text)
        }
    }
}
