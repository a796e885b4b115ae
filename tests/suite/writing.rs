//! The prompt, completions and colour.

use crate::support::{Run, Site, YOSE, holds, lacks};

#[test]
fn each_shell_gets_completions_and_each_command_help() {
    let site = Site::new(&[]);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        holds(&site.yose(&["completions", shell]).passes().out, &["serve", "locked"]);
    }
    for command in ["init", "serve", "build", "check", "lock", "diff", "figure", "eval"] {
        holds(&site.yose(&["--help"]).passes().out, &[command]);
        holds(&site.yose(&[command, "--help"]).passes().out, &[&format!("Usage: yose {command}")]);
    }
}

/// What a shell command shows on a terminal, when this is typed at it.
#[cfg(target_os = "linux")]
fn on_a_terminal(site: &Site, command: &str, typed: &str) -> String {
    let mut script = site.command("script");
    script
        .args(["-qec", command, "/dev/null"])
        .env("YOSE", YOSE)
        .env("TERM", "xterm")
        .env("XDG_STATE_HOME", site.path("state"));
    Run::of(script.env_remove("NO_COLOR").env_remove("CLICOLOR"), typed.as_bytes()).out
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_has_colour_unless_it_is_refused() {
    let site = Site::essay("`= 1 is 2`");
    holds(&on_a_terminal(&site, "$YOSE check", ""), &["\x1b["]);
    lacks(&on_a_terminal(&site, "NO_COLOR=1 $YOSE check", ""), &["\x1b["]);
    lacks(&site.yose(&["check"]).err, &["\x1b["]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_prompt_keeps_definitions_and_history() {
    let site = Site::new(&[]);
    let typed =
        "A = {5||3|1}\ntwice(G) = 2 * mean(G)\ntwice(A) + 1000\nA = A + 1\nB = oops\nA = {4|0}\ntwice(A) + 2000\n";
    let shown = on_a_terminal(&site, "TERM=dumb $YOSE eval", typed);
    holds(&shown, &["> ", "1007\r\n", "in terms of itself", "unknown name `oops`", "2004\r\n"]);
    holds(&site.read("state/yose/history"), &["twice(A) + 2000"]);
}
