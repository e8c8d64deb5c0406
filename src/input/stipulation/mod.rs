//! Parsers for the argument of `Stipulation` and of `SStipulation`.
//!
//! Both take all the input that remains, since a stipulation may hold blanks, and say how much they used.

mod classic;
mod structured;

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while};
use nom::character::complete::{digit1, one_of};
use nom::combinator::recognize;
use nom::error::{ErrorKind, ParseError};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::board::{Board, Cell};
use crate::piece::Side;
use crate::stipulation::{Goal, MAX_HALF_MOVES, Stipulation};

/// Why a text is no stipulation.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Malformed {
    /// Where the fault is, in bytes from the start of the text.
    pub offset: usize,
    pub message: String,
}

/// Reads a stipulation such as `ser-h#9`, and returns it with the number of bytes that it takes.
pub fn classic(text: &str) -> Result<(Stipulation, usize), Malformed> {
    conclude(text, classic::classic(text).map(|(rest, classic)| (rest, classic.into())))
}

/// Reads what follows the colour of an `SStipulation`, such as `3a[#]d`.
pub fn structured(text: &str, starter: Side) -> Result<(Stipulation, usize), Malformed> {
    conclude(text, structured::plan(text).map(|(rest, plan)| (rest, Stipulation::structured(starter, plan))))
}

/// A parser's complaint about the input that remains.
#[derive(Debug)]
struct Fault<'a> {
    rest: &'a str,
    cause: &'static str,
}

impl<'a> ParseError<&'a str> for Fault<'a> {
    fn from_error_kind(rest: &'a str, _: ErrorKind) -> Self {
        Fault { rest, cause: "this is not understood" }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

type Parsed<'a, T> = IResult<&'a str, T, Fault<'a>>;

fn refuse<'a, T>(rest: &'a str, cause: &'static str) -> Parsed<'a, T> {
    Err(nom::Err::Failure(Fault { rest, cause }))
}

/// Runs a parser for which there is no alternative.
fn expect<'a, T>(
    text: &'a str,
    mut parser: impl Parser<&'a str, Output = T, Error = Fault<'a>>,
    cause: &'static str,
) -> Parsed<'a, T> {
    match parser.parse(text) {
        Err(nom::Err::Error(_)) => refuse(text, cause),
        result => result,
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ';' | '\u{1a}')
}

fn conclude<'a>(text: &'a str, parsed: Parsed<'a, Stipulation>) -> Result<(Stipulation, usize), Malformed> {
    let Fault { rest, cause } = match parsed {
        Ok((rest, stipulation)) if rest.chars().next().is_none_or(is_separator) => {
            return Ok((stipulation, text.len() - rest.len()));
        }
        Ok((rest, _)) => Fault { rest, cause: "nothing more can follow here" },
        Err(nom::Err::Error(fault) | nom::Err::Failure(fault)) => fault,
        Err(nom::Err::Incomplete(_)) => unreachable!("only parsers of complete input are used"),
    };
    let word: String = text.chars().take_while(|&letter| !is_separator(letter)).take(40).collect();
    // A fault at a blank or at the end belongs to the word before it.
    let before = &text[..text.len() - rest.len()];
    let offset = if rest.starts_with(|letter| !is_separator(letter)) { before.len() } else { 0 };
    Err(Malformed { offset, message: format!("cannot read the stipulation `{word}`: {cause}") })
}

fn blanks(text: &str) -> Parsed<'_, &str> {
    take_while(char::is_whitespace)(text)
}

/// A positive length, of which each unit is worth `half_moves`.
fn length(text: &str, half_moves: u16) -> Parsed<'_, u16> {
    let (rest, digits) = digit1(text)?;
    match digits.parse::<u16>() {
        Ok(0) if !rest.starts_with(".5") => refuse(text, "a length cannot be zero"),
        Ok(number) if number <= MAX_HALF_MOVES / half_moves => Ok((rest, number)),
        _ => refuse(text, "the limit is 500 moves, or 1,000 half-moves"),
    }
}

fn square(text: &str) -> Parsed<'_, Cell> {
    let name = recognize((one_of("abcdefghABCDEFGH"), one_of("12345678")));
    let cell = name.map_opt(|name: &str| Board::standard().named(&name.to_ascii_lowercase()));
    expect(text, cell, "a square must follow this goal, as in `zg7`")
}

fn goal(text: &str) -> Parsed<'_, Goal> {
    for goal in Goal::FIXED {
        if let Ok((rest, _)) = tag_no_case::<_, _, Fault>(goal.symbol())(text) {
            return Ok((rest, goal));
        }
    }
    alt((preceded(tag_no_case("z"), square).map(Goal::Target), preceded(tag_no_case("k"), square).map(Goal::Kiss)))
        .parse(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stipulation::{Battle, BattleKind, Cooperation, Ending, Shape};

    fn shape(stipulation: &Stipulation) -> Option<Shape> {
        stipulation.plan().shape(stipulation.plan().root())
    }

    #[test]
    fn classic_stipulations_are_echoed_as_written() {
        let written = "#2 s=3 r==3 semi-r+4 h#2.5 hs#3 hr#1.5 hzg74 ska75 h001.5 002 c817 ser-ct10 ser-sctr2 \
            ser-h<>r5 h##!4 #=2 h~1 sep1 ser-%4 ser-!=7 ser-!#3 2->ser-h#4 exact-#3 reci-h(=)#2 ser-reci-h#4 \
            pser-h#6 phser-s#6 pser-hs#3 ser-hs#2 dia6.5 ser-dia9 a=>b0.5 ser-ha=>b2";
        for text in written.split_whitespace() {
            let (stipulation, used) = classic(&text.to_uppercase()).unwrap();
            assert_eq!((stipulation.to_string().as_str(), used), (text, text.len()));
        }
    }

    #[test]
    fn a_length_may_stand_apart() {
        let (stipulation, used) = classic("dia 4.0 Option").unwrap();
        assert_eq!((stipulation.to_string().as_str(), used), ("dia4", 7));
    }

    #[test]
    fn both_notations_give_the_same_shapes() {
        let battle = |kind| Shape::Battle(Battle::new(kind, Goal::Mate));
        let parried = |kind| Shape::Battle(Battle { parries: true, ..Battle::new(kind, Goal::Mate) });
        let help = |series, ending| Shape::Cooperation(Cooperation { series, parries: false, ending });
        for (short, long, expected) in [
            ("#2", "3a[#]d", battle(BattleKind::Direct)),
            ("s#2", "4ad[#]", battle(BattleKind::Selfish)),
            ("semi-r#2", "3a[1a[#]d]d", battle(BattleKind::SemiReflex)),
            ("r#2", "3a[1a[#]d]d{!1a[#]d}", battle(BattleKind::Reflex)),
            ("pser-#2", "3a[#]?+?d", parried(BattleKind::Direct)),
            ("pser-s#2", "3a[1d[#]a]?+?d[#]", parried(BattleKind::Selfish)),
            ("ser-hs#4", "4s[1h[>1d[#]a]h]", help(true, Ending::Provoked(Goal::Mate))),
            ("h#2", "4hh[#]", help(false, Ending::Goal(Goal::Mate))),
            ("hs#2", "3h[>1d[#]a]h", help(false, Ending::Compelled(Goal::Mate))),
            ("ser-h#4", "4s[1h[#]h]", help(true, Ending::Helped(Goal::Mate))),
            ("ser-r#4", "4s[>1a[#]d]{!1a[#]d}", help(true, Ending::Reflex(Goal::Mate))),
        ] {
            assert_eq!(shape(&classic(short).unwrap().0), Some(expected), "{short}");
            assert_eq!(shape(&structured(long, Side::White).unwrap().0), Some(expected), "{long}");
        }
        for odd in ["phser-s#3", "##2", "reci-h#2", "2->ser-h#3"] {
            assert_eq!(shape(&classic(odd).unwrap().0), None, "{odd}");
        }
    }

    #[test]
    fn constraints_are_not_loosened_under_a_negation() {
        let loosened = |text| structured(text, Side::White).unwrap().0.plan().loosened().to_string();
        assert_eq!(loosened("3a[#]d{!x}"), "3a[#]d");
        assert_eq!(loosened("3a[>1a[x]d]d{!1a[x]d{+}}"), "3a[>1a[x]d]d{!1a[x]d{+}}");
    }

    #[test]
    fn structured_stipulations_may_hold_blanks() {
        let text = "3a[#]d & - 4hh[#] | (2:3s[x&!+] & 7h[#]?+?h) Option";
        let (stipulation, used) = structured(text, Side::White).unwrap();
        assert_eq!(stipulation.to_string(), "3a[#]d&-4hh[#]|(2:3s[x&!+]&7h[#]?+?h)");
        assert_eq!(&text[used..], " Option");
    }

    #[test]
    fn faults_are_named() {
        let deep = format!("{}3a[#]d", "(".repeat(100_000));
        let long = format!("1a[#]d{}", "&1a[#]d".repeat(1000));
        let classics = ["mate2", "#0", "h#-2", "h#2.3", "#1.5", "#4000000000", "ser-hr#2", "zi93", "#2x", "reci-h#0.5"];
        let structures = ["3a[#]", "3ad", "#", "5:3s[#]", "3a[#d", "4h[#]?+?h", "999s[#]", &deep, &long];
        let faults = (classics.iter().map(|text| classic(text)))
            .chain(structures.iter().map(|text| structured(text, Side::White)))
            .map(|result| result.map(|_| ()).unwrap_err())
            .map(|Malformed { offset, message }| format!("{offset}: {message}\n"));
        insta::assert_snapshot!(faults.collect::<String>());
    }
}
