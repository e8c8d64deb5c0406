//! The commands `list` and `explain`.

use super::Status;
use super::args::{Cli, Topic};
use super::console::Console;
use super::source::COMMAND_LINE;
use crate::conditions;
use crate::input::{Found, fen, find, nearest};
use crate::language::{Group, Language};
use crate::piece::{Army, Attrs};
use crate::problem::{Fault, quoted};
use crate::report::{reference, variants};
use crate::variant;
use anyhow::Result;
use clap::CommandFactory;

pub fn list(topic: Topic, console: &mut Console) -> Result<Status> {
    console.print(&match topic {
        Topic::Conditions => reference::condition_list(),
        Topic::Pieces => reference::piece_list(),
        Topic::Variants => variants::list(),
    })?;
    Ok(Status::Done)
}

pub fn completions(shell: clap_complete::Shell, console: &mut Console) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "dawson", &mut script);
    console.print(&String::from_utf8(script)?).map(|()| Status::Done)
}

/// One page, with a section for the options of each command.
pub fn man_page(console: &mut Console) -> Result<Status> {
    let (mut page, whole) = (Vec::new(), clap_mangen::Man::new(Cli::command()));
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    whole.render_description_section(&mut page)?;
    whole.render_options_section(&mut page)?;
    for command in Cli::command().get_subcommands() {
        let mut own = Vec::new();
        let part = clap_mangen::Man::new(
            command.clone().bin_name(format!("dawson {}", command.get_name())).disable_help_flag(true),
        );
        part.render_synopsis_section(&mut own)?;
        part.render_description_section(&mut own)?;
        part.render_options_section(&mut own)?;
        let heading = format!(".SH \"DAWSON {}\"", command.get_name().to_uppercase());
        page.extend(
            String::from_utf8(own)?
                .replace(".SH SYNOPSIS", &heading)
                .replace(".SH DESCRIPTION", ".PP")
                .replace(".SH OPTIONS\n", "")
                .bytes(),
        );
    }
    console.print(&(String::from_utf8(page)? + EXIT_STATUS)).map(|()| Status::Done)
}

const EXIT_STATUS: &str = "\
.SH \"EXIT STATUS\"
.TP
0
Solved, with or without a solution; every problem of a check passes.
.TP
1
A problem of a check does not pass, or a search was cut short.
.TP
2
The input or the command line is wrong, or not supported.
";

pub fn explain(name: &str, console: &mut Console) -> Result<Status> {
    let is_variant = variant::is_path(name) || variant::ids().any(|id| id.eq_ignore_ascii_case(name));
    let game = is_variant.then(|| fen::variant(name).map(|variant| variants::explain(&variant)));
    let texts = match game {
        Some(game) => game.map(|game| explanations(name).unwrap_or_default().into_iter().chain([game]).collect()),
        None => explanations(name),
    };
    match texts {
        Ok(texts) => console.print(&texts.join("\n")).map(|()| Status::Done),
        Err(fault) => console.refuse(COMMAND_LINE, &fault),
    }
}

/// Everything that bears this name: a word may be both a condition and an attribute.
fn explanations(name: &str) -> Result<Vec<String>, Fault> {
    if name.eq_ignore_ascii_case("modalities") {
        return Ok(vec![reference::modalities()]);
    }
    match reference::modality(name) {
        Some(modality) => Ok(man_or_rule(name).unwrap_or_default().into_iter().chain([modality]).collect()),
        None => man_or_rule(name),
    }
}

fn man_or_rule(name: &str) -> Result<Vec<String>, Fault> {
    let army = Army::standard();
    let is_named = |kind| army.species(kind).name().eq_ignore_ascii_case(name);
    if let Some(kind) = army.coded(name, Language::English).or_else(|| army.kinds().find(|&kind| is_named(kind))) {
        return Ok(vec![reference::piece(&army, kind)]);
    }
    if Language::ALL.into_iter().any(|language| {
        ["TotalInvisible", "TI"].into_iter().any(|word| Group::Colour.spell(word, language).eq_ignore_ascii_case(name))
    }) {
        return Ok(vec![reference::invisible_men()]);
    }
    let found = Language::ALL
        .into_iter()
        .flat_map(|language| [Group::Condition, Group::Attribute].map(|group| find(name, group, language)));
    // A whole word of any language comes before an abbreviation.
    if let Some(keyword) = found
        .filter(|found| found.name().is_some())
        .min_by_key(|found| !matches!(found, Found::Whole(_)))
        .and_then(Found::name)
    {
        let texts: Vec<String> =
            conditions::all_entries().filter(|entry| entry.name == keyword).map(reference::condition).collect();
        return match (texts.is_empty(), keyword) {
            (false, _) => Ok(texts),
            (true, "Royal") => {
                Ok(vec!["Royal\n\nThe man takes the king's part: it can be checked and mated.\n".to_owned()])
            }
            (true, _) => related(keyword).ok_or_else(|| Fault::unsupported(format!("{keyword} is not supported yet"))),
        };
    }
    let men = army.kinds().map(|kind| army.species(kind).name());
    let near = nearest(
        name,
        conditions::all_entries().map(|entry| entry.name).chain(variant::ids()).map(|name| -> &str { name }).chain(men),
    );
    let fault = Fault::invalid(format!("{} names no condition, attribute or man", quoted(name)));
    Err(fault.with_remedy(near.map(|near| format!("Did you mean {near}?"))))
}

/// The condition that gives an attribute its meaning.
fn related(attribute: &str) -> Option<Vec<String>> {
    let attrs = Attrs::named(attribute)?;
    conditions::all_entries().find(|entry| entry.is_implied_by(attrs)).map(|entry| vec![reference::condition(entry)])
}
