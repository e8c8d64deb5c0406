//! Limits, signals, pipes and the small commands.

use crate::support::{Desk, ENDLESS, MATE_IN_ONE, Run, file, random_file};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

/// Reads lines up to and including the first that holds a text.
fn read_until(reader: &mut impl BufRead, text: &str) -> String {
    let mut read = String::new();
    while !read.contains(text) {
        assert!(reader.read_line(&mut read).unwrap() > 0, "no {text:?} in:\n{read}");
    }
    read
}

#[test]
fn output_is_the_same_for_any_number_of_threads() {
    let desk = Desk::with("p.inp", random_file(1, 60));
    let one = desk.run("p.inp --threads 1").all();
    assert!(one.matches("solution finished").count() > 20);
    assert!(one == desk.run("p.inp --threads 5 -maxmem 1M").all());
}

#[test]
fn a_limit_of_time_costs_one_problem() {
    let run = Desk::with("p.inp", file(&[ENDLESS, MATE_IN_ONE])).run("-maxtime 0.3 p.inp");
    let closings: Vec<&str> = run.out.lines().filter(|line| line.starts_with("sol")).collect();
    assert_eq!((run.status, closings), (Some(1), vec!["solving interrupted.", "solution finished."]));
}

/// Each capture of a series has some sixty rebirths, so that one move has more outcomes than could ever be tried.
#[test]
fn a_limit_of_time_holds_within_one_move() {
    // The first has millions of outcomes, and the others as many chains of men that pass a power on.
    let problems = [
        "Condition SuperCirce SeriesCapture Pieces White Ke1 Rc4 Pe2 Black Ke8 Qf8 Sc5",
        "Condition Madrasi Pieces White Kh1 Qh2 Oa1c1b2a3c3b4d4 Pg1g2g3h3 Black Kh8 Qe6 Rd1 Ob1a2c2b3a4c4d3",
        "Pieces White Kh1 Qh2 Fa1b1c1d1a2b2c2d2a3b3c3d3a4b4c4d4a5b5c5d5 Pg1g2g3h3 Black Kh8",
        "Condition CentralChess Pieces White Kh1 Qa3b3c3d3a4b4c4d4a5b5c5d5a6b6c6d6 Pf2f3f4f5f6f7 Black Kh8",
    ];
    for problem in problems {
        let run = Desk::with("p.inp", file(&[&format!("Stipulation h#1 {problem}")])).run("-maxtime 0.1 p.inp");
        assert!(run.out.trim_end().ends_with("solving interrupted."), "{}", run.all());
    }
}

#[test]
fn a_limit_of_time_leaves_no_line_without_its_ending() {
    let problem = "Stipulation hr#3 Option NoBoard Pieces White Kb2 Qg3 Rd2 Bh1 Pe2 Black Kh8 Qa7 Rb7 Pf5c6";
    let run = Desk::with("p.inp", file(&[problem])).run("-maxtime 0.2 p.inp");
    assert_eq!(run.out.lines().find(|line| line.starts_with("  1.") && !line.ends_with('#')), None);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_found() {
    let desk = Desk::with("p.inp", file(&[MATE_IN_ONE, ENDLESS, ENDLESS]));
    let mut child = desk.command("-regression p.inp").stdout(Stdio::piped()).spawn().unwrap();
    let mut reader = BufReader::new(child.stdout.take().unwrap());
    let mut out = read_until(&mut reader, "#30");
    assert!(desk.tool("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    reader.read_to_string(&mut out).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(out.contains("1.Rh1-h8 # !") && out.trim_end().ends_with("solving interrupted."), "{out}");
}

#[test]
fn a_short_solution_is_printed_while_the_search_goes_on() {
    let problem = "Stipulation h#9 Pieces White Kb6 Rh1 Black Ka8 Pd4e4f4";
    let desk = Desk::with("p.inp", file(&[problem]));
    let mut child = desk.command("--plain p.inp").stdout(Stdio::piped()).spawn().unwrap();
    read_until(&mut BufReader::new(child.stdout.as_mut().unwrap()), "Rh1-h8 #");
    assert!(child.try_wait().unwrap().is_none());
    child.kill().and_then(|()| child.wait()).unwrap();
}

#[test]
fn a_typed_problem_is_solved_before_the_next_is_typed() {
    let desk = Desk::new();
    let mut child = desk.command("").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "BeginProblem {MATE_IN_ONE} EndProblem").unwrap();
    let mut reader = BufReader::new(child.stdout.take().unwrap());
    assert!(read_until(&mut reader, "solution finished").contains("1.Rh1-h8 # !"));
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_failed_heartbeat_ends_the_program() {
    let desk = Desk::with("p.inp", file(&[ENDLESS]));
    let mut child = desk.command("-heartbeat 10 p.inp").stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    assert_eq!(
        read_until(&mut BufReader::new(child.stderr.take().unwrap()), "heartbeat 2"),
        "heartbeat 1\nheartbeat 2\n"
    );
    assert_eq!(child.wait().unwrap().code(), Some(141));
}

/// Olive leaves standard input open, drops the first line and the last two, and stores the rest.
#[test]
fn olive_gets_the_play_and_nothing_else() {
    let problem = "BeginProblem\nStipulation #1\nOption Variation NoBoard\nPieces\nwhite  Kb6 Rh1\nblack Ka8\n\nTwin Move h1 g1\nEndProblem";
    let desk = Desk::with("tmp1", problem);
    let mut child = desk.command("-maxmem 1024M tmp1").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut out = String::new();
    child.stdout.take().unwrap().read_to_string(&mut out).unwrap();
    let lines: Vec<&str> = out.trim().lines().collect();
    assert!(child.wait().unwrap().success() && lines[0].starts_with("Dawson ") && lines[lines.len() - 2].is_empty());
    let stored: Vec<&str> =
        lines[1..lines.len() - 2].iter().map(|line| line.trim()).filter(|line| !line.is_empty()).collect();
    assert_eq!(stored, ["a)", "1.Rh1-h8 # !", "b) wRh1-->g1", "1.Rg1-g8 # !"]);
}

#[test]
fn a_watched_file_is_solved_on_each_save() {
    let desk = Desk::with("p.inp", file(&[MATE_IN_ONE]));
    let mut child = desk.command("solve --watch p.inp").stdout(Stdio::piped()).spawn().unwrap();
    let mut reader = BufReader::new(child.stdout.take().unwrap());
    let first = read_until(&mut reader, "waiting");
    // A save ends the search that is under way.
    desk.write("p.inp", file(&[ENDLESS]));
    read_until(&mut reader, "saved");
    desk.write("p.inp", file(&[&MATE_IN_ONE.replace("Rh1", "Rh1g2")]));
    let second = read_until(&mut reader, "waiting");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first.contains("sound") && first.contains("1.Rh8#!"), "{first}");
    assert!(second.contains("verdict cooked, was sound") && second.contains("gained 1.Rg2-g8"), "{second}");
}

fn with_fen(args: &str, fen: &str) -> Run {
    Run::of(Desk::new().command(args).args(["--fen", fen]))
}

#[test]
fn moves_and_perft_follow_the_fields_of_the_fen() {
    let moves = with_fen("moves --variant chess", "4k3/1P6/8/3pP3/8/8/8/4K2R w K d6").out;
    let special: Vec<&str> = moves.lines().filter(|mv| ["b7", "e5"].contains(&&mv[..2]) || *mv == "e1g1").collect();
    assert_eq!(special, ["b7b8b", "b7b8n", "b7b8q", "b7b8r", "e1g1", "e5d6", "e5e6"]);
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    assert_eq!(with_fen("perft --depth 3", start).out.lines().last(), Some("8902"));
    assert_eq!(with_fen("moves --variant nonesuch", start).status, Some(2));
}

#[test]
fn the_side_to_move_of_a_fen_plays_first() {
    assert_eq!(with_fen("solve --stipulation #1 --format keys", "K7/8/1k6/8/8/8/8/7r b").out, "h1h8\n");
}

#[test]
fn the_reference_commands_know_the_registries() {
    let run = |args| Desk::new().run(args);
    assert!(run("list conditions").out.lines().any(|line| line.starts_with("Madrasi ")));
    assert!(run("list pieces").out.lines().any(|line| line == "G   grasshopper"));
    assert_eq!(run("explain Gitterschach").out, run("explain gridchess").out);
    assert_eq!(run("explain G").out, run("explain Grasshopper").out);
    assert!(run("explain vulkan").out.contains("waits beneath the occupant"));
    assert!(run("explain modalities").out.contains("- `Relaxed` (`Relache`, `Locker`): The man is lost."));
    let diametral = run("explain Diametral").out;
    assert!(diametral.starts_with("DiametralCirce") && diametral.contains("A modality of Circe"));
    assert!(run("explain Madrasy").err.contains("Did you mean Madrasi?"));
    assert!(run("completions bash").out.contains("--first-cook") && run("man").out.contains(".SH \"DAWSON CHECK\""));
}
