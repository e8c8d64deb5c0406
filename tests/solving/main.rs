//! Problems solved through the library.

mod mixtures;
mod play;
mod rebirths;
mod rules;
mod setups;

/// What is printed for each problem, given as its commands and its men, without the diagram.
fn solutions(problems: &[(&str, &str)]) -> String {
    let solve = |&(commands, men): &(&str, &str)| {
        let output = dawson::solve(&format!("BeginProblem Option NoBoard {commands} Pieces {men} EndProblem"));
        format!("{commands}: {men}\n\n{}\n\n\n", output.unwrap_or_else(|error| error.to_string()).trim_matches('\n'))
    };
    problems.iter().map(solve).collect()
}
