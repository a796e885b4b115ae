//! A static site generator for essays on combinatorial games and Go endgames.

mod diagnostic;
mod endgame;
mod lang;
mod markup;
mod solver;

/// Prints the value of each line of standard input.
pub fn run() {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let answer = lang::evaluate_line(&line, solver::DEFAULT_BUDGET);
        println!("{}", answer.printed.as_deref().unwrap_or("error"));
    }
}
